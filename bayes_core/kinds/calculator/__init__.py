"""The `calculator` lab: the partition lab as a form, for a problem of the reader's own."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from bayes_core.bases.hypotheses.fields import CHANCE, ClinicalRate, with_column
from bayes_core.errors import InputError
from bayes_core.formatting import count, percent
from bayes_core.kinds.calculator import forms, results
from bayes_core.kinds.calculator.fields import Cohort, Plural, Sizes, equally_likely, priors, whole_counts
from bayes_core.kinds.partition import PartitionLab
from bayes_core.labs.fields import Choice, Choices, Count, Field, Rate, Text
from bayes_core.labs.frame import frame
from bayes_core.labs.lab import Value
from bayes_core.labs.table_field import Grid
from bayes_core.markup import Html, join
from bayes_core.parsing import MAX_COUNT

_OPPOSITES = {"positive": "negative", "Positive": "Negative", "POSITIVE": "NEGATIVE"}
_OPPOSITES |= {negative: positive for positive, negative in _OPPOSITES.items()}
_RESULT = re.compile(rf"\b(?:{'|'.join(_OPPOSITES)})\b")

_COUNT = Count(None, "A group, or a part of one.")
_TEST = Text("", "A test's name, to which its column's heading adds “positive”.", most=36)
_PICK = Choice(tuple(forms.PICKS), "How a group is picked.")
_FRACTION = Rate(None, "A rate that is often typed as 1/3 or 1 in 800.")
_FRACTION.keypad = False


class CalculatorLab(PartitionLab):
    """A form for the reader's own problem, with its answer, picture and working.

    It holds one table, as `partition` does, and has the same values. The reader can type it in any of
    three forms, and change form without losing it: as a `test` with a prevalence, sensitivities and
    specificities; as `rates`; or as `counts`.

        :::{lab} calculator
        :id: own
        :form: counts
        :cohort: 200
        :item: pupils

        | Year | Share | Glasses |
        |---|---|---|
        | Juniors | 120/200 | 30/120 |
        | Seniors | 80/200 | 16/80 |
        :::

    The complement of a reading named “… positive” is “… negative”. The value `fraction` is the
    posterior in lowest terms.
    """

    new_share = Fraction(0)

    form = Choice(tuple(forms.FORMS), "How the table is typed. `test` needs two rows.")
    prevalence = ClinicalRate("", "With two rows, another way to set the first one's share.")
    sensitivity = ClinicalRate("", "The same for its likelihood at the first reading.")
    specificity = ClinicalRate("", "The same for 100% minus the second row's likelihood.")
    cohort = Cohort("0", "The total in the `counts` form. If its counts would not be whole, one is chosen.")
    sizes = Sizes(
        "", "The groups' sizes in the `counts` form, if each is equally likely. Give equal shares too."
    )
    item = Plural("people", "What the `test` and `counts` forms count.")

    controls_ = Choices(
        ("form", "readings"),
        "form readings",
        "`form` offers the three forms, and `readings` lets the reader add and remove readings.",
    )
    show = Choices(
        results.PARTS,
        " ".join(results.PARTS),
        "The results to show, as in `partition`. `joint` is in counts, so the `rates` form leaves it out.",
    )

    @cached_property
    def counts(self) -> list[list[int]]:
        return whole_counts(self.state)

    @cached_property
    def equal(self) -> bool:
        return equally_likely(self.state)

    @property
    def typed_shares(self) -> dict[int, Fraction]:
        return super().typed_shares if self.form == "rates" else {}

    @property
    def fraction(self) -> str | None:
        """The posterior in lowest terms, if those are short enough to be of use."""
        exact = self.posterior
        if exact is None or exact.denominator > MAX_COUNT:
            return None
        return "/".join(map(count, exact.as_integer_ratio())).removesuffix("/1")

    def outcome(self, reading: int, happened: bool | None = None) -> str:
        event, name = self.events[reading], super().outcome(reading, happened)
        swapped, swaps = _RESULT.subn(lambda word: _OPPOSITES[word[0]], event)
        if event.endswith(": positive"):  # After a name such as “Triple negative”.
            swapped, swaps = event.removesuffix("positive") + "negative", 1
        return swapped if name == f"not {event}" and swaps == 1 else name

    def locate(self, control: str) -> tuple[Field[Any], Any]:
        match self._parts(control):
            case ["sizes", "pick"]:
                return _PICK, "equal" if self.equal else "size"
            case ["cohort", row, column]:
                return _COUNT, self.counts[int(row)][int(column)]
            case ["specificity", reading]:
                return CHANCE, 1 - self.table.rows[1][2 + int(reading)]
            case ["table", "head", column] if self.form == "test":
                return _TEST, _test_name(self.table.header[int(column)])
        field, value = super().locate(control)
        fractional = control == "prevalence" or (isinstance(field, Rate) and self.form == "rates")
        return _FRACTION if fractional else field, value

    def edit(self, control: str, text: str) -> Self:
        match self._parts(control):
            case ["sizes", "pick"]:
                return self._counted(self.counts, equal=_PICK.parse(text) == "equal")
            case ["cohort", row, column]:
                return self._recount(int(row), int(column), _COUNT.parse(text))
            case ["prevalence"] if len(self.names) == 2:
                prevalence = CHANCE.parse_box(text)
                return self.with_shares([prevalence, 1 - prevalence]).without_drafts(self.share_boxes)
            case ["specificity", reading]:
                index, rest = 2 + int(reading), 1 - CHANCE.parse_box(text)
                cells = self.table.rows[0][index], CHANCE.edit(rest, "", CHANCE.dump_box(rest))
                lab = self.replace(table=with_column(self.table, index, cells))
                return lab.without_drafts([f"table.1.{index}"])
            case ["table", "head", _] if self.form == "test":
                # The rates are those of a positive, whatever the name says.
                text = _heading(_TEST.parse(text))
        return super().edit(control, text).without_drafts(_in_test_form(control))

    def showing(self, control: str) -> Self:
        if control in self._controls_in(self.form):
            return self
        return next(
            (self.replace(form=form) for form in forms.FORMS if control in self._controls_in(form)), self
        )

    def values(self) -> dict[str, Value]:
        text = self.fraction or percent(self.posterior)
        return super().values() | {"fraction": Value("Posterior, as a fraction", text, self.posterior, True)}

    def view(self) -> Html:
        # What is typed comes first, so nothing that a result does can move it.
        outputs = frame(results.stage(self), None, results.remarks(self), results.panels(self))
        return join(frame(None, [forms.form(self), results.echo(self)]), outputs)

    def _parts(self, control: str) -> list[str]:
        if "." in control and not any(
            control in self._controls_in(form) for form in (self.form, *forms.FORMS)
        ):
            raise InputError("This form has no such box.")
        return control.split(".")

    def _controls_in(self, form: str) -> frozenset[str]:
        counting = form == "counts" and bool(self.counts)
        return forms.names(
            form, len(self.names), len(self.events), whole=counting, equal=counting and self.equal
        )

    def _recount(self, row: int, column: int, number: int) -> Self:
        counts = [list(line) for line in self.counts]
        counts[row][column] = number
        size, *parts = counts[row]
        if (most := max(parts)) > size:
            if {f"cohort.{row}.0", f"cohort.{row}.{parts.index(most) + 1}"} <= self.drafts.keys():
                raise InputError("A part cannot be more than its whole group. Change either number.")
            part = f"{count(most)} with “{self.events[parts.index(most)]}”"
            raise InputError(
                f"That is more than the whole group, {count(size)}. Change either number."
                if column
                else f"Now change its {part}, below, which is more than this."
            )
        return self._counted(counts, equal=self.equal)

    def _counted(self, counts: Sequence[Sequence[int]], *, equal: bool) -> Self:
        sizes = tuple(size for size, *_ in counts)
        if not any(sizes):
            raise InputError("Every group is empty. Give at least one of them a size.")
        if sum(sizes) > MAX_COUNT:
            raise InputError(f"Together the groups can hold at most {count(MAX_COUNT)}.")
        shares = priors(sizes, equal=equal)
        rows = (
            (name, share, *([Fraction(part, size) for part in parts] if size else rates))
            for (name, _, *rates), share, (size, *parts) in zip(self.table.rows, shares, counts, strict=True)
        )
        table = Grid(self.table.header, tuple(rows))
        return self.replace(table=table, cohort=sum(sizes), sizes=sizes if equal else ())

    def _add(self) -> Self:
        """The new row is empty, so that the numbers already typed stay as they are."""
        lab = super()._add()
        header, (*rows, new) = lab.table
        table = Grid(header, (*rows, (*new[:2], *[Fraction(0)] * len(self.events))))
        return lab.replace(table=table, sizes=(*self.sizes, 0) if self.equal else ())

    def _remove(self, row: int) -> Self:
        sizes = tuple(size for index, (size, *_) in enumerate(self.counts) if index != row)
        lab = super()._remove(row).replace(sizes=sizes if self.equal else ())
        return lab.replace(cohort=min(sum(sizes), MAX_COUNT)) if self.form == "counts" else lab

    def _remove_reading(self, gone: int) -> Self:
        lab = super()._remove_reading(gone)
        boxes = lab.boxes.closed_up(r"cohort\.[0-9]+\.([0-9])", gone + 1).closed_up(
            r"specificity\.([0-9])", gone
        )
        # With fewer rates, a rounder total might do, and every count would change.
        total = min(sum(size for size, *_ in self.counts), MAX_COUNT)
        return lab.with_boxes(boxes).replace(cohort=total if self.form == "counts" else self.state["cohort"])

    def _add_reading(self) -> Self:
        lab = super()._add_reading()
        number = len(lab.events)
        name = f"{'Test' if self.form == 'test' else 'Reading'} {number}"
        if self.form == "test" and self.events == ("Positive",):
            lab = lab.edit("table.head.2", "Test 1")
        return lab.edit(f"table.head.{number + 1}", name)


def _in_test_form(control: str) -> list[str]:
    """The box that holds the same number there. Typing it in one form mends it in the other."""
    match control.split("."):
        case ["table", row, "1"] if row != "head":
            return ["prevalence"]
        case ["table", "1", column]:
            return [f"specificity.{int(column) - 2}"]
    return []


def _heading(test: str) -> str:
    """A colon keeps the result apart from a name such as “Gram-positive”."""
    return f"{test}{':' if _RESULT.search(test) else ''} positive" if test else "Positive"


def _test_name(heading: str) -> str:
    names = ("", heading.removesuffix(": positive"), heading.removesuffix(" positive"))
    return next((name for name in names if _heading(name) == heading), heading)
