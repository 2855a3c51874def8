"""Seeded charts. Pyodide runs this file too, so it imports only what the labs' library holds."""

from math import exp, inf, lgamma, log, nan, sqrt, tan

from bayes_core.kit import Fraction, Linear, Log, LogOdds, Plot, one_in, rate

NAMES = [
    "Q",
    "Alder",
    "Cut-off",
    "1 in 5,000,000",
    "Northern Bearings Ltd",
    "Those who came back a second time",
]
SCALES = [
    lambda: Linear(0, 1, "The chance of being ill, for someone whose test was positive", format=rate),
    lambda: Linear(-3e9, 7e9, "Cost"),
    lambda: Linear(0.3, 0.3004),
    lambda: Linear(10, -10, ticks=()),
    lambda: Log(1e-7, 1, "Prevalence", format=one_in),
    lambda: Log(2, 90, "Count"),
    lambda: LogOdds(Fraction(1, 10**12), 1 - Fraction(1, 10**12), "Prior"),
]
AWKWARD = [
    None,
    nan,
    inf,
    -inf,
    0,
    1,
    -1,
    0.5,
    1e300,
    5e-324,
    Fraction(1, 10**400),
    Fraction(10**400),
    10**400,
]


def crowd(seed, points):
    """A curve, an area, a guide and some labelled points, on two of the scales."""

    def draw():
        nonlocal seed
        seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**64
        return (seed >> 44) / 2**20

    def pick(items):
        return items[int(draw() * len(items))]

    key, x, y, bend = f"crowd-{seed}", pick(SCALES)(), pick(SCALES)(), 0.2 + 4 * draw()
    plot = Plot(key, x, y)
    plot.curve(lambda value: y.value(x.share(value) ** bend), "faulty", pick(NAMES))
    plot.area([(x.value(0.6), y.value(0.3)), (x.value(1), y.value(0.1))], "healthy", pick(NAMES))
    plot.guide(x=x.value(draw()), label=pick(NAMES))
    for _ in range(points):
        plot.point(
            x.value(pick([0, 1, *[draw()] * 6])), y.value(pick([0, 1, *[draw()] * 6])), "3", pick(NAMES)
        )
    return plot.render("A crowd.")


def functions():
    """Those whose last digits depend on the C library."""

    def beta(x):
        return exp(lgamma(40) - lgamma(12) - lgamma(28) + 11 * log(x) + 27 * log(1 - x))

    for function in (beta, tan, log, lambda x: sqrt(x * x - 0.25), lambda x: x):
        for x in (Linear(-2, 2), Log(1e-4, 1), LogOdds(0.001, 0.999)):
            plot = Plot("function", x, Linear.holding([-2, beta(0.3)]))
            plot.curve(function, "faulty", "Curve")
            plot.area(function, "healthy", "Area", start=0.25)
            yield plot.render("A function.")
