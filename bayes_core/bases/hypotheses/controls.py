"""The controls that the labs about a table of hypotheses share."""

from collections.abc import Callable

from bayes_core.bases.hypotheses.lab import HypothesesLab
from bayes_core.bases.hypotheses.views import row_name
from bayes_core.figures.areas import tone
from bayes_core.figures.text import capital
from bayes_core.labs import controls
from bayes_core.markup import Content, Html, join, tag
from bayes_core.messages import N_, _, pgettext


def group(lab: HypothesesLab, name: str, heading: Content, *content: Content) -> Html:
    key = f"{lab.id}--{name}-group"
    title = tag("p", heading, id=f"{key}-name", class_="step-name")
    return tag("div", title, content, id=key, role="group", aria_labelledby=f"{key}-name")


def share_sliders(lab: HypothesesLab) -> Html:
    lines = ([_slider(lab, row, 1, sends=f"share.{row}"), offers(lab, row)] for row in range(len(lab.names)))
    return group(lab, "shares", lab.table.header[1], lines)


def offers(lab: HypothesesLab, row: int) -> Html | None:
    """Two ways to mend shares that miss 100%, under the one that was typed last."""
    draft = lab.drafts.get(lab.share_boxes[row])
    if not draft or draft.share is None or not draft.message:
        return None
    keep = controls.button("keep", _("Adjust the others")) if lab.adjusted_shares else None
    return tag("div", controls.button("rescale", _("Rescale to 100%")), keep, class_="offers")


def adder(lab: HypothesesLab, action: str, label: str, now: int, most: int) -> Html:
    """With the Undo for a removal beside it."""
    # Not `disabled`, which would drop the keyboard's focus as the last one is added.
    add = controls.button(
        action,
        label if now < most else _("{most} is the limit", most=most),
        id=f"{lab.id}--{action}",
        aria_disabled="true" if now == most else None,
        data_hold=True,
        data_focus=True,
    )
    return join(add, controls.undo(lab, action.replace("add", "remove")))


def reading_name(
    lab: HypothesesLab, index: int, remove: Callable[[str, str], Html | None]
) -> list[Html | None]:
    """The box that names a reading, and what `remove` makes of its action and its name."""
    cell, number = f"table.head.{index + 2}", index + 1
    button = remove(f"remove-reading {index}", _("reading {number}", number=number))
    return [
        controls.box(lab, cell, _("Name of reading {number}", number=number)),
        button,
        controls.message(lab, cell),
    ]


def likelihood_sliders(lab: HypothesesLab, reading: int = 0) -> Html:
    title = N_("Reading {number}: chance of “{event}”") if len(lab.events) > 1 else N_("Chance of “{event}”")
    if (those := lab.voice.those([lab.events[reading]])) and len(lab.events) == 1:
        title = N_("Rate of {those}")
    sliders = (_slider(lab, row, 2 + reading) for row in range(len(lab.names)))
    return group(
        lab, "likelihoods", _(title, number=reading + 1, event=lab.events[reading], those=those), sliders
    )


def ask_radios(lab: HypothesesLab) -> Html:
    return controls.radios(
        lab, "ask", pgettext("before a choice of hypotheses", "Ask about"), {name: name for name in lab.names}
    )


def seen_radios(lab: HypothesesLab, reading: int = 0) -> Html:
    labels = {"yes": lab.outcome(reading, True), "no": capital(lab.outcome(reading, False))}
    legend = (
        _("Reading {number}", number=reading + 1)
        if len(lab.events) > 1
        else pgettext("before a choice of outcomes", "You see")
    )
    return controls.radios(lab, f"seen.{reading}", legend, labels)


def _slider(lab: HypothesesLab, row: int, column: int, sends: str | None = None) -> Html:
    # The group's heading says which column this is; the hint says so to a screen reader as well.
    hint = tag("span", lab.table.header[column], class_="unseen")
    name = f"table.{row}.{column}"
    return controls.slider(lab, name, row_name(lab, row), hint=hint, tone=tone(row), sends=sends)
