"""The outputs that the labs about a table of hypotheses share."""

from collections.abc import Container, Iterator
from fractions import Fraction

from bayes_core.bases.hypotheses.lab import HypothesesLab
from bayes_core.figures import equation
from bayes_core.figures.answer import answer, question
from bayes_core.figures.areas import ALL_LIT, Captions, Light, areas, numbered, tone
from bayes_core.figures.text import after_number, toned, width
from bayes_core.formatting import count, number, percent, rate
from bayes_core.labs.frame import averages, hidden_answer, remark, undefined
from bayes_core.labs.lab import HIDDEN
from bayes_core.markup import Content, Html, tag
from bayes_core.probability import Update, share


def row_name(lab: HypothesesLab, row: int) -> str:
    """With its number, if the picture has no room for the names."""
    return f"{row + 1} {after_number(lab.names[row])}" if numbered(*lab.names) else lab.names[row]


def headline(lab: HypothesesLab) -> Content:
    """The question and its answer."""
    result, colour = lab.result, tone(lab.asked)
    longest = lab.observed
    if len(lab.events) == 1:
        longest = f"“{max(lab.outcome(0, True), lab.outcome(0, False), key=width)}”"
    if lab.evidence_is_the_answer:
        asked = question(f"All told, how likely is {lab.observed}?", [f"All told, how likely is {longest}?"])
    else:
        ghost = [f"Given {longest}, how likely is ", tag("b", max(lab.names, key=width)), "?"]
        asked = question([f"Given {lab.observed}, how likely is ", toned(lab.ask, colour), "?"], [ghost])
    if not lab.reveal:
        return [asked, hidden_answer(lab)]

    def amount(chance: Fraction) -> str:
        return count(lab.cohort * chance) if lab.cohort else number(chance)

    which = f" with “{lab.outcome(0)}”" if len(lab.events) == 1 else " in all"
    seen: Content = [tag("b", amount(result.evidence)), which]
    if lab.evidence_is_the_answer:
        items = lab.item.after(lab.cohort)
        whole = [tag("b", amount(Fraction(1))), f" {items}" if lab.cohort else " in all"]
        return [asked, answer(percent(result.evidence), seen, whole, name="evidence", tone="evidence")]
    top = [toned(amount(result.joint[lab.ask]), colour), f" {after_number(lab.ask)}"]
    return [asked, answer(percent(lab.posterior), top, seen, tone=colour)]


def picture(lab: HypothesesLab, reading: int = 0, light: Light = ALL_LIT) -> Html:
    """The area picture for one reading."""
    result, seen = lab.updates[reading], f"“{lab.outcome(reading)}”"
    size = lab.cohort_before(reading)
    whole = f"All {lab.item.counted(size)}" if lab.cohort else f"All {lab.item.many}"
    if lab.evidence_is_the_answer:
        gathered = f"Shaded, end to end: {percent(result.evidence)} of the whole"
    elif len(lab.events) > 1:
        whole, gathered = f"Before reading {reading + 1}", f"After reading {reading + 1}, {seen}"
    elif lab.cohort:
        gathered = f"Only the {count(size * result.evidence)} with {seen}"
    else:
        gathered = f"Only the shaded parts, {seen}"
    return areas(
        f"{lab.id}--areas",
        result,
        None if lab.evidence_is_the_answer else lab.asked,
        Captions(whole, gathered, seen),
        texture="solid" if lab.seen[reading] else "hatched",
        zoom=lab.zoom,
        reveal=lab.reveal,
        light=light,
    )


def posterior_number(lab: HypothesesLab, update: Update, colour: str) -> Html:
    """The end of an equation."""
    if not lab.reveal:
        return equation.number(HIDDEN, colour)
    return equation.number(percent(share(update.joint[lab.ask], update.evidence)), colour)


def remarks(lab: HypothesesLab, offered: Container[str], *, key: bool) -> Iterator[Html]:
    """With `key`, the picture's numbered columns are named too."""
    if lab.reveal and not lab.evidence_is_the_answer and (special := _special_case(lab)):
        yield special
    if len(lab.events) > 1:
        yield remark("Assumes that the readings are independent, given the hypothesis.")
    if any((lab.cohort * joint).denominator > 1 for joint in lab.result.joint.values()):
        yield averages()
    if key and numbered(*lab.names) and "shares" not in offered and "likelihoods" not in offered:
        yield remark([toned(row_name(lab, row), tone(row)), "\u2003"] for row in range(len(lab.names)))


def _special_case(lab: HypothesesLab) -> Html | None:
    """A sentence for a result that would otherwise look like a fault in the lab."""
    result, name = lab.result, lab.ask
    prior, last = result.prior[name], len(lab.updates) - 1
    if result.posterior is None:
        why = f"No hypothesis with a share above 0 can give “{lab.outcome(last)}”"
        if last:
            why = f"No hypothesis that is left before reading {last + 1} can give “{lab.outcome(last)}”"
        return undefined(
            f"{why}, and 0 out of 0 has no value. If you did see this, a hypothesis is missing, a rate is "
            "wrong, or the record is."
        )
    if prior in (0, 1):
        why = "Every other hypothesis was" if prior else f"{name} was"
        return remark(f"{why} ruled out from the start.", lead=f"A prior of {rate(prior)} cannot move.")
    if result.posterior == result.prior:
        return remark(
            f"The chance of {lab.observed} is the same under every hypothesis in play, so no share changes.",
            lead="Uninformative.",
        )
    if not result.posterior[name]:
        return remark(f"{name} cannot give what was seen, whatever its share.", lead="Ruled out.")
    return None
