"""The `estimate` lab: a sensor's rates from a trial's counts, and what their doubt does to the posterior."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property

from bayes_core.bases.accuracy import (
    MEASURES,
    Confidence,
    confidence_radios,
    estimate_values,
    measure_table,
    measure_values,
)
from bayes_core.bases.two_states import NamedLab
from bayes_core.errors import InputError
from bayes_core.figures.long_words import longest_word, too_wide
from bayes_core.figures.ranges import Row, best, ends, extent, ranged_answer, ranges
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import count, fixed, no_value, percent, rate
from bayes_core.labs import controls
from bayes_core.labs.fields import Choice, Choices, Count, Rate
from bayes_core.labs.frame import cannot_move, frame, remark, undefined
from bayes_core.labs.lab import Value
from bayes_core.labs.values import count_value, rate_value, result_value
from bayes_core.markup import Content, Html, tag
from bayes_core.messages import N_, _, all_of, labelled, one_of, pgettext, sentences, stopped
from bayes_core.models.intervals import Estimate, Tally, Z, face_value, logit_interval, measures, wilson
from bayes_core.models.sensor import READINGS, STATES
from bayes_core.nouns import Word

RATES = {"detection": "faulty", "false-alarm": "healthy"}
CONTROLS = ("counts", "prior", "reading", "confidence")


class EstimateLab(NamedLab):
    """Rates from a trial's counts, with Wilson intervals, and the posterior with its logit interval.

    [Statistical methods](methods.md) gives the formulas, and what happens when a count is zero. A table
    that unfolds gives both predictive values at the prior, and both likelihood ratios.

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
    reading = Choice(READINGS, "The reading that the posterior follows.")
    confidence = Confidence("95%", "The confidence level of every interval.")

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
        return rates | {"posterior": logit_interval(self.prior, *self._seen_tallies(), self.confidence)}

    @cached_property
    def measures(self) -> dict[str, Value]:
        faulty, healthy = map(self.tally, STATES)
        return measure_values(measures(self.prior, faulty, healthy, self.confidence), self.confidence)

    @property
    def seen(self) -> Word:
        return self.story.readings[self.reading]

    def check(self) -> None:
        for state in STATES:
            alarms, tested = self.tally(state)
            if alarms > tested:
                fewer = tested < self.origin.tally(state).tested and alarms == self.origin.tally(state).alarms
                # With both boxes refused, one of these numbers is in neither.
                why = (
                    N_("{readings} cannot outnumber the {those} tested. Change either number.")
                    if {f"{state}-alarms", f"{state}-tested"} <= self.drafts.keys()
                    else N_(
                        "{readings} ({some}) cannot outnumber the {those} tested ({whole}). Change either "
                        "number."
                    )
                )
                why = _(
                    why,
                    readings=self.alarm.many,
                    those=self.story.those(state),
                    some=count(alarms),
                    whole=count(tested),
                )
                raise InputError(capital(why), f"{state}-tested" if fewer else f"{state}-alarms")

    def wording(self) -> str:
        if self.ask == "posterior":
            return self.share_question(self.seen)
        nouns = {"those": self.coloured(RATES[self.ask]), "readings": self.alarm.many}
        return _("What share of the {those} tested gave {readings}?", **nouns)

    def answer(self) -> Html:
        caption = _("with a {level} interval of", level=rate(self.confidence))
        return ranged_answer(self.estimates[self.ask], caption, self.ask, RATES.get(self.ask, "faulty"))

    def spoken(self) -> str:
        if (estimate := self.estimates[self.ask]) is None:
            return sentences(_("Undefined."), self._why_undefined())
        lines = (
            labelled(self._labels()[self.ask], best(estimate)),
            labelled(self._caption(self.ask), extent(estimate)),
        )
        return sentences(*map(stopped, lines))

    def values(self) -> dict[str, Value]:
        values = {}
        for state in self._states():
            for name, label in reversed(self._boxes(state).items()):
                values[name] = count_value(label, self.state[name])
        values["confidence"] = rate_value(_("Confidence"), self.confidence)
        if self.ask == "posterior":
            values["reading"] = Value(_("Reading"), self.seen.one)
            values["prior"] = rate_value(_("Prior, taken as known"), self.prior)
            values["face-value"] = result_value(_("Posterior, counts at face value"), self._face_value())
        for name in self.estimates if self.ask == "posterior" else [self.ask]:
            told = name, self._labels()[name], self.estimates[name], self._caption(name)
            values |= estimate_values(*told, answer=name == self.ask)
        return values | self.measures if self.ask == "posterior" else values

    def captured(self) -> dict[str, Value]:
        """The further measures are in the captured table, so only their estimates get a row."""
        values = self.values().items()
        return {name: value for name, value in values if name in MEASURES or name not in self.measures}

    def view(self) -> Html:
        figure = ranges(f"{self.id}--ranges", self._rows(), _("line: estimate; band: interval"))
        others = map(self.share_question, self.story.readings.values()) if self._offers_reading() else ()
        return frame([self.headline(others), figure], self._controls(), self._remarks(), self._more())

    def _offers_reading(self) -> bool:
        return "reading" in self.controls_ and self.ask == "posterior"

    def _more(self) -> Html | None:
        if self.ask != "posterior" or not self.reveal:
            return None
        caption = _("Predictive values are at a prior of {prior}", prior=rate(self.prior))
        summary = tag("summary", _("Predictive values and ratios"))
        table = measure_table(self.measures, caption, self.confidence)
        return tag("details", summary, table, id=f"{self.id}--measures", class_="fold")

    def _seen_tallies(self) -> tuple[Tally, Tally]:
        faulty, healthy = map(self.tally, STATES)
        return (faulty, healthy) if self.reading == "alarm" else (faulty.flipped(), healthy.flipped())

    def _boxes(self, state: str) -> dict[str, str]:
        tested = _("{those} tested", those=self.story.those(state))
        return {
            f"{state}-alarms": capital(self.from_those(self.alarm, state)),
            f"{state}-tested": capital(tested),
        }

    def _states(self) -> tuple[str, ...]:
        return STATES if self.ask == "posterior" else (RATES[self.ask],)

    def _one_sided(self) -> list[str]:
        return [state for state in self._states() if self.tally(state).one_sided]

    def _face_value(self) -> Fraction | None:
        return face_value(self.prior, *self._seen_tallies())

    def _labels(self) -> dict[str, str]:
        return {name: self.labels[name] for name in RATES} | {"posterior": _("Posterior")}

    def _caption(self, name: str) -> str:
        logit = N_("{level} adjusted logit interval") if self._one_sided() else N_("{level} logit interval")
        return _(N_("{level} Wilson interval") if name in RATES else logit, level=rate(self.confidence))

    def _rows(self) -> list[Row]:
        untested, hidden = _("none were tested"), _("hidden")
        if self.ask == "posterior":
            rows = [
                Row(label, self.estimates[name], RATES.get(name, "faulty"), untested)
                for name, label in self._labels().items()
            ]
            last = rows.pop()
            return [
                *rows,
                last._replace(missing=no_value())
                if self.reveal
                else last._replace(estimate=None, missing=hidden),
            ]
        state, rows = RATES[self.ask], []
        alarms, tested = self.tally(state)
        for times in (1, 10, 100):
            estimate = wilson(Tally(times * alarms, times * tested), self.confidence) if self.reveal else None
            larger = N_("If {times} times as many:") if tested >= 10**7 else N_("If {some} of {whole}:")
            label = _(
                larger if times > 1 else N_("{some} of {whole}:"),
                times=times,
                some=count(times * alarms),
                whole=count(times * tested),
            )
            rows.append(Row(label, estimate, state, untested if self.reveal else hidden))
        return rows

    def _controls(self) -> Iterator[Html]:
        if "counts" in self.controls_:
            alarms = capital(self.alarm.many)
            # A long word runs on into the empty corner.
            long = too_wide(19, longest_word(alarms))
            cells: list[Content] = [
                None if long else tag("span"),
                tag("b", alarms, style="grid-column:1/3" if long else None),
                tag("b", pgettext("heads the numbers tested", "Tested")),
            ]
            for state in self._states():
                boxes, name = self._boxes(state), toned(capital(self.story.states[state]), state)
                cells.append(tag("span", self.story.those(state, name)))
                cells += [controls.box(self, name, label) for name, label in boxes.items()]
                cells += [controls.message(self, name) for name in boxes]
            yield tag(
                "div",
                cells,
                class_="tallies",
                role="group",
                aria_label=pgettext("a study of a sensor", "The trial"),
            )
        if "prior" in self.controls_ and self.ask == "posterior":
            yield controls.slider(self, "prior", _("Prior"), hint=_("taken as known"))
        if self._offers_reading():
            readings = {key: capital(word.one) for key, word in self.story.readings.items()}
            yield controls.radios(self, "reading", _("Reading"), readings)
        if "confidence" in self.controls_:
            yield confidence_radios(self)

    def _remarks(self) -> Iterator[Html]:
        if self.reveal and self.estimates[self.ask] is None:
            yield undefined(self._why_undefined())
        elif self.reveal and self._one_sided():
            yield self._zero_cell()
        if self.ask != "posterior":
            yield remark(
                _(
                    "Wilson intervals. They assume a fair sample of {items}, read independently.",
                    items=self.item.many,
                )
            )
            return
        if self.reveal and self.prior in (0, 1) and self.estimates["posterior"]:
            yield cannot_move(
                self.prior, _("It is taken as known, so no doubt about the rates can touch the answer.")
            )
        methods = N_(
            "Wilson intervals for the rates; a logit interval for the posterior, with the prior, {prior}, "
            "taken as known."
        )
        yield remark(_(methods, prior=rate(self.prior)))

    def _zero_cell(self) -> Html:
        unseen = all_of(
            _(
                "no {readings} from {those}",
                readings=(self.quiet if self.tally(state).alarms else self.alarm).many,
                those=self.story.those(state),
            )
            for state in self._one_sided()
        )
        told = [_("The trial had {none}.", none=unseen)]
        if self.ask != "posterior":
            low, high = ends(self.estimates[self.ask])
            if self.tally(RATES[self.ask]).alarms:
                told.append(_("The true rate could still be as low as {rate}.", rate=low))
            else:
                told.append(_("The true rate could still be as high as {rate}.", rate=high))
        else:
            if (estimate := self.estimates["posterior"]) and estimate.value is None:
                bound = N_(
                    "At face value the posterior would be {chance}, which no trial can show. These counts "
                    "give only a bound."
                )
                told.append(_(bound, chance=percent(self._face_value())))
            adjusted = N_(
                "The usual interval breaks down, so this is the adjusted form, which adds about {amount} to "
                "each of the four cells, and is widened to hold what the counts themselves say."
            )
            told.append(_(adjusted, amount=fixed(Z[self.confidence] ** 2 / 2, 2)))
        return remark(sentences(*told), lead=_("Not seen is not impossible."))

    def _why_undefined(self) -> str:
        if untested := [self.story.those(state) for state in self._states() if not self.tally(state).tested]:
            return _("No {those} were tested, and 0 out of 0 gives no rate.", those=one_of(untested))
        return _(
            "The trial had no {readings} at all, so it cannot say what one would mean.",
            readings=self.seen.many,
        )
