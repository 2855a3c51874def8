// What a workbook holds, and how much of it can be had from stored text that may be damaged.

/**
 * `unread` is work from a file, for which the site no longer has a lab.
 * @typedef {{page: string, edition?: string, lesson: string, url: string, spec: LabSpec, position: LabPosition, unread?: Texts}} LabSnapshot
 * @typedef {LabSnapshot & {name: string, time: string, frozen?: {outputs: string[]}, card?: string}} Capture
 *
 * @typedef {object} StoredWork
 * @property {string} name
 * @property {string} note
 * @property {Capture[]} captures
 * @property {Capture[]} removed The latest first, for Undo.
 * @property {string} [tables] Python's comparison of the captures, if it is up to date.
 * @property {Record<string, LabSnapshot>} labs Those with a learner's work in them.
 * @property {Record<string, string[]>} aside What Start again took out of each lab.
 * @property {Record<string, LabPosition[]>} versions What another tab or visit had in a lab at the same time.
 * @property {number} revision Counts the changes that an export would show.
 * @property {number} exported The revision that was last downloaded.
 */

/** @type {(lab: {id: string}, page: Page) => string} */
export const labKey = ({ id }, { data }) => `${data.page}#${id}`;

/** @param {LabPosition} position */
export const isBegun = ({ work, drafts }) => Object.keys({ ...work, ...drafts }).length > 0;

/** @param {StoredWork} work */
export const isEmpty = ({ name, note, captures, removed, labs, aside, versions }) =>
  !(name + note).trim() && ![captures, removed, ...[labs, aside, versions].map(Object.values)].flat(2).length;

/**
 * A guess, or the problem reached, is kept like the rest, but is too little to hold a reader up for.
 * @param {StoredWork} work
 */
export const isWorthExporting = ({ captures, note, labs }) =>
  Boolean(captures.length || note.trim()) ||
  Object.values(labs).some(
    ({ spec, position, unread }) => unread || (spec.kind !== "predict" && isBegun(position)),
  );

/** @param {StoredWork} work */
export const exportable = ({ name, captures, note, labs }) =>
  JSON.stringify([name, captures.map(({ name, time }) => [name, time]), note, labs]);

/** @typedef {(value: any) => boolean} Check */

/** @type {(value: unknown) => value is string} */
export const isText = (value) => typeof value === "string";
/** @type {Check} */
export const isRecord = (value) => value instanceof Object && !Array.isArray(value);
/** @type {Check} */
const isTexts = (value) => isRecord(value) && Object.values(value).every(isText);
/** @type {Check} */
const isPosition = (value) => [value?.link, value?.work, value?.drafts].every(isTexts);
/** @type {Check} */
const isSnapshot = (value) =>
  [value?.page, value?.lesson, value?.url, value?.spec?.id, value?.spec?.kind].every(isText) &&
  isTexts(value.spec.options) &&
  isPosition(value.position);
/** @type {Check} */
const isCapture = (value) =>
  isSnapshot(value) &&
  [value.name, value.time].every(isText) &&
  (value.frozen === undefined || Array.isArray(value.frozen?.outputs));

/** @type {(value: unknown, check: Check) => any[]} */
export const listOf = (value, check) => (Array.isArray(value) ? value.filter(check) : []);
/** @type {(value: any) => [string, any][]} */
const entries = (value) => Object.entries(isRecord(value) ? value : {});
/** @type {(value: unknown, check: Check) => Record<string, any[]>} */
const listsOf = (value, check) =>
  Object.fromEntries(entries(value).map(([key, list]) => [key, listOf(list, check)]));

/**
 * The sound parts of what was stored. With nothing, an empty workbook.
 * @param {any} [stored]
 * @returns {StoredWork}
 */
export const soundWork = (stored) => ({
  name: isText(stored?.name) ? stored.name : "",
  note: isText(stored?.note) ? stored.note : "",
  captures: listOf(stored?.captures, isCapture),
  removed: listOf(stored?.removed, isCapture),
  tables: isText(stored?.tables) ? stored.tables : undefined,
  labs: Object.fromEntries(entries(stored?.labs).filter(([, snapshot]) => isSnapshot(snapshot))),
  aside: listsOf(stored?.aside, isText),
  versions: listsOf(stored?.versions, isPosition),
  revision: Number(stored?.revision) || 0,
  exported: Number(stored?.exported) || 0,
});

/**
 * @param {string | null | undefined} text
 * @returns {any} Undefined, unless it is JSON.
 */
export function parsed(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}
