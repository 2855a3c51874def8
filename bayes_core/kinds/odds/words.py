"""What the odds lab says, and its working, in the author's nouns."""

from collections.abc import Sequence
from fractions import Fraction

from bayes_core.errors import quoted
from bayes_core.figures import equation as eq
from bayes_core.figures.text import capital
from bayes_core.figures.working import lead_in, named_steps
from bayes_core.formatting import count, no_value, number, rate
from bayes_core.formatting.odds import odds_text, terms
from bayes_core.labs.frame import cannot_move, remark, undefined
from bayes_core.labs.lab import HIDDEN
from bayes_core.markup import Content, Html, tag
from bayes_core.messages import N_, _, all_of, ngettext, pgettext, sentences
from bayes_core.models.odds import Ratio, likelihood_ratio, odds_of
from bayes_core.models.sensor import STATES, Sensor
from bayes_core.nouns import Story
from bayes_core.probability import update


def tally(story: Story, readings: Sequence[str], tests: int = 0) -> str:
    """Such as "2 alarms and 1 quiet"."""
    counts = ((readings.count(reading), word) for reading, word in story.readings.items())
    results = ngettext("{count} test result", "{count} test results", tests, count=count(tests))
    return all_of([*(word.counted(n) for n, word in counts if n), *[results] * bool(tests)]) or _(
        "no reading"
    )


def ruled_out(story: Story, name: str, odds: Ratio) -> Html:
    """For a test whose ratio was given as 0. `odds` are the last."""
    why = N_("By its ratio, {name} gave a result that {those} never give.")
    why = _(why, name=quoted(name), those=story.those("faulty"))
    if odds.defined:
        return remark(sentences(why, _("No other test can undo it.")), lead=_("A ratio of 0."))
    return remark(
        sentences(why, _("With both states ruled out, 0 × ∞ has no value.")), lead=_("Undefined: 0 × ∞.")
    )


def special_case(story: Story, sensor: Sensor, readings: Sequence[str], *, alone: bool) -> Html | None:
    """A sentence for a ratio or a prior that the ruler cannot show as an ordinary arrow or point."""
    likelihoods = ({state: sensor.likelihood(state, reading) for state in STATES} for reading in readings)
    result, item = update({"faulty": sensor.prior, "healthy": 1 - sensor.prior}, *likelihoods), story.item.one
    match case := result.case("faulty"):
        case "undefined":
            return _undefined(story, sensor, readings)
        case "cannot move":
            why = N_("Its odds, {odds}, lie infinitely far off the ruler, and no arrow brings them back.")
            return cannot_move(sensor.prior, _(why, odds=odds_text(odds_of(sensor.prior))))
        case "proved" | "ruled out":
            left, gone = STATES if case == "proved" else STATES[::-1]
            why = N_(
                "By these rates {those} never give {readings}, so one is enough to prove the {item} {state}. "
                "The arrow has no end, and leaves the ruler."
            )
            why = _(
                why,
                those=story.those(gone),
                readings=_veto(story, sensor, readings, gone),
                item=item,
                state=story.states[left],
            )
            return remark(why, lead=_("An infinite ratio.") if case == "proved" else _("A ratio of 0."))
    if alone and readings and sensor.detection == sensor.false_alarm:
        why = _("Each reading is as common in one state as in the other, so the odds stay where they were.")
        return remark(why, lead=_("A ratio of 1."))
    if readings and sensor.detection < sensor.false_alarm:
        why = N_(
            "They are more common among {healthy} than among {faulty}, so their ratio is below 1 and their "
            "arrow points left."
        )
        lead = _("Here {readings} lower the odds.", readings=story.readings["alarm"].many)
        return remark(_(why, **{state: story.those(state) for state in STATES}), lead=lead)
    return None


def working(
    story: Story,
    sensor: Sensor,
    readings: Sequence[str],
    tests: Sequence[Fraction],
    stops: Sequence[Ratio],
    *,
    reveal: bool,
) -> Html:
    """Each reading's ratio, their product with the prior odds, and the way back to a probability."""
    nothing, last = eq.number(no_value()), stops[-1]
    ratios: list[Content] = []
    product: list[Html] = [eq.bracketed(_odds(stops[0]))]
    for reading in dict.fromkeys(readings):
        ratio, times = likelihood_ratio(sensor, reading), readings.count(reading)
        quotient = eq.fraction(*(eq.number(rate(sensor.likelihood(s, reading)), s) for s in STATES))
        factor = eq.symbol("∞") if ratio.value is None else eq.number(number(ratio.value))
        name = tag("mtext", lead_in(capital(story.readings[reading].one)))
        ratios.append(eq.equation([name, quotient], factor if ratio.defined else nothing))
        if not ratio.defined or number(ratio.value).scientific:
            factor = eq.bracketed(factor if ratio.defined else quotient)
        product.append(eq.row(factor, eq.number(str(times)), element="msup") if times > 1 else factor)
    for text in map(number, tests):
        product.append(eq.bracketed(eq.number(text)) if text.scientific else eq.number(text))

    after = eq.number(HIDDEN) if not reveal else _odds(last) if last.defined else nothing
    steps: list[tuple[str, Content]] = []
    if readings:
        steps.append((_("Ratio"), ratios))
    if product[1:]:
        steps.append((_("Multiply"), eq.equation(eq.between("×", product), after)))
    top, bottom = map(eq.number, terms(last), STATES)
    chance = nothing if last.probability is None else eq.number(rate(last.probability), "faulty")
    share = eq.fraction(top, eq.between("+", (top, bottom)))
    steps.append(
        (
            pgettext("a step of the working: from odds to a chance", "Convert"),
            eq.equation(share, chance) if reveal else eq.math(eq.number(HIDDEN)),
        )
    )
    return named_steps(_("The working"), steps)


def _undefined(story: Story, sensor: Sensor, readings: Sequence[str]) -> Html:
    advice = _("If you did see this, look into the model, the rates and the data.")
    for reading in readings:
        if not likelihood_ratio(sensor, reading).defined:
            why = N_("No {item} of either kind gives {readings}, so their ratio is 0/0, which has no value.")
            return undefined(
                sentences(_(why, item=story.item.one, readings=story.readings[reading].many), advice)
            )
    if sensor.prior in (0, 1):
        why, first = (
            N_("The prior allows no {one}, and {other} never give {second}."),
            STATES[int(sensor.prior)],
        )
    else:
        why = N_("{one} never give {first}, and {other} never give {second}.")
        first = next(
            state for reading in readings for state in STATES if not sensor.likelihood(state, reading)
        )
    (second,) = {*STATES} - {first}
    vetoes = {
        "first": _veto(story, sensor, readings, first),
        "second": _veto(story, sensor, readings, second),
    }
    why = capital(_(why, one=story.those(first), other=story.those(second), **vetoes))
    return remark(
        sentences(why, _("With both states ruled out, 0 × ∞ has no value."), advice),
        lead=_("Undefined: 0 × ∞."),
    )


def _veto(story: Story, sensor: Sensor, readings: Sequence[str], state: str) -> str:
    """The first of the readings that a state never gives."""
    return next((story.readings[each].many for each in readings if not sensor.likelihood(state, each)), "")


def _odds(odds: Ratio) -> Html:
    top, bottom = map(eq.number, terms(odds), STATES)
    return eq.row(top, tag("mo", ":", lspace="0.2em", rspace="0.2em"), bottom)
