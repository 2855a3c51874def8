"""The `partition` lab: up to twelve hypotheses, and up to eight readings."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import count
from typing import Self

from bayes_core.bases.hypotheses import controls as inputs
from bayes_core.bases.hypotheses import views
from bayes_core.bases.hypotheses.fields import MOST_HYPOTHESES, MOST_READINGS
from bayes_core.bases.hypotheses.lab import HypothesesLab
from bayes_core.errors import InputError, quoted
from bayes_core.figures.areas import tone
from bayes_core.figures.handles import grips
from bayes_core.figures.text import capital
from bayes_core.kinds.partition.panels import PANELS, beliefs
from bayes_core.labs import controls
from bayes_core.labs.boxes import Draft
from bayes_core.labs.fields import Choice, Choices, Count, Flag
from bayes_core.labs.frame import frame
from bayes_core.labs.table_field import Grid
from bayes_core.markup import Html, join, tag
from bayes_core.messages import _, pgettext
from bayes_core.models.shares import with_fixed

CONTROLS = ("shares", "likelihoods", "ask", "seen", "names", "readings", "zoom", "cohort", "reveal")


class PartitionLab(HypothesesLab):
    """Exactly one of several hypotheses is true. Given what was seen, how likely is each?

    The body is a table. Each further column of likelihoods is a further reading, taken as independent
    given the hypothesis. For one test with several results, give only the column of the result that was seen.

        :::{lab} partition
        :id: suppliers
        :ask: Brant

        | Supplier | Share | Fails |
        |---|---|---|
        | Alder | 60% | 2% |
        | Brant | 40% | 5% |
        :::

    A preset can change a column, `?suppliers.shares=20%;80%`, or give a whole `table`. A value with no
    name after it, such as `posterior`, is for the row that is asked about. With a `cohort` there are also
    `cohort`, `denominator`, `count.NAME` and `numerator.NAME`. With several readings there are
    `likelihood-2.NAME` and `posterior-2.NAME` for the second, and so on.
    """

    new_share = Fraction(1, 10)

    reading = Count(
        "0",
        "The reading that the picture, panels and sliders show; 0 is the last. The answer is after them all.",
        most=MOST_READINGS,
    )
    find = Choice(
        ("posterior", "evidence"),
        "The lab's answer. `evidence` is the total probability of a single reading.",
        scope="author",
    )
    separate = Flag(
        "no",
        "With yes, the columns are separate readings, although each row's likelihoods add up to 100%.",
        scope="author",
    )
    controls_ = Choices(
        CONTROLS,
        "shares likelihoods ask seen names",
        "The controls to offer, in this order. `names` adds, removes and renames hypotheses, and `readings` "
        "does the same for readings.",
    )
    show = Choices(
        ("area", *PANELS),
        "area table chain",
        "The `area` picture, then panels: the Bayes `table`; the `joint` table with its margins; the "
        "`theorem` with its parts named; the `equation`s; and with several readings their `chain`. With no "
        "`area`, the first panel takes its place.",
    )

    @property
    def evidence_is_the_answer(self) -> bool:
        return self.find == "evidence"

    @property
    def chosen(self) -> int:
        """The reading whose controls are on show, from 0."""
        return min(self.reading or MOST_READINGS, len(self.events)) - 1

    @property
    def pictured(self) -> int:
        """The same, unless an earlier reading cannot happen and so leaves this one no prior."""
        return min(self.chosen, len(self.updates) - 1)

    def check(self) -> None:
        super().check()
        if self.reading > len(self.events) and (self is self.origin or self.reading != self.origin.reading):
            raise InputError(_("The table has no reading {number}.", number=self.reading), "reading")
        if self.evidence_is_the_answer and (len(self.events) > 1 or "readings" in self.controls_):
            raise InputError(_("A lab that finds the evidence has only one reading."), "table")

    @property
    def looks_like_one_reading(self) -> bool:
        """Whether the columns could be one reading's results: each row adds up to 100%, or rounds to it."""
        many = len(self.events)
        slack = Fraction(many // 2, 100) if many > 2 else 0
        return 1 < many == len(set(self.events)) and all(
            abs(sum(row[2:]) - 1) <= slack for row in self.table.rows
        )

    def vet(self) -> None:
        super().vet()
        if self.looks_like_one_reading and not self.separate:
            raise InputError(
                f"Each row’s likelihoods add up to 100%, so {', '.join(map(quoted, self.events))} look like "
                f"the results of one test. They would be multiplied as {len(self.events)} readings. Use a "
                "levels lab, with a row of counts for each result; or keep only the column of the result "
                "that was seen. If they really are separate readings, add :separate: yes",
                "table",
            )

    def showing(self, control: str) -> Self:
        cell = re.fullmatch(r"table\.[0-9]+\.([2-9])", control)
        reading = int(cell[1]) - 2 if cell else self.chosen
        elsewhere = reading != self.chosen and reading < len(self.events)
        return self.replace(reading=reading + 1) if elsewhere else self

    def step(self, action: str) -> Self:
        kind, _, which = action.partition(" ")
        rows, readings = len(self.names), len(self.events)
        with suppress(InputError):
            if action == "add" and rows < MOST_HYPOTHESES:
                return self._add()
            if kind == "remove" and rows > 2 and which in map(str, range(rows)):
                return self._remove(int(which))
            if action == "add-reading" and readings < MOST_READINGS and not self.evidence_is_the_answer:
                return self._add_reading()
            if kind == "remove-reading" and readings > 1 and which in map(str, range(readings)):
                return self._remove_reading(int(which))
        return super().step(action)

    def view(self) -> Html:
        area, groups = "area" in self.show, list(self._controls())
        offered = grips(join(groups))
        draw = PANELS | {"chain": partial(beliefs, offered=offered)}
        drawn = (draw[name](self, self.pictured) for name in self.show if name != "area")
        panels = [panel for panel in drawn if panel]
        figure = views.picture(self, offered, self.pictured) if area else panels.pop(0) if panels else None
        key = area and not {"table", "joint"} & {*self.show}
        return frame(
            [self.headline(), figure],
            tag("div", groups, class_="groups") if groups else None,
            views.remarks(self, self.controls_, key=key),
            panels,
        )

    def reading_picker(self) -> Html:
        shown = self.replace(reading=self.chosen + 1)
        return controls.number_radios(shown, "reading", _("Show reading"), len(self.events))

    def _add(self) -> Self:
        """The new row starts with the likelihoods of the row that is asked about."""
        header, rows = self.table
        names = (f"{header[0][:21].rstrip()} {n}" for n in count(len(rows) + 1))
        row = (next(name for name in names if name not in self.names), 0, *rows[self.asked][2:])
        return self._with_table(header, [*rows, row]).with_shares(self._shares_with_one_more())

    def _shares_with_one_more(self) -> list[Fraction]:
        """Typed shares stay, and the new row takes what they leave."""
        shown = self.shown_shares
        if self.waiting_shares and (rest := 1 - sum(shown, Fraction(0))) > 0:
            return [*shown, rest]
        unchanged = [*self.shares, Fraction(0)]
        if self.typed_shares or not self.new_share:
            return unchanged
        return with_fixed(unchanged, {len(shown): self.new_share}) or unchanged

    def _remove(self, row: int) -> Self:
        header, rows = self.table
        lab = self._with_table(header, rows[:row] + rows[row + 1 :])
        lab = lab.with_boxes(self.boxes.closed_up(r"\w+\.([0-9]+)\.[0-9]+", row))
        lab = lab.replace(ask=lab.names[0] if row == self.asked else self.ask)
        if not (typed := lab.typed_shares):
            return lab.with_weights(lab.shares)
        if shares := with_fixed(lab.shares, typed):
            return lab.with_shares(shares)
        # Typed shares stay in their boxes, and wait there until they add up.
        waiting = {name: Draft(text) for name, text in lab.boxes.typed.items() if name in lab.share_boxes}
        return lab.with_weights(lab.shares).with_drafts({**waiting, **lab.drafts})

    def _add_reading(self) -> Self:
        """The last reading, taken again."""
        header, rows = self.table
        lab = self._with_table((*header, header[-1]), [(*row, row[-1]) for row in rows])
        seen = (*self.seen[: len(self.events)], *[True] * MOST_READINGS)[:MOST_READINGS]
        return lab.replace(reading=0, seen=seen)

    def _remove_reading(self, gone: int) -> Self:
        header, *rows = (
            (*cells[: gone + 2], *cells[gone + 3 :]) for cells in (self.table.header, *self.table.rows)
        )
        seen = (*self.seen[:gone], *self.seen[gone + 1 : len(self.events)], *[True] * MOST_READINGS)
        reading = self.reading and max(1, self.chosen + (gone > self.chosen))
        lab = self._with_table(header, rows).with_boxes(
            self.boxes.closed_up(r"table\.\w+\.([0-9])", gone + 2)
        )
        return lab.replace(seen=seen[:MOST_READINGS], reading=reading)

    def _with_table(self, header: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> Self:
        return self.replace(table=Grid(header, tuple(rows)))

    def _controls(self) -> Iterator[Html]:
        if len(self.events) > 1:
            yield tag("div", self.reading_picker(), class_="across")
        for name in self.controls_:
            match name:
                case "shares":
                    yield inputs.share_sliders(self)
                case "likelihoods":
                    yield inputs.likelihood_sliders(self, self.chosen)
                case "ask" if not self.evidence_is_the_answer:
                    yield inputs.ask_radios(self)
                case "seen":
                    yield inputs.seen_radios(self, self.chosen)
                case "names":
                    yield self._names()
                case "readings":
                    yield self._readings()
                case "zoom":
                    yield controls.radios(
                        self,
                        name,
                        _("Small heights"),
                        {"yes": pgettext("a figure’s heights", "Magnified"), "no": _("To scale")},
                    )
                case "cohort":
                    yield controls.entry(self, name, capital(self.noun.many), hint=_("0 for no counts"))
                case "reveal":
                    yield controls.reveal_radios(self)

    def _names(self) -> Html:
        rows, entries = len(self.names), []
        for row, name in enumerate(self.names):
            cell, label = f"table.{row}.0", _("Name of row {number}", number=row + 1)
            remove = controls.remover(f"remove {row}", name, disabled=rows == 2, class_=None)
            parts = controls.box(self, cell, label), remove, controls.message(self, cell)
            entries.append(tag("div", parts, class_=f"tone-{tone(row)}"))
        add = inputs.adder(self, "add", _("Add a hypothesis"), rows, MOST_HYPOTHESES)
        title = _("{kind}: names", kind=self.table.header[0])
        return inputs.group(self, "names", title, tag("div", entries, class_="names"), add)

    def _readings(self) -> Html:
        many = len(self.events)
        remove = partial(controls.remover, disabled=many == 1, class_=None)
        entries = (tag("div", inputs.reading_name(self, index, remove)) for index in range(many))
        add = inputs.adder(self, "add-reading", _("Add a reading"), many, MOST_READINGS)
        return inputs.group(self, "readings", _("Readings"), tag("div", entries, class_="names"), add)
