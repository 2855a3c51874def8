"""What to say about each slip. A number does not show how it was reached, so it only ever "matches"."""

from typing import NamedTuple

from bayes_core.formatting import count, line, number, percent, rate
from bayes_core.markup import Html, join, tag
from bayes_core.messages import N_, _
from bayes_core.models.counts import ROWS
from bayes_core.practice.slips import Slip
from bayes_core.practice.stories import ToldProblem


class SlipWords(NamedTuple):
    name: str
    question: str
    """The question that the number does answer."""
    advice: str


SLIP_WORDS = {
    "reversed": SlipWords(
        N_("Conditioned the wrong way"),
        N_("Of the {faulty_items}, what share {verb}?"),
        N_("That starts from knowing the state. Here you know the result, so count within the {group}."),
    ),
    "joint": SlipWords(
        N_("Joint, not conditional"),
        N_("Of all the {items}, what share were {faulty} and {verb}?"),
        N_("That still counts the {items} that {other_verb}, which the result has ruled out."),
    ),
    "prior": SlipWords(
        N_("Prior only"),
        N_("Of all the {items}, what share were {faulty}?"),
        N_("That is the prior, the answer before any result. Now use what you have seen."),
    ),
    "evidence": SlipWords(
        N_("Evidence only"),
        N_("Of all the {items}, what share {verb}?"),
        N_("That says how common the result is. Make that group the denominator, and look inside it."),
    ),
    "all-faulty": SlipWords(
        N_("Whole row over the column"),
        N_("How many {faulty_items} were there in all, for each {item} that {verb}?"),
        N_("The numerator must lie inside the denominator. Leave out the {faulty_items} that {other_verb}."),
    ),
    "odds": SlipWords(
        N_("Odds as a probability"),
        N_("Among the {group}, how many were {faulty} for each {healthy} one?"),
        N_(
            "Those are odds. A probability compares a part with the whole, so its denominator has both kinds."
        ),
    ),
    "other-state": SlipWords(
        N_("The other state"),
        N_("Of the {group}, what share were {healthy}?"),
        N_("That counts within the right group, but you are asked about the {faulty} ones."),
    ),
    "subtracted": SlipWords(
        N_("Rates subtracted"),
        N_("How much more common was this result among {faulty_items} than among {healthy} ones?"),
        N_(
            "The two rates are shares of different groups, and their gap is a share of neither. Work in "
            "counts."
        ),
    ),
    "complement": SlipWords(
        N_("The other rate’s complement"),
        N_("Of the {healthy_items}, what share {other_verb}?"),
        N_("That describes the {healthy_items} alone. You are asked about the {group}, of both kinds."),
    ),
    "equal-priors": SlipWords(
        N_("Equal priors assumed"),
        N_("What would the answer be if {faulty} and {healthy_items} were equally common?"),
        N_("They are not. Each rate has to be applied to the size of its own row."),
    ),
    "quiet-over-alarms": SlipWords(
        N_("Two columns mixed"),
        N_("How many {faulty_items} {quiet_verb}, for each {item} that {alarm_verb}?"),
        N_("Those are different columns. Take both the numerator and the denominator from the {group}."),
    ),
    "other-reading": SlipWords(
        N_("The other reading"),
        N_("Of the {items} that {other_verb}, what share were {faulty}?"),
        N_("That is the right method in the other column. This {item} {verb}."),
    ),
    "detection": SlipWords(
        N_("Detection rate only"),
        N_("Of the {faulty_items}, what share {alarm_verb} in one check?"),
        N_("That describes the check, not this {item}. Count within the {group}."),
    ),
    "copy-twice": SlipWords(
        N_("A copy counted twice"),
        N_("What would the answer be after two independent checks?"),
        N_("But there was only one check. A copy repeats the first entry, so its rate is not applied again."),
    ),
    "one-reading": SlipWords(
        N_("Second reading ignored"),
        N_("What would the answer be from the first result alone?"),
        N_("You are given two results. How many {items} in each row give both?"),
    ),
    "zero": SlipWords(
        N_("0/0 given as 0"),
        N_("How many {faulty_items} {verb}?"),
        N_(
            "That is only the numerator. Zero as an answer would mean that there are such {items} and none "
            "is "
            "{faulty}. How many are there of either kind?"
        ),
    ),
}


def slip_value(slip: Slip) -> str:
    return percent(slip.value) if slip.value <= 1 else number(slip.value)


def slip_sum(told: ToldProblem, name: str, slip: Slip) -> str:
    """16/20 = 80%"""
    if not slip.value:
        return "0"
    value = rate(slip.value) if slip.value <= 1 else number(slip.value)
    hit, false = ([told.count((place,)), "/", told.count(ROWS[place // 2])] for place in told.seen)
    if slip.bottom:
        return line([told.count(slip.top), "/", told.count(slip.bottom)], value)
    if name == "subtracted":
        return line([*hit, " − ", *false], value)
    if name == "equal-priors":
        return line(["(", *hit, ") ÷ (", *hit, " + ", *false, ")"], value)
    return value


def diagnosis(told: ToldProblem, name: str, slip: Slip, *, also: bool) -> Html:
    """Which question the number answers, with those cells lit. The other cells are left to the learner."""
    lit, words = slip.top + slip.bottom, SLIP_WORDS[name]
    cells = [count(cell) if place in lit else "" for place, cell in enumerate(told.counts.cells)]
    grid = told.grid(_("The cells behind this number"), cells, top=slip.top, bottom=slip.bottom)
    key = (
        tag("span", _("Numerator"), class_="in-numerator"),
        tag("span", _("Denominator"), class_="in-denominator"),
    )
    legend = tag("p", key, class_="cells-key") if slip.bottom else None
    lead = (
        N_("It also matches this one: {question} {sum}.")
        if also
        else N_("This matches another question: {question} {sum}.")
    )
    return join(
        tag("p", _(lead, question=tag("b", told.say(words.question)), sum=slip_sum(told, name, slip))),
        tag("div", grid, legend, class_="lit-cells", data_slip=name, data_picture=True) if lit else None,
        tag("p", told.say(words.advice)),
    )
