"""What the labs about a test with more than two results share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from bayes_core.bases.two_states import PriorLab
from bayes_core.errors import InputError, quoted
from bayes_core.figures.answer import answer
from bayes_core.figures.costs import FOLLOW
from bayes_core.figures.plot import PLAIN, Plot
from bayes_core.figures.scales import Linear
from bayes_core.figures.text import capital
from bayes_core.figures.working import multiply_add_divide
from bayes_core.formatting import decimals, number, percent, rate
from bayes_core.formatting.digits import fits, rounded
from bayes_core.formatting.odds import ratio_text
from bayes_core.labs.lab import HIDDEN, Value
from bayes_core.labs.values import number_value
from bayes_core.markup import Content, Html, tag
from bayes_core.markup.tree import plain
from bayes_core.messages import N_, _, labelled, listed, pgettext, sentences, stopped
from bayes_core.models.odds import Ratio
from bayes_core.models.sensor import STATES
from bayes_core.probability import Update

_TONES = {"auc": PLAIN, "cheapest": FOLLOW}
"""An answer that is no chance of a state has the colour of its curve."""


def ratio_value(label: str, ratio: Ratio) -> Value:
    """To two decimals, as papers give them, wherever that says enough: ≈41.47, ≈0.13."""
    value = ratio.value
    plain = value and Fraction(1, 10) <= value < 1000 and rounded(value, 2) != 1 and not fits(value, 3)
    return Value(label, decimals(value, 2) if value and plain else ratio_text(ratio), value)


def ratio_of(result: Update) -> Ratio:
    return Ratio(*result.likelihood.values())


class GradedLab(PriorLab):
    """A kind supplies `headlines`, the large answer and the two lines beside it."""

    def headlines(self) -> tuple[str, str, str, str]:
        """The answer's name comes last."""
        raise NotImplementedError

    def vet(self) -> None:
        super().vet()
        if capital(self.faulty) == capital(self.healthy):
            raise InputError(
                f"Both states are named {quoted(self.faulty)}. Set :faulty: and :healthy: to two names."
            )

    def answer(self) -> Html:
        text, first, second, name = self.headlines()
        return answer(text, first, second, name=name, tone=_TONES.get(name, "faulty"), quotient=False)

    def spoken(self) -> str:
        text, *lines = self.headlines()[:3]
        return sentences(plain(self.asked_now()), stopped(labelled(text, plain(listed(lines)))))

    def weighed(self, result: Update) -> tuple[str, str, str, str]:
        """Headlines for a posterior: how strong the evidence was, and which way it moved belief."""
        chance, ratio = result.chance("faulty"), tag("b", ratio_value("", ratio_of(result)).text)
        if chance is None or chance == self.prior:
            moved = N_("it was {prior} before")
        else:
            moved = N_("up from {prior}") if chance > self.prior else N_("down from {prior}")
        weight = _("likelihood ratio {ratio}", ratio=ratio)
        return percent(chance), _(moved, prior=tag("b", rate(self.prior))), weight, "posterior"

    def area(self, auc: Fraction | None) -> tuple[str, str, str, str]:
        """Headlines for the ROC curve."""
        guessing = _("guessing gives {half}", half=number(Fraction(1, 2)))
        return number(auc), guessing, _("a perfect test gives 1"), "auc"

    def area_question(self) -> str:
        return _("What is the area under the ROC curve?")

    def area_value(self, auc: Fraction | None) -> Value:
        return number_value(_("Area under the ROC curve"), auc, answer=True)

    def area_meaning(self) -> str:
        why = N_(
            "Pick one {item} from the group {faulty} and one of the others. The area is the chance that the "
            "test ranks the first as the more suspicious, with a tie as half."
        )
        return _(why, item=self.item.one, faulty=quoted(self.faulty))

    def roc(self, points: Iterable[tuple[float | Fraction, float | Fraction]], height: float) -> Plot:
        """The curve, with nothing marked on it yet."""
        across, up = (Linear(0, 1, self.labels[name], format=rate) for name in ("false-alarm", "detection"))
        plot = Plot(f"{self.id}--roc", across, up, height=height)
        plot.curve(list(points), shaded=True)
        plot.guide([(0, 0), (1, 1)], label=pgettext("the diagonal of an ROC curve", "Guessing"))
        return plot

    def boxes_fold(self, label: str, cells: Content, class_: str = "tallies") -> Html:
        """A table of boxes, folded so that the lab opens as a picture and not as a form."""
        boxes = tag("div", cells, class_=class_, role="group", aria_label=label)
        return tag("details", tag("summary", label), boxes, id=f"{self.id}--boxes", class_="fold givens")

    def roc_point(self, false_alarm: Fraction, detection: Fraction) -> str:
        rates = {"detection": detection, "false-alarm": false_alarm}
        return listed(labelled(self.labels[name], percent(value)) for name, value in rates.items())

    def working(self, result: Update, groups: Sequence[tuple[str, str]] = ()) -> Html:
        """Multiply, add and divide, with each line led by its state."""
        posterior = percent(result.chance("faulty")) if self.reveal else HIDDEN
        names = [capital(name) for name in self.story.states.values()]
        prior, likelihood, joint = (dict(zip(names, part.values(), strict=True)) for part in result[:3])
        named = result._replace(prior=prior, likelihood=likelihood, joint=joint)
        return multiply_add_divide(
            _("The working"), named, STATES, 0, number(result.evidence), posterior, groups=groups
        )
