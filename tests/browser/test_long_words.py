"""The German site, whose words are the longest: what fits here fits in most languages."""

import re
from contextlib import suppress

import pytest

from bayes_core.errors import InputError
from bayes_core.labs.controls import actions
from bayes_core.labs.fields import Choice
from bayes_site import assets
from bayes_site.publishing.publication import LazyPublication
from bayes_site.rendering.content import Reader
from tests.conftest import INSIST_ON_FONTS
from tests.support.browser import LAPTOP, PHONE, label_faults, scrolls_sideways
from tests.support.hosts import Host
from tests.support.labs import text_of
from tests.support.sites import ROOT

PAGES = ["eingebaut", "eigene", "ueben"]

SHOW = """views => {
    for (const [id, bodies] of Object.entries(views)) {
        const lab = document.getElementById(id);
        lab.after(...bodies.map((body) => {
            const copy = lab.cloneNode(true);
            copy.querySelector(".lab-body").innerHTML = body;
            return copy;
        }));
    }
    document.querySelectorAll("main details").forEach((fold) => { fold.open = true; });
    document.querySelectorAll(".lab").forEach((lab) => { lab.dataset.status = "ready"; });
}"""

FAULTS = r"""(scope) => {
    const faults = new Set(), range = new Range();
    const shown = (x) => x.checkVisibility({ visibilityProperty: true }) && !x.closest(".unseen, .skip");
    const all = (selector, within = document.querySelector(scope)) =>
        [...within.querySelectorAll(selector)].filter(shown);
    const tell = (x, fault) => faults.add(`${x.closest(".lab")?.id}: ${fault}`);

    const walker = document.createTreeWalker(document.querySelector(scope), NodeFilter.SHOW_TEXT);
    for (let text; (text = walker.nextNode()); ) {
        const parent = text.parentElement;
        if (parent.closest("svg, pre, code, textarea") || !shown(parent)) continue;
        const edge = parent.closest("button, .lab")?.getBoundingClientRect();
        for (const word of text.data.matchAll(/(?<!\u00ad\p{L}*)\p{L}{2,}/gu)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const lines = [...range.getClientRects()].filter((line) => line.width), [first] = lines;
            if (lines.some((line) => line.top > first.top + 4)) tell(parent, `${word} is broken`);
            if (parent.closest(".lab-tools, .numbers, .working") || !first || !edge) continue;
            if (first.left < edge.left || first.right > edge.right) tell(parent, `${word} sticks out`);
        }
    }
    for (const x of all("button:not(.anchor, .lab-tools *), .captioned > span, .numbers, .scrolls")) {
        if (x.scrollWidth > x.clientWidth + 1) tell(x, `${x.textContent.slice(0, 60)} is cut short`);
    }
    for (const caption of all(".captioned > span")) {
        const a = caption.getBoundingClientRect();
        for (const label of all("text", caption.closest(".figure"))) {
            const b = label.getBoundingClientRect();
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (across > 0 && down > 2) tell(label, `${caption.textContent} overlaps ${label.textContent}`);
        }
    }
    return [...faults];
}"""


def views(lab):
    """After each choice and each button, taken alone."""
    found = []
    for name, field in lab.fields.items():
        for option in field.options if isinstance(field, Choice) and name != "layout" else ():
            with suppress(InputError):
                changed = type(lab)(lab.id, lab.state | {name: field.parse(option)}, lab)
                changed.check()
                found.append(changed.view())
    for action in sorted(actions(lab.view())):
        with suppress(InputError):
            found.append(lab.step(action).view())
    return list(dict.fromkeys(found))


@pytest.fixture(scope="module")
def german():
    """Its host, and its labs' views by page. No first move is worked out, which is most of a build."""
    content = Reader(ROOT / "tests/support/german").read()
    site = LazyPublication(content, assets.collect())
    pages = {f"{name}/index.html": site.file(f"{name}/index.html") for name in PAGES}
    with content.code.running():
        seen = {x.name: {lab.id: views(lab.instance) for lab in x.labs} for x in content.site.pages}
    with Host(site.files | pages) as host:
        yield host, seen


@pytest.mark.parametrize("name", PAGES)
def test_nothing_is_broken_clipped_or_overlapped(new_page, german, name):
    host, seen = german
    page = new_page(viewport=PHONE)
    page.route("**/*.{js,mjs,bin}", lambda route: route.abort())
    page.goto(f"{host.url}{name}/")
    page.evaluate(SHOW, seen[name])
    page.evaluate("document.documentElement.dataset.scripted = ''")
    page.evaluate(INSIST_ON_FONTS)
    for viewport in (LAPTOP, PHONE):
        page.set_viewport_size(viewport)
        assert page.evaluate(FAULTS, "body") == []
        assert name == "ueben" or label_faults(page) == []  # That page has no figure.
        assert not scrolls_sideways(page)
    page.evaluate("document.getElementById('page-share').showModal()")
    assert page.evaluate(FAULTS, "#page-share") == []


def test_numbers_and_stops_are_german(german):
    everything = [view for labs in german[1].values() for bodies in labs.values() for view in bodies]
    spoken = [label for view in everything for label in re.findall('aria-label="([^"]*)"', view)]
    text = " ".join([*(text_of(view.replace("<", " <")) for view in everything), *spoken])
    assert re.findall(r".{0,20}(?:\d%|\d\.\d\d?\b|::).{0,20}", text) == []
