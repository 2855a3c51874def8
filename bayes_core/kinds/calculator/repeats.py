"""Readings that are taken many times, or that depend on the ones before."""

from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Any, Self

from bayes_core.errors import InputError
from bayes_core.formatting import count
from bayes_core.kinds.calculator.fields import MOST_TRIES, Repeats
from bayes_core.kinds.calculator.state import CalculatorState
from bayes_core.labs.fields import Choice, Count, Field, Flag
from bayes_core.messages import _, ngettext
from bayes_core.models.repeats import Run

_SEEN = Choice(("yes", "no", "repeated"), "What a reading gave.")
_PARTS: dict[str, Field[Any]] = {
    "hits": Count(None, "How often the event happened.", most=MOST_TRIES),
    "tries": Count(None, "How often the reading was taken.", least=1, most=MOST_TRIES),
    "replaced": Flag(None, "Whether each draw is put back."),
}
_MOST_BITS = 12_000
"""About 3,600 digits, as many as the fullest table of single readings needs."""
_MOST_WORK = 400_000
"""Those bits times the table's likelihoods, since each is worked on at that length."""


class RepeatingState(CalculatorState):
    """A run's controls are `repeats.READING.hits`, `.tries` and `.replaced`."""

    repeats = Repeats(
        "",
        f"How often each reading's event happened, in up to {MOST_TRIES:,} tries. Draws without replacement "
        "come from the groups of the `counts` form.",
    )
    dependent = Flag(
        "no", "With yes, a reading's rates are those after the earlier ones, and none is called independent."
    )

    @cached_property
    def runs(self) -> dict[int, Run]:
        return {index: run for index, run in enumerate(self.repeats[: len(self.events)]) if run}

    @cached_property
    def readings(self) -> list[dict[str, Fraction]]:
        readings = super().readings
        for index, run in self.runs.items():
            chances = (
                map(run.binomial, self.table.column(index + 2))
                if run.replaced
                else (run.hypergeometric(line[0], line[index + 1]) for line in self.counts)
            )
            readings[index] = dict(zip(self.names, chances, strict=True))
        return readings

    @cached_property
    def once_more(self) -> Fraction | None:
        """The chance of the event if the one reading is taken again, at the same rates."""
        after = self.result.posterior
        if not after or len(self.events) > 1 or not all(run.replaced for run in self.runs.values()):
            return None
        return sum((after[name] * rate for name, _share, rate in self.table.rows), Fraction(0))

    @property
    def looks_like_one_reading(self) -> bool:
        return not self.runs and not self.dependent and super().looks_like_one_reading

    def outcome(self, reading: int, happened: bool | None = None) -> str:
        if happened is not None or not (run := self.runs.get(reading)):
            return super().outcome(reading, happened)
        told = {"event": self.events[reading], "some": count(run.hits), "whole": count(run.tries)}
        return ngettext("{event} {some} time in {whole}", "{event} {some} times in {whole}", run.hits, **told)

    def assumptions(self) -> list[str]:
        told = super().assumptions()
        if told and self.dependent:
            told = [
                _(
                    "Each later reading’s rates are taken as those after what was seen before it. If you "
                    "change an earlier result, change them too."
                )
            ]
        if any(run.replaced and run.tries > 1 for run in self.runs.values()):
            told.append(_("Assumes that the repeats are independent, given the hypothesis."))
        if not all(run.replaced for run in self.runs.values()):
            told.append(_("The draws come from one group, and none is put back before the next."))
            told += [_("Any other reading is of the whole group.")] * (
                len(self.events) > 1 and not self.dependent
            )
        return told

    def check(self) -> None:
        super().check()
        for index, run in self.runs.items():
            if run.hits > run.tries:
                why = _(
                    "“{event}” cannot be seen more often than it was tried. Change either number.",
                    event=self.events[index],
                )
                raise InputError(why, "repeats")
            if not run.replaced and not (self.counts and all(not 0 < x[0] < run.tries for x in self.counts)):
                why = _(
                    "Without replacement, every group under “Counts” needs at least {count}.",
                    count=count(run.tries),
                )
                raise InputError(why, "repeats")
        if sum(not run.replaced for run in self.runs.values()) > 1:
            why = _(
                "Draws can be kept out in one reading only. Count them all there, or type the later rates "
                "under “Probabilities” and allow for earlier results."
            )
            raise InputError(why, "repeats")
        most = min(_MOST_BITS, _MOST_WORK // (len(self.names) * len(self.events)))
        if self.runs and sum(map(self._bits, range(len(self.events)))) > most:
            why = _("This has too many digits to keep exactly. Round the rates, or take fewer repeats.")
            raise InputError(why, "repeats")

    def locate(self, control: str) -> tuple[Field[Any], Any]:
        match self._parts(control):
            case ["repeats", index, part]:
                return _PARTS[part], getattr(self.runs[int(index)], part)
            case ["seen", index]:
                once = "yes" if self.seen[int(index)] else "no"
                return _SEEN, "repeated" if int(index) in self.runs else once
        return super().locate(control)

    def edit(self, control: str, text: str) -> Self:
        match self._parts(control):
            case ["repeats", index, part]:
                return self._with_run(
                    int(index), self.runs[int(index)]._replace(**{part: _PARTS[part].parse_box(text)})
                )
            case ["seen", index] if _SEEN.parse(text) == "repeated":
                run = self.runs.get(int(index), Run(2 * self.seen[int(index)], 2))
                return super().edit(control, "yes")._with_run(int(index), run)
            case ["seen", index]:
                boxes = [f"repeats.{index}.{part}" for part in _PARTS]
                return super().edit(control, text)._with_run(int(index), None).without_drafts(boxes)
        return super().edit(control, text)

    def _controls_in(self, form: str) -> frozenset[str]:
        found = super()._controls_in(form)
        if "seen.0" not in found or not self.runs:
            return found
        return found | {f"repeats.{index}.{part}" for index in self.runs for part in _PARTS}

    def _bits(self, index: int) -> int:
        """The length of the denominator that a reading brings to the sum over the hypotheses."""
        run = self.runs.get(index, Run(1, 1))
        wholes = (
            (x.denominator for x in self.table.column(index + 2))
            if run.replaced
            else (x[0] or 1 for x in self.counts)
        )
        return run.tries * (lcm(*wholes) - 1).bit_length()

    def _with_run(self, index: int, run: Run | None) -> Self:
        return self.replace(repeats=(*self.repeats[:index], run, *self.repeats[index + 1 :]))

    def _add_reading(self) -> Self:
        return super()._add_reading()._with_run(len(self.events), None).checked()

    def _remove_reading(self, gone: int) -> Self:
        lab = super()._remove_reading(gone)
        lab = lab.with_boxes(lab.boxes.closed_up(r"repeats\.([0-9])\.\w+", gone))
        return lab.replace(repeats=(*self.repeats[:gone], *self.repeats[gone + 1 :], None))
