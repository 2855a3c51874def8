"""The `decision` lab: two costs turn a belief into an action."""

from collections.abc import Iterator
from functools import cached_property, partial

from bayes_core.bases.two_states import RATES, RatedLab
from bayes_core.figures.answer import answer
from bayes_core.figures.break_even import band_axis, cost_frame, cost_lines, prior_band
from bayes_core.figures.canvas import blank
from bayes_core.figures.costs import HEIGHT, action_bars, policy_bars
from bayes_core.figures.handles import Grips, grips
from bayes_core.figures.text import capital
from bayes_core.formatting.money import money, told_apart
from bayes_core.kinds.decision.words import Advice
from bayes_core.labs import controls
from bayes_core.labs.fields import Amount, Choice, Choices, Count, Inflected
from bayes_core.labs.frame import frame, remark
from bayes_core.labs.lab import Value
from bayes_core.labs.values import count_value, result_value
from bayes_core.markup import Content, Html, join
from bayes_core.messages import N_, _, labelled, listed, one_of, sentences, stopped
from bayes_core.models.counts import COLUMNS, expected_counts
from bayes_core.models.decision import POLICIES, Costs, cheapest
from bayes_core.models.sensor import READINGS

VIEWS = {"rule": N_("Rule"), "actions": N_("Actions"), "policies": N_("Policies"), "worth": N_("Worth")}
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
    cohort = Count(
        "10,000", "How many parts a policy is priced for. The default grows to hold a faulty one.", least=1
    )
    view_ = Choice(tuple(VIEWS), "The question on show. If it is not given, the first of `views`.")

    views = Choices(tuple(VIEWS), " ".join(VIEWS), "The questions to offer.")
    controls_ = Choices(
        (*COSTS, *RATES, "cohort", "reveal"), " ".join((*COSTS, *RATES, "cohort")), "The controls to offer."
    )
    inspect = Inflected(N_("inspect"), "The careful action, as a verb.", most=16, scope="author")
    ship = Inflected(N_("ship"), "The other action.", most=16, scope="author")

    @cached_property
    def costs(self) -> Costs:
        return Costs(self.inspection, self.loss)

    @cached_property
    def advice(self) -> Advice:
        return Advice(
            self.story, {"ship": self.ship, "inspect": self.inspect}, self.costs, self.sensor, self.cohort
        )

    def wording(self) -> str:
        return self.advice.question(self.view_)

    def answer(self) -> Html:
        text, first, second, tone, name = self.advice.verdict(self.view_)
        return answer(text, first, second, name=name, tone=tone, quotient=name == "threshold")

    def spoken(self) -> str:
        text, *lines = self.advice.verdict(self.view_)[:3]
        return sentences(self.asked_now(), stopped(labelled(text, listed(lines))))

    def values(self) -> dict[str, Value]:
        advice, costs = self.advice, self.costs
        values = self.rate_values()
        for name, (label, hint) in advice.cost_labels().items():
            values[name] = Value(f"{label} {hint}", money(self.state[name]), self.state[name])
        values["cohort"] = count_value(capital(self.item.many), self.cohort)
        counts = expected_counts(self.sensor, self.cohort, "alarm")
        for (reading, word), places in zip(self.story.readings.items(), COLUMNS, strict=True):
            values[f"all-{reading}"] = count_value(capital(word.many), counts.total(places))
            values[f"faulty-{reading}"] = count_value(
                capital(self.from_those(word, "faulty")), counts.cells[places[0]]
            )

        results = {"threshold": Value(_("Threshold"), advice.verdict("rule").text, costs.threshold)}
        for seen, chance in advice.chances.items():
            say = partial(advice.say, seen=capital(advice.situation(seen)))
            ship = None if chance is None else costs.actions(chance)["ship"]
            text = money(None) if ship is None else told_apart((ship, self.inspection))[ship]
            results[f"chance-{seen}"] = result_value(say(N_("{seen}: chance of being {faulty}")), chance)
            results[f"ship-{seen}"] = Value(say(N_("{seen}: expected cost to {ship}")), text, ship)
            results[f"action-{seen}"] = Value(say(N_("{seen}: the cheaper action")), advice.action(seen))
        totals = told_apart(bill.total for bill in advice.bills.values())
        for policy, bill in advice.bills.items():
            name = capital(advice.policy(policy))
            results[policy] = Value(_("{policy}: expected cost", policy=name), totals[bill.total], bill.total)
            if len(POLICIES[policy]) == 1:
                for part, label, amount in zip(bill._fields, advice.bill_parts(), bill, strict=True):
                    results[f"{policy}-{part}"] = Value(labelled(name, label), money(amount), amount)
        worth, (low, high) = costs.worth(self.sensor), costs.band(self.sensor) or (None, None)
        informed = costs.informed(self.sensor)
        least = informed * self.cohort
        results |= {
            "informed": Value(
                advice.say(N_("Least cost per {item}, with a reading")), money(informed), informed
            ),
            "least": Value(_("The cheapest policy’s expected cost"), totals[least], least),
            "policy": Value(
                _("The cheapest policy"), one_of(map(advice.policy, cheapest(advice.contenders())))
            ),
            "worth": Value(_("What one reading saves"), money(worth), worth),
            "saving": Value(_("What all the readings save"), money(worth * self.cohort), worth * self.cohort),
            "lowest-prior": result_value(_("A reading matters above a prior of"), low),
            "highest-prior": result_value(_("A reading matters below a prior of"), high),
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

    def framing(self) -> object:
        if self.view_ == "worth":
            return band_axis(self.costs, self.sensor).scale
        return cost_frame(self.costs, self.prior) if self.view_ == "rule" else None

    def view(self) -> Html:
        inputs = join(self._controls())
        headline = self.headline(self.advice.question(view) for view in self.views if view != self.view_)
        stage = [
            headline,
            controls.view_tabs(self, _("Question"), VIEWS, self.views),
            self._figure(grips(inputs)),
        ]
        return frame(stage, inputs, self._remarks())

    def _figure(self, offered: Grips) -> Content:
        key, advice, steady = f"{self.id}--{self.view_}", self.advice, self.steady
        if not self.reveal:
            message = _("The figure would give the answer away")
            return blank(key, message, _("The figure is hidden with the answer."), HEIGHT)
        match self.view_:
            case "rule":
                return cost_lines(
                    key,
                    self.costs,
                    self.prior,
                    advice.verbs,
                    self.faulty,
                    cost_frame(steady.costs, steady.prior),
                    offered,
                )
            case "actions":
                chances = {capital(advice.situation(seen)): chance for seen, chance in advice.chances.items()}
                return action_bars(key, self.costs, chances, advice.verbs, self.faulty)
            case "policies":
                bills = {
                    capital(advice.policy(policy)): advice.bills[policy] for policy in advice.contenders()
                }
                return policy_bars(key, bills, advice.bill_parts())
        return prior_band(
            key,
            self.costs,
            self.sensor,
            advice.verbs,
            self.labels["prior"],
            band_axis(steady.costs, steady.sensor),
            offered.get("prior"),
        )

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
        held = {
            "inspection": N_("{cost} to {inspect} any {item}"),
            "loss": N_("{cost} to {ship} one {faulty} {item}"),
        }
        fixed = [
            self.advice.say(held[name], cost=money(self.state[name]))
            for name in COSTS
            if name not in self.controls_
        ]
        # The rule does not depend on the sensor.
        yield self.held_fixed((*self.controls_, *(RATES[1:] if self.view_ == "rule" else ())), *fixed)
