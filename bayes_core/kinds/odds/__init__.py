"""The `odds` lab: prior odds times a likelihood ratio for each reading."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Self

from bayes_core.bases.two_states import RATES, RatedLab
from bayes_core.errors import InputError
from bayes_core.figures.answer import answer
from bayes_core.figures.ruler import Arrow, ruler
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import percent
from bayes_core.formatting.odds import odds_text, ratio_text, terms
from bayes_core.kinds.odds.words import special_case, tally, working
from bayes_core.labs import controls
from bayes_core.labs.fields import Choice, Choices, Field
from bayes_core.labs.frame import frame, remark
from bayes_core.labs.lab import Value
from bayes_core.labs.values import posterior_label, rate_value
from bayes_core.markup import Html, tag
from bayes_core.messages import _, pgettext
from bayes_core.models.odds import Ratio, likelihood_ratio, trail
from bayes_core.models.sensor import READINGS, STATES
from bayes_core.nouns import of_state

MOST_READINGS = 8
_READING = Choice((*READINGS, "none"), "")


def _limit() -> str:
    return _("This lab takes at most {most} readings.", most=MOST_READINGS)


class Readings(Field[tuple[str, ...]]):
    accepts = f"up to {MOST_READINGS} of alarm and quiet, divided by commas; or none"

    def parse(self, text: str) -> tuple[str, ...]:
        words = text.replace(",", " ").split()
        if len(words) > MOST_READINGS:
            raise InputError(_limit())
        return tuple(word for word in map(_READING.parse, words) if word != "none")

    def dump(self, value: tuple[str, ...]) -> str:
        return ",".join(value) or "none"


class OddsLab(RatedLab):
    """Prior odds times a likelihood ratio for each reading, on a ruler where the readings add up as arrows.

    It describes the same sensor as `sensor` does, and takes the readings as independent given the state.

        :::{lab} odds
        :id: twice
        :readings: alarm, alarm
        :controls: prior readings
        :::
    """

    readings = Readings("alarm", "The readings of one part, in order.")
    controls_ = Choices(
        (*RATES, "reading", "readings", "reveal"),
        " ".join((*RATES, "readings")),
        "The controls to offer. `readings` adds and removes them; `reading` chooses a single one.",
    )
    show = Choices(("equation",), "equation", "The panel under the controls.")

    @cached_property
    def ratios(self) -> dict[str, Ratio]:
        return {reading: likelihood_ratio(self.sensor, reading) for reading in READINGS}

    @cached_property
    def stops(self) -> list[Ratio]:
        return trail(self.sensor, self.readings)

    @property
    def posterior(self) -> Fraction | None:
        return self.stops[-1].probability

    def step(self, action: str) -> Self:
        match action.split():
            case ["add", reading] if reading in READINGS:
                return self.replace(readings=(*self.readings, reading)[:MOST_READINGS])
            case ["undo"]:
                return self.replace(readings=self.readings[:-1])
        return super().step(action)

    def wording(self) -> str:
        return self._wording(self.readings)

    def answer(self) -> Html:
        # The terms of odds count nothing, so they are never given as so many of a state.
        sides = pgettext(
            "odds", "{one} to {other}", one=toned(self.faulty, "faulty"), other=toned(self.healthy, "healthy")
        )
        last = self.stops[-1]
        odds = _("odds of {odds}", odds=tag("b", odds_text(last))) if last.defined else _("no odds")
        return answer(percent(self.posterior), odds, sides, quotient=False)

    def summary(self) -> str:
        seen = tally(self.story, self.readings)
        if not self.reveal:
            return _("After {seen}, the answer is hidden.", seen=seen)
        if self.posterior is None:
            return _("After {seen}, the odds are undefined: by these rates, that cannot happen.", seen=seen)
        return _(
            "After {seen}, the odds go from {before} to {after}: {chance}.",
            seen=seen,
            before=odds_text(self.stops[0]),
            after=odds_text(self.stops[-1].simplest()),
            chance=of_state(percent(self.posterior), self.faulty),
        )

    def values(self) -> dict[str, Value]:
        prior, last, story = self.stops[0], self.stops[-1], self.story
        values = self.rate_values()
        values["readings"] = Value(_("Readings"), tally(story, self.readings))
        values["prior-odds"] = Value(_("Prior odds"), odds_text(prior), prior.value)
        for reading, ratio in self.ratios.items():
            name = story.readings[reading].many
            label = _("Likelihood ratio of {readings}", readings=name)
            values[f"ratio-{reading}"] = Value(label, ratio_text(ratio), ratio.value)
            for state in STATES:
                label = _("Share of {those} that give {readings}", those=story.those(state), readings=name)
                values[f"{state}-{reading}"] = rate_value(label, self.sensor.likelihood(state, reading))
        # From even odds, the posterior odds are the ratio itself.
        whole = trail(self.sensor._replace(prior=Fraction(1, 2)), self.readings)[-1]
        for state, term, text in zip(STATES, last, terms(last), strict=True):
            label = _("Posterior odds: the {state} term", state=story.states[state])
            values[f"term-{state}"] = Value(label, text, term, answer=True)
        results = {
            "ratio": (_("Likelihood ratio of all the readings"), ratio_text(whole), whole.value),
            "posterior-odds": (_("Posterior odds"), odds_text(last), last.value),
            "simplest-odds": (_("Posterior odds, against 1"), odds_text(last.simplest()), last.value),
            "posterior": (posterior_label(self.faulty), percent(self.posterior), self.posterior),
        }
        return values | {name: Value(*result, answer=True) for name, result in results.items()}

    def captured(self) -> dict[str, Value]:
        values = self.values()
        ratios = (f"ratio-{reading}" for reading in READINGS)
        names = (*RATES, "readings", "prior-odds", *ratios, "posterior-odds", "posterior")
        return {name: values[name] for name in names}

    def view(self) -> Html:
        words = self.story.readings
        kinds = {
            reading: Arrow(words[reading].one, ratio, "solid" if reading == "alarm" else "hatched")
            for reading, ratio in self.ratios.items()
        }
        rows = MOST_READINGS if "readings" in self.controls_ else len(self.readings)
        figure = ruler(f"{self.id}--ruler", kinds, self.readings, self.stops, rows=rows, reveal=self.reveal)
        panel = (
            working(self.story, self.sensor, self.readings, self.stops, reveal=self.reveal)
            if self.show
            else None
        )
        longest = [READINGS * 2, ()] if "readings" in self.controls_ else [(one,) for one in READINGS]
        return frame(
            [self.headline(map(self._wording, longest)), figure], self._controls(), self._remarks(), panel
        )

    def _wording(self, readings: tuple[str, ...]) -> str:
        nouns = {
            "seen": tally(self.story, readings),
            "item": self.item.one,
            "state": toned(self.faulty, "faulty"),
        }
        return _("After {seen}, how likely is it that the {item} is {state}?", **nouns)

    def _controls(self) -> Iterator[Html]:
        names = {key: capital(word.one) for key, word in self.story.readings.items()}
        if "readings" in self.controls_:
            full = "true" if len(self.readings) == MOST_READINGS else None
            adders = [
                controls.button(
                    f"add {reading}",
                    f"+\xa0{name}",
                    id=f"{self.id}--add-{reading}",
                    aria_label=_("Add: {reading}", reading=name),
                    aria_disabled=full,
                )
                for reading, name in names.items()
            ]
            empty = None if self.readings else "true"
            undo = controls.button("undo", _("Remove last"), id=f"{self.id}--undo", aria_disabled=empty)
            yield tag("div", adders, undo, class_="adders", role="group", aria_label=_("Readings"))
        elif "reading" in self.controls_:
            yield controls.radios(self, "readings", _("Reading"), names)
        yield from self.rate_sliders(self.controls_)
        if "reveal" in self.controls_:
            yield controls.reveal_radios(self)

    def _remarks(self) -> Iterator[Html | None]:
        if self.reveal:
            yield special_case(self.story, self.sensor, self.readings)
        if len(self.readings) == MOST_READINGS:
            yield remark(_limit())
        if self.readings[1:] or "readings" in self.controls_:
            yield remark(
                _("Assumes that the readings are independent given the {item}’s state.", item=self.item.one)
            )
        yield self.held_fixed(self.controls_)
