"""Bayes' theorem for any number of hypotheses and readings."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Literal, NamedTuple

from bayes_core import formatting
from bayes_core.errors import InputError
from bayes_core.parsing import parse_probability

Probability = Fraction | int | str
Case = Literal["undefined", "cannot move", "proved", "ruled out", "uninformative", "ordinary"]


class Update(NamedTuple):
    prior: dict[str, Fraction]
    likelihood: dict[str, Fraction]
    """Of all the readings together."""
    joint: dict[str, Fraction]
    evidence: Fraction
    posterior: dict[str, Fraction] | None
    """None where the evidence has probability 0."""

    def chance(self, name: str) -> Fraction | None:
        """The posterior of one hypothesis."""
        return self.posterior[name] if self.posterior else None

    def case(self, name: str) -> Case:
        """What the readings did to one hypothesis."""
        if self.posterior is None:
            return "undefined"
        if self.prior[name] in (0, 1):
            return "cannot move"
        if self.posterior[name] in (0, 1):
            return "proved" if self.posterior[name] else "ruled out"
        return "uninformative" if self.posterior == self.prior else "ordinary"


def update(prior: Mapping[str, Probability], *likelihoods: Mapping[str, Probability]) -> Update:
    """Update `prior` on one likelihood for each reading, taken as independent given the hypothesis."""
    priors = _exact(prior, "The prior")
    if (total := sum(priors.values(), Fraction(0))) != 1:
        raise InputError(f"The priors add up to {formatting.rate(total)}, not 100%.")

    likelihood = dict.fromkeys(priors, Fraction(1))
    for position, reading in enumerate(likelihoods, 1):
        what = f"Likelihood {position}"
        faults = [f"lacks {name!r}" for name in priors if name not in reading]
        faults += [f"has {name!r}, which the prior lacks" for name in reading if name not in priors]
        if faults:
            raise InputError(f"{what} {' and '.join(faults)}.")
        for name, value in _exact(reading, what).items():
            likelihood[name] = value if position == 1 else likelihood[name] * value

    joint = {name: priors[name] * likelihood[name] for name in priors}
    evidence = sum(joint.values(), Fraction(0))
    posterior = {name: value / evidence for name, value in joint.items()} if evidence else None
    return Update(priors, likelihood, joint, evidence, posterior)


def share(part: Fraction | int, whole: Fraction | int) -> Fraction | None:
    """`part` as a share of `whole`. An empty whole has no shares."""
    return Fraction(part) / whole if whole else None


def _exact(values: Mapping[str, Probability], what: str) -> dict[str, Fraction]:
    exact = {}
    for name, value in values.items():
        try:
            # Through str(), a float means what was written: 0.1 is 1/10.
            number = value if isinstance(value, Fraction | int) else parse_probability(str(value))
            number = number if isinstance(number, Fraction) else Fraction(number)
        except InputError as error:
            raise InputError(f"{what} for {name!r}: {error}") from None
        if not 0 <= number <= 1:
            raise InputError(f"{what} for {name!r} is {formatting.number(number)}, outside 0 to 1.")
        exact[name] = number
    return exact
