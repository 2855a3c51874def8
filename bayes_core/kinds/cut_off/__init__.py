"""The `cut-off` lab: a measurement, and where to draw the line."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Self

from bayes_core.bases.graded import ratio_of, ratio_value
from bayes_core.errors import InputError
from bayes_core.figures.canvas import blank
from bayes_core.figures.cells import cell_table
from bayes_core.figures.cohort import Cohort
from bayes_core.figures.costs import FOLLOW
from bayes_core.figures.handles import Grips, grips
from bayes_core.figures.text import capital, clauses, toned, with_number
from bayes_core.formatting import number, percent
from bayes_core.formatting.digits import magnitude, rounded
from bayes_core.formatting.money import money
from bayes_core.kinds.cut_off import figures, remarks
from bayes_core.kinds.cut_off.line import CURVES, LineLab, measured
from bayes_core.kinds.decision import COSTS, DecisionLab
from bayes_core.kinds.decision.words import Advice
from bayes_core.kinds.sensor.remarks import reversal, special_case
from bayes_core.labs import controls
from bayes_core.labs.fields import Choice, Choices, Count
from bayes_core.labs.frame import frame, held_fixed, remark
from bayes_core.labs.lab import Value
from bayes_core.labs.values import count_value, posterior_label, rate_value, result_value
from bayes_core.markup import Content, Html, join, tag
from bayes_core.messages import N_, _, labelled, listed, pgettext, sentences, stopped
from bayes_core.models.counts import expected_counts
from bayes_core.models.decision import Costs, cheapest
from bayes_core.models.sensor import READINGS, STATES
from bayes_core.nouns import Word
from bayes_core.probability import Update

VIEWS = {"curves": N_("Curves"), "scaled": N_("To scale"), "roc": N_("ROC"), "cost": N_("Cost")}
CONTROLS = ("cut-off", "reading", *COSTS, "prior", "cheapest", "curves", *CURVES, "cohort", "reveal")


class CutOffLab(LineLab):
    """A measurement is normal in each state, and a cut-off turns it into an alarm or a quiet reading.

    `curves` gives each curve the same area, and `scaled` the area of its share of all the parts. `roc` asks
    for the area under the ROC curve. `cost` asks for the cheapest cut-off, if every alarm is inspected and
    the rest are shipped, with the costs of `decision`. A `reading` of `exact` is a measurement that lies on
    the line, which is other evidence than one past it.

        :::{lab} cut-off
        :id: line
        :measure: Temperature, °C
        :faulty-mean: 80
        :faulty-sd: 10
        :healthy-mean: 50
        :healthy-sd: 10
        :cut-off: 65
        :prior: 1%
        :views: curves roc
        :controls: cut-off reading faulty-mean
        :::
    """

    reading = Choice((*READINGS, "exact"), "What was seen: a side of the line, or a measurement on it.")
    cohort = Count("10,000", "How many parts are counted. The default grows to hold a faulty one.", least=1)
    inspection, loss = DecisionLab.inspection, DecisionLab.loss
    inspect, ship = DecisionLab.inspect, DecisionLab.ship
    view_ = Choice(tuple(VIEWS), "The figure on show. If it is not given, the first of `views`.")

    views = Choices(tuple(VIEWS), " ".join(VIEWS), "The figures to offer.")
    controls_ = Choices(
        CONTROLS,
        "cut-off reading inspection loss prior cheapest curves",
        "The controls to offer, each in the views that it changes. `curves` is a fold of four boxes, in "
        "place of a slider for each mean and standard deviation. `cheapest` is a button that moves the line "
        "there.",
    )
    show = Choices(("table", "roc", "equation"), "table roc", "Panels under the controls.")

    @cached_property
    def results(self) -> dict[str, Update]:
        sides = {reading: self.sensor.observe(reading) for reading in READINGS}
        return sides | {"exact": self.measurement.observe(self.prior, self.cut_off)}

    @cached_property
    def counted(self) -> Cohort:
        side = "quiet" if self.reading == "quiet" else "alarm"
        return Cohort(self.story, expected_counts(self.sensor, self.cohort, side), side, None)

    @cached_property
    def advice(self) -> Advice:
        verbs = {"ship": self.ship, "inspect": self.inspect}
        return Advice(self.story, verbs, Costs(self.inspection, self.loss), self.sensor, 1)

    @cached_property
    def cheapest(self) -> Fraction | None:
        return self.measurement.cheapest(self.prior, self.advice.costs)

    @cached_property
    def least_cost(self) -> Fraction:
        costs = self.advice.costs
        if self.cheapest is None:
            return min(costs.actions(self.prior).values())
        return costs.bill(self.measurement.sensor(self.prior, self.cheapest), "inspect-alarm").total

    @property
    def cost(self) -> Fraction:
        return self.advice.bills["inspect-alarm"].total

    def vet(self) -> None:
        super().vet()
        if "curves" in self.controls_ and {*CURVES} & {*self.controls_}:
            message = (
                "“curves” already gives a box for each mean and standard deviation. Keep it, or the sliders."
            )
            raise InputError(message, "controls")

    def step(self, action: str) -> Self:
        if action == "cheapest" and self.reveal and self.cheapest is not None:
            places = 3 - magnitude(min(self.faulty_sd, self.healthy_sd))
            with suppress(InputError):  # As it would be typed, so that a link can hold it.
                text = CutOffLab.cut_off.dump_box(rounded(self.cheapest, places))
                return self.without_drafts(["cut-off"]).edit("cut-off", text).checked()
        return super().step(action)

    def wording(self) -> str:
        return self._wording(self.view_, self.reading)

    def answer(self) -> Html:
        if self.view_ in ("roc", "cost") or self.reading == "exact":
            return super().answer()
        group = self.counted.chosen
        return self.share_answer(
            group.counts["faulty"], group.total, group.name.in_full(), "posterior", group
        )

    def headlines(self) -> tuple[str, str, str, str]:
        if self.view_ == "roc":
            return self.area(self.measurement.auc)
        if self.view_ != "cost":
            return self.weighed(self.results[self.reading])
        least = _("{cost} per {item}", cost=tag("b", money(self.least_cost)), item=self.item.one)
        now = _("against {cost} at {place}", cost=money(self.cost), place=measured(self.cut_off))
        if self.cheapest is None:
            return self._cheapest_text(), labelled(self._all_alike(), money(self.least_cost)), now, "cheapest"
        return self._cheapest_text(), least, now, "cheapest"

    def spoken(self) -> str:
        return sentences(super().spoken(), stopped(self._rates()))

    def values(self) -> dict[str, Value]:
        sensor, result, labels = self.sensor, self.results[self.reading], self.labels
        values = {
            name: Value(label, measured(self.state[name]), self.state[name])
            for name, label in (self._curve_labels() | {"cut-off": _("Cut-off")}).items()
        }
        values |= {
            "prior": rate_value(labels["prior"], self.prior),
            "cohort": count_value(capital(self.item.many), self.cohort),
            "reading": Value(_("Reading"), self._readings()[self.reading]),
            "detection": result_value(labels["detection"], sensor.detection, answer=False),
            "false-alarm": result_value(labels["false-alarm"], sensor.false_alarm, answer=False),
            "specificity": result_value(labels["specificity"], 1 - sensor.false_alarm, answer=False),
            "ratio": ratio_value(_("Likelihood ratio"), ratio_of(result)),
            "posterior": result_value(posterior_label(self.faulty), result.chance("faulty")),
            "auc": self.area_value(self.measurement.auc),
        }
        for reading, group in zip(READINGS, self.counted.groups, strict=True):
            for state, amount in group.counts.items():
                values[f"{state}-{reading}"] = count_value(
                    capital(self.from_those(group.name, state)), amount
                )
        for reading, name in self._readings().items():
            chance = self.results[reading].chance("faulty")
            values[f"posterior-{reading}"] = result_value(posterior_label(name), chance)
        for name, (label, hint) in self.advice.cost_labels().items():
            values[name] = Value(f"{label} {hint}", money(self.state[name]), self.state[name])
        least = self.least_cost
        return values | {
            "cost": Value(self._cost_label(), money(self.cost), self.cost),
            "threshold": Value(_("Threshold"), self.advice.verdict("rule").text, self.advice.costs.threshold),
            "cheapest": Value(_("The cheapest cut-off"), self._cheapest_text(), self.cheapest, answer=True),
            "least-cost": Value(
                _("Least cost per {item}", item=self.item.one), money(least), least, answer=True
            ),
        }

    def captured(self) -> dict[str, Value]:
        values = self.values()
        cells = [f"{state}-{reading}" for state in STATES for reading in READINGS]
        results = {"roc": ["auc"], "cost": ["prior", *COSTS, "cost", "least-cost", "cheapest"]}
        rest = results.get(self.view_, ["prior", "cohort", *cells, "reading", "ratio", "posterior"])
        return {name: values[name] for name in (*CURVES, "cut-off", "detection", "false-alarm", *rest)}

    def groups(self) -> dict[str, str]:
        return {name: group for name, group in self.counted.value_groups().items() if name == group}

    def view(self) -> Html:
        offered = grips(inputs := join(self._controls()))
        readings = self._readings() if "reading" in self.controls_ else [self.reading]
        others = dict.fromkeys(self._wording(view, each) for view in self.views for each in readings)
        stage = [
            self.headline(others),
            controls.view_tabs(self, _("Figure"), VIEWS, self.views),
            self._figure(offered),
        ]
        panels = [
            cell_table(self.counted) if "table" in self.show else None,
            self._roc(12, offered) if "roc" in self.show and self.view_ != "roc" else None,
            self.working(self.results[self.reading], self.counted.terms() if self.reading != "exact" else ())
            if "equation" in self.show
            else None,
        ]
        return frame(stage, inputs, self._remarks(), [*filter(None, panels)])

    def _wording(self, view: str, reading: str) -> str:
        if view in ("roc", "cost"):
            return self.area_question() if view == "roc" else _("Which cut-off costs least?")
        if reading != "exact":
            return self.share_question(self.story.readings[reading])
        question = N_("Right on the line, how likely is it that the {item} is {state}?")
        return _(question, item=self.item.one, state=toned(self.faulty, "faulty"))

    def _readings(self) -> dict[str, str]:
        return {name: word.one for name, word in self.story.readings.items()} | {"exact": _("on the line")}

    def _curve_labels(self) -> dict[str, str]:
        parts = {"mean": N_("Mean, {state}"), "sd": N_("Standard deviation, {state}")}
        states = self.story.states.items()
        return {f"{key}-{part}": _(text, state=name) for key, name in states for part, text in parts.items()}

    def _cost_label(self) -> str:
        return _("Expected cost per {item}", item=self.item.one)

    def _cheapest_text(self) -> str:
        if self.cheapest is None:
            return pgettext("no cut-off", "none")
        return figures.place(self.cheapest, self.measurement)

    def _all_alike(self) -> str:
        return self.advice.policy(f"{cheapest(self.advice.costs.actions(self.prior))[0]}-all")

    def _rates(self) -> str:
        line = labelled(_("Cut-off"), measured(self.cut_off))
        return listed([line, self.roc_point(self.sensor.false_alarm, self.sensor.detection)])

    def _heights(self) -> str:
        heights = self.results["exact"].likelihood
        each = (labelled(name, number(heights[state], 3)) for state, name in self.story.states.items())
        return clauses([_("Heights at {place}", place=measured(self.cut_off)), *each])

    def _figure(self, offered: Grips) -> Html:
        key = f"{self.id}--{self.view_}"
        if self.view_ == "roc":
            return self._roc(figures.HEIGHT, offered)
        if self.view_ == "cost":
            hidden = _("The figure would give the answer away")
            return self._costs(key, offered) if self.reveal else blank(key, hidden, height=figures.HEIGHT)
        share = self.prior if self.view_ == "scaled" else Fraction(1, 2)
        exact = self.reading == "exact"
        told = sentences(
            _("Two bell curves, and a line."), stopped(self._heights() if exact else self._rates())
        )
        return figures.overlap(key, self, share, self.reading, told, offered)

    def _roc(self, height: float, offered: Grips) -> Html:
        plot = self.roc(figures.roc_points(self.measurement), height)
        label = with_number(_("Cut-off"), measured(self.cut_off))
        plot.point(self.sensor.false_alarm, self.sensor.detection, "faulty", label, drops=True)
        faulty, healthy, side = self.measurement
        plot.handle(offered.get("cut-off"), lambda x: (healthy.sketch(x, side), faulty.sketch(x, side)))
        return plot.render(sentences(_("ROC curve."), stopped(self._rates())))

    def _costs(self, key: str, offered: Grips) -> Html:
        plot = figures.cost_plot(
            key,
            self,
            self.advice.costs,
            self._cost_label(),
            capital(self._all_alike()),
            offered.get("cut-off"),
        )
        plot.point(self.cheapest, self.least_cost, FOLLOW, pgettext("a cut-off", "Cheapest"), hollow=True)
        plot.point(self.cut_off, self.cost, "ink")
        return plot.render(sentences(_("Curve of the cost against the cut-off."), self.spoken()))

    def _only_measures(self) -> bool:
        """Then the line is where a measurement lies, and the reader meets no alarm."""
        return (
            self.reading == "exact" and "reading" not in self.controls_ and self.view_ in ("curves", "scaled")
        )

    def _offered(self) -> list[str]:
        idle = {"reading"} if self.view_ in ("roc", "cost") else set()
        idle |= {*COSTS, "cheapest"} if self.view_ != "cost" else set()
        idle |= {"prior"} if self.view_ == "roc" and not {*self.show} - {"roc"} else set()
        return [name for name in CONTROLS if name in self.controls_ and name not in idle]

    def _controls(self) -> Iterator[Html]:
        for name in self._offered():
            if name == "cut-off" and self._only_measures():
                yield self.line_slider(_("Measurement"), "")
            elif name == "cut-off":
                side = (
                    N_("{alarms} lie above it") if self.measurement.side > 0 else N_("{alarms} lie below it")
                )
                yield self.line_slider(_("Cut-off"), _(side, alarms=self.alarm.many))
            elif name == "reading":
                names = {key: capital(text) for key, text in self._readings().items()}
                yield controls.radios(self, name, _("Reading"), names)
            elif name in COSTS:
                label, hint = self.advice.cost_labels()[name]
                yield controls.slider(self, name, label, hint=hint, tone="faulty" if name == "loss" else "6")
            elif name in CURVES:
                yield controls.slider(self, name, self._curve_labels()[name], tone=name.partition("-")[0])
            elif name == "prior":
                yield self.prior_slider()
            elif name == "cheapest":
                idle = None if self.reveal and self.cheapest is not None else "true"
                go = controls.button(name, _("Move the line to the cheapest"), aria_disabled=idle)
                yield tag("div", go, class_="adders")
            elif name == "curves":
                yield self._boxes()
            elif name == "cohort":
                yield controls.entry(self, name, capital(self.item.many))
            else:
                yield controls.reveal_radios(self)

    def _boxes(self) -> Html:
        labels = self._curve_labels()
        cells: list[Content] = [
            tag("span"),
            tag("b", _("Mean")),
            tag("b", pgettext("standard deviation", "SD")),
        ]
        for state, name in self.story.states.items():
            names = f"{state}-mean", f"{state}-sd"
            cells += [
                tag("span", toned(capital(name), state)),
                [controls.box(self, x, labels[x]) for x in names],
            ]
            cells += [controls.message(self, each) for each in names]
        return self.boxes_fold(_("Means and spreads"), cells)

    def _remarks(self) -> Iterator[Html | None]:
        if self.reveal and self.view_ == "cost":
            yield from remarks.of_costs(self.advice, self.measurement, self.cheapest)
        elif self.reveal:
            yield from self._special_cases()
        if self.view_ != "cost":
            yield from remarks.of_curves(self.story, self.measurement)
        if self.view_ == "roc":
            yield remark(self.area_meaning())
        fixed = [self.rate_phrase("prior")] * ("prior" not in self.controls_)
        if "cut-off" not in self.controls_:
            fixed.append(_("cut-off {place}", place=measured(self.cut_off)))
        held = {
            "inspection": N_("{cost} to {inspect} any {item}"),
            "loss": N_("{cost} to {ship} one {faulty} {item}"),
        }
        if self.view_ == "cost":
            fixed += [
                self.advice.say(held[x], cost=money(self.state[x])) for x in COSTS if x not in self.controls_
            ]
        boxed = "curves" in self.controls_
        normal = _("Assumes normal curves.") if boxed else remarks.assumption(self.story, self.measurement)
        yield remark(sentences(normal, held_fixed(fixed)))

    def _special_cases(self) -> Iterator[Html | None]:
        sensor, exact = self.sensor, self.reading == "exact"
        if self.measurement.faulty == self.measurement.healthy:
            yield remarks.same_curves()
        elif self.view_ != "roc":
            on_line = Word.read(_("measurement on the line, measurements on the line"))
            seen = on_line if exact else self.story.readings[self.reading]
            special = special_case(self.story, self.results[self.reading], seen, copied_mismatch=False)
            if not (special or exact) and sensor.detection < sensor.false_alarm:
                special = reversal(self.story, self.reading, seen, self.prior)
            yield special
            if exact and 0 < self.prior < 1 and not self._only_measures():
                why = N_(
                    "Here the evidence is the heights of the curves. For {alarms} it is their areas past the "
                    "line, which give {chance}."
                )
                yield remark(
                    _(why, alarms=self.alarm.many, chance=percent(self.results["alarm"].chance("faulty")))
                )
