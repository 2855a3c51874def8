"""What the sensor lab says of a state, in the author's nouns."""

from collections.abc import Sequence
from fractions import Fraction

from bayes_core.figures.text import capital
from bayes_core.formatting import rate
from bayes_core.labs.frame import cannot_move, remark, undefined, uninformative
from bayes_core.markup import Html
from bayes_core.messages import N_, _, pgettext, sentences
from bayes_core.models.sensor import STATES
from bayes_core.nouns import Story, Word
from bayes_core.probability import Update

MODELS = {"independent": N_("Independent"), "copy": N_("Exact copy"), "partial": N_("Partial")}


def model_name(model: str) -> str:
    """Within a sentence."""
    return {
        "independent": pgettext("two readings", "independent"),
        "copy": _("exact copy"),
        "partial": pgettext("a copy of a reading", "partial"),
    }[model]


def special_case(story: Story, result: Update, observed: Word, *, copied_mismatch: bool) -> Html | None:
    """A sentence for a result that would otherwise look like a fault in the lab."""
    prior, item, readings = result.prior["faulty"], story.item.one, observed.many
    match result.case("faulty"):
        case "undefined":
            present = [state for state in STATES if result.prior[state]]
            if copied_mismatch:
                why = _("An exact copy cannot disagree with the first reading, and 0 out of 0 has no value.")
            elif len(present) == 1:
                why = _(
                    "There are only {those}, they never give {readings}, and 0 out of 0 has no value.",
                    those=story.those(present[0]),
                    readings=readings,
                )
            else:
                why = _(
                    "With these rates, no {item} of either kind gives {readings}, and 0 out of 0 has no "
                    "value.",
                    item=item,
                    readings=readings,
                )
            advice = _(
                "If you did see this, look into the model, the rates, the data pipeline and how the event "
                "was described."
            )
            return undefined(sentences(why, advice))
        case "cannot move":
            why = N_("Every {item} is {state} from the start, so every {item} in this group is too.")
            return cannot_move(prior, _(why, item=item, state=story.states["faulty" if prior else "healthy"]))
        case "uninformative":
            why = N_(
                "{readings} are as common among {one} as among {other}, so the share stays at the prior, "
                "{prior}."
            )
            return uninformative(_compared(why, story, STATES, observed, prior))
    return None


def reversal(story: Story, reading: str, observed: Word, prior: Fraction) -> Html:
    """For a sensor that alarms more often on healthy parts."""
    if reading == "alarm":
        lead, states = N_("Here {readings} lower belief."), STATES[::-1]
        why = N_(
            "{readings} are more common among {one} than among {other}, so the share falls below the prior, "
            "{prior}."
        )
    else:
        lead, states = N_("Here {readings} raise belief."), STATES
        why = N_(
            "{readings} are more common among {one} than among {other}, so the share rises above the prior, "
            "{prior}."
        )
    return remark(_compared(why, story, states, observed, prior), lead=_(lead, readings=observed.many))


def assumption(story: Story, model: str, overlap: Fraction) -> Html:
    wordings = {
        "independent": N_("Assumes that the two readings are independent given the {item}’s state."),
        "copy": N_("Assumes that the second reading only repeats the first."),
        "partial": N_(
            "Assumes that the second reading repeats the first {overlap} of the time, and is otherwise "
            "independent given the {item}’s state."
        ),
    }
    return remark(_(wordings[model], item=story.item.one, overlap=rate(overlap)))


def _compared(message: str, story: Story, states: Sequence[str], observed: Word, prior: Fraction) -> str:
    one, other = map(story.those, states)
    return capital(_(message, readings=observed.many, one=one, other=other, prior=rate(prior)))
