"""The `decision` lab: two costs turn a belief into an action."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from typing import Self

from bayes_core.bases.two_states import RATES, RatedLab
from bayes_core.figures.answer import answer, question
from bayes_core.figures.break_even import cost_lines, prior_band
from bayes_core.figures.canvas import blank
from bayes_core.figures.costs import HEIGHT, action_bars, policy_bars
from bayes_core.figures.text import capital
from bayes_core.formatting import count, percent
from bayes_core.formatting.money import money, told_apart
from bayes_core.kinds.decision.words import Advice
from bayes_core.labs import controls
from bayes_core.labs.fields import Amount, Choice, Choices, Count, Text
from bayes_core.labs.frame import frame, hidden_answer, remark
from bayes_core.labs.lab import HIDDEN_SUMMARY, Value
from bayes_core.markup import Content, Html
from bayes_core.models.decision import POLICIES, Bill, Costs
from bayes_core.models.sensor import READINGS

VIEWS = ("rule", "actions", "policies", "worth")
COSTS = ("inspection", "loss")
_STOPS = (0, 1, 2, 5, 10, 15, 20, 30, 40, 50, 75, 100, 150, 200, 300, 400, 500, 750, 1000, 2000, 5000)
COST_STOPS = tuple(map(str, (*_STOPS, 10_000, 20_000, 50_000)))


class DecisionLab(RatedLab):
    """Inspect a part, or ship it? Two costs give a threshold, and a price for each action and policy.

    It describes the same sensor as `sensor` does. Each view answers one question: `rule`, the threshold;
    `actions`, the cost of each action after each reading; `policies`, the bill for the cohort; `worth`,
    what a reading saves, and the priors at which it can change the action. Costs are in any one unit.

        :::{lab} decision
        :id: bill
        :inspection: 20
        :loss: 500
        :views: policies
        :controls: inspection loss
        :::
    """

    inspection = Amount("20", "The cost of inspecting a part, which catches any fault.", stops=COST_STOPS)
    loss = Amount("500", "The cost of shipping a faulty part.", stops=COST_STOPS)
    cohort = Count("10,000", "How many parts a policy is priced for.", least=1)
    view_ = Choice(VIEWS, "The question on show. If it is not given, the first of `views`.")

    views = Choices(VIEWS, " ".join(VIEWS), "The questions to offer.")
    controls_ = Choices(
        (*COSTS, *RATES, "cohort", "reveal"), " ".join((*COSTS, *RATES, "cohort")), "The controls to offer."
    )
    inspect = Text("inspect", "The careful action, as a verb.", most=16, scope="author")
    ship = Text("ship", "The other action.", most=16, scope="author")

    @cached_property
    def costs(self) -> Costs:
        return Costs(self.inspection, self.loss)

    @cached_property
    def bills(self) -> dict[str, Bill]:
        return {policy: self.costs.bill(self.sensor, policy, self.cohort) for policy in POLICIES}

    @cached_property
    def advice(self) -> Advice:
        verbs = {"ship": self.ship, "inspect": self.inspect}
        return Advice(self.words, verbs, self.costs, self.sensor, self.cohort, self.bills)

    @classmethod
    def authored(cls, id: str, options: Mapping[str, str]) -> Self:
        views = super().authored(id, options).views
        return super().authored(id, {"view": (*views, *VIEWS)[0], **options})

    def summary(self) -> str:
        if not self.reveal:
            return HIDDEN_SUMMARY
        verdict = self.advice.verdict(self.view_)
        return f"{self.advice.questions()[self.view_]} {verdict.text}: {verdict.first}, {verdict.second}."

    def values(self) -> dict[str, Value]:
        advice, costs = self.advice, self.costs
        values = self.rate_values()
        for name, (label, hint) in advice.cost_labels().items():
            values[name] = Value(f"{label} {hint}", money(self.state[name]), self.state[name])
        values["cohort"] = Value(capital(self.item.many), count(self.cohort), Fraction(self.cohort))
        for reading, (_, name) in self.words.readings.items():
            result = self.sensor.observe(reading)
            everyone, faulty = self.cohort * result.evidence, self.cohort * result.joint["faulty"]
            values[f"all-{reading}"] = Value(capital(name), count(everyone), everyone)
            label = f"{capital(name)} from {self.words.those('faulty')}"
            values[f"faulty-{reading}"] = Value(label, count(faulty), faulty)

        results = {"threshold": Value("Threshold", advice.verdict("rule").text, costs.threshold)}
        for seen, chance in advice.chances.items():
            name = advice.situation(seen)
            ship = None if chance is None else costs.actions(chance)["ship"]
            results[f"chance-{seen}"] = Value(
                f"{name}: chance of being {self.faulty}", percent(chance), chance
            )
            text = money(None) if ship is None else told_apart((ship, self.inspection))[ship]
            results[f"ship-{seen}"] = Value(f"{name}: expected cost to {self.ship}", text, ship)
            results[f"action-{seen}"] = Value(f"{name}: the cheaper action", advice.action(seen))
        totals = told_apart(bill.total for bill in self.bills.values())
        for policy, bill in self.bills.items():
            name = advice.policy(policy)
            results[policy] = Value(f"{name}: expected cost", totals[bill.total], bill.total)
            if policy.removeprefix("inspect-") in READINGS:
                for part, label, amount in zip(bill._fields, advice.bill_parts(), bill, strict=True):
                    results[f"{policy}-{part}"] = Value(f"{name}: {label}", money(amount), amount)
        worth, (low, high) = costs.worth(self.sensor), costs.band(self.sensor) or (None, None)
        informed = costs.informed(self.sensor)
        least = informed * self.cohort
        results |= {
            "informed": Value(f"Least cost per {self.item.one}, with a reading", money(informed), informed),
            "least": Value("The cheapest policy’s expected cost", totals[least], least),
            "policy": Value("The cheapest policy", advice.best_policy()),
            "worth": Value("What one reading saves", money(worth), worth),
            "saving": Value("What all the readings save", money(worth * self.cohort), worth * self.cohort),
            "lowest-prior": Value("A reading matters above a prior of", percent(low), low),
            "highest-prior": Value("A reading matters below a prior of", percent(high), high),
        }
        return values | {name: value._replace(answer=True) for name, value in results.items()}

    def captured(self) -> dict[str, Value]:
        values = self.values()
        results = {
            "rule": ["ship-none", "action-none"],
            "actions": [f"{what}-{seen}" for seen in READINGS for what in ("chance", "ship", "action")],
            "policies": ["cohort", *self.advice.contenders(), "policy"],
            "worth": ["worth", "lowest-prior", "highest-prior"],
        }
        return {name: values[name] for name in (*COSTS, *RATES, "threshold", *results[self.view_])}

    def view(self) -> Html:
        questions = self.advice.questions()
        asked = question(
            questions[self.view_], (questions[view] for view in self.views if view != self.view_)
        )
        stage = [asked, self._answer(), controls.view_tabs(self, "Question", self.views), self._figure()]
        return frame(stage, self._controls(), self._remarks())

    def _answer(self) -> Html:
        if not self.reveal:
            return hidden_answer(self)
        text, first, second, tone, name = self.advice.verdict(self.view_)
        return answer(text, first, second, name=name, tone=tone, quotient=name == "threshold")

    def _figure(self) -> Content:
        key, advice = f"{self.id}--{self.view_}", self.advice
        if not self.reveal:
            message = "The figure would give the answer away"
            return blank(key, message, "The figure is hidden with the answer.", HEIGHT)
        match self.view_:
            case "rule":
                return cost_lines(key, self.costs, self.prior, advice.verbs, self.faulty)
            case "actions":
                chances = {advice.situation(seen): chance for seen, chance in advice.chances.items()}
                return action_bars(key, self.costs, chances, advice.verbs, self.faulty)
            case "policies":
                bills = {advice.policy(policy): self.bills[policy] for policy in advice.contenders()}
                return policy_bars(key, bills, advice.bill_parts())
        return prior_band(key, self.costs, self.sensor, advice.verbs, self.labels["prior"])

    def _controls(self) -> Iterator[Html]:
        for name, (label, hint) in self.advice.cost_labels().items():
            if name in self.controls_:
                yield controls.slider(self, name, label, hint=hint, tone="faulty" if name == "loss" else "6")
        yield from self.rate_sliders(self.controls_)
        if "cohort" in self.controls_:
            yield controls.entry(self, "cohort", capital(self.item.many))
        if "reveal" in self.controls_:
            yield controls.reveal_radios(self)

    def _remarks(self) -> Iterator[Html | None]:
        if self.reveal:
            yield from self.advice.special_cases(self.view_)
        yield remark(self.advice.assumption(self.view_))
        fixed = [
            f"{money(self.state[name])} to {verb} {hint}"
            for verb, (name, (_, hint)) in zip(
                (self.inspect, self.ship), self.advice.cost_labels().items(), strict=True
            )
            if name not in self.controls_
        ]
        # The rule does not depend on the sensor.
        yield self.held_fixed((*self.controls_, *(RATES[1:] if self.view_ == "rule" else ())), *fixed)
