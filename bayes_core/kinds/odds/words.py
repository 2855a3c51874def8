"""What the odds lab says, and its working, in the author's nouns."""

from collections.abc import Sequence

from bayes_core.bases.story import Words
from bayes_core.figures import equation as eq
from bayes_core.figures.text import capital
from bayes_core.formatting import no_value, number, rate
from bayes_core.formatting.odds import odds_text, terms
from bayes_core.labs.frame import remark, undefined
from bayes_core.labs.lab import HIDDEN
from bayes_core.markup import Content, Html, tag
from bayes_core.models.odds import Ratio, likelihood_ratio, odds_of
from bayes_core.models.sensor import READINGS, STATES, Sensor

_LOOK_AGAIN = "If you did see this, look into the model, the rates and the data."


def tally(words: Words, readings: Sequence[str]) -> str:
    """Such as "2 alarms and 1 quiet"."""
    counts = ((readings.count(reading), words.readings[reading]) for reading in READINGS)
    return " and ".join(word.counted(n) for n, word in counts if n) or "no reading"


def special_case(words: Words, sensor: Sensor, readings: Sequence[str]) -> Html | None:
    """A sentence for a ratio or a prior that the ruler cannot show as an ordinary arrow or point."""
    ratios = {words.readings[reading].many: likelihood_ratio(sensor, reading) for reading in readings}
    for name, ratio in ratios.items():
        if not ratio.defined:
            return undefined(
                f"No {words.item.one} of either kind gives {name}, so their ratio is 0/0, which has no "
                f"value. {_LOOK_AGAIN}"
            )

    # For each state, the first thing that rules it out: the prior (None) or a reading.
    prior = odds_of(sensor.prior)
    vetoes: dict[str, str | None] = {}
    for source, ratio in ((None, prior), *ratios.items()):
        vetoes |= {
            state: source for state, x in zip(STATES, ratio, strict=True) if not x and state not in vetoes
        }
    reasons = [
        f"{words.those(state)} never give {source}" if source else f"the prior allows no {words.those(state)}"
        for state, source in vetoes.items()
    ]
    if len(vetoes) == 2:
        return remark(
            f"{capital(reasons[0])}, and {reasons[1]}. With both states ruled out, 0 × ∞ has no value. "
            f"{_LOOK_AGAIN}",
            lead="Undefined: 0 × ∞.",
        )
    if None in vetoes.values():
        return remark(
            f"Its odds, {odds_text(prior)}, lie infinitely far off the ruler, and no arrow brings them back.",
            lead=f"A prior of {rate(sensor.prior)} cannot move.",
        )
    if vetoes:
        left = "healthy" if "faulty" in vetoes else "faulty"
        return remark(
            f"By these rates {reasons[0]}, so one is enough to prove the {words.item.one} "
            f"{words.states[left]}. The arrow has no end, and leaves the ruler.",
            lead="An infinite ratio." if left == "faulty" else "A ratio of 0.",
        )
    if readings and sensor.detection == sensor.false_alarm:
        return remark(
            "Each reading is as common in one state as in the other, so the odds stay where they were.",
            lead="A ratio of 1.",
        )
    if readings and sensor.detection < sensor.false_alarm:
        alarms = words.readings["alarm"].many
        return remark(
            f"They are more common among {words.those('healthy')} than among {words.those('faulty')}, so "
            "their ratio is below 1 and their arrow points left.",
            lead=f"Here {alarms} lower the odds.",
        )
    return None


def working(
    words: Words, sensor: Sensor, readings: Sequence[str], stops: Sequence[Ratio], *, reveal: bool
) -> Html:
    """Each reading's ratio, their product with the prior odds, and the way back to a probability."""
    nothing, last = eq.number(no_value()), stops[-1]
    ratios: list[Content] = []
    product: list[Html] = [eq.bracketed(_odds(stops[0]))]
    for reading in dict.fromkeys(readings):
        ratio, times = likelihood_ratio(sensor, reading), readings.count(reading)
        quotient = eq.fraction(*(eq.number(rate(sensor.likelihood(s, reading)), s) for s in STATES))
        factor = eq.symbol("∞") if ratio.value is None else eq.number(number(ratio.value))
        name = tag("mtext", f"{capital(words.readings[reading].one)}:\xa0")
        ratios.append(eq.equation([name, quotient], factor if ratio.defined else nothing))
        if not ratio.defined or "×" in number(ratio.value):
            factor = eq.bracketed(factor if ratio.defined else quotient)
        product.append(eq.row(factor, eq.number(str(times)), element="msup") if times > 1 else factor)

    after = eq.number(HIDDEN) if not reveal else _odds(last) if last.defined else nothing
    steps: list[tuple[str, Content]] = []
    if readings:
        steps += [("Ratio", ratios), ("Multiply", eq.equation(eq.between("×", product), after))]
    top, bottom = map(eq.number, terms(last), STATES)
    chance = nothing if last.probability is None else eq.number(rate(last.probability), "faulty")
    share = eq.fraction(top, eq.between("+", (top, bottom)))
    steps.append(("Convert", eq.equation(share, chance) if reveal else eq.math(eq.number(HIDDEN))))
    return eq.working("The working", steps)


def _odds(odds: Ratio) -> Html:
    top, bottom = map(eq.number, terms(odds), STATES)
    return eq.row(top, tag("mo", ":", lspace="0.2em", rspace="0.2em"), bottom)
