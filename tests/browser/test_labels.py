"""Every figure's labels, over extreme states: none overlaps, is cut short or shrinks below 12 px."""

import random
import re

import pytest

from tests.conftest import INSIST_ON_FONTS
from tests.support.browser import LAPTOP, NARROW, PHONE, label_faults, scrolls_sideways
from tests.support.labs import make
from tests.support.plots import crowd
from tests.support.states import drawable_kinds, some_state

FIGURES = [kind for kind in drawable_kinds() if "<svg" in some_state(kind, lambda options: options[0]).view()]
WORDS = "Word:unsolicited adverts:genuine letters;congratulations:100000:0;acknowledgements:1:99999"

SHOW = """views => {
    const body = document.querySelector('[data-lab="sensor"] .lab-body');
    document.querySelectorAll(".lab").forEach((lab) => lab.contains(body) || lab.remove());
    body.closest(".lab").dataset.status = "ready";
    body.innerHTML = views.join("");
    body.querySelectorAll(".controls").forEach((controls) => controls.remove());
}"""
SMALLEST = """() =>
    Math.min(...[...document.querySelectorAll(".figure :is(text, tspan), .answer span, td span")]
    .map((label) => parseFloat(getComputedStyle(label).fontSize)))"""
SCROLLING = """() => [...document.querySelectorAll(".figure")]
    .filter((figure) => figure.matches(".scrolls") && figure.scrollWidth > figure.clientWidth + 1)
    .map((figure) => figure.textContent)"""

ON_A_DOT = """() => [...document.querySelectorAll(".figure")].flatMap((figure) => {
    const dots = [...figure.querySelectorAll("circle")].map((dot) => dot.getBoundingClientRect());
    return [...figure.querySelectorAll("text")].filter((label) => {
        const { left, right, top, bottom } = label.getBoundingClientRect();
        // A line's box is taller than its letters.
        return dots.some((d) => d.right > left && d.left < right && d.bottom > top + 4 && d.top < bottom - 4);
    }).map((label) => label.textContent);
})"""


@pytest.fixture
def showing(new_page, host):
    """Puts labs, or figures, into a lab of a real page, for its stylesheet and its fonts."""
    page = new_page(viewport=PHONE)
    page.route("**/*.{js,mjs,bin}", lambda route: route.abort())
    page.goto(f"{host.url}update-beliefs/")
    page.evaluate(INSIST_ON_FONTS)

    def show(labs):
        page.evaluate(SHOW, [lab if isinstance(lab, str) else lab.view() for lab in labs])
        return page

    return show


def assert_readable(page):
    for viewport in (NARROW, PHONE):
        page.set_viewport_size(viewport)
        assert label_faults(page) == []
        assert page.evaluate(SMALLEST) >= 12
        assert not scrolls_sideways(page)
    assert "…" not in "".join(page.locator(".figure, .answer").all_text_contents())


@pytest.mark.parametrize("kind", FIGURES)
def test_extreme_states(showing, kind):
    dice = random.Random(kind)
    page = showing(some_state(kind, dice.choice) for _ in range(60 if kind in ("sensor", "decision") else 20))
    assert_readable(page)
    # Only costs that take some twenty digits to tell apart are too long for a phone.
    assert [text for text in page.evaluate(SCROLLING) if not re.search(r"\d{20}", text)] == []


def test_states_that_crowd_their_figures(showing):
    table = "Source:Share:Fails the pressure test;Alder:60%:2%;Brant:40%:0.5%"
    page = showing(
        [
            make("sensor", second="alarm", model="partial", overlap="5%", view="tree"),
            make("partition", table=table, cohort="1e12", item="stainless steel bearing"),
            make("classifier", counts=WORDS, message="congratulations " * 7, copies="5"),
            make("decision", view="actions", inspect="send for testing", ship="release for sale"),
        ]
    )
    assert_readable(page)
    assert page.evaluate(SCROLLING) == []


def test_a_label_that_cannot_fit_makes_its_figure_scroll(showing):
    page = showing([make("sensor", view="tree", alarm="W" * 18)])
    assert_readable(page)
    assert len(page.evaluate(SCROLLING)) == 1


def test_a_plots_labels_keep_apart_in_a_crowd(showing):
    page = showing(crowd(seed, points=seed % 12) for seed in range(48))
    assert_readable(page)
    for viewport in (NARROW, LAPTOP):
        page.set_viewport_size(viewport)
        assert label_faults(page) + page.evaluate(ON_A_DOT) + page.evaluate(SCROLLING) == []
