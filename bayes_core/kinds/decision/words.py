"""What the decision lab says, in the author's nouns and verbs."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from bayes_core.figures.costs import FOLLOW, TONES
from bayes_core.figures.text import capital
from bayes_core.formatting import no_value, percent, rate
from bayes_core.formatting.money import money, told_apart
from bayes_core.labs.frame import remark, undefined, uninformative
from bayes_core.markup import Html
from bayes_core.messages import N_, _, labelled, ngettext, one_of, pgettext, sentences
from bayes_core.models.decision import POLICIES, Costs, cheapest
from bayes_core.models.odds import trail
from bayes_core.models.sensor import READINGS, Sensor
from bayes_core.nouns import Story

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
        self, story: Story, verbs: Mapping[str, str], costs: Costs, sensor: Sensor, cohort: int
    ) -> None:
        self.story, self.verbs, self.costs, self.sensor = story, verbs, costs, sensor
        self.bills = {policy: costs.bill(sensor, policy, cohort) for policy in POLICIES}
        self.chances: dict[str, Fraction | None] = {"none": sensor.prior}
        self.chances |= {reading: trail(sensor, [reading])[-1].probability for reading in READINGS}
        self._phrases = {
            **verbs,
            "item": story.item.one,
            "cohort": story.item.counted(cohort),
            "faulty": story.states["faulty"],
            "faulty_items": story.those("faulty"),
            "healthy_items": story.those("healthy"),
            "alarm": story.readings["alarm"].one,
            "alarms": story.readings["alarm"].many,
            "quiets": story.readings["quiet"].many,
        }

    def say(self, message: str, **more: str) -> str:
        """A message, with the story's words in it."""
        return _(message, **self._phrases, **more)

    def cost_labels(self) -> dict[str, tuple[str, str]]:
        return {
            "inspection": (_("Cost to {verb}", verb=self.verbs["inspect"]), self.say(N_("any {item}"))),
            "loss": (_("Cost to {verb}", verb=self.verbs["ship"]), self.say(N_("one {faulty} {item}"))),
        }

    def bill_parts(self) -> tuple[str, str]:
        return self.say(N_("paid to {inspect}")), self.say(N_("lost on {faulty_items}"))

    def situation(self, seen: str) -> str:
        return _("no reading") if seen == "none" else self.story.readings[seen].one

    def action(self, seen: str) -> str:
        if (chance := self.chances[seen]) is None:
            return no_value()
        best = cheapest(self.costs.actions(chance))
        return pgettext("of two actions", "either") if best[1:] else self.verbs[best[0]]

    def policy(self, policy: str) -> str:
        action, whom = policy.split("-")
        if whom == "all":
            return _("{verb} all", verb=self.verbs[action])
        return pgettext(
            "as in: inspect alarms",
            "{verb} {readings}",
            verb=self.verbs[action],
            readings=self.story.readings[whom].many,
        )

    def contenders(self) -> dict[str, Fraction]:
        """Each policy's cost. The one that inspects after the more reassuring reading can never win."""
        backwards = "inspect-alarm" if self.sensor.detection < self.sensor.false_alarm else "inspect-quiet"
        return {policy: bill.total for policy, bill in self.bills.items() if policy != backwards}

    def question(self, view: str) -> str:
        questions = {
            "rule": N_("Above what chance of being {faulty} is it cheaper to {inspect}?"),
            "actions": N_("After one {alarm}, is it cheaper to {inspect} or to {ship}?"),
            "policies": N_("What is the least expected cost for {cohort}?"),
            "worth": N_("How much does a reading save, on average?"),
        }
        return self.say(questions[view])

    def verdict(self, view: str) -> Verdict:
        costs = self.costs
        if view == "rule":
            text = (
                rate(costs.threshold)
                if costs.threshold is not None
                else pgettext("in place of a threshold", "never")
                if any(costs)
                else no_value()
            )
            shown = told_apart(costs)
            lost = self.say(N_("{cost} lost if {faulty}"), cost=shown[costs.loss])
            return Verdict(
                text, self._price(shown[costs.inspection], "inspect"), lost, TONES["inspect"], "threshold"
            )
        if view == "actions":
            if (chance := self.chances["alarm"]) is None:
                return Verdict(
                    no_value(),
                    _("no cost to compare"),
                    self.say(N_("there are no {alarms}")),
                    _PLAIN,
                    "action-alarm",
                )
            expected = costs.actions(chance)
            best, shown = cheapest(expected), told_apart(expected.values())
            ship, inspect = (self._price(shown[cost], action) for action, cost in expected.items())
            return Verdict(
                capital(self.action("alarm")),
                inspect,
                ship,
                _PLAIN if best[1:] else TONES[best[0]],
                "action-alarm",
            )
        if view == "policies":
            totals = self.contenders()
            best, shown = cheapest(totals), told_apart(totals.values())
            least, runner_up = (shown[total] for total in sorted(totals.values())[:2])
            if best[1:]:
                between = ngettext(
                    "between {count} policy", "between {count} policies", len(best), count=len(best)
                )
                return Verdict(least, _("A tie"), between, _PLAIN, "least")
            tone = {"ship-all": TONES["ship"], "inspect-all": TONES["inspect"]}.get(best[0], FOLLOW)
            return Verdict(
                least, capital(self.policy(best[0])), _("next best: {cost}", cost=runner_up), tone, "least"
            )
        worth, blind = costs.worth(self.sensor), min(costs.actions(self.sensor.prior).values())
        shown = told_apart((blind, blind - worth))
        lines = (
            _("{cost} spent without it", cost=shown[blind]),
            _("{cost} spent with it", cost=shown[blind - worth]),
        )
        return Verdict(money(worth), *lines, FOLLOW if worth else _PLAIN, "worth")

    def assumption(self, view: str) -> str:
        if view == "rule":
            return self.say(N_("Assumes that {faulty_items} cost nothing more once you {inspect} them."))
        return self.say(
            N_(
                "Assumes that {faulty_items} cost nothing more once you {inspect} them, and that readings "
                "are free."
            )
        )

    def special_cases(self, view: str) -> Iterator[Html]:
        """Sentences for results that would otherwise look like faults in the lab."""
        chances = {"none": self.sensor.prior} if view == "rule" else self.chances
        for seen in (seen for seen, chance in chances.items() if chance is None):
            why = N_(
                "With these rates no {item} gives {readings}, so the chance after one is 0 out of 0. They "
                "add "
                "nothing to any bill. If you did see one, look into the model, the rates and the data."
            )
            yield undefined(self.say(why, readings=self.story.readings[seen].many))
        if lopsided := self._lopsided():
            yield lopsided
            return
        if tied := one_of(
            self.situation(seen) for seen, chance in chances.items() if chance == self.costs.threshold
        ):
            why = _(
                "the chance is exactly at the threshold, so both actions cost {cost} on average.",
                cost=money(self.costs.inspection),
            )
            why = capital(why if view == "rule" else labelled(tied, why))
            yield remark(sentences(why, _("The costs cannot choose for you.")), lead=_("A tie."))
        if view != "rule" and (about_reading := self._reading(tied=bool(tied))):
            yield about_reading

    def _price(self, cost: str, action: str) -> str:
        return _("{cost} to {verb}", cost=cost, verb=self.verbs[action])

    def _lopsided(self) -> Html | None:
        """Costs that settle the matter whatever the chance."""
        inspection, loss = self.costs
        if not inspection and not loss:
            lead, why = (
                N_("Nothing is at stake."),
                N_("Both actions are free, and a threshold of 0/0 is undefined."),
            )
        elif not inspection:
            lead, why = N_("It is free to {inspect}."), N_("So it never costs more than to {ship}.")
        elif not loss:
            lead = N_("There is nothing to lose.")
            why = N_("It is free to {ship} even one {item} that is certainly {faulty}, so always {ship}.")
        elif inspection > loss:
            lead = N_("It never pays to {inspect}.")
            why = N_(
                "That costs {cost}, and to {ship} one {item} that is certainly {faulty} costs only {loss}."
            )
        elif inspection == loss:
            lead = N_("The two costs are equal.")
            why = N_(
                "To {inspect} breaks even on one {item} that is certainly {faulty}, and costs more on any "
                "other."
            )
        else:
            return None
        shown = told_apart(self.costs)
        why = self.say(why, cost=shown[inspection], loss=shown[loss])
        return remark(sentences(why, _("No reading can save you anything.")), lead=self.say(lead))

    def _reading(self, *, tied: bool) -> Html | None:
        """Why the reading is of no use, or of an unexpected one."""
        if (band := self.costs.band(self.sensor)) is None:
            return uninformative(
                _(
                    "Each reading is as common in one state as in the other, so at no prior can it change "
                    "what you do."
                )
            )
        if not band[0] < self.sensor.prior < band[1]:
            why = N_(
                "Whatever it says, it is cheaper to {verb}. It matters only for priors between {low} and "
                "{high}."
            )
            why = _(why, verb=self.action("none"), low=percent(band[0]), high=percent(band[1]))
            return None if tied else remark(why, lead=_("No reading could change the action."))
        if self.sensor.detection < self.sensor.false_alarm:
            why = N_(
                "They are more common among {healthy_items}, so it is the {quiets} that call for you to "
                "{inspect}."
            )
            return remark(self.say(why), lead=self.say(N_("Here {alarms} are good news.")))
        return None
