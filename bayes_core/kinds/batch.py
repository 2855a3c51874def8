"""The `batch` lab: real batches, and how their observed shares scatter round the expected one."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Self

from bayes_core.bases.two_states import RATES, RatedLab
from bayes_core.errors import InputError
from bayes_core.figures.canvas import blank
from bayes_core.figures.scatter import HEIGHT, scatter
from bayes_core.figures.text import capital
from bayes_core.formatting import count, percent
from bayes_core.labs import controls
from bayes_core.labs.fields import Choices, Count
from bayes_core.labs.frame import frame, remark, undefined
from bayes_core.labs.lab import Value
from bayes_core.labs.values import count_value, result_value
from bayes_core.markup import Content, Html, tag
from bayes_core.messages import N_, _, ngettext, pgettext, sentences
from bayes_core.models.batches import MOST_PARTS, Batch, draw
from bayes_core.models.counts import expected_counts

MOST_BATCHES, MOST_SEED = 1000, 999_999
CONTROLS = (*RATES, "size", "batches", "draw")

# The two sliders' last stops make the most parts allowed, so that dragging alone is never refused.
_SIZES = ("1", "10", "20", "50", "100", "200", "500", "1,000", "2,000", "5,000", "10,000")
_BATCHES = tuple(map(str, (*range(1, 10), *range(10, 101, 5))))


class BatchLab(RatedLab):
    """Draws real batches at random, and stacks them by the share of their alarms that were true.

    The same seed always gives the same batches. A batch with no alarm has no share, and is counted apart.

        :::{lab} batch
        :id: week
        :size: 500
        :batches: 5
        :controls: size draw
        :::
    """

    size = Count("1,000", "The parts in a batch.", least=1, most=MOST_PARTS, stops=_SIZES)
    batches = Count(
        "100",
        "How many batches are drawn. With `size`, at most a million parts in all.",
        least=1,
        most=MOST_BATCHES,
        stops=_BATCHES,
    )
    seed = Count("1", "Chooses the random draws.", most=MOST_SEED)

    controls_ = Choices(
        CONTROLS, " ".join(CONTROLS), "The controls to offer. `draw` is the buttons and the seed."
    )

    @cached_property
    def drawn(self) -> list[Batch]:
        return draw(self.sensor, self.size, self.batches, self.seed)

    @cached_property
    def expected(self) -> Fraction | None:
        return self.sensor.observe("alarm").chance("faulty")

    @cached_property
    def pooled(self) -> Batch:
        return Batch(*map(sum, zip(*self.drawn, strict=True)))

    @cached_property
    def empty(self) -> int:
        """How many batches had no alarm."""
        return self.drawn.count(Batch(0, 0))

    @cached_property
    def extremes(self) -> tuple[Fraction | None, Fraction | None]:
        # Floats keep this quick, and tell apart any two shares of up to a million.
        ranked = sorted((batch for batch in self.drawn if batch.alarms), key=lambda b: b.faulty / b.alarms)
        return (ranked[0].share, ranked[-1].share) if ranked else (None, None)

    def check(self) -> None:
        if self.size * self.batches > MOST_PARTS:
            raise InputError(
                ngettext(
                    "{count} batch of {size} comes to more than a million {items}. Lower either number.",
                    "{count} batches of {size} come to more than a million {items}. Lower either number.",
                    self.batches,
                    count=count(self.batches),
                    size=count(self.size),
                    items=self.item.many,
                ),
                "batches" if self.batches > self.origin.batches else "size",
            )

    def step(self, action: str) -> Self:
        if action == "more" and self._has_room():
            return self.replace(batches=self.batches + 1)
        if action == "afresh":
            return self.replace(seed=self.seed % MOST_SEED + 1)
        return super().step(action)

    def wording(self) -> str:
        nouns = {"readings": self.alarm.many, "those": self.coloured("faulty")}
        return _("In the latest batch, what share of {readings} came from {those}?", **nouns)

    def answer(self) -> Html:
        return self.share_answer(self.drawn[-1].faulty, self.drawn[-1].alarms, self.alarm, "share")

    def spoken(self) -> str:
        latest, number = self.drawn[-1], count(self.batches)
        if latest.alarms:
            told = _(
                "Batch {number}: {part} of {alarms} came from {those}, {share}.",
                number=number,
                part=count(latest.faulty),
                alarms=self.alarm.counted(latest.alarms),
                those=self.story.those("faulty"),
                share=percent(latest.share),
            )
        else:
            told = _(
                "Batch {number} had no {readings}, so its share is undefined.",
                number=number,
                readings=self.alarm.many,
            )
        return sentences(told, self._spread())

    def values(self) -> dict[str, Value]:
        latest, expected = self.drawn[-1], expected_counts(self.sensor, self.size, "alarm")
        nouns = {"items": self.item.many, "readings": self.alarm.many, "those": self.story.those("faulty")}
        counts: dict[str, tuple[str, Fraction | int]] = {
            "size": (N_("{items} in a batch"), self.size),
            "batches": (N_("Batches"), self.batches),
            "seed": (N_("Seed"), self.seed),
            "expected-numerator": (N_("Expected {readings} from {those}"), expected.cells[0]),
            "expected-denominator": (N_("Expected {readings}"), expected.total(expected.seen)),
            "numerator": (N_("Latest batch: {readings} from {those}"), latest.faulty),
            "denominator": (N_("Latest batch: all {readings}"), latest.alarms),
            "empty": (N_("Batches with no {readings}"), self.empty),
        }
        values = self.rate_values()
        for name, (label, number) in counts.items():
            values[name] = count_value(capital(_(label, **nouns)), number, answer=name.endswith("numerator"))
        return values | {
            "share": result_value(_("Observed share, latest batch"), latest.share),
            "lowest": result_value(_("Lowest observed share"), self.extremes[0]),
            "highest": result_value(_("Highest observed share"), self.extremes[1]),
            "pooled": result_value(_("Observed share, all batches together"), self.pooled.share),
            "posterior": result_value(_("Expected share (posterior)"), self.expected),
        }

    def view(self) -> Html:
        key = f"{self.id}--scatter"
        if self.reveal:
            # Where a control changes the spread, a fixed scale lets the change be seen.
            zoom = not {"size", *RATES} & set(self.controls_)
            figure = scatter(key, self.drawn, self.expected, self.alarm.one, zoom=zoom)
        else:
            figure = blank(key, _("Where will the batches land?"), _("The batches are hidden."), HEIGHT)
        return frame([self.headline(), figure], self._controls(), self._remarks())

    def _has_room(self) -> bool:
        return self.batches < min(MOST_BATCHES, MOST_PARTS // self.size)

    def _controls(self) -> Iterator[Content]:
        offered = self.controls_
        if "size" in offered:
            yield controls.slider(self, "size", _("Batch size"), hint=_("in {items}", items=self.item.many))
        if "batches" in offered:
            yield controls.slider(self, "batches", _("Batches"))
        if "draw" in offered:
            full = None if self._has_room() else "true"
            more = controls.button(
                "more",
                pgettext("a button that draws a batch", "One more"),
                class_="primary",
                aria_disabled=full,
            )
            afresh = controls.button(
                "afresh", pgettext("a button that draws new batches at random", "Redraw")
            )
            yield tag("div", more, afresh, controls.entry(self, "seed", _("Seed")), class_="draws")
        yield self.rate_sliders(offered)

    def _spread(self) -> str:
        low, high = map(percent, self.extremes)
        if self.batches - self.empty < 2:
            return _("The expected share is {share}.", share=percent(self.expected))
        batches = ngettext("{count} batch", "{count} batches", self.batches, count=count(self.batches))
        reach = (
            N_("In {batches}, every share is {low}.")
            if low == high
            else N_("In {batches}, shares run from {low} to {high}.")
        )
        pooled = _("Pooled, they give {share}.", share=percent(self.pooled.share))
        return sentences(_(reach, batches=batches, low=low, high=high), pooled)

    def _remarks(self) -> Iterator[Html | None]:
        alarms = self.alarm.many
        if self.reveal and self.expected is None:
            yield undefined(
                _(
                    "With these rates there are never any {readings}, so no batch can have a share.",
                    readings=alarms,
                )
            )
        elif self.reveal:
            if not self.drawn[-1].alarms:
                yield undefined(
                    _("The latest batch had no {readings}, and 0 out of 0 has no value.", readings=alarms)
                )
            if self.batches - self.empty > 1:
                yield remark(self._spread())
        if "draw" in self.controls_ and not self._has_room():
            yield remark(
                _(
                    "That is the limit: {most} batches, or a million {items}.",
                    most=count(MOST_BATCHES),
                    items=self.item.many,
                )
            )
        size = [] if "size" in self.controls_ else [_("batch size {size}", size=count(self.size))]
        yield self.held_fixed(self.controls_, *size)
