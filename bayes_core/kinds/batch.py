"""The `batch` lab: real batches, and how their observed shares scatter round the expected one."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Self

from bayes_core.bases.two_states import RATES, RatedLab
from bayes_core.errors import InputError
from bayes_core.figures.answer import answer, question
from bayes_core.figures.canvas import blank
from bayes_core.figures.scatter import HEIGHT, scatter
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import count, percent
from bayes_core.labs import controls
from bayes_core.labs.fields import Choices, Count
from bayes_core.labs.frame import frame, hidden_answer, remark, undefined
from bayes_core.labs.lab import HIDDEN_SUMMARY, Value
from bayes_core.markup import Content, Html, tag
from bayes_core.models.batches import MOST_PARTS, Batch, draw
from bayes_core.probability import share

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
        result = self.sensor.observe("alarm")
        return share(result.joint["faulty"], result.evidence)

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
                f"{count(self.batches)} batches of {count(self.size)} come to more than a million "
                f"{self.item.many}. Lower either number.",
                "batches" if self.batches > self.origin.batches else "size",
            )

    def step(self, action: str) -> Self:
        if action == "more" and self._has_room():
            return self.replace(batches=self.batches + 1)
        if action == "afresh":
            return self.replace(seed=self.seed % MOST_SEED + 1)
        return super().step(action)

    def summary(self) -> str:
        latest, name = self.drawn[-1], f"Batch {count(self.batches)}"
        if not self.reveal:
            return HIDDEN_SUMMARY
        if not latest.alarms:
            return f"{name} had no {self.alarm.many}, so its share is undefined. {self._spread()}"
        return (
            f"{name}: {count(latest.faulty)} of {self.alarm.counted(latest.alarms)} came from "
            f"{self.words.those('faulty')}, {percent(latest.share)}. {self._spread()}"
        )

    def values(self) -> dict[str, Value]:
        latest, alarms, faulty = self.drawn[-1], self.alarm.many, self.words.those("faulty")
        values = self.rate_values()
        result = self.sensor.observe("alarm")
        counts: dict[str, tuple[str, Fraction | int]] = {
            "size": (f"{capital(self.item.many)} in a batch", self.size),
            "batches": ("Batches", self.batches),
            "seed": ("Seed", self.seed),
            "expected-numerator": (f"Expected {alarms} from {faulty}", self.size * result.joint["faulty"]),
            "expected-denominator": (f"Expected {alarms}", self.size * result.evidence),
            "numerator": (f"Latest batch: {alarms} from {faulty}", latest.faulty),
            "denominator": (f"Latest batch: all {alarms}", latest.alarms),
            "empty": (f"Batches with no {alarms}", self.empty),
        }
        for name, (label, number) in counts.items():
            values[name] = Value(label, count(number), Fraction(number), answer=name.endswith("numerator"))
        shares = {
            "share": ("Observed share, latest batch", latest.share),
            "lowest": ("Lowest observed share", self.extremes[0]),
            "highest": ("Highest observed share", self.extremes[1]),
            "pooled": ("Observed share, all batches together", self.pooled.share),
            "posterior": ("Expected share (posterior)", self.expected),
        }
        return values | {
            name: Value(label, percent(x), x, answer=True) for name, (label, x) in shares.items()
        }

    def view(self) -> Html:
        latest, key = self.drawn[-1], f"{self.id}--scatter"
        faulty = [toned(self.faulty, "faulty"), f" {self.item.many}"]
        asked = question([f"In the latest batch, what share of {self.alarm.many} came from ", faulty, "?"])
        if self.reveal:
            top = [toned(count(latest.faulty), "faulty"), f" from {self.words.those('faulty')}"]
            alarms = self.alarm.after(latest.alarms)
            result = answer(
                percent(latest.share), top, [tag("b", count(latest.alarms)), f" {alarms}"], name="share"
            )
            # Where a control changes the spread, a fixed scale lets the change be seen.
            zoom = not {"size", *RATES} & set(self.controls_)
            figure = scatter(key, self.drawn, self.expected, self.alarm.one, zoom=zoom)
        else:
            result = hidden_answer(self)
            figure = blank(key, "Where will the batches land?", "The batches are hidden.", HEIGHT)
        return frame([asked, result, figure], self._controls(), self._remarks())

    def _has_room(self) -> bool:
        return self.batches < min(MOST_BATCHES, MOST_PARTS // self.size)

    def _controls(self) -> Iterator[Content]:
        offered = self.controls_
        if "size" in offered:
            yield controls.slider(self, "size", "Batch size", hint=self.item.many)
        if "batches" in offered:
            yield controls.slider(self, "batches", "Batches")
        if "draw" in offered:
            full = None if self._has_room() else "true"
            more = controls.button("more", "One more", class_="primary", aria_disabled=full)
            afresh = controls.button("afresh", "Redraw")
            yield tag("div", more, afresh, controls.entry(self, "seed", "Seed"), class_="draws")
        yield self.rate_sliders(offered)

    def _spread(self) -> str:
        low, high = map(percent, self.extremes)
        if self.batches - self.empty < 2:
            return f"The expected share is {percent(self.expected)}."
        reach = f"every share is {low}" if low == high else f"shares run from {low} to {high}"
        return f"In {count(self.batches)} batches, {reach}. Pooled, they give {percent(self.pooled.share)}."

    def _remarks(self) -> Iterator[Html | None]:
        alarms = self.alarm.many
        if self.reveal and self.expected is None:
            why = f"With these rates there are never any {alarms}, so no batch can have a share."
            yield undefined(why)
        elif self.reveal:
            if not self.drawn[-1].alarms:
                why = f"The latest batch had no {alarms}, and 0 out of 0 has no value."
                yield undefined(why)
            if self.batches - self.empty > 1:
                yield remark(self._spread())
        if "draw" in self.controls_ and not self._has_room():
            yield remark(f"That is the limit: {count(MOST_BATCHES)} batches, or a million {self.item.many}.")
        size = [] if "size" in self.controls_ else [f"batch size {count(self.size)}"]
        yield self.held_fixed(self.controls_, *size)
