"""The plotting layer, read back from the SVG that it draws."""

import inspect
import re
from itertools import pairwise, product
from math import exp, inf, nan, sqrt, tan
from statistics import NormalDist

import pytest

from bayes_core import kit
from bayes_core.kit import Fraction, Linear, Log, LogOdds, Plot
from bayes_core.markup.tree import elements, letters
from tests.support import plots
from tests.support.pyodide import evaluate


def square(x=None, y=None):
    return Plot("plot", x or Linear(), y or Linear())


def shapes(plot, class_):
    return list(elements(plot.render("A chart."), class_))


def runs(plot, class_="trace"):
    """The first such path, in shares of the frame."""

    def share(axis, text):
        return (float(text) - axis.start) / (axis.end - axis.start)

    outline = shapes(plot, class_)[0].attributes["d"]
    parts = ([point.split() for point in run.split("L")] for run in outline.split("M")[1:])
    return [[(share(plot.x, x), share(plot.y, y)) for x, y in run] for run in parts]


def near(points):
    return [pytest.approx(point, abs=0.002) for point in points]


def texts(plot):
    return [letters(node) for node in elements(plot.render("A chart.")) if node.element == "text"]


@pytest.mark.parametrize(
    ("scale", "labels"),
    [
        (Linear(0, 1, format=kit.rate), "0%|25%|50%|75%|100%"),
        (Linear(0, 0.3), "0|0.05|0.1|0.15|0.2|0.25|0.3"),
        (Linear(-4, 8), "−4|−2|0|2|4|6|8"),
        (Linear(3, 0), "3|2.5|2|1.5|1|0.5|0"),
        (Linear(0, 4e9), "0|10⁹|2×10⁹|3×10⁹|4×10⁹"),
        (Linear(5, 5), "0|1|2|3|4|5"),
        (Linear(0, 2, ticks=[0, 1, 2, 9], format=lambda n: "ABC"[int(n)]), "A|B|C"),
        (Linear.holding([0.4, None, nan, inf, 37]), "0|10|20|30|40"),
        (Log(1, 1000), "1|10|100|1,000"),
        (Log(2, 60), "2|5|10|20|50"),
        (Log(100, 140), "100|110|120|130|140"),
        (Log(1e-40, 1), "10⁻⁴⁰|10⁻³⁰|10⁻²⁰|10⁻¹⁰|1"),
        (Log.holding([0, 3, 420]), "1|10|100|1,000"),
        (LogOdds(0.01, 0.99), "1%|10%|50%|90%|99%"),
        (LogOdds.holding([0.02, 0.7, 1]), "1%|10%|50%|90%"),
    ],
)
def test_ticks_are_round_and_fit(scale, labels):
    assert texts(Plot("plot", scale, Linear(ticks=()))) == labels.split("|")


@pytest.mark.parametrize(
    ("scale", "value"),
    [
        (Linear(-1, 3), 0),
        (Linear(3, -1), 2),
        (Log(1, 10**4), 10),
        (LogOdds(Fraction(1, 101), 100 / 101), 1 / 11),
    ],
)
def test_a_quarter_of_the_way_along(scale, value):
    assert scale.share(value) == 0.25
    assert scale.value(0.25) == pytest.approx(value)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x * 10**6 / (x * 10**6 + 1 - x),
        lambda x: NormalDist(0.5 + 1 / 48, 0.001).cdf(x),
        lambda x: exp(-(((x - 0.4) / 0.02) ** 2)),
        sqrt,
    ],
)
def test_a_curve_is_true_however_sharp_its_bend(function):
    plot = square()
    plot.curve(function)
    (run,) = runs(plot)
    for (a, p), (b, q) in pairwise(run):
        # The line's middle is within half a per cent of the frame from the function.
        x, y = (a + b) / 2, (p + q) / 2
        heights = [function(min(max(x + step / 1000, 0), 1)) for step in range(-5, 6)]
        assert min(heights) - 0.005 <= y <= max(heights) + 0.005
    assert len(run) < 200


def test_a_thin_peak_is_found_where_it_is_named():
    plot = square()
    plot.curve(lambda x: exp(-(((x - 0.3141) / 1e-5) ** 2)), through=[0.3141])
    assert max(y for _, y in runs(plot)[0]) == pytest.approx(1, abs=0.002)


def test_a_curve_keeps_its_number_of_points_so_that_it_can_glide():
    counts = set()
    for power in (2, 2.5, 3):
        plot = square()
        plot.curve(lambda x, power=power: x**power)
        counts.add(len(runs(plot)[0]))
    assert len(counts) == 1


@pytest.mark.parametrize(
    "undefined", [lambda: None, lambda: nan, lambda: 1 / 0, lambda: sqrt(-1), lambda: 1j]
)
def test_undefined_is_a_gap_and_not_zero(undefined):
    plot = square()
    plot.curve(lambda x: undefined() if 0.3 < x < 0.6 else 0.5)
    assert [end for run in runs(plot) for end in (run[0], run[-1])] == near(
        (x, 0.5) for x in (0, 0.3, 0.6, 1)
    )


def test_a_mistake_in_a_function_is_not_hidden():
    with pytest.raises(TypeError):
        square().curve(lambda x: x + "1")


def test_a_pole_is_not_joined_up():
    plot = square(Linear(0, 3), Linear(-4, 4))
    plot.curve(tan)
    assert [(run[0][1], run[-1][1]) for run in runs(plot)] == near([(0.5, 1), (0, 0.482)])


def test_a_line_is_cut_at_the_frame_and_keeps_its_slope():
    plot = square()
    plot.curve([(-1, -1), (0.5, 2), (2, -4), (3, None), (0.2, inf)])
    assert [point for run in runs(plot) for point in run] == near([(0, 1), (0.75, 1), (1, 0)])


def test_an_area_lies_between_its_limits_and_zero():
    plot = square(y=Linear(-1, 1))
    plot.area([(0, 0), (1, 2)], start=0.25, end=0.75)
    assert runs(plot, "shade") == [near([(0.25, 0.5), (0.25, 0.75), (0.5, 1), (0.75, 1), (0.75, 0.5)])]


def test_bars_are_as_tall_as_their_values():
    plot = square(Linear(0, 5), Linear(-10, 10))
    plot.bars([(1, 2), (2, None), (3, Fraction(-4)), (4, 99.0)], width=0.5)
    bars = [bar.attributes for bar in shapes(plot, "area")]
    heights = [float(bar["height"][:-1]) for bar in bars]
    assert [height / heights[0] for height in heights] == pytest.approx([1, 2, 5], abs=0.001)
    assert {bar["width"] for bar in bars} == {f"{(plot.x.end - plot.x.start) / 10}%"}


def test_a_point_off_the_frame_is_left_out_with_its_label():
    plot = square(Log(1, 10, ticks=()), Linear(ticks=()))
    for x, y in ((0, 0.5), (11, 0.5), (5, None), (nan, 1), (10, 1)):
        plot.point(x, y, label=f"<{x}>")
    assert texts(plot) == ["<10>"]
    assert len(shapes(plot, "point")) == 1


@pytest.mark.parametrize("kind", [Linear, Log, LogOdds])
def test_awkward_values_give_a_sound_figure_of_the_same_height(kind):
    for a, b in product(plots.AWKWARD, repeat=2):
        plot = Plot("plot", kind(a, b, "Across"), kind.holding([a, b], "Up"))
        plot.curve([(a, b), (b, a), (0.5, 0.5)], label="Curve", shaded=True, through=[a])
        plot.area([], label="Nothing", start=a, end=b)
        plot.bars([(a, b), (b, a)])
        plot.band(a, b)
        plot.guide(x=a, y=b)
        plot.point(a, b, drops=True)
        figure = plot.render("A chart.")
        assert 'height="15em"' in figure
        assert not re.search(r'nan|inf|(width|height)="-', figure), (a, b)


def test_a_label_leaves_the_side_that_a_curve_is_on():
    sides = []
    for lines in ([], [[(0.5, 0.5), (1, 0.7)], [(0.5, 0.5), (1, 0.3)]]):
        plot = square(Linear(ticks=()), Linear(ticks=()))
        plot.point(0.5, 0.5, label="Here it is")
        for line in lines:
            plot.curve(line)
        (label,) = (node for node in elements(plot.render("A chart.")) if node.element == "text")
        sides.append(label.attributes.get("text-anchor", "start"))
    assert sides == ["start", "end"]


def test_a_description_is_required():
    with pytest.raises(ValueError, match="description"):
        square().render(" ")


def test_the_kits_formatters_take_floats():
    assert [kit.rate(0.1 + 0.2), kit.percent(nan), kit.count(1500.0)] == ["30%", "undefined", "1,500"]


def test_pyodide_draws_the_same_bytes():
    code = f"{inspect.getsource(plots)}\nresult = [*functions(), *(crowd(seed, 6) for seed in range(30))]"
    exec(code, here := {})
    assert evaluate(code) == here["result"]
