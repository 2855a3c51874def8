"""What the sensor lab says, in the author's nouns."""

from fractions import Fraction
from typing import NamedTuple

from bayes_core.figures.text import capital, toned
from bayes_core.formatting import rate
from bayes_core.labs.frame import remark, undefined
from bayes_core.markup import Html, join
from bayes_core.models.sensor import READINGS, STATES
from bayes_core.nouns import Word
from bayes_core.probability import Update

MODELS = {"independent": "Independent", "copy": "Exact copy", "partial": "Partial"}


class Words(NamedTuple):
    item: Word
    states: dict[str, str]
    readings: dict[str, Word]

    def observed(self, first: str, second: str | None) -> Word:
        """The name of a reading or of a pair, and of many."""
        if not second:
            return self.readings[first]
        name = f"{self.readings[first].one}–{self.readings[second].one}"
        return Word(name, f"{name} pairs")

    def those(self, state: str) -> str:
        return f"{self.states[state]} {self.item.many}"

    def question(self, observed: Word) -> Html:
        faulty = toned(self.states["faulty"], "faulty")
        return join(f"What share of {observed.many} come from ", faulty, f" {self.item.many}?")

    def letters(self) -> dict[str, str]:
        """A letter for each state and reading: its initial, if the four differ. P is taken."""
        names = [*self.states.values(), *(word.one for word in self.readings.values())]
        initials = [name[0].upper() for name in names]
        if len({*initials, "P"}) < 5:
            initials[2:] = "+−"
        letters = initials if len({*initials, "P"}) == 5 else "FHAQ"
        return dict(zip((*STATES, *READINGS), letters, strict=True))

    def special_case(self, result: Update, observed: Word, *, copied_mismatch: bool) -> Html | None:
        """A sentence for a result that would otherwise look like a fault in the lab."""
        prior, likelihood, item = result.prior["faulty"], result.likelihood, self.item.one
        if result.posterior is None:
            why = "An exact copy cannot disagree with the first reading" if copied_mismatch else None
            return undefined(
                f"{why or self._impossible(result, observed)}, and 0 out of 0 has no value. If you did see "
                "this, look into the model, the rates, the data pipeline and how the event was described."
            )
        if prior in (0, 1):
            state = self.states["faulty" if prior else "healthy"]
            return remark(
                f"Every {item} is {state} from the start, so every {item} in this group is too.",
                lead=f"A prior of {rate(prior)} cannot move.",
            )
        if likelihood["faulty"] == likelihood["healthy"]:
            return remark(
                f"{capital(observed.many)} are as common among {self.those('faulty')} as among "
                f"{self.those('healthy')}, so the share stays at the prior, {rate(prior)}.",
                lead="Uninformative.",
            )
        return None

    def reversal(self, reading: str, observed: Word, prior: Fraction) -> Html:
        """For a sensor that alarms more often on healthy parts."""
        more, less = reversed(STATES) if reading == "alarm" else STATES
        return remark(
            f"{capital(observed.many)} are more common among {self.those(more)} than among "
            f"{self.those(less)}, so the share {'falls below' if reading == 'alarm' else 'rises above'} "
            f"the prior, {rate(prior)}.",
            lead=f"Here {observed.many} {'lower' if reading == 'alarm' else 'raise'} belief.",
        )

    def assumption(self, model: str, overlap: Fraction) -> Html:
        independent = f"independent given the {self.item.one}’s state"
        if model == "independent":
            return remark(f"Assumes that the two readings are {independent}.")
        if model == "copy":
            return remark("Assumes that the second reading only repeats the first.")
        return remark(
            f"Assumes that the second reading repeats the first {rate(overlap)} of the time, and is "
            f"otherwise {independent}."
        )

    def _impossible(self, result: Update, observed: Word) -> str:
        present = [state for state in STATES if result.prior[state]]
        if len(present) == 1:
            return f"There are only {self.those(present[0])}, they never give {observed.many}"
        return f"With these rates, no {self.item.one} of either kind gives {observed.many}"
