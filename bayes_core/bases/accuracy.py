"""What a trial's counts say of a test: its rates, predictive values and ratios, each with its interval."""

from collections.abc import Mapping
from fractions import Fraction

from bayes_core.errors import InputError
from bayes_core.figures.ranges import best, ends, extent
from bayes_core.figures.table import table
from bayes_core.formatting import number, rate
from bayes_core.formatting.digits import magnitude, rounded
from bayes_core.formatting.links import exact
from bayes_core.formatting.odds import ratio_text
from bayes_core.labs import controls
from bayes_core.labs.fields import Field
from bayes_core.labs.lab import Lab, Value
from bayes_core.markup import Html, tag
from bayes_core.messages import N_, _, listed, one_of, pgettext
from bayes_core.models.intervals import Estimate, Z
from bayes_core.parsing import parse_probability

MEASURES = {
    "sensitivity": N_("Sensitivity"),
    "specificity": N_("Specificity"),
    "positive-predictive": N_("Positive predictive value"),
    "negative-predictive": N_("Negative predictive value"),
    "ratio-positive": N_("Positive likelihood ratio"),
    "ratio-negative": N_("Negative likelihood ratio"),
}


class Confidence(Field[Fraction]):
    accepts = "90%, 95% or 99%"

    def parse(self, text: str) -> Fraction:
        if (level := parse_probability(text)) not in Z:
            raise InputError(_("Choose {levels}.", levels=one_of(map(rate, Z))))
        return level

    def dump(self, value: Fraction) -> str:
        return exact(value)


def confidence_radios(lab: Lab) -> Html:
    return controls.radios(lab, "confidence", _("Confidence"), {exact(level): rate(level) for level in Z})


def estimate_values(
    name: str, label: str, estimate: Estimate | None, method: str, *, answer: bool
) -> dict[str, Value]:
    """The estimate, its interval and each end."""
    value = estimate.value if estimate else None
    if estimate and name.startswith("ratio"):
        text, interval, low, high = _as_ratio(estimate)
        value = value and value / (1 - value)
    else:
        text, interval, low, high = best(estimate), extent(estimate), *ends(estimate)
    return {
        name: Value(label, text, value, answer),
        f"{name}-interval": Value(listed([label, method]), interval, None, answer),
        f"{name}-low": Value(_("{label}, low end", label=label), low, None, answer),
        f"{name}-high": Value(_("{label}, high end", label=label), high, None, answer),
    }


def measure_values(estimates: Mapping[str, Estimate | None], confidence: Fraction) -> dict[str, Value]:
    values: dict[str, Value] = {}
    for name, label in MEASURES.items():
        values |= estimate_values(name, _(label), estimates[name], interval_name(confidence), answer=True)
    return values


def measure_table(values: Mapping[str, Value], caption: str, confidence: Fraction, *more: str) -> Html:
    rows = [
        [values[name].label, tag("b", values[name].text), values[f"{name}-interval"].text]
        for name in (*MEASURES, *more)
    ]
    return tag(
        "div",
        table(
            caption,
            [
                pgettext("heads sensitivity, specificity and the like", "Measure"),
                _("Value"),
                interval_name(confidence),
            ],
            rows,
        ),
        class_="compact measures",
    )


def interval_name(confidence: Fraction) -> str:
    return _("{level} interval", level=rate(confidence))


def _end(chance: Fraction, digits: int) -> str:
    if chance in (0, 1):
        return "∞" if chance else "0"
    ratio = chance / (1 - chance)
    return number(
        rounded(ratio, digits - 1 - magnitude(ratio)) if ratio >= 1000 else ratio, digits, exact_to=1
    ).digits


def _as_ratio(estimate: Estimate) -> tuple[str, str, str, str]:
    """A likelihood ratio is held as the posterior that it gives from even odds."""
    value, *limits = estimate
    for digits in range(3, 12):
        low, high = (_end(x, digits) for x in limits)
        if low != high:
            break
    if value is not None:
        text = ratio_text((value, 1 - value))
    else:
        text = _("above {bound}", bound=low) if estimate.low else _("below {bound}", bound=high)
    return text, _("{low} to {high}", low=low, high=high), low, high
