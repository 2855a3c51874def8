"""The calculator's one table, and how each of its three forms edits it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Self

from bayes_core.bases.hypotheses.fields import CHANCE, ClinicalRate, with_column
from bayes_core.errors import InputError
from bayes_core.formatting import count, percent
from bayes_core.kinds.calculator import headings
from bayes_core.kinds.calculator.fields import Cohort, Plural, Sizes, equally_likely, priors, whole_counts
from bayes_core.kinds.partition import PartitionLab
from bayes_core.labs.boxes import bare
from bayes_core.labs.fields import Choice, Choices, Count, Field, Rate, Text
from bayes_core.labs.lab import Value
from bayes_core.labs.table_field import Grid, split_cells
from bayes_core.messages import N_, _
from bayes_core.parsing import MAX_COUNT

TABLE_FORMS = ("test", "rates", "counts")
FORMS = {
    "test": N_("A test result"),
    "rates": N_("Probabilities"),
    "counts": N_("Counts"),
    "events": N_("Two events"),
    "ratios": N_("Ratios"),
    "study": N_("A 2×2 study"),
}
PICKS = {"size": N_("In proportion to size"), "equal": N_("Equally likely")}

_COUNT = Count(None, "A group, or a part of one.")
_TEST = Text("", "A test's name, to which its column's heading adds “positive”.", most=36)
_PICK = Choice(tuple(PICKS), "How a group is picked.")
_FRACTION = Rate(None, "A rate, which may be typed as 1/3, 1 in 800 or 100 - 8.")
_FRACTION.keypad = False


class CalculatorState(PartitionLab):
    new_share = Fraction(0)

    form = Choice(tuple(FORMS), "How the problem is typed. `test` needs two rows, so more open as `rates`.")
    prevalence = ClinicalRate("", "With two rows, another way to set the first one's share.")
    sensitivity = ClinicalRate("", "The same for its likelihood at the first reading.")
    specificity = ClinicalRate("", "The same for 100% minus the second row's likelihood.")
    cohort = Cohort("0", "The total in the `counts` form. If its counts would not be whole, one is chosen.")
    sizes = Sizes(
        "", "The groups' sizes in the `counts` form, if each is equally likely. Give equal shares too."
    )
    item = Plural(N_("people"), "What the `test` and `counts` forms count.")

    controls_ = Choices(
        ("form", "readings"),
        "form readings",
        "`form` offers the six forms, and `readings` lets the reader add, repeat and remove readings.",
    )

    @classmethod
    def authored(cls, id: str, options: Mapping[str, str]) -> Self:
        if len(split_cells(options.get("table", ""))[1:]) > 2:
            options = {"form": "rates", **options}
        return super().authored(id, options)

    @cached_property
    def counts(self) -> list[list[int]]:
        return whole_counts(self.state)

    @cached_property
    def equal(self) -> bool:
        return equally_likely(self.state)

    @property
    def is_test(self) -> bool:
        return self.form == "test" and len(self.names) == 2

    @property
    def typed_shares(self) -> dict[int, Fraction]:
        return super().typed_shares if self.form == "rates" else {}

    @property
    def fraction(self) -> str | None:
        """The posterior in lowest terms, if those are short enough to be of use."""
        exact = self.posterior
        if exact is None or exact.denominator > MAX_COUNT:
            return None
        return count(exact) if exact in (0, 1) else "/".join(map(count, exact.as_integer_ratio()))

    def complement(self, event: str) -> str | None:
        return super().complement(event) or headings.opposite(event)

    def slider_name(self, control: str) -> str:
        return (
            "sensitivity"
            if self.form == "test" and control.startswith("table.")
            else super().slider_name(control)
        )

    def locate(self, control: str) -> tuple[Field[Any], Any]:
        match self._parts(control):
            case ["sizes", "pick"]:
                return _PICK, "equal" if self.equal else "size"
            case ["cohort", row, column]:
                return _COUNT, self.counts[int(row)][int(column)]
            case ["specificity", reading]:
                return _FRACTION, 1 - self.table.rows[1][2 + int(reading)]
            case ["table", "head", column] if self.form == "test":
                return _TEST, headings.name_in(self.table.header[int(column)])
        field, value = super().locate(control)
        return _FRACTION if isinstance(field, Rate) else field, value

    def edit(self, control: str, text: str) -> Self:
        match self._parts(control):
            case ["sizes", "pick"]:
                return self.with_counts(self.counts, equal=_PICK.parse(text) == "equal")
            case ["cohort", row, column]:
                return self._recount(int(row), int(column), _COUNT.parse_box(text))
            case ["prevalence"] if len(self.names) == 2:
                prevalence = CHANCE.parse_box(text)
                return self.with_shares([prevalence, 1 - prevalence]).without_drafts(self.share_boxes)
            case ["specificity", reading]:
                index, rest = 2 + int(reading), 1 - CHANCE.parse_box(text)
                cells = self.table.rows[0][index], CHANCE.edit(rest, "", CHANCE.dump_box(rest))
                lab = self.replace(table=with_column(self.table, index, cells))
                return lab.without_drafts([f"table.1.{index}"])
            case ["table", row, "1"] if row != "head" and 100 < (weight := bare(text)) <= MAX_COUNT:
                # A group's size, given for its prior. It waits with the others, to be rescaled.
                shares = [weight / 100 if str(n) == row else x for n, x in enumerate(self.shares)]
                return self.replace(table=with_column(self.table, 1, shares))
            case ["table", "head", _] if self.form == "test":
                # The rates are those of a positive, whatever the name says.
                text = headings.heading(_TEST.parse(text))
        return super().edit(control, text).without_drafts(_in_test_form(control))

    def showing(self, control: str) -> Self:
        if control in self._controls_in(self.form):
            return self
        return next(
            (self.replace(form=form) for form in TABLE_FORMS if control in self._controls_in(form)), self
        )

    def values(self) -> dict[str, Value]:
        text = self.fraction or percent(self.posterior)
        return super().values() | {
            "fraction": Value(_("Posterior, as a fraction"), text, self.posterior, True)
        }

    @cached_property
    def _cells(self) -> frozenset[str]:
        """Most controls are among these, which can be told without working out the counts."""
        return self._controls_in("rates")

    def _parts(self, control: str) -> list[str]:
        others = (self._controls_in(form) for form in ("test", "counts"))
        if "." in control and control not in self._cells and not any(control in each for each in others):
            raise InputError(_("This form has no such box."))
        return control.split(".")

    def _controls_in(self, form: str) -> frozenset[str]:
        if form not in TABLE_FORMS:
            return frozenset()
        counting = form == "counts" and bool(self.counts)
        return _controls(
            form, len(self.names), len(self.events), whole=counting, equal=counting and self.equal
        )

    def _recount(self, row: int, column: int, number: int) -> Self:
        counts = [list(line) for line in self.counts]
        counts[row][column] = number
        size, *parts = counts[row]
        if (most := max(parts)) > size:
            if {f"cohort.{row}.0", f"cohort.{row}.{parts.index(most) + 1}"} <= self.drafts.keys():
                raise InputError(_("A part cannot be more than its whole group. Change either number."))
            why = (
                N_("That is more than the whole group, {size}. Change either number.")
                if column
                else N_("Now change its {part} with “{event}”, below, which is more than this.")
            )
            raise InputError(_(why, size=count(size), part=count(most), event=self.events[parts.index(most)]))
        return self.with_counts(counts, equal=self.equal)

    def with_counts(self, counts: Sequence[Sequence[int]], *, equal: bool) -> Self:
        sizes = tuple(line[0] for line in counts)
        if not any(sizes):
            raise InputError(_("Every group is empty. Give at least one of them a size."))
        if sum(sizes) > MAX_COUNT:
            raise InputError(_("Together the groups can hold at most {most}.", most=count(MAX_COUNT)))
        shares = priors(sizes, equal=equal)
        rows = (
            (row[0], share, *([Fraction(part, size) for part in parts] if size else row[2:]))
            for row, share, (size, *parts) in zip(self.table.rows, shares, counts, strict=True)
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
        name = N_("Test {number}") if self.form == "test" else N_("Reading {number}")
        if self.form == "test" and self.events == (headings.heading(""),):
            lab = lab.edit("table.head.2", _(name, number=1))
        return lab.edit(f"table.head.{number + 1}", _(name, number=number))


def _in_test_form(control: str) -> list[str]:
    """The box that holds the same number there. Typing it in one form mends it in the other."""
    match control.split("."):
        case ["table", row, "1"] if row != "head":
            return ["prevalence"]
        case ["table", "1", column]:
            return [f"specificity.{int(column) - 2}"]
    return []


@lru_cache(maxsize=16)
def _controls(form: str, rows: int, readings: int, *, whole: bool, equal: bool) -> frozenset[str]:
    """The controls of a form. `whole` is whether there are counts to show."""
    cells = [(row, column) for row in range(rows) for column in range(readings + 1)]
    found = [f"table.{row}.0" for row in range(rows)]
    if form == "rates":
        found += [f"table.{row}.{column + 1}" for row, column in cells]
    elif form == "test" and rows == 2:
        found += ["item", "prevalence"]
        found += [name for i in range(readings) for name in (f"table.0.{i + 2}", f"specificity.{i}")]
    elif form == "test":
        return frozenset(found)
    elif whole:
        found += ["sizes.pick", *["item"] * (not equal), *(f"cohort.{row}.{column}" for row, column in cells)]
    else:
        return frozenset()
    return frozenset(
        [*found, *(name for i in range(readings) for name in (f"table.head.{i + 2}", f"seen.{i}"))]
    )
