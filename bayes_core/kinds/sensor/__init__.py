"""The `sensor` lab: two hidden states, and one reading or two."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import Self

from bayes_core.bases.two_states import RATES
from bayes_core.figures.bars import bars
from bayes_core.figures.cells import cell_table
from bayes_core.figures.cohort import Cohort
from bayes_core.figures.curve import curve, priors
from bayes_core.figures.handles import Grips, grips
from bayes_core.figures.icons import icons
from bayes_core.figures.scales import Linear
from bayes_core.figures.text import capital
from bayes_core.figures.tree import tree
from bayes_core.formatting import count, percent
from bayes_core.kinds.sensor.crowd import CrowdLab
from bayes_core.kinds.sensor.panels import pairs, working
from bayes_core.kinds.sensor.remarks import MODELS, assumption, model_name, reversal, special_case
from bayes_core.labs import controls
from bayes_core.labs.fields import EVEN_STOPS, Choice, Choices, Count, Rate
from bayes_core.labs.frame import averages, frame
from bayes_core.labs.lab import Value
from bayes_core.labs.values import (
    as_decimal,
    count_value,
    number_value,
    posterior_label,
    rate_value,
    result_value,
)
from bayes_core.markup import Content, Html, join
from bayes_core.messages import N_, _, pgettext, sentences, stopped
from bayes_core.models.counts import ROWS, Counts, expected_counts
from bayes_core.models.sensor import READINGS, STATES
from bayes_core.probability import Update

VIEWS = {
    "bars": N_("Bars"),
    "icons": N_("Icons"),
    "tree": N_("Tree"),
    "curve": N_("Curve"),
    "pairs": N_("Pairs"),
    "crowd": N_("Crowd"),
}
CONTROLS = (*RATES, "reading", "second", "model", "overlap", "cohort", "reveal")


class SensorLab(CrowdLab):
    """A sensor reads parts that are faulty or healthy. Given the reading, how likely is a fault?

        :::{lab} sensor
        :id: alarm
        :prior: 1%
        :detection: 90%
        :false-alarm: 5%
        :::

    With `:views: crowd`, the parts are dots that go through the sensor a step at a time.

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

    cohort = Count("10,000", "How many parts are counted. The default grows to hold a faulty one.", least=1)
    reading = Choice(READINGS, "The reading that was seen.")
    second = Choice(("none", *READINGS), "A second reading of the same part.")
    model = Choice(tuple(MODELS), "How the second reading depends on the first.")
    overlap = Rate("50%", "In the partial model, the chance that it repeats the first.", stops=EVEN_STOPS)
    view_ = Choice(tuple(VIEWS), "The figure on show.")

    controls_ = Choices(
        CONTROLS, " ".join(CONTROLS), "The controls to offer. Those for a pair show only with a `second`."
    )
    views = Choices(
        tuple(VIEWS),
        "bars icons tree curve",
        "The figures to offer. With none, the first panel takes their place.",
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

    @cached_property
    def counts(self) -> Counts:
        return expected_counts(self.sensor, self.cohort, self.reading, self.paired, self._overlap(self.model))

    @cached_property
    def counted(self) -> Cohort:
        return Cohort(self.story, self.counts, self.reading, self.paired)

    def edit(self, control: str, text: str) -> Self:
        lab = super().edit(control, text)
        # Otherwise the overlap would be a control that moves nothing.
        return lab.replace(model="partial") if control == "overlap" else lab

    def step(self, action: str) -> Self:
        match action.split():
            case ["pair", first, second, model]:
                return self.linked({"reading": first, "second": second, "model": model})
        return super().step(action)

    def wording(self) -> str:
        return self.share_question(self.counted.chosen.name)

    def answer(self) -> Html:
        group = self.counted.chosen
        return self.share_answer(
            group.counts["faulty"], group.total, group.name.in_full(), "posterior", group
        )

    def settings(self) -> dict[str, str]:
        return {
            name: text for name, text in super().settings().items() if name != "step" or self.view_ == "crowd"
        }

    def summary(self) -> str:
        step = self.captions(self.counted)[self.step_ - 1] if self.view_ == "crowd" else ""
        return sentences(step, self._spoken())

    def _spoken(self) -> str:
        group, readings = self.counted.chosen, self.counted.chosen.name.many
        if not self.reveal:
            return sentences(stopped(group.counted()), super().summary())
        if not group.total:
            return _("Undefined: there are no {readings} to take a share of.", readings=readings)
        return _(
            "{share} of {readings} come from {those}: {part} of {whole}.",
            share=percent(self.counts.posterior),
            readings=readings,
            those=self.story.those("faulty"),
            part=count(group.counts["faulty"]),
            whole=count(group.total),
        )

    def values(self) -> dict[str, Value]:
        result, group, story = self.result, self.counted.chosen, self.story
        faulty, healthy = map(story.those, STATES)
        rates = self.rate_values() | {
            "overlap": rate_value(
                pgettext("how often a second reading copies the first", "Overlap"), self.overlap
            ),
            "prior-healthy": rate_value(_("Share that are {state}", state=self.healthy), 1 - self.prior),
            "missed": rate_value(_("Share of {those} missed", those=faulty), 1 - self.detection),
        }
        counts = {"cohort": count_value(capital(self.item.many), self.cohort)}
        decimals = {f"{name}-decimal": as_decimal(value) for name, value in rates.items()}
        single = expected_counts(self.sensor, self.cohort, "alarm")
        for (state, name), places in zip(story.states.items(), ROWS, strict=True):
            counts[state] = count_value(capital(story.those(state)), single.total(places))
            for (reading, word), place in zip(story.readings.items(), places, strict=True):
                counts[f"{state}-{reading}"] = count_value(
                    capital(self.from_those(word, state)), single.cells[place]
                )
            decimals[f"likelihood-{state}"] = number_value(
                _("Likelihood if {state}", state=name), result.likelihood[state]
            )
            decimals[f"joint-{state}"] = number_value(
                _("Joint probability, {name}", name=name), result.joint[state]
            )
        counts["numerator"] = count_value(_("Numerator: from {those}", those=faulty), group.counts["faulty"])
        counts["others"] = count_value(_("From {those}", those=healthy), group.counts["healthy"])
        counts["denominator"] = count_value(
            _("Denominator: all {readings}", readings=group.name.many), group.total
        )
        decimals["evidence"] = number_value(_("Evidence"), result.evidence)
        if self.paired:
            first, second = (self.sensor.observe(reading).evidence for reading in (self.reading, self.paired))
            decimals["evidence-product"] = number_value(
                _("Each reading’s own evidence, multiplied"), first * second
            )
        return (
            rates
            | counts
            | decimals
            | {
                "posterior": result_value(posterior_label(self.faulty), result.chance("faulty")),
                "posterior-healthy": result_value(posterior_label(self.healthy), result.chance("healthy")),
            }
        )

    def captured(self) -> dict[str, Value]:
        readings = self.story.readings
        rows = self.values() | {
            "reading": Value(_("Reading"), readings[self.reading].one),
            "second": Value(
                _("Second reading"),
                readings[self.paired].one if self.paired else pgettext("no second reading", "none"),
            ),
            "model": Value(
                _("Dependence model"), model_name(self.model) if self.paired else _("one reading")
            ),
        }
        overlap = ["overlap"] if self.paired and self.model == "partial" else []
        cells = [f"{state}-{reading}" for state in STATES for reading in READINGS]
        result = ["numerator", "others", "denominator", "evidence", "posterior"]
        inputs = [*map(self._on_show, RATES), "cohort", "reading", "second", "model", *overlap]
        return {name: rows[name] for name in (*inputs, *cells, *result)}

    def groups(self) -> dict[str, str]:
        return self.counted.value_groups()

    def framing(self) -> Linear | None:
        ours, theirs = self.result.likelihood.values()
        return priors(self.prior, ours, theirs, capital(self.faulty)) if self.view_ == "curve" else None

    def view(self) -> Html:
        draw = {"pairs": self._pairs, "table": lambda: cell_table(self.counted), "equation": self._equation}
        panels = [draw[name]() for name in self.show if name in draw and (name != "pairs" or self.paired)]
        inputs = join(self._controls())
        figure = self._figure(grips(inputs)) if self.views else panels.pop(0) if panels else None
        longest = max(READINGS, key=lambda reading: len(self.story.readings[reading][not self.paired]))
        headline = self.headline([self.share_question(self.story.observed(longest, self.paired and longest))])
        return frame([headline, figure], inputs, self._remarks(), panels)

    def _overlap(self, model: str) -> Fraction:
        return {"independent": Fraction(0), "copy": Fraction(1), "partial": self.overlap}[model]

    def _observe(self, first: str, second: str | None, model: str) -> Update:
        return self.sensor.observe(first, second, self._overlap(model))

    def _figure(self, offered: Grips) -> Content:
        key, likelihood = f"{self.id}--{self.view_}", self.result.likelihood
        match self.view_:
            case "icons":
                figure = icons(key, self.counted)
            case "crowd":
                figure = self.crowd(self.counted)
            case "tree":
                figure = tree(key, self.counted)
            case "pairs":
                figure = self._pairs()
            case "curve":
                pair = (likelihood["faulty"], likelihood["healthy"])
                figure = curve(
                    key,
                    self.prior,
                    pair,
                    capital(self.faulty),
                    reveal=self.reveal,
                    grip=offered.get("prior"),
                    across=self.steady.framing(),
                )
            case _:
                edges = () if self.paired else self.bar_edges(offered)
                figure = bars(key, self.counted, reveal=self.reveal, edges=edges)
        return [controls.view_tabs(self, _("Figure"), VIEWS, self.views), figure]

    def _offered(self) -> list[str]:
        pair = self.paired or self.origin.paired
        names = [name for name in CONTROLS if name in self.controls_]
        return [name for name in names if pair or name not in ("second", "model", "overlap")]

    def _controls(self) -> Iterator[Html]:
        readings = {reading: capital(word.one) for reading, word in self.story.readings.items()}
        if self.view_ == "crowd":
            yield self.stepper()
        yield from self.rate_sliders(self.controls_, symbols="symbols" in self.show)
        for name in self._offered():
            if name == "reading":
                yield controls.radios(
                    self, name, _("First reading") if self.paired else _("Reading"), readings
                )
            elif name == "second":
                yield controls.radios(
                    self,
                    name,
                    _("Second reading"),
                    {**readings, "none": pgettext("no second reading", "None")},
                )
            elif name == "model":
                yield controls.radios(
                    self, name, _("Model"), {key: _(label) for key, label in MODELS.items()}
                )
            elif name == "reveal":
                yield controls.reveal_radios(self)
            elif name == "overlap":
                yield controls.slider(
                    self,
                    name,
                    pgettext("how often a second reading copies the first", "Overlap"),
                    hint=_("in the partial model"),
                )
            elif name == "cohort":
                yield controls.entry(self, name, capital(self.item.many))

    def _remarks(self) -> Iterator[Html | None]:
        story, observed = self.story, self.counted.chosen.name
        if self.reveal:
            mismatch = self._overlap(self.model) == 1 and self.paired not in (None, self.reading)
            special = special_case(story, self.result, observed, copied_mismatch=mismatch)
            if not special and self.detection < self.false_alarm and self.paired in (None, self.reading):
                special = reversal(story, self.reading, observed, self.prior)
            yield special
        if self.paired:
            yield assumption(story, self.model, self.overlap)
        if not self.counts.is_whole:
            yield averages()
        yield self.held_fixed(self.controls_)

    def _equation(self) -> Html:
        return working(
            self.story,
            self.result,
            filter(None, (self.reading, self.paired)),
            self.counted.terms(),
            reveal=self.reveal,
        )

    def _pairs(self) -> Html:
        return pairs(self.story, self._observe, (self.reading, self.second, self.model), reveal=self.reveal)
