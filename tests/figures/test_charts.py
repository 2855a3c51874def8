"""The built-in charts at a prior of 1 in 5,000,000, and the guide's examples."""

from statistics import NormalDist

import pytest
from markdown_it import MarkdownIt

from bayes_core import kit
from bayes_core.markup.tree import elements, letters
from bayes_site.publishing import trials
from bayes_site.rendering.content import Reader
from tests.support.labs import make
from tests.support.lessons import prose, write
from tests.support.sites import ROOT

RARE = {"prior": "1/5000000", "detection": "100%", "false_alarm": "1/1000000"}
FENCES = [t for t in MarkdownIt().parse((ROOT / "docs/plotting.md").read_text("utf-8")) if t.type == "fence"]


def figure(kind, **options):
    return next(elements(make(kind, **options).view(), "figure"))


def across(html, class_, attribute):
    return [float(node.attributes[attribute][:-1]) for node in elements(html, class_)]


def test_the_curve_of_a_rare_fault_is_on_a_log_scale():
    curve = figure("sensor", view="curve", **RARE)
    ticks = {letters(node): float(node.attributes["x"][:-1]) for node in elements(curve, "muted")}
    decade = (ticks["0.1%"] - ticks["1 in 10⁶"]) / 3
    assert across(curve, "point", "cx") == [pytest.approx(ticks["1 in 10⁶"] - 0.7 * decade, abs=0.1)]
    assert "log scale" in letters(curve)


@pytest.mark.parametrize("prior", ["0%", "0.01%", "99.99%", "100%"])
def test_dragging_the_prior_never_changes_the_curves_scale(prior):
    assert "log scale" not in letters(figure("sensor", view="curve", prior=prior))
    sharp = figure("sensor", view="curve", **RARE | {"prior": prior})
    assert "1 in 10⁶" in letters(sharp)
    assert len(across(sharp, "hole", "cx")) == (prior in ("0%", "100%"))


def test_the_lines_of_cost_cross_in_view_at_a_tiny_threshold():
    (crossing,) = across(figure("decision", view="rule", loss="1e8", **RARE), "guide", "x1")
    assert 20 < crossing < 50


def test_the_guides_lab_works_in_a_lesson(tmp_path):
    files = {name: fence.content for fence in FENCES for name in fence.info.split()[1:]}
    content = Reader(write(tmp_path, {"index.md": "# Front\n"} | files)).read()
    trials.try_here(content)
    (page,) = (page for page in content.site.pages if page.name == "cut-offs")
    assert ">58.65%<" in prose(page)
    assert len(files["labs/roc.py"].splitlines()) <= 30


def test_the_guides_other_examples_draw_all_their_labels():
    drawn = ""
    for fence in (fence for fence in FENCES if fence.info == "python"):
        exec(
            fence.content,
            names := {name: getattr(kit, name) for name in kit.__all__} | {"NormalDist": NormalDist},
        )
        drawn += letters(names["plot"].render("An example."))
    assert [
        word for word in ("alarms", "Healthy", "Cut-off", "Donors", "Adults", "symptoms") if word not in drawn
    ] == []


def test_a_wide_label_near_the_edge_stays_with_its_tick():
    labels = {letters(node): node.attributes for node in elements(figure("odds", **RARE), "muted")}
    assert labels[">99.99%"]["x"] == labels["10⁸:1"]["x"] == "90%"
