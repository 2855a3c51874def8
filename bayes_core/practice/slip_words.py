"""What to say about each slip. A number does not show how it was reached, so it only ever "matches"."""

from typing import NamedTuple

from bayes_core.figures.cells import cell_grid
from bayes_core.formatting import count, line, number, percent, rate
from bayes_core.markup import Html, join, tag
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
        "Conditioned the wrong way",
        "Of the {faulty} {items}, what share {verb}?",
        "That starts from knowing the state. Here you know the result, so count within the {group}.",
    ),
    "joint": SlipWords(
        "Joint, not conditional",
        "Of all the {items}, what share were {faulty} and {verb}?",
        "That still counts the {items} that {other_verb}, which the result has ruled out.",
    ),
    "prior": SlipWords(
        "Prior only",
        "Of all the {items}, what share were {faulty}?",
        "That is the prior, the answer before any result. Now use what you have seen.",
    ),
    "evidence": SlipWords(
        "Evidence only",
        "Of all the {items}, what share {verb}?",
        "That says how common the result is. Make that group the denominator, and look inside it.",
    ),
    "all-faulty": SlipWords(
        "Whole row over the column",
        "How many {faulty} {items} were there in all, for each {item} that {verb}?",
        "The numerator must lie inside the denominator. Leave out the {faulty} {items} that {other_verb}.",
    ),
    "odds": SlipWords(
        "Odds as a probability",
        "Among the {group}, how many were {faulty} for each {healthy} one?",
        "Those are odds. A probability compares a part with the whole, so its denominator has both kinds.",
    ),
    "other-state": SlipWords(
        "The other state",
        "Of the {group}, what share were {healthy}?",
        "That counts within the right group, but you are asked about the {faulty} ones.",
    ),
    "subtracted": SlipWords(
        "Rates subtracted",
        "How much more common was this result among {faulty} {items} than among {healthy} ones?",
        "The two rates are shares of different groups, and their gap is a share of neither. Work in counts.",
    ),
    "complement": SlipWords(
        "The other rate’s complement",
        "Of the {healthy} {items}, what share {other_verb}?",
        "That describes the {healthy} {items} alone. You are asked about the {group}, of both kinds.",
    ),
    "equal-priors": SlipWords(
        "Equal priors assumed",
        "What would the answer be if {faulty} and {healthy} {items} were equally common?",
        "They are not. Each rate has to be applied to the size of its own row.",
    ),
    "quiet-over-alarms": SlipWords(
        "Two columns mixed",
        "How many {faulty} {items} {quiet_verb}, for each {item} that {alarm_verb}?",
        "Those are different columns. Take both the numerator and the denominator from the {group}.",
    ),
    "other-reading": SlipWords(
        "The other reading",
        "Of the {items} that {other_verb}, what share were {faulty}?",
        "That is the right method in the other column. This {item} {verb}.",
    ),
    "detection": SlipWords(
        "Detection rate only",
        "Of the {faulty} {items}, what share {alarm_verb} in one check?",
        "That describes the check, not this {item}. Count within the {group}.",
    ),
    "copy-twice": SlipWords(
        "A copy counted twice",
        "What would the answer be after two independent checks?",
        "But there was only one check. A copy repeats the first entry, so its rate is not applied again.",
    ),
    "one-reading": SlipWords(
        "Second reading ignored",
        "What would the answer be from the first result alone?",
        "You are given two results. How many {items} in each row give both?",
    ),
    "zero": SlipWords(
        "0/0 given as 0",
        "How many {faulty} {items} {verb}?",
        "That is only the numerator. Zero as an answer would mean that there are such {items} and none is "
        "{faulty}. How many are there of either kind?",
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


def slip_question(told: ToldProblem, name: str) -> str:
    return _filled(SLIP_WORDS[name].question, told)


def diagnosis(told: ToldProblem, name: str, slip: Slip, *, also: bool) -> Html:
    """Which question the number answers, with those cells lit. The other cells are left to the learner."""
    lit = slip.top + slip.bottom
    cells = [count(cell) if place in lit else "" for place, cell in enumerate(told.cells)]
    grid = cell_grid("The cells behind this number", told.headings, cells, top=slip.top, bottom=slip.bottom)
    key = [tag("span", role.capitalize(), class_=f"in-{role}") for role in ("numerator", "denominator")]
    legend = tag("p", key, class_="cells-key") if slip.bottom else None
    return join(
        tag(
            "p",
            "It also matches this one: " if also else "This matches another question: ",
            tag("b", slip_question(told, name)),
            f" {slip_sum(told, name, slip)}.",
        ),
        tag("div", grid, legend, class_="lit-cells", data_slip=name, data_picture=True) if lit else None,
        tag("p", _filled(SLIP_WORDS[name].advice, told)),
    )


def _filled(template: str, told: ToldProblem) -> str:
    alarm_verb, quiet_verb = told.story.verbs
    return template.format(**vars(told), alarm_verb=alarm_verb, quiet_verb=quiet_verb)
