"""The `odds` lab: prior odds times a likelihood ratio for each reading."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Self

from bayes_core.bases.two_states import RATES, RatedLab
from bayes_core.errors import InputError
from bayes_core.figures.answer import answer
from bayes_core.figures.canvas import Texture
from bayes_core.figures.handles import grips
from bayes_core.figures.log_scale import OddsAxis
from bayes_core.figures.ruler import Arrow, ruler, ruler_axis
from bayes_core.figures.scales import Linear
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import percent
from bayes_core.formatting.odds import odds_text, ratio_text, terms
from bayes_core.kinds.odds.fields import MOST_READINGS, Names, Ratios, Readings, limit
from bayes_core.kinds.odds.words import ruled_out, special_case, tally, working
from bayes_core.labs import controls
from bayes_core.labs.fields import Choices
from bayes_core.labs.frame import frame, remark
from bayes_core.labs.lab import Value
from bayes_core.labs.values import number_value, posterior_label, rate_value, result_value
from bayes_core.markup import Html, join, tag
from bayes_core.messages import _, listed, pgettext
from bayes_core.models.odds import Ratio, likelihood_ratio, multiplied
from bayes_core.models.sensor import READINGS, STATES
from bayes_core.nouns import numbered, of_state

_TEXTURES: tuple[Texture, Texture] = ("solid", "hatched")


class OddsLab(RatedLab):
    """Prior odds times a likelihood ratio for each reading, on a ruler where the readings add up as arrows.

    It describes the same sensor as `sensor` does, and takes the readings as independent given the state.

        :::{lab} odds
        :id: twice
        :readings: alarm, alarm
        :controls: prior readings
        :::

    Different tests in a row are given by their `ratios`. A ratio can be a sum, such as a sensitivity over a
    false-alarm rate. The sensor is then left out, unless `readings` is given too; those come first. The
    values `ratio-1` and `posterior-1` are the first test's ratio and the chance after it, and so on.

        :::{lab} odds
        :id: signs
        :prior: 12%
        :ratios: 1.5, 1.8, 3.1, 80%/20%
        :tests: Noise, Heat, Vibration, Oil sample
        :::
    """

    readings = Readings("alarm", "The readings of one part, in order.")
    ratios = Ratios("none", "The likelihood ratio of each other test’s result, in order.")
    tests = Names("", "The names of those tests. The rest are numbered.", scope="author")
    controls_ = Choices(
        (*RATES, "reading", "readings", "ratios", "tests", "reveal"),
        " ".join((*RATES, "readings", "ratios")),
        "The controls to offer. `readings` adds and removes them; `reading` chooses a single one. `ratios` "
        "is a slider for each test, and `tests` adds and removes those. With `ratios` and no `readings`, "
        "the default is `prior ratios tests`.",
    )
    show = Choices(("equation",), "equation", "The panel under the controls.")

    @classmethod
    def authored(cls, id: str, options: Mapping[str, str]) -> Self:
        alone = "ratios" in options and "readings" not in options
        defaults = {"readings": "none", "controls": "prior ratios tests"} if alone else {}
        return super().authored(id, {**defaults, **options})

    @property
    def has_sensor(self) -> bool:
        """Whether its rates can matter."""
        tested = self.ratios or self.origin.ratios or "tests" in self.controls_
        return bool(self.readings or {"reading", "readings"} & {*self.controls_} or not tested)

    @cached_property
    def kinds(self) -> dict[str, Arrow]:
        words = self.story.readings
        return {
            reading: Arrow(words[reading].one, likelihood_ratio(self.sensor, reading), texture)
            for reading, texture in zip(READINGS, _TEXTURES, strict=True)
        }

    @cached_property
    def results(self) -> list[Arrow]:
        """Those of the other tests."""
        names = [
            *self.tests,
            *(_("Test {number}", number=n + 1) for n in range(len(self.tests), len(self.ratios))),
        ]
        return [
            Arrow(name, Ratio(ratio, Fraction(1)), _TEXTURES[ratio < 1])
            for name, ratio in zip(names, self.ratios, strict=False)
        ]

    @cached_property
    def arrows(self) -> list[Arrow]:
        return [*(self.kinds[reading] for reading in self.readings), *self.results]

    @cached_property
    def stops(self) -> list[Ratio]:
        return multiplied(self.prior, (arrow.ratio for arrow in self.arrows))

    @property
    def posterior(self) -> Fraction | None:
        return self.stops[-1].probability

    def check(self) -> None:
        if len(self.arrows) > MOST_READINGS:
            raise InputError(limit(), "ratios" if self.readings == self.origin.readings else "readings")

    def vet(self) -> None:
        super().vet()
        if self.tests[len(self.ratios) :] and "tests" not in self.controls_:
            raise InputError(
                "There are more names than ratios. If a name has a comma, use semicolons.", "tests"
            )

    def step(self, action: str) -> Self:
        room, tests = len(self.arrows) < MOST_READINGS, len(self.ratios)
        match action.split():
            case ["add", reading] if reading in READINGS and room:
                return self.replace(readings=(*self.readings, reading))
            case ["undo"]:
                return self.replace(readings=self.readings[:-1])
            case ["add-test"] if room:
                # A test that was removed comes back as its author gave it.
                ratio = self.origin.ratios[tests : tests + 1] or (Fraction(1),)
                return self.replace(ratios=self.ratios + ratio)
            case ["remove-test", last] if last == str(tests - 1):
                return self.replace(ratios=self.ratios[:-1]).without_drafts([f"ratios.{last}"])
        return super().step(action)

    def wording(self) -> str:
        return self._wording(self.readings, len(self.ratios))

    def answer(self) -> Html:
        # The terms of odds count nothing, so they are never given as so many of a state.
        sides = pgettext(
            "odds", "{one} to {other}", one=toned(self.faulty, "faulty"), other=toned(self.healthy, "healthy")
        )
        last = self.stops[-1]
        odds = _("odds of {odds}", odds=tag("b", odds_text(last))) if last.defined else _("no odds")
        return answer(percent(self.posterior), odds, sides, quotient=False)

    def summary(self) -> str:
        seen = tally(self.story, self.readings, len(self.ratios))
        if not self.reveal:
            return _("After {seen}, the answer is hidden.", seen=seen)
        if self.posterior is None:
            return _("After {seen}, the odds are undefined: by these rates, that cannot happen.", seen=seen)
        return _(
            "After {seen}, the odds go from {before} to {after}: {chance}.",
            seen=seen,
            before=odds_text(self.stops[0]),
            after=odds_text(self.stops[-1].simplest()),
            chance=of_state(numbered(percent(self.posterior), 1), self.faulty),
        )

    def values(self) -> dict[str, Value]:
        prior, last, story = self.stops[0], self.stops[-1], self.story
        values = self.rate_values()
        values["readings"] = Value(_("Readings"), tally(story, self.readings, len(self.ratios)))
        values["prior-odds"] = Value(_("Prior odds"), odds_text(prior), prior.value)
        for reading, arrow in self.kinds.items():
            name, ratio = story.readings[reading].many, arrow.ratio
            label = _("Likelihood ratio of {readings}", readings=name)
            values[f"ratio-{reading}"] = Value(label, ratio_text(ratio), ratio.value)
            for state in STATES:
                label = _("Share of {those} that give {readings}", those=story.those(state), readings=name)
                values[f"{state}-{reading}"] = rate_value(label, self.sensor.likelihood(state, reading))
        for n, (arrow, odds) in enumerate(
            zip(self.results, self.stops[len(self.readings) + 1 :], strict=True), 1
        ):
            values[f"ratio-{n}"] = number_value(listed([_("Likelihood ratio"), arrow.name]), arrow.ratio.top)
            values[f"posterior-{n}"] = result_value(
                _("Chance after {test}", test=arrow.name), odds.probability
            )
        # From even odds, the posterior odds are the ratio itself.
        whole = multiplied(Fraction(1, 2), (arrow.ratio for arrow in self.arrows))[-1]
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
        rates, kinds = (RATES, READINGS) if self.has_sensor else (RATES[:1], ())
        ratios = (f"ratio-{each}" for each in (*kinds, *range(1, len(self.ratios) + 1)))
        names = (*rates, "readings", "prior-odds", *ratios, "posterior-odds", "posterior")
        return {name: values[name] for name in names}

    def framing(self) -> Linear:
        return self._axis.scale

    @cached_property
    def _axis(self) -> OddsAxis:
        shown = self.stops if self.reveal else self.stops[:1]
        return ruler_axis(shown, named=bool(self.ratios) or not self.has_sensor)

    def quoted_as(self, control: str) -> list[str]:
        name, _dot, index = control.partition(".")
        return [f"ratio-{int(index) + 1}"] if name == "ratios" else super().quoted_as(control)

    def view(self) -> Html:
        tests, adding = len(self.ratios), "readings" in self.controls_
        if tests or not self.has_sensor:
            kinds, rows = [], max(len(self.arrows), len(self.origin.arrows))
        else:
            kinds, rows = [*self.kinds.values()], MOST_READINGS if adding else len(self.readings)
        inputs = join(self._controls())
        figure = ruler(
            f"{self.id}--ruler",
            kinds,
            self.arrows,
            self.stops,
            rows=rows,
            reveal=self.reveal,
            scale=self.steady._axis,
            grip=grips(inputs).get("prior"),
        )
        panel = (
            working(self.story, self.sensor, self.readings, self.ratios, self.stops, reveal=self.reveal)
            if self.show
            else None
        )
        longest = [READINGS * 2, ()] if adding else [(one,) for one in READINGS] if self.has_sensor else [()]
        others = (self._wording(each, 2 if "tests" in self.controls_ else tests) for each in longest)
        return frame([self.headline(others), figure], inputs, self._remarks(), panel)

    def _wording(self, readings: tuple[str, ...], tests: int) -> str:
        nouns = {
            "seen": tally(self.story, readings, tests),
            "item": self.item.one,
            "state": toned(self.faulty, "faulty"),
        }
        return _("After {seen}, how likely is it that the {item} is {state}?", **nouns)

    def _controls(self) -> Iterator[Html]:
        names = {key: capital(word.one) for key, word in self.story.readings.items()}
        full = "true" if len(self.arrows) == MOST_READINGS else None
        if "readings" in self.controls_:
            adders = [
                controls.button(
                    f"add {reading}",
                    f"+\xa0{name}",
                    id=f"{self.id}--add-{reading}",
                    data_hold=bool(self.ratios),
                    aria_label=_("Add: {reading}", reading=name),
                    aria_disabled=full,
                )
                for reading, name in names.items()
            ]
            empty = None if self.readings else "true"
            undo = controls.button(
                "undo",
                _("Remove last"),
                id=f"{self.id}--undo",
                aria_disabled=empty,
                data_hold=bool(self.ratios),
            )
            yield tag("div", adders, undo, class_="adders", role="group", aria_label=_("Readings"))
        elif "reading" in self.controls_:
            yield controls.radios(self, "readings", _("Reading"), names)
        yield from self.rate_sliders(self.controls_)
        for index, arrow in enumerate(self.results if "ratios" in self.controls_ else ()):
            yield controls.slider(
                self, f"ratios.{index}", arrow.name, hint=_("likelihood ratio"), tone=arrow.tone
            )
        if "tests" in self.controls_:
            yield self._test_buttons(full)
        if "reveal" in self.controls_:
            yield controls.reveal_radios(self)

    def _test_buttons(self, full: str | None) -> Html:
        """Each changes the height of all above it, so the page holds it under the finger."""
        buttons = (
            ("add-test", _("Add a test"), full),
            (
                f"remove-test {len(self.ratios) - 1}",
                _("Remove the last test"),
                None if self.ratios else "true",
            ),
        )
        return tag(
            "div",
            (
                controls.button(
                    action, label, id=f"{self.id}--{action.split()[0]}", aria_disabled=idle, data_hold=True
                )
                for action, label, idle in buttons
            ),
            class_="adders",
        )

    def _remarks(self) -> Iterator[Html | None]:
        veto = next((arrow.name for arrow in self.results if not arrow.ratio.top), None)
        if self.reveal and veto and self.stops[len(self.readings)].top:
            yield ruled_out(self.story, veto, self.stops[-1])
        elif self.reveal:
            yield special_case(self.story, self.sensor, self.readings, alone=not self.ratios)
        if len(self.arrows) == MOST_READINGS:
            yield remark(limit())
        if self.arrows[1:] or "readings" in self.controls_:
            yield remark(
                _("Assumes that the readings are independent given the {item}’s state.", item=self.item.one)
            )
        yield self.held_fixed((*self.controls_, *(() if self.has_sensor else RATES[1:])))
