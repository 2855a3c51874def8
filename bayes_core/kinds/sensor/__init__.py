"""The `sensor` lab: two hidden states, and one reading or two."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Self

from bayes_core.bases.story import MODELS
from bayes_core.bases.two_states import RATES, RatedLab
from bayes_core.figures.answer import answer, question
from bayes_core.figures.bars import bars
from bayes_core.figures.cohort import Cohort, Group
from bayes_core.figures.curve import curve
from bayes_core.figures.icons import icons
from bayes_core.figures.table import cell_table
from bayes_core.figures.text import capital, toned
from bayes_core.figures.tree import tree
from bayes_core.formatting import count, number, percent, rate
from bayes_core.kinds.sensor.panels import pairs, working
from bayes_core.labs import controls
from bayes_core.labs.fields import EVEN_STOPS, Choice, Choices, Count, Rate
from bayes_core.labs.frame import averages, frame, hidden_answer
from bayes_core.labs.lab import HIDDEN_SUMMARY, Value
from bayes_core.markup import Content, Html, tag
from bayes_core.models.sensor import READINGS, STATES
from bayes_core.nouns import Word
from bayes_core.probability import Update, share

VIEWS = ("bars", "icons", "tree", "curve", "pairs")
CONTROLS = (*RATES, "reading", "second", "model", "overlap", "cohort", "reveal")


class SensorLab(RatedLab):
    """A sensor reads parts that are faulty or healthy. Given the reading, how likely is a fault?

        :::{lab} sensor
        :id: alarm
        :prior: 1%
        :detection: 90%
        :false-alarm: 5%
        :::

    Other nouns tell another story, and every label and sentence follows them. The names of options and
    values do not change: here `clinic.faulty` is the number of ill people.

        :::{lab} sensor
        :id: clinic
        :terms: clinical
        :item: person, people
        :faulty: ill
        :alarm: positive
        :quiet: negative
        :specificity: 97%
        :views: tree
        :controls: prior reading
        :show: none
        :::
    """

    cohort = Count("10,000", "How many parts are counted.", least=1)
    reading = Choice(READINGS, "The reading that was seen.")
    second = Choice(("none", *READINGS), "A second reading of the same part.")
    model = Choice(tuple(MODELS), "How the second reading depends on the first.")
    overlap = Rate("50%", "In the partial model, the chance that it repeats the first.", stops=EVEN_STOPS)
    view_ = Choice(VIEWS, "The figure on show.")

    controls_ = Choices(
        CONTROLS, " ".join(CONTROLS), "The controls to offer. Those for a pair show only with a `second`."
    )
    views = Choices(
        VIEWS, "bars icons tree curve", "The figures to offer. With none, the first panel takes their place."
    )
    show = Choices(
        ("pairs", "table", "equation", "symbols"),
        "pairs table equation symbols",
        "Panels under the controls, and whether controls carry symbols. `pairs` needs a `second`.",
    )

    @property
    def paired(self) -> str | None:
        """The second reading, if there is one."""
        return None if self.second == "none" else self.second

    @cached_property
    def result(self) -> Update:
        return self._observe(self.reading, self.paired, self.model)

    @property
    def posterior(self) -> Fraction | None:
        return share(self.result.joint["faulty"], self.result.evidence)

    @cached_property
    def counted(self) -> Cohort:
        """By reading; or, for a pair, that pair and all the others."""
        seen = {state: self.cohort * self.result.joint[state] for state in STATES}
        rest = {state: self.cohort * self.result.prior[state] - seen[state] for state in STATES}
        name = self.words.observed(self.reading, self.paired)
        chosen = Group(*name, "hatched" if "quiet" in (self.reading, self.second) else "solid", seen)
        if self.paired:
            groups = (chosen, Group("other", "other pairs", "pale", rest))
        elif self.reading == "alarm":
            groups = (chosen, Group(*self.quiet, "hatched", rest))
        else:
            groups = (Group(*self.alarm, "solid", rest), chosen)
        return Cohort(self.item, self.words.states, groups, chosen)

    @classmethod
    def authored(cls, id: str, options: Mapping[str, str]) -> Self:
        views = super().authored(id, options).views
        return super().authored(id, {"view": (*views, "bars")[0], **options})

    def edit(self, control: str, text: str) -> Self:
        lab = super().edit(control, text)
        # Otherwise the overlap would be a control that moves nothing.
        return lab.replace(model="partial") if control == "overlap" else lab

    def step(self, action: str) -> Self:
        match action.split():
            case ["pair", first, second, model]:
                return self.linked({"reading": first, "second": second, "model": model})
        return super().step(action)

    def summary(self) -> str:
        group = self.counted.chosen
        if not self.reveal:
            return f"{group.counted}. {HIDDEN_SUMMARY}"
        if self.posterior is None:
            return f"Undefined: there are no {group.plural} to take a share of."
        return (
            f"{percent(self.posterior)} of {group.plural} come from {self.words.those('faulty')}: "
            f"{count(group.counts['faulty'])} of {count(group.total)}."
        )

    def values(self) -> dict[str, Value]:
        result, group, words = self.result, self.counted.chosen, self.words
        rates = {name: (label, self.locate(name)[1]) for name, label in self.labels.items()}
        rates["overlap"] = ("Overlap", self.overlap)
        rates["prior-healthy"] = (f"Share that are {self.healthy}", 1 - self.prior)
        rates["missed"] = (f"Share of {words.those('faulty')} missed", 1 - self.detection)
        counts = {"cohort": (capital(self.item.many), Fraction(self.cohort))}
        decimals = {f"{name}-decimal": (f"{label}, as a decimal", x) for name, (label, x) in rates.items()}
        for state in STATES:
            total, those = self.cohort * result.prior[state], words.those(state)
            counts[state] = (capital(those), total)
            for reading in READINGS:
                cell = total * self.sensor.likelihood(state, reading)
                counts[f"{state}-{reading}"] = (f"{capital(words.readings[reading].many)} from {those}", cell)
            decimals[f"likelihood-{state}"] = (
                f"Likelihood if {words.states[state]}",
                result.likelihood[state],
            )
            decimals[f"joint-{state}"] = (f"Joint probability, {words.states[state]}", result.joint[state])
        counts["numerator"] = (f"Numerator: from {words.those('faulty')}", group.counts["faulty"])
        counts["others"] = (f"From {words.those('healthy')}", group.counts["healthy"])
        counts["denominator"] = (f"Denominator: all {group.plural}", group.total)
        decimals["evidence"] = ("Evidence", result.evidence)
        if self.paired:
            first, second = (self.sensor.observe(reading).evidence for reading in (self.reading, self.paired))
            decimals["evidence-product"] = ("Each reading’s own evidence, multiplied", first * second)

        values = {
            name: Value(label, show(exact), exact)
            for show, named in ((rate, rates), (count, counts), (number, decimals))
            for name, (label, exact) in named.items()
        }
        for name, state in (("posterior", "faulty"), ("posterior-healthy", "healthy")):
            posterior = share(group.counts[state], group.total)
            values[name] = Value(
                f"Posterior, {words.states[state]}", percent(posterior), posterior, answer=True
            )
        return values

    def captured(self) -> dict[str, Value]:
        readings = self.words.readings
        rows = self.values() | {
            "reading": Value("Reading", readings[self.reading].one),
            "second": Value("Second reading", readings[self.paired].one if self.paired else "none"),
            "model": Value("Dependence model", MODELS[self.model].lower() if self.paired else "one reading"),
        }
        overlap = ["overlap"] if self.paired and self.model == "partial" else []
        cells = [f"{state}-{reading}" for state in STATES for reading in READINGS]
        result = ["numerator", "others", "denominator", "evidence", "posterior"]
        inputs = [*map(self._on_show, RATES), "cohort", "reading", "second", "model", *overlap]
        return {name: rows[name] for name in (*inputs, *cells, *result)}

    def view(self) -> Html:
        draw = {"pairs": self._pairs, "table": lambda: cell_table(self.counted), "equation": self._equation}
        panels = [draw[name]() for name in self.show if name in draw and (name != "pairs" or self.paired)]
        figure = self._figure() if self.views else panels.pop(0) if panels else None
        return frame([self._answer(), figure], self._controls(), self._remarks(), panels)

    def _observe(self, first: str, second: str | None, model: str) -> Update:
        overlap = {"independent": Fraction(0), "copy": Fraction(1), "partial": self.overlap}[model]
        return self.sensor.observe(first, second, overlap)

    def _answer(self) -> Content:
        words, group = self.words, self.counted.chosen
        longest = max(READINGS, key=lambda reading: len(words.readings[reading][not self.paired]))
        other = words.question(words.observed(longest, self.paired and longest))
        asked = question(words.question(Word(group.name, group.plural)), [other])
        if not self.reveal:
            return [asked, hidden_answer(self)]
        top = [toned(count(group.counts["faulty"]), "faulty"), f" from {words.those('faulty')}"]
        return [
            asked,
            answer(percent(self.posterior), top, [tag("b", count(group.total)), f" {group.noun}"]),
        ]

    def _figure(self) -> Content:
        key, likelihood = f"{self.id}--{self.view_}", self.result.likelihood
        match self.view_:
            case "icons":
                figure = icons(key, self.counted)
            case "tree":
                figure = tree(key, self.counted)
            case "pairs":
                figure = self._pairs()
            case "curve":
                pair = (likelihood["faulty"], likelihood["healthy"])
                figure = curve(key, self.prior, pair, capital(self.faulty), reveal=self.reveal)
            case _:
                figure = bars(key, self.counted, reveal=self.reveal)
        return [controls.view_tabs(self, "Figure", self.views), figure]

    def _offered(self) -> list[str]:
        pair = self.paired or self.origin.paired
        names = [name for name in CONTROLS if name in self.controls_]
        return [name for name in names if pair or name not in ("second", "model", "overlap")]

    def _controls(self) -> Iterator[Html]:
        readings = {reading: capital(word.one) for reading, word in self.words.readings.items()}
        yield from self.rate_sliders(self.controls_, symbols="symbols" in self.show)
        for name in self._offered():
            if name == "reading":
                yield controls.radios(self, name, "First reading" if self.paired else "Reading", readings)
            elif name == "second":
                yield controls.radios(self, name, "Second reading", {**readings, "none": "None"})
            elif name == "model":
                yield controls.radios(self, name, "Model", MODELS)
            elif name == "reveal":
                yield controls.reveal_radios(self)
            elif name == "overlap":
                yield controls.slider(self, name, "Overlap", hint="in the partial model")
            elif name == "cohort":
                yield controls.entry(self, name, capital(self.item.many))

    def _remarks(self) -> Iterator[Html | None]:
        words = self.words
        observed = words.observed(self.reading, self.paired)
        if self.reveal:
            copied = self.model == "copy" or (self.model == "partial" and self.overlap == 1)
            mismatch = copied and self.paired not in (None, self.reading)
            special = words.special_case(self.result, observed, copied_mismatch=mismatch)
            if not special and self.detection < self.false_alarm and self.paired in (None, self.reading):
                special = words.reversal(self.reading, observed, self.prior)
            yield special
        if self.paired:
            yield words.assumption(self.model, self.overlap)
        if any(cell.denominator > 1 for group in self.counted.groups for cell in group.counts.values()):
            yield averages()
        yield self.held_fixed(self.controls_)

    def _equation(self) -> Html:
        return working(self.words, self.result, filter(None, (self.reading, self.paired)), reveal=self.reveal)

    def _pairs(self) -> Html:
        return pairs(self.words, self._observe, (self.reading, self.second, self.model), reveal=self.reveal)
