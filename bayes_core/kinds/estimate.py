"""The `estimate` lab: a sensor's rates from a trial's counts, and what their doubt does to the posterior."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from bayes_core.bases.two_states import NamedLab
from bayes_core.errors import InputError
from bayes_core.figures.answer import question
from bayes_core.figures.ranges import Row, best, ends, extent, ranged_answer, ranges
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import count, fixed, percent, rate
from bayes_core.formatting.links import exact
from bayes_core.labs import controls
from bayes_core.labs.fields import Choice, Choices, Count, Field, Rate
from bayes_core.labs.frame import frame, hidden_answer, remark, undefined
from bayes_core.labs.lab import HIDDEN_SUMMARY, Value
from bayes_core.markup import Content, Html, tag
from bayes_core.models.intervals import Estimate, Tally, Z, face_value, logit_interval, wilson
from bayes_core.models.sensor import STATES
from bayes_core.parsing import parse_probability

RATES = {"detection": "faulty", "false-alarm": "healthy"}
CONTROLS = ("counts", "prior", "confidence")


class _Confidence(Field[Fraction]):
    accepts = "90%, 95% or 99%"

    def parse(self, text: str) -> Fraction:
        if (level := parse_probability(text)) not in Z:
            raise InputError(f"Choose {self.accepts}.")
        return level

    def dump(self, value: Fraction) -> str:
        return exact(value)


class EstimateLab(NamedLab):
    """Rates from a trial's counts, with Wilson intervals, and the posterior with its logit interval.

    [Statistical methods](methods.md) gives the formulas, and what happens when a count is zero.

        :::{lab} estimate
        :id: trial
        :faulty-alarms: 45
        :faulty-tested: 50
        :healthy-alarms: 12
        :healthy-tested: 400
        :prior: 2%
        :::
    """

    faulty_alarms = Count("18", "How many of the faulty parts that were tested alarmed.")
    faulty_tested = Count("20", "How many faulty parts were tested.")
    healthy_alarms = Count("5", "How many of the healthy parts that were tested alarmed.")
    healthy_tested = Count("100", "How many healthy parts were tested.")
    prior = Rate("1%", "The share of parts that are faulty where the sensor is used. It is taken as known.")
    confidence = _Confidence("95%", "The confidence level of every interval.")

    ask = Choice(
        ("posterior", *RATES),
        "What to estimate. One rate is shown alone, beside the same share of a larger trial.",
        scope="author",
    )
    controls_ = Choices(CONTROLS, " ".join(CONTROLS), "The controls to offer.")

    def tally(self, state: str) -> Tally:
        return Tally(self.state[f"{state}-alarms"], self.state[f"{state}-tested"])

    @cached_property
    def estimates(self) -> dict[str, Estimate | None]:
        rates = {name: wilson(self.tally(state), self.confidence) for name, state in RATES.items()}
        faulty, healthy = map(self.tally, STATES)
        return rates | {"posterior": logit_interval(self.prior, faulty, healthy, self.confidence)}

    def check(self) -> None:
        for state in STATES:
            alarms, tested = self.tally(state)
            if alarms > tested:
                fewer = tested < self.origin.tally(state).tested and alarms == self.origin.tally(state).alarms
                # With both boxes refused, one of these numbers is in neither.
                hidden = {f"{state}-alarms", f"{state}-tested"} <= self.drafts.keys()
                some, whole = ("" if hidden else f" ({count(n)})" for n in (alarms, tested))
                raise InputError(
                    f"{capital(self.alarm.many)}{some} cannot outnumber the "
                    f"{self.words.those(state)} tested{whole}. Change either number.",
                    f"{state}-tested" if fewer else f"{state}-alarms",
                )

    def summary(self) -> str:
        estimate, label = self.estimates[self.ask], self._labels()[self.ask]
        if not self.reveal:
            return HIDDEN_SUMMARY
        if estimate is None:
            return f"Undefined. {self._why_undefined()}"
        return f"{label}: {best(estimate)}. {self._caption(self.ask)}: {extent(estimate)}."

    def values(self) -> dict[str, Value]:
        values = {}
        for state in self._states():
            (alarms, tested), those = self.tally(state), self.words.those(state)
            values[f"{state}-tested"] = Value(f"{capital(those)} tested", count(tested), Fraction(tested))
            label = f"{capital(self.alarm.many)} from {those}"
            values[f"{state}-alarms"] = Value(label, count(alarms), Fraction(alarms))
        values["confidence"] = Value("Confidence", rate(self.confidence), self.confidence)
        if self.ask == "posterior":
            values["prior"] = Value("Prior, taken as known", rate(self.prior), self.prior)
            raw = self._face_value()
            values["face-value"] = Value("Posterior, counts at face value", percent(raw), raw, answer=True)
        for name in self.estimates if self.ask == "posterior" else [self.ask]:
            estimate, label, hide = self.estimates[name], self._labels()[name], name == self.ask
            value = estimate.value if estimate else None
            values[name] = Value(label, best(estimate), value, hide)
            values[f"{name}-interval"] = Value(
                f"{label}, {self._caption(name)}", extent(estimate), None, hide
            )
            for end, text in zip(("low", "high"), ends(estimate), strict=True):
                values[f"{name}-{end}"] = Value(f"{label}, {end} end", text, None, hide)
        return values

    def view(self) -> Html:
        tone = RATES.get(self.ask, "faulty")
        if self.ask == "posterior":
            asked: Content = self.words.question(self.alarm)
        else:
            those = [toned(self.words.states[tone], tone), f" {self.item.many}"]
            asked = ["What share of the ", those, f" tested gave {self.alarm.many}?"]
        caption = f"with a {rate(self.confidence)} interval of"
        answer = (
            ranged_answer(self.estimates[self.ask], caption, self.ask, tone)
            if self.reveal
            else hidden_answer(self)
        )
        figure = ranges(f"{self.id}--ranges", self._rows(), "line: estimate; band: interval")
        return frame([question(asked), answer, figure], self._controls(), self._remarks())

    def _states(self) -> tuple[str, ...]:
        return STATES if self.ask == "posterior" else (RATES[self.ask],)

    def _one_sided(self) -> list[str]:
        return [state for state in self._states() if self.tally(state).one_sided]

    def _face_value(self) -> Fraction | None:
        return face_value(self.prior, self.tally("faulty"), self.tally("healthy"))

    def _labels(self) -> dict[str, str]:
        return {name: self.labels[name] for name in RATES} | {"posterior": "Posterior"}

    def _caption(self, name: str) -> str:
        method = "Wilson" if name in RATES else "adjusted logit" if self._one_sided() else "logit"
        return f"{rate(self.confidence)} {method} interval"

    def _rows(self) -> list[Row]:
        if self.ask == "posterior":
            rows = [
                Row(label, self.estimates[name], RATES.get(name, "faulty"), "none were tested")
                for name, label in self._labels().items()
            ]
            last = rows[-1]._replace(missing="undefined" if self.reveal else "hidden")
            return [*rows[:-1], last if self.reveal else last._replace(estimate=None)]
        state, rows = RATES[self.ask], []
        alarms, tested = self.tally(state)
        for times in (1, 10, 100):
            estimate = wilson(Tally(times * alarms, times * tested), self.confidence) if self.reveal else None
            label = f"{count(times * alarms)} of {count(times * tested)}:"
            if times > 1 and tested >= 10**7:
                label = f"{times} times as many:"
            missing = "none were tested" if self.reveal else "hidden"
            rows.append(Row(label if times == 1 else f"If {label}", estimate, state, missing))
        return rows

    def _controls(self) -> Iterator[Html]:
        if "counts" in self.controls_:
            cells: list[Content] = [tag("span"), tag("b", capital(self.alarm.many)), tag("b", "Tested")]
            for state in self._states():
                those = self.words.those(state)
                boxes = {
                    f"{state}-alarms": f"{capital(self.alarm.many)} from {those}",
                    f"{state}-tested": f"{capital(those)} tested",
                }
                cells.append(
                    tag("span", toned(capital(self.words.states[state]), state), f" {self.item.many}")
                )
                cells += [controls.box(self, name, label) for name, label in boxes.items()]
                cells += [controls.message(self, name) for name in boxes]
            yield tag("div", cells, class_="tallies", role="group", aria_label="The trial")
        if "prior" in self.controls_ and self.ask == "posterior":
            yield controls.slider(self, "prior", "Prior", hint="taken as known")
        if "confidence" in self.controls_:
            yield controls.radios(
                self, "confidence", "Confidence", {exact(level): rate(level) for level in Z}
            )

    def _remarks(self) -> Iterator[Html]:
        if self.reveal and self.estimates[self.ask] is None:
            yield undefined(self._why_undefined())
        elif self.reveal and self._one_sided():
            yield self._zero_cell()
        if self.ask != "posterior":
            yield remark(
                f"Wilson intervals. They assume a fair sample of {self.item.many}, read independently."
            )
            return
        if self.reveal and self.prior in (0, 1) and self.estimates["posterior"]:
            lead = f"A prior of {rate(self.prior)} cannot move."
            yield remark("It is taken as known, so no doubt about the rates can touch the answer.", lead=lead)
        yield remark(
            "Wilson intervals for the rates; a logit interval for the posterior, with the prior, "
            f"{rate(self.prior)}, taken as known."
        )

    def _zero_cell(self) -> Html:
        unseen = " and ".join(
            f"no {self.words.readings['quiet' if self.tally(state).alarms else 'alarm'].many} from "
            + self.words.those(state)
            for state in self._one_sided()
        )
        if self.ask == "posterior":
            then = (
                "The usual interval breaks down, so this is the adjusted form, which adds about "
                f"{fixed(Z[self.confidence] ** 2 / 2, 2)} to each of the four cells."
            )
            if (estimate := self.estimates["posterior"]) and estimate.value is None:
                then = (
                    f"At face value the posterior would be {percent(self._face_value())}, which no trial can "
                    f"show. These counts give only a bound. {then}"
                )
        else:
            low, high = ends(self.estimates[self.ask])
            alarmed = self.tally(RATES[self.ask]).alarms
            then = f"The true rate could still be as {f'low as {low}' if alarmed else f'high as {high}'}."
        return remark(f"The trial had {unseen}. {then}", lead="Not seen is not impossible.")

    def _why_undefined(self) -> str:
        untested = [self.words.those(state) for state in self._states() if not self.tally(state).tested]
        if untested:
            return f"No {' or '.join(untested)} were tested, and 0 out of 0 gives no rate."
        return f"The trial had no {self.alarm.many} at all, so it cannot say what one would mean."
