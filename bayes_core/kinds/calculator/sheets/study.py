"""A study's 2×2 counts, and all that a paper reports from them."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from bayes_core.bases.accuracy import (
    MEASURES,
    confidence_radios,
    estimate_values,
    interval_name,
    measure_table,
    measure_values,
)
from bayes_core.figures import equation as eq
from bayes_core.figures.ranges import Row, best, extent, ranged_answer, ranges
from bayes_core.figures.text import toned
from bayes_core.figures.working import named_steps
from bayes_core.formatting import brief, count, no_value, number, percent, rate
from bayes_core.kinds.calculator.sheets.sheet import Sheet
from bayes_core.kinds.calculator.words import after_result, heading, said
from bayes_core.labs import controls
from bayes_core.labs.frame import cannot_move, remark, undefined
from bayes_core.labs.lab import Value
from bayes_core.labs.values import count_value, result_value
from bayes_core.markup import Content, Html, tag
from bayes_core.messages import N_, _, pgettext, sentences
from bayes_core.models.intervals import Estimate, Tally, face_value, measures, posterior, wilson
from bayes_core.probability import share

_CELLS = (N_("True positives"), N_("False positives"), N_("False negatives"), N_("True negatives"))
_RESULTS = {"positive": N_("Positive"), "negative": N_("Negative")}


class StudySheet(Sheet):
    fields = ("study", "elsewhere", "test-result", "confidence")

    @cached_property
    def tallies(self) -> tuple[Tally, Tally]:
        """The positives among those with the condition, and among those without."""
        true, false, missed, cleared = self.lab.study
        return Tally(true, true + missed), Tally(false, false + cleared)

    @cached_property
    def seen(self) -> tuple[Tally, Tally]:
        ill, well = self.tallies
        return (ill, well) if self.lab.test_result == "positive" else (ill.flipped(), well.flipped())

    @cached_property
    def estimate(self) -> Estimate | None:
        found = posterior(self.lab.elsewhere, *self.seen, self.lab.confidence)
        # 18 out of 18 does not make the next one certain.
        return (
            found._replace(value=None)
            if found and found.value in (0, 1) and found.low < found.high
            else found
        )

    @cached_property
    def measures(self) -> dict[str, Estimate | None]:
        return measures(self.lab.elsewhere, *self.tallies, self.lab.confidence)

    @property
    def right(self) -> Tally:
        """The true positives and true negatives, among all."""
        true, _false, _missed, cleared = self.lab.study
        return Tally(true + cleared, sum(self.lab.study))

    @property
    def own_prevalence(self) -> Fraction | None:
        return share(self.tallies[0].tested, sum(self.lab.study))

    def form(self) -> Iterator[Content]:
        lab = self.lab
        cells: list[Content] = [
            tag("span"),
            toned(_("Has the condition"), "1"),
            toned(pgettext("have the condition", "Does not"), "2"),
        ]
        for row, result in enumerate(_RESULTS.values()):
            names = {f"study.{place}": _(_CELLS[place]) for place in (2 * row, 2 * row + 1)}
            cells.append(tag("span", _(result)))
            cells += [
                tag("label", controls.box(lab, name, label), tag("small", label))
                for name, label in names.items()
            ]
            cells += [controls.message(lab, name) for name in names]
        yield tag("div", cells, class_="tallies two-by-two", role="group", aria_label=_("The study"))
        yield controls.entry(lab, "elsewhere", _("Prevalence"), hint=_("if not the study’s own"))
        yield controls.radios(lab, "test-result", _("Result"), {key: _(x) for key, x in _RESULTS.items()})
        yield confidence_radios(lab)

    def wording(self) -> str:
        return after_result(toned(_("the condition"), "1"), positive=self.lab.test_result == "positive")

    def answer(self) -> Html:
        caption = _("with a {level} interval of", level=rate(self.lab.confidence))
        return ranged_answer(self.estimate, caption, "posterior", "1")

    def echo(self) -> tuple[str, str]:
        return _("Posterior"), toned(best(self.estimate), "1")

    def sentence(self) -> str:
        lab, (ill, well) = self.lab, self.seen
        if self.estimate is None:
            if ill.alarms + well.alarms:
                return _(
                    "Another prevalence needs both rates, so the study must have people with the condition "
                    "and people without."
                )
            return _("Nobody in the study had this result, and 0 out of 0 has no value.")
        if lab.elsewhere is None:
            forms = {
                "positive": N_(
                    "Of the {whole} in the study who tested positive, {some} had the condition: {chance}."
                ),
                "negative": N_(
                    "Of the {whole} in the study who tested negative, {some} still had the condition: "
                    "{chance}."
                ),
            }
        else:
            forms = {
                "positive": N_(
                    "Where {prior} have the condition, the chance that someone who tests positive has it is "
                    "{chance}."
                ),
                "negative": N_(
                    "Where {prior} have the condition, the chance that someone who tests negative still has "
                    "it is {chance}."
                ),
            }
        observed = self.estimate._replace(value=share(ill.alarms, ill.alarms + well.alarms))
        told = {
            "whole": count(ill.alarms + well.alarms),
            "some": count(ill.alarms),
            "chance": best(self.estimate if lab.elsewhere is not None else observed),
        }
        return sentences(
            _(forms[lab.test_result], prior=brief(lab.elsewhere or Fraction(0)), **told),
            _(
                "Its {level} interval is {interval}.",
                level=rate(lab.confidence),
                interval=extent(self.estimate),
            ),
        )

    def figure(self) -> Iterator[Html]:
        labels = _("Sensitivity"), _("Specificity"), _("PPV"), _("NPV")
        rows = [
            Row(label, self.measures[name], tone, no_value())
            for name, label, tone in zip(MEASURES, labels, "1212", strict=False)
        ]
        yield ranges(f"{self.lab.id}--ranges", rows, _("line: estimate; band: interval"))
        if self.estimate:
            yield said(self.sentence())

    def remarks(self) -> Iterator[Html]:
        prior = self.lab.elsewhere
        if not self.estimate:
            yield undefined(self.sentence())
        if prior is None:
            yield remark(
                _(
                    "The predictive values hold only where the condition is as common as in the study. If "
                    "the study chose how many cases to take, give a prevalence."
                )
            )
            yield remark(_("Wilson intervals for the shares, and log intervals for the ratios."))
        else:
            if prior in (0, 1) and self.estimate:
                yield cannot_move(
                    prior, _("It is taken as known, so no doubt about the rates can touch the answer.")
                )
            yield remark(
                _(
                    "Wilson intervals for the rates, log intervals for the ratios, and logit intervals for "
                    "the predictive values, with the prevalence taken as known."
                )
            )
        if any(tally.one_sided for tally in self.tallies) and all(tally.tested for tally in self.tallies):
            why = _(
                "A cell is 0, so the log and logit intervals are adjusted. Where the counts would claim "
                "certainty, the answer and the ratios give only a bound. A share of 100% is at face value."
            )
            yield remark(why, lead=_("Not seen is not impossible."))

    def panels(self) -> Iterator[Html]:
        lab = self.lab
        caption = (
            _("Predictive values are at the study’s prevalence, {prior}", prior=percent(self.own_prevalence))
            if lab.elsewhere is None
            else _("Predictive values are at a prevalence of {prior}", prior=brief(lab.elsewhere))
        )
        yield measure_table(self.values(), caption, lab.confidence, "accuracy")
        if all(tally.tested for tally in self.tallies):
            steps = named_steps(_("The working"), self._working())
            plainly = [_("It takes the counts at face value.")] * any(x.one_sided for x in self.tallies)
            yield tag("div", heading(_("The working."), *plainly), steps, class_="long-names")

    def values(self) -> dict[str, Value]:
        lab, method = self.lab, interval_name(self.lab.confidence)
        names = "true-positives", "false-positives", "false-negatives", "true-negatives"
        values = {name: count_value(_(x), n) for name, x, n in zip(names, _CELLS, lab.study, strict=True)}
        prior = self.own_prevalence if lab.elsewhere is None else lab.elsewhere
        values["prior"] = result_value(_("Prevalence"), prior, answer=False)
        values["seen"] = Value(_("Result"), _(_RESULTS[lab.test_result]))
        values |= measure_values(self.measures, lab.confidence)
        accuracy = wilson(self.right, lab.confidence)
        values |= estimate_values("accuracy", _("Accuracy in the study"), accuracy, method, answer=True)
        return values | estimate_values("posterior", _("Posterior"), self.estimate, method, answer=True)

    def _working(self) -> Iterator[tuple[str, Html]]:
        (ill, well), prior = self.tallies, self.lab.elsewhere
        labels = [_(label) for label in MEASURES.values()]
        # For each result: the state that it points to, and the other.
        pairs = ((ill, well, "12"), (well.flipped(), ill.flipped(), "21"))
        for label, (right, _wrong, tones) in zip(labels[:2], pairs, strict=True):
            yield label, eq.equation(_counted(right, tones[0]), eq.number(percent(Fraction(*right))))
        for label, (right, wrong, tones) in zip(labels[2:4], pairs, strict=True):
            if prior is None:
                parts = [
                    eq.number(count(x.alarms), tone) for x, tone in zip((right, wrong), tones, strict=True)
                ]
                value = share(right.alarms, right.alarms + wrong.alarms)
            else:
                weight = prior if right is ill else 1 - prior
                parts = [
                    eq.between("×", (eq.number(number(y), tone) for y in (share_of_all, Fraction(*x))))
                    for x, share_of_all, tone in zip((right, wrong), (weight, 1 - weight), tones, strict=True)
                ]
                value = face_value(weight, right, wrong)
            yield label, eq.equation(eq.fraction(parts[0], eq.between("+", parts)), eq.number(percent(value)))
        for label, (top, bottom) in zip(
            labels[4:], ((ill, well), (ill.flipped(), well.flipped())), strict=True
        ):
            if bottom.alarms:
                rates = eq.between("÷", (_counted(top, "1"), _counted(bottom, "2")))
                yield label, eq.equation(rates, eq.number(number(Fraction(*top) / Fraction(*bottom), 3)))
        yield (
            _("Accuracy in the study"),
            eq.equation(_counted(self.right, ""), eq.number(percent(Fraction(*self.right)))),
        )


def _counted(tally: Tally, tone: str) -> eq.Formula:
    return eq.fraction(eq.number(count(tally.alarms), tone), eq.number(count(tally.tested), tone))
