import { setUpEditors } from "./editor/index.js";
import { followAddress } from "./lab/address.js";
import { setUpDock } from "./lab/dock/index.js";
import { Lab } from "./lab/lab.js";
import { setUpPlay } from "./lab/play.js";
import { watchGuesses } from "./lab/spoilers.js";
import { Python } from "./python.js";
import { startPython } from "./runtime/startup.js";
import { setUpSearch } from "./search/index.js";
import { setUpTerms } from "./search/terms.js";
import { waitForInputMethods } from "./shared/composing.js";
import { find } from "./shared/dom.js";
import { setUpTeaching } from "./teaching/index.js";
import { setUpWork } from "./workbook/index.js";

/** @type {PageData} */
const data = JSON.parse(find("#page-data").textContent);
const root = new URL(data.root, location.href);
const python = new Python(data.runtime, root);
const labs = data.labs.map((lab) => new Lab(lab, python, root));
/** @type {Page} */
const page = { data, root, python, labs };

const earlyInput = window.earlyInput ?? [];
window.earlyInput = undefined;
waitForInputMethods();
setUpWork(page, earlyInput);
followAddress(labs, setUpDock(labs));
setUpEditors(page);
setUpTeaching(page);
setUpSearch(page);
setUpTerms(page);
labs.forEach(setUpPlay);
watchGuesses(labs);
for (const control of earlyInput) labs.find((lab) => lab.element.contains(control))?.use(control);

const { embed } = document.documentElement.dataset;
const onShow = labs.filter(({ id }) => !embed || id === embed);
if (onShow.length) startPython(python, onShow);
else delete document.documentElement.dataset.python;
