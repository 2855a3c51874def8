"""A prior, and the likelihood ratio of each finding."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import prod

from bayes_core.bases.hypotheses.controls import adder, group
from bayes_core.figures import equation as eq
from bayes_core.figures.answer import answer
from bayes_core.figures.chain import chain
from bayes_core.figures.handles import Control
from bayes_core.figures.text import toned
from bayes_core.figures.working import named_steps
from bayes_core.formatting import number, percent
from bayes_core.formatting.odds import odds_text
from bayes_core.kinds.calculator.sheets.fields import MOST_RATIOS
from bayes_core.kinds.calculator.sheets.sheet import Sheet
from bayes_core.kinds.calculator.words import exactly, heading, moved, said
from bayes_core.labs import controls
from bayes_core.labs.frame import cannot_move, remark, undefined
from bayes_core.labs.lab import Value
from bayes_core.labs.values import number_value, rate_value, result_value
from bayes_core.markup import Content, Html, tag
from bayes_core.messages import _, ngettext, pgettext, sentences
from bayes_core.models.odds import Ratio, odds_of


class RatiosSheet(Sheet):
    fields = ("before", "ratios")

    @cached_property
    def odds(self) -> list[Ratio]:
        """Before any finding, and after each."""
        steps = (Ratio(ratio, Fraction(1)) for ratio in self.lab.ratios)
        return list(accumulate(steps, Ratio.times, initial=odds_of(self.lab.before)))

    @property
    def posterior(self) -> Fraction | None:
        return self.odds[-1].probability

    @cached_property
    def _slider(self) -> Control:
        return controls.slider(self.lab, "before", _("Prior"), hint=_("chance, or odds as 1:4"), tone="1")

    def form(self) -> Iterator[Content]:
        lab, many = self.lab, len(self.lab.ratios)
        yield self._slider
        lines = []
        for index in range(many):
            name, label = f"ratios.{index}", _finding(index)
            remove = controls.remover(f"remove-ratio {index}", label) if many > 1 else None
            parts = tag("label", label, for_=f"{lab.id}--{name}"), controls.box(lab, name), remove
            lines.append(tag("div", parts, controls.message(lab, name), class_="line"))
        add = adder(lab, "add-ratio", _("Add a finding"), many, MOST_RATIOS)
        yield group(lab, "ratios", _("The likelihood ratio of each finding"), lines, add)

    def wording(self) -> str:
        many = len(self.lab.ratios)
        return ngettext(
            "How likely is it after {count} finding?",
            "How likely is it after {count} findings?",
            many,
            count=many,
        )

    def answer(self) -> Html:
        before, after = (odds_text(odds) for odds in (self.odds[0], self.odds[-1].simplest()))
        lines = _("odds before {odds}", odds=before), _("odds after {odds}", odds=tag("b", after))
        return answer(percent(self.posterior), *lines, tone="1", quotient=False)

    def echo(self) -> tuple[str, str]:
        return _("Posterior"), toned(percent(self.posterior), "1")

    def sentence(self) -> str:
        if self.posterior is None:
            return _("A prior of 100% meets a ratio of 0, and they cannot both be right.")
        return sentences(moved(self.lab.before, self.posterior), exactly(self.posterior))

    def figure(self) -> Iterator[Html]:
        name = _("Chance")
        captions = [_("At the start"), *(self._caption(index) for index in range(len(self.lab.ratios)))]
        chances = (odds.probability for odds in self.odds)
        beliefs = (None if chance is None else {name: chance, "": 1 - chance} for chance in chances)
        yield chain(
            f"{self.lab.id}--ratios-chain",
            list(zip(captions, beliefs, strict=True)),
            name,
            [self._slider.grip],
        )
        if self.posterior is not None:
            yield said(self.sentence())

    def remarks(self) -> Iterator[Html]:
        if self.posterior is None:
            yield undefined(self.sentence())
        elif self.lab.before in (0, 1):
            yield cannot_move(self.lab.before, _("No ratio changes a certainty."))
        if len(self.lab.ratios) > 1:
            yield remark(
                _(
                    "Ratios multiply only if the findings are independent, given the truth, or if each "
                    "ratio allows for the findings before it."
                )
            )

    def panels(self) -> Html | None:
        prior = self.lab.before
        if prior == 1:
            return None
        odds = prior / (1 - prior)
        before, after = (eq.number(number(x)) for x in (odds, odds * prod(self.lab.ratios)))
        terms = eq.fraction(eq.number(number(prior), "1"), eq.number(number(1 - prior), "2"))
        ratios = (eq.number(number(ratio)) for ratio in self.lab.ratios)
        product = eq.long_sum([before, *ratios], "×")
        chance = eq.fraction(after, eq.between("+", (eq.number("1"), after)))
        steps = [
            (pgettext("a step of the working", "To odds"), eq.equation(terms, before)),
            (_("Multiply"), eq.equation(product, after)),
            (
                pgettext("a step of the working: from odds to a chance", "And back"),
                eq.equation(chance, eq.number(percent(self.posterior), "1")),
            ),
        ]
        return tag("div", heading(_("The working.")), named_steps(_("The working"), steps))

    def values(self) -> dict[str, Value]:
        values = {"prior": rate_value(_("Prior"), self.lab.before)}
        for index, ratio in enumerate(self.lab.ratios):
            values[f"ratio-{index + 1}"] = number_value(
                _("Likelihood ratio {number}", number=index + 1), ratio
            )
        return values | {"posterior": result_value(_("Posterior"), self.posterior)}

    def _caption(self, index: int) -> str:
        return _("Finding {number}, ratio {ratio}", number=index + 1, ratio=number(self.lab.ratios[index], 3))


def _finding(index: int) -> str:
    return _("Finding {number}", number=index + 1)
