"""What the labs about unknown rates share: a beta prior, a credible level, and sliders for counts."""

from collections.abc import Container, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil
from typing import Any, Self

from bayes_core.bases.answering import AnswerLab
from bayes_core.errors import InputError
from bayes_core.figures.ranges import ends
from bayes_core.formatting import count, local, number, rate
from bayes_core.formatting.digits import rounded
from bayes_core.formatting.links import exact
from bayes_core.formatting.tiny import Chance, Tiny, any_percent
from bayes_core.labs import controls
from bayes_core.labs.fields import Amount, Count, Field, Rate
from bayes_core.labs.lab import Value
from bayes_core.labs.values import rate_value
from bayes_core.markup import Html
from bayes_core.messages import _
from bayes_core.models.beta import LEAST_SHAPE, MOST_LEVEL, Beta
from bayes_core.models.intervals import Estimate
from bayes_core.parsing.numerals import typeable

MOST_TRIALS = 1_000_000
TRIAL_STOPS = tuple(map(str, (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)))

_DRAG = "drag-"
_SHAPE_STOPS = ("0.5", "1", "1.5", "2", "3", "4", "5", "7", "10", "15", "20", "30", "50", "100")
_LEAST_LEVEL = Fraction(1, 100)


class Shape(Amount):
    accepts = f"a number, 0.01 to {MOST_TRIALS:,}"
    stops = _SHAPE_STOPS

    def parse(self, text: str) -> Fraction:
        if not LEAST_SHAPE <= (value := super().parse(text)) <= MOST_TRIALS:
            limits = {"least": number(LEAST_SHAPE), "most": typeable(MOST_TRIALS)}
            raise InputError(_("Enter a number from {least} to {most}. A flat prior has 1 and 1.", **limits))
        return value


class _Level(Rate):
    accepts = "a probability, 1% to 99.99%"
    stops = ("50", "60", "70", "80", "90", "95", "99", "99.9")

    def check(self, value: Fraction) -> None:
        if not _LEAST_LEVEL <= value <= MOST_LEVEL:
            limits = {"least": rate(_LEAST_LEVEL), "most": rate(MOST_LEVEL)}
            raise InputError(_("An interval can hold from {least} to {most}.", **limits), self.name)


class BeliefLab(AnswerLab):
    """A kind supplies `pairs`."""

    alpha = Shape("1", "The prior is Beta(alpha, beta). Raising this is like having seen more successes.")
    beta = Shape("1", "Raising this is like having seen more failures.")
    level = _Level("95%", "How much of the posterior the credible interval holds. Its tails are equal.")

    def pairs(self) -> list[tuple[str, str]]:
        """For each rate, the names of the controls for its successes and for its trials."""
        raise NotImplementedError

    @cached_property
    def prior(self) -> Beta:
        return Beta(self.alpha, self.beta)

    def counts_of(self, pair: tuple[str, str]) -> tuple[int, int]:
        return super().locate(pair[0])[1], super().locate(pair[1])[1]

    def locate(self, control: str) -> tuple[Field[Any], Any]:
        """The slider for successes ends at the trials, or sooner if successes are rare."""
        field, value = super().locate(control)
        for pair in self.pairs():
            if control == pair[0]:
                authored = [self.origin.counts_of(each) for each in self.pairs()]
                share = max(Fraction(some, whole) if whole else Fraction(1) for some, whole in authored)
                trials = self.counts_of(pair)[1]
                return _successes(min(trials, max(ceil(2 * share * trials), 20))), value
        return field, value

    def edit(self, control: str, text: str) -> Self:
        """A drag is never refused. One of the trials takes the successes with it, at the same share."""
        for pair in self.pairs():
            if control in (_DRAG + pair[0], _DRAG + pair[1]):
                (successes, trials), stop = self.counts_of(pair), _successes(0).parse_box(text)
                if control == _DRAG + pair[0]:
                    successes, trials = min(stop, trials or 1), trials or min(stop, 1)
                else:
                    successes, trials = _scaled(self._share(pair), stop), stop
                lab = self.edit(pair[0], str(successes)).edit(pair[1], str(trials))
                return lab.without_drafts([control.removeprefix(_DRAG)])
        return super().edit(control, text)

    def check_counts(self, pair: tuple[str, str], successes: str, trials: str) -> None:
        """`successes` and `trials` are what the two are called."""
        (some, whole), authored = self.counts_of(pair), self.origin.counts_of(pair)
        if some > whole:
            why = _(
                "“{successes}” cannot be more than “{trials}”. Change either number.",
                successes=successes,
                trials=trials,
            )
            raise InputError(why, pair[whole < authored[1] and some == authored[0]].partition(".")[0])

    def spare_height(self, rows: int) -> float:
        """In ems. With fewer rows of controls than the usual four, the figure takes some of their room."""
        return 2.0 * min(max(4 - rows, 0), 2)

    def count_slider(self, name: str, label: str, tone: str = "") -> Html:
        return controls.slider(self, name, label, tone=tone, sends=_DRAG + name)

    def belief_sliders(self, offered: Container[str], alpha: str = "", beta: str = "") -> Iterator[Html]:
        """`alpha` and `beta` are the hints for those two."""
        if "prior" in offered:
            yield controls.slider(self, "alpha", _("Prior α"), hint=alpha, tone="prior")
            yield controls.slider(self, "beta", _("Prior β"), hint=beta, tone="prior")

    def level_slider(self) -> Html:
        return controls.slider(self, "level", _("Interval"), hint=_("share of the posterior"))

    def prior_values(self) -> dict[str, Value]:
        return {
            "alpha": Value(_("Prior α"), shape(self.alpha), self.alpha),
            "beta": Value(_("Prior β"), shape(self.beta), self.beta),
            "level": rate_value(_("Level of the interval"), self.level),
        }

    def _share(self, pair: tuple[str, str]) -> Fraction:
        """The author's, if the counts could have come from it, so that rounding does not wear it away."""
        (some, whole), (authored, of) = self.counts_of(pair), self.origin.counts_of(pair)
        first = Fraction(authored, of) if of else Fraction(1, 2)
        return first if _scaled(first, whole) == some else Fraction(some, whole)


def chance_value(label: str, chance: Chance, *, answer: bool = True) -> Value:
    return Value(label, any_percent(chance), None if isinstance(chance, Tiny) else chance, answer)


def end_values(
    prefix: str, label: str, estimate: Estimate | None, *, answer: bool = True
) -> dict[str, Value]:
    """`low` and `high`."""
    low, high = ends(estimate)
    return {
        f"{prefix}low": Value(
            _("{label}, low end", label=label), low, estimate.low if estimate else None, answer
        ),
        f"{prefix}high": Value(
            _("{label}, high end", label=label), high, estimate.high if estimate else None, answer
        ),
    }


def shape(value: Fraction) -> str:
    return number(value, exact_to=9) if value.denominator > 1 else count(value)


def named(belief: Beta) -> str:
    """Beta(550, 1050). Commas between thousands would read as further parameters."""
    return _("Beta({a},\xa0{b})", a=local(exact(belief.a)), b=local(exact(belief.b)))


def _scaled(share: Fraction, trials: int) -> int:
    return int(rounded(share * trials, 0))


@lru_cache(maxsize=64)
def _successes(last: int) -> Count:
    """Its slider has up to 25 round steps."""
    step = next(lead * 10**power for power in range(6) for lead in (1, 2, 5) if 25 * lead * 10**power >= last)
    stops = tuple(f"{stop:,}" for stop in (*range(0, last or 1, step), last or 1))
    return Count(None, "Successes.", most=MOST_TRIALS, stops=stops)
