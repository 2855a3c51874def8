"""How text in a box becomes a lab's state, or stays in the box with its reason. Every kind shares it."""

import re
from collections.abc import Container, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

from bayes_core.errors import Ambiguous, InputError, WrongSum, which_of
from bayes_core.formatting.links import exact
from bayes_core.labs.boxes import MIXED, PER_CENT, PROPORTIONS, Draft, bare, is_doubtful, means
from bayes_core.labs.fields import SMALL, Field, Text
from bayes_core.labs.lab import Lab
from bayes_core.messages import _
from bayes_core.parsing.conventions import boxed
from bayes_core.parsing.typed import mended

_NO_BOX = Text(None, "Stands for a control that is not a setting's."), None


class _UnitInDoubt(InputError):
    pass


def entered(lab: Lab, texts: Mapping[str, str]) -> Lab:
    """The lab with these texts in its controls, oldest first. Any that it refuses become its drafts."""
    return _settled(lab.with_drafts({control: Draft(text) for control, text in texts.items()}))


def typed(lab: Lab, control: str, text: str) -> Lab:
    """After text is typed in a box, or a radio is chosen."""
    boxes = lab.without_drafts([control]).boxes
    # After proportions and then an 85, there is no telling what the next 0.5 is.
    if boxes.unit == PROPORTIONS and bare(text) > 1 and _box(lab, control)[0].unit == "%":
        boxes = boxes._replace(unit=MIXED)
    return _settled(lab.with_boxes(boxes._replace(drafts={**boxes.drafts, control: Draft(text)})), [control])


def slid(lab: Lab, control: str, text: str) -> Lab:
    """After a slider is moved to a stop, which is never in doubt."""
    lab = lab.without_drafts([control])
    try:
        return _settled(_remembered(lab.edit(control, text).checked(), {control: None}))
    except InputError:
        return typed(lab, control, text)


def pressed(lab: Lab, action: str) -> Lab:
    """After a button is pressed: one that settles a doubt or leads to a marked box, or the kind's own."""
    match action.split(" ", 2):
        case ["enter", control, text]:
            return typed(lab, control, text)
        case ["read", unit] if unit in (PROPORTIONS, PER_CENT):
            return _reread(lab, unit)
        case ["find", control]:
            # The page asks only when it has no such box. If no view has one, the text could never be mended.
            found = lab.showing(control)
            return _settled(lab.without_drafts([control]) if found is lab else found)
    return _settled(lab.step(action))


def _settled(lab: Lab, unseen: Container[str] = ()) -> Lab:
    """Tries the drafts until no more are accepted, since one can make room for another.

    Those that are not on show wait, so that nothing changes out of sight; but `unseen` ones do not.
    """
    while lab.drafts:
        waiting = len(lab.drafts)
        columns: dict[str, list[str]] = {}
        for control, draft in lab.drafts.items():
            if control in unseen or lab.showing(control) is lab:
                columns.setdefault(_column(control), []).append(control)
            else:
                lab = lab.with_drafts(
                    {**lab.drafts, control: Draft(draft.text, _("A box that is not on show is marked."))}
                )
        for controls in columns.values():
            lab = _tried(lab, [control for control in controls if control in lab.drafts])
        if len(lab.drafts) == waiting:
            break
    # A drag or an action can set a box's value, and what was typed there then no longer means it.
    kept = {name: text for name, text in lab.boxes.typed.items() if _stands(lab, name, text)}
    return lab.with_boxes(lab.boxes._replace(typed=kept))


def _column(control: str) -> str:
    return re.sub(r"\.[0-9]+(?=\.[0-9]+$)", "", control)


def _tried(lab: Lab, controls: list[str]) -> Lab:
    """The cells of a column go in together: shares add up only so, and two names can be swapped."""
    edited, good, refused = lab, {}, {}
    for control in controls:
        text = lab.drafts[control].text
        try:
            edited = edited.edit(control, _meant(lab, control, text))
            good[control] = text
        except InputError as error:
            refused[control] = _refusal(lab, control, text, error)
    try:
        if good:
            lab = _remembered(edited.checked().without_drafts(good), good)
    except WrongSum as error:
        # The sum is given once, beside the latest entry, and only if every box counts towards it.
        told = {} if refused else {controls[-1]: str(error)}
        for control, text in good.items():
            refused[control] = Draft(text, told.get(control, ""), share=edited.locate(control)[1])
    except InputError as error:
        for control, text in good.items():
            if len(good) > 1:
                lab = _tried(lab, [control])
            else:
                refused[control] = Draft(text, str(error))
    return lab.with_drafts({**lab.drafts, **refused})


def _meant(lab: Lab, control: str, text: str) -> str:
    """The text for `Lab.edit`, which takes a bare number beside a per cent sign as a percentage."""
    field, value = _box(lab, control)
    if not is_doubtful(field, text):
        return text
    unit, small = lab.boxes.unit, bool(value) and value <= SMALL
    if unit == PROPORTIONS and not (small and bare(text) == 1):
        return field.dump_box(bare(text))
    # A reader who has chosen per cent is still asked about a sensitivity of 0.85.
    if unit in ("", PER_CENT) and (lab.takes_per_cent(control, text) or (unit and small)):
        return text
    raise _UnitInDoubt("")


def _refusal(lab: Lab, control: str, text: str, error: InputError) -> Draft:
    if isinstance(error, _UnitInDoubt):
        large, small = _percentage(100 * bare(text)), _percentage(bare(text))
        offers = (large, f"read {PROPORTIONS}"), (small, f"read {PER_CENT}")
        return Draft(text, which_of(large, small), offers)
    readings = mended(error, text) if isinstance(error, Ambiguous) else {}
    fitting = (
        (label, f"enter {control} {whole}")
        for label, whole in readings.items()
        if _reads(_box(lab, control)[0], whole)
    )
    return Draft(text, str(error), tuple(fitting))


def _reread(lab: Lab, unit: str) -> Lab:
    """One answer holds for every bare number in the problem."""
    # A 1 that was taken as 1% is far more likely to be that than a certainty.
    earlier = {name: text for name, text in lab.boxes.typed.items() if unit == PROPORTIONS and bare(text) < 1}
    doubtful = {}
    for control, text in (earlier | {name: draft.text for name, draft in lab.drafts.items()}).items():
        if is_doubtful(_box(lab, control)[0], text):
            proportion = boxed("100%") if bare(text) == 1 else text
            doubtful[control] = Draft(proportion if unit == PROPORTIONS else _percentage(bare(text)))
    return _settled(
        lab.with_boxes(lab.boxes._replace(drafts={**lab.drafts, **doubtful}, unit=unit)), doubtful
    )


def _remembered(lab: Lab, texts: Mapping[str, str | None]) -> Lab:
    """Notes how these were typed, where their values do not tell. None is for a control that was slid."""
    kept = dict(lab.boxes.typed)
    for control, text in texts.items():
        field, value = _box(lab, control)
        # Actions on a table leave typed cells alone, so those are noted however they are spelt.
        cell = _column(control) != control
        if text is not None and (cell or text != field.dump_box(value) or is_doubtful(field, text)):
            kept[control] = text
        else:
            kept.pop(control, None)
    return lab.with_boxes(lab.boxes._replace(typed=kept))


def _stands(lab: Lab, control: str, text: str) -> bool:
    field, value = _box(lab, control)
    return means(field, text, value)


def _box(lab: Lab, control: str) -> tuple[Field[Any], Any]:
    """The field and the value of a setting's box."""
    field = lab.fields.get(control.partition(".")[0])
    with suppress(InputError):
        if field and field.scope == "link":
            return lab.locate(control)
    return _NO_BOX


def _reads(field: Field[Any], text: str) -> bool:
    with suppress(InputError):
        field.parse_box(text)
        return True
    return False


def _percentage(value: Fraction) -> str:
    text = exact(value)
    return boxed(f"({text})%" if "/" in text else f"{text}%")
