"""The `odds` lab: prior odds times a likelihood ratio for each reading."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Self

from bayes_core.bases.two_states import RATES, RatedLab
from bayes_core.errors import InputError
from bayes_core.figures.answer import answer, question
from bayes_core.figures.ruler import Arrow, ruler
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import percent, rate
from bayes_core.formatting.odds import odds_text, ratio_text, terms
from bayes_core.kinds.odds.words import special_case, tally, working
from bayes_core.labs import controls
from bayes_core.labs.fields import Choice, Choices, Field
from bayes_core.labs.frame import frame, hidden_answer, remark
from bayes_core.labs.lab import Value
from bayes_core.markup import Content, Html, join, tag
from bayes_core.models.odds import Ratio, likelihood_ratio, trail
from bayes_core.models.sensor import READINGS, STATES

MOST_READINGS = 8
_READING = Choice((*READINGS, "none"), "")


class Readings(Field[tuple[str, ...]]):
    accepts = f"up to {MOST_READINGS} of alarm and quiet, divided by commas; or none"

    def parse(self, text: str) -> tuple[str, ...]:
        words = text.replace(",", " ").split()
        if len(words) > MOST_READINGS:
            raise InputError(f"A lab takes at most {MOST_READINGS} readings.")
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

    def summary(self) -> str:
        seen = f"After {tally(self.words, self.readings)}"
        if not self.reveal:
            return f"{seen}, the answer is hidden."
        if self.posterior is None:
            return f"{seen}, the odds are undefined: by these rates, that cannot happen."
        before, after = odds_text(self.stops[0]), odds_text(self.stops[-1].simplest())
        return f"{seen}, the odds go from {before} to {after}: {percent(self.posterior)} {self.faulty}."

    def values(self) -> dict[str, Value]:
        prior, last = self.stops[0], self.stops[-1]
        values = self.rate_values()
        values["readings"] = Value("Readings", tally(self.words, self.readings))
        values["prior-odds"] = Value("Prior odds", odds_text(prior), prior.value)
        for reading, ratio in self.ratios.items():
            name = self.words.readings[reading].many
            values[f"ratio-{reading}"] = Value(f"Likelihood ratio of {name}", ratio_text(ratio), ratio.value)
            for state in STATES:
                likelihood = self.sensor.likelihood(state, reading)
                label = f"Share of {self.words.those(state)} that give {name}"
                values[f"{state}-{reading}"] = Value(label, rate(likelihood), likelihood)
        # From even odds, the posterior odds are the ratio itself.
        whole = trail(self.sensor._replace(prior=Fraction(1, 2)), self.readings)[-1]
        for state, term, text in zip(STATES, last, terms(last), strict=True):
            label = f"Posterior odds: the {self.words.states[state]} term"
            values[f"term-{state}"] = Value(label, text, term, answer=True)
        results = {
            "ratio": ("Likelihood ratio of all the readings", ratio_text(whole), whole.value),
            "posterior-odds": ("Posterior odds", odds_text(last), last.value),
            "simplest-odds": ("Posterior odds, against 1", odds_text(last.simplest()), last.value),
            "posterior": (f"Posterior, {self.faulty}", percent(self.posterior), self.posterior),
        }
        return values | {name: Value(*result, answer=True) for name, result in results.items()}

    def captured(self) -> dict[str, Value]:
        values = self.values()
        ratios = (f"ratio-{reading}" for reading in READINGS)
        names = (*RATES, "readings", "prior-odds", *ratios, "posterior-odds", "posterior")
        return {name: values[name] for name in names}

    def view(self) -> Html:
        words = self.words.readings
        kinds = {
            reading: Arrow(words[reading].one, ratio, "solid" if reading == "alarm" else "hatched")
            for reading, ratio in self.ratios.items()
        }
        rows = MOST_READINGS if "readings" in self.controls_ else len(self.readings)
        figure = ruler(f"{self.id}--ruler", kinds, self.readings, self.stops, rows=rows, reveal=self.reveal)
        panel = (
            working(self.words, self.sensor, self.readings, self.stops, reveal=self.reveal)
            if self.show
            else None
        )
        return frame([self._answer(), figure], self._controls(), self._remarks(), panel)

    def _question(self, readings: tuple[str, ...]) -> Html:
        start = f"After {tally(self.words, readings)}, how likely is it that the {self.item.one} is "
        return join(start, toned(self.faulty, "faulty"), "?")

    def _answer(self) -> Content:
        longest = [READINGS * 2, ()] if "readings" in self.controls_ else [(one,) for one in READINGS]
        asked = question(self._question(self.readings), map(self._question, longest))
        if not self.reveal:
            return [asked, hidden_answer(self)]
        # The terms of odds count nothing, so they are never given as so many of a state.
        sides = join(toned(self.faulty, "faulty"), " to ", toned(self.healthy, "healthy"))
        odds = ["odds of ", tag("b", odds_text(self.stops[-1]))] if self.stops[-1].defined else "no odds"
        return [asked, answer(percent(self.posterior), odds, sides, quotient=False)]

    def _controls(self) -> Iterator[Html]:
        names = {key: capital(word.one) for key, word in self.words.readings.items()}
        if "readings" in self.controls_:
            full = "true" if len(self.readings) == MOST_READINGS else None
            adders = [
                controls.button(
                    f"add {reading}",
                    f"+\xa0{name}",
                    id=f"{self.id}--add-{reading}",
                    aria_label=f"Add: {name}",
                    aria_disabled=full,
                )
                for reading, name in names.items()
            ]
            empty = None if self.readings else "true"
            undo = controls.button("undo", "Remove last", id=f"{self.id}--undo", aria_disabled=empty)
            yield tag("div", adders, undo, class_="adders", role="group", aria_label="Readings")
        elif "reading" in self.controls_:
            yield controls.radios(self, "readings", "Reading", names)
        yield from self.rate_sliders(self.controls_)
        if "reveal" in self.controls_:
            yield controls.reveal_radios(self)

    def _remarks(self) -> Iterator[Html | None]:
        if self.reveal:
            yield special_case(self.words, self.sensor, self.readings)
        if len(self.readings) == MOST_READINGS:
            yield remark(f"This lab takes at most {MOST_READINGS} readings.")
        if self.readings[1:] or "readings" in self.controls_:
            yield remark(f"Assumes that the readings are independent given the {self.item.one}’s state.")
        yield self.held_fixed(self.controls_)
