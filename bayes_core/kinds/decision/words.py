"""What the decision lab says, in the author's nouns and verbs."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from bayes_core.bases.story import Words
from bayes_core.figures.costs import FOLLOW, TONES
from bayes_core.figures.text import capital
from bayes_core.formatting import no_value, percent, rate
from bayes_core.formatting.money import money, told_apart
from bayes_core.labs.frame import remark, undefined
from bayes_core.markup import Html
from bayes_core.models.decision import POLICIES, Bill, Costs, cheapest
from bayes_core.models.odds import trail
from bayes_core.models.sensor import READINGS, Sensor

_PLAIN = "12"


class Verdict(NamedTuple):
    """The answer to one view's question, and the two lines beside it."""

    text: str
    first: str
    second: str
    tone: str
    name: str


class Advice:
    def __init__(
        self,
        words: Words,
        verbs: Mapping[str, str],
        costs: Costs,
        sensor: Sensor,
        cohort: int,
        bills: Mapping[str, Bill],
    ) -> None:
        self.words, self.verbs, self.costs, self.sensor = words, verbs, costs, sensor
        self.cohort, self.bills = cohort, bills
        self.chances: dict[str, Fraction | None] = {"none": sensor.prior}
        self.chances |= {reading: trail(sensor, [reading])[-1].probability for reading in READINGS}

    def cost_labels(self) -> dict[str, tuple[str, str]]:
        item = self.words.item.one
        return {
            "inspection": (f"Cost to {self.verbs['inspect']}", f"any {item}"),
            "loss": (f"Cost to {self.verbs['ship']}", f"one {self.words.states['faulty']} {item}"),
        }

    def bill_parts(self) -> tuple[str, str]:
        return f"paid to {self.verbs['inspect']}", f"lost on {self.words.those('faulty')}"

    def situation(self, seen: str) -> str:
        return "No reading" if seen == "none" else capital(self.words.readings[seen].one)

    def action(self, seen: str) -> str:
        if (chance := self.chances[seen]) is None:
            return no_value()
        best = cheapest(self.costs.actions(chance))
        return "either" if best[1:] else self.verbs[best[0]]

    def policy(self, policy: str) -> str:
        action, whom = policy.split("-")
        return f"{capital(self.verbs[action])} {'all' if whom == 'all' else self.words.readings[whom].many}"

    def contenders(self) -> list[str]:
        """The policies, less the one that inspects after the more reassuring reading: it can never win."""
        backwards = "inspect-alarm" if self.sensor.detection < self.sensor.false_alarm else "inspect-quiet"
        return [policy for policy in POLICIES if policy != backwards]

    def best_policy(self) -> str:
        best = cheapest({policy: self.bills[policy].total for policy in self.contenders()})
        names = map(self.policy, best)
        return " or ".join(name[0].lower() + name[1:] for name in names)

    def questions(self) -> dict[str, str]:
        words, inspect = self.words, self.verbs["inspect"]
        return {
            "rule": f"Above what chance of being {words.states['faulty']} is it cheaper to {inspect}?",
            "actions": f"After one {words.readings['alarm'].one}, is it cheaper to {inspect} or to "
            f"{self.verbs['ship']}?",
            "policies": f"What is the least expected cost for {words.item.counted(self.cohort)}?",
            "worth": "How much does a reading save, on average?",
        }

    def verdict(self, view: str) -> Verdict:
        costs, inspect, ship = self.costs, self.verbs["inspect"], self.verbs["ship"]
        if view == "rule":
            text = (
                rate(costs.threshold)
                if costs.threshold is not None
                else "never"
                if any(costs)
                else no_value()
            )
            inspection, loss = map(told_apart(costs).get, costs)
            lines = f"{inspection} to {inspect}", f"{loss} lost if {self.words.states['faulty']}"
            return Verdict(text, *lines, TONES["inspect"], "threshold")
        if view == "actions":
            if (chance := self.chances["alarm"]) is None:
                none = f"no {self.words.readings['alarm'].many}"
                return Verdict(no_value(), "there are", none, _PLAIN, "action-alarm")
            expected = costs.actions(chance)
            best = cheapest(expected)
            text, tone = capital(self.action("alarm")), _PLAIN if best[1:] else TONES[best[0]]
            shown = told_apart(expected.values())
            lines = f"{shown[costs.inspection]} to {inspect}", f"{shown[expected['ship']]} to {ship}"
            return Verdict(text, *lines, tone, "action-alarm")
        if view == "policies":
            totals = {policy: self.bills[policy].total for policy in self.contenders()}
            (least, runner_up, _), best = sorted(totals.values()), cheapest(totals)
            shown = told_apart(totals.values())
            if best[1:]:
                return Verdict(shown[least], "A tie", f"between {len(best)} policies", _PLAIN, "least")
            tone = {"ship-all": TONES["ship"], "inspect-all": TONES["inspect"]}.get(best[0], FOLLOW)
            return Verdict(
                shown[least], self.policy(best[0]), f"next best: {shown[runner_up]}", tone, "least"
            )
        worth, blind = costs.worth(self.sensor), min(costs.actions(self.sensor.prior).values())
        shown = told_apart((blind, blind - worth))
        lines = f"{shown[blind]} spent without it", f"{shown[blind - worth]} spent with it"
        return Verdict(money(worth), *lines, FOLLOW if worth else _PLAIN, "worth")

    def assumption(self, view: str) -> str:
        caught = f"{self.words.those('faulty')} cost nothing more once you {self.verbs['inspect']} them"
        return f"Assumes that {caught}{'' if view == 'rule' else ', and that readings are free'}."

    def special_cases(self, view: str) -> Iterator[Html]:
        """Sentences for results that would otherwise look like faults in the lab."""
        chances = {"none": self.sensor.prior} if view == "rule" else self.chances
        for seen, chance in chances.items():
            if chance is None:
                yield undefined(
                    f"With these rates no {self.words.item.one} gives {self.words.readings[seen].many}, so "
                    "the chance after one is 0 out of 0. They add nothing to any bill. If you did see one, "
                    "look into the model, the rates and the data."
                )
        if lopsided := self._lopsided():
            yield lopsided
            return
        tied = [self.situation(seen) for seen, chance in chances.items() if chance == self.costs.threshold]
        if tied:
            where = (
                "The chance is" if view == "rule" else f"{capital(' or '.join(tied).lower())}: the chance is"
            )
            yield remark(
                f"{where} exactly at the threshold, so both actions cost {money(self.costs.inspection)} on "
                "average. The costs cannot choose for you.",
                lead="A tie.",
            )
        if view != "rule" and (about_reading := self._reading(tied=bool(tied))):
            yield about_reading

    def _lopsided(self) -> Html | None:
        """Costs that settle the matter whatever the chance."""
        (inspection, loss), inspect, ship = self.costs, self.verbs["inspect"], self.verbs["ship"]
        certain = f"one {self.words.item.one} that is certainly {self.words.states['faulty']}"
        if not inspection and not loss:
            lead, text = "Nothing is at stake.", "Both actions are free, and a threshold of 0/0 is undefined."
        elif not inspection:
            lead, text = f"It is free to {inspect}.", f"So it never costs more than to {ship}."
        elif not loss:
            lead, text = (
                "There is nothing to lose.",
                f"It is free to {ship} even {certain}, so always {ship}.",
            )
        elif inspection > loss:
            lead = f"It never pays to {inspect}."
            shown = told_apart(self.costs)
            text = f"That costs {shown[inspection]}, and to {ship} {certain} costs only {shown[loss]}."
        elif inspection == loss:
            lead = "The two costs are equal."
            text = f"To {inspect} breaks even on {certain}, and costs more on any other."
        else:
            return None
        return remark(text, " No reading can save you anything.", lead=lead)

    def _reading(self, *, tied: bool) -> Html | None:
        """Why the reading is of no use, or of an unexpected one."""
        band, prior = self.costs.band(self.sensor), self.sensor.prior
        if band is None:
            return remark(
                "Each reading is as common in one state as in the other, so at no prior can it change what "
                "you do.",
                lead="Uninformative.",
            )
        if not band[0] < prior < band[1]:
            if tied:
                return None
            return remark(
                f"Whatever it says, it is cheaper to {self.action('none')}. It matters only for priors "
                f"between {percent(band[0])} and {percent(band[1])}.",
                lead="No reading could change the action.",
            )
        if self.sensor.detection < self.sensor.false_alarm:
            alarms, quiets = (word.many for word in self.words.readings.values())
            return remark(
                f"They are more common among {self.words.those('healthy')}, so it is the {quiets} that call "
                f"for you to {self.verbs['inspect']}.",
                lead=f"Here {alarms} are good news.",
            )
        return None
