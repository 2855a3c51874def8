"""Native controls for a lab's fields. The page's script needs only their names and `data-` attributes."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from bayes_core.errors import InputError
from bayes_core.figures.text import capital
from bayes_core.labs.boxes import PROPORTIONS, is_doubtful
from bayes_core.labs.fields import Field
from bayes_core.labs.lab import Lab
from bayes_core.markup import Content, Html, classes, join, tag
from bayes_core.markup.tree import elements
from bayes_core.parsing import parse_number


def slider(
    lab: Lab, name: str, label: str, *, hint: Content = None, tone: str = "", sends: str | None = None
) -> Html:
    """A slider and a text box for one value. The box holds the truth; the slider shows the nearest stop.

    With `sends`, the slider reports under that name, so that a lab can tell a drag from typing.
    """
    field, value = lab.locate(name)
    text = field.dump_box(value)
    track = tag(
        "input",
        type="range",
        id=f"{lab.id}--{name}-slider",
        min=0,
        max=len(field.stops) - 1,
        value=_nearest(field, value),
        data_for=sends or name,
        data_stops=" ".join(field.stops),
        data_unit=field.unit,
        aria_label=label,
        aria_valuetext=text + _unit(field, text),
    )
    return tag(
        "div",
        _label(lab, name, label, hint),
        track,
        tag("input", type="hidden", name=sends) if sends else None,
        box(lab, name),
        message(lab, name),
        class_=classes("control slider", tone and f"tone-{tone}"),
    )


def entry(lab: Lab, name: str, label: str, *, hint: Content = None) -> Html:
    """A labelled text box."""
    return tag(
        "div", _label(lab, name, label, hint), box(lab, name), message(lab, name), class_="control entry"
    )


def box(lab: Lab, name: str, label: str | None = None) -> Html:
    """A text box with its unit beside it. In a table, give it a `label`, and put `message` near it."""
    field, value = lab.locate(name)
    draft, words = lab.drafts.get(name), isinstance(value, str | tuple)
    text = draft.text if draft else lab.boxes.typed.get(name, field.dump_box(value))
    # A bare number that was taken as a proportion, or that is yet to be, is no percentage.
    proportion = is_doubtful(field, text) and (
        bool(draft.offers or lab.boxes.unit == PROPORTIONS) if draft else field.parse_box(text) != value
    )
    unit = "" if proportion else _unit(field, text)
    control = tag(
        "input",
        type="text",
        id=f"{lab.id}--{name}",
        name=name,
        value=text,
        inputmode="decimal" if field.keypad and not words else None,
        spellcheck="false",
        # Cut short, 1 in 800 would read as another number.
        style=f"--letters:{len(text)}" if len(text) > 5 and (draft or name in lab.boxes.typed) else None,
        aria_label=label,
        aria_invalid="true" if draft else None,
        aria_describedby=f"{lab.id}--{name}-message" if draft and draft.message else None,
    )
    # The sign keeps its room, so that the box holds still. data-shown stands in for the box in print, and
    # where no script runs.
    sign = tag("span", unit, class_="unit") if field.unit else None
    return tag("span", control, sign, class_="box words" if words else "box", data_shown=text + unit)


def message(lab: Lab, name: str) -> Html | None:
    """Why the text in a control was refused, and the buttons that would settle it."""
    draft = lab.drafts.get(name)
    return refusal(f"{lab.id}--{name}-message", draft.message, draft.offers) if draft else None


def refusal(id: str, why: str, offers: Iterable[tuple[str, str]] = ()) -> Html | None:
    """Each offer is a label and an action."""
    buttons = join(button(action, label) for label, action in offers)
    choices = tag("span", buttons, class_="offers", role="group", aria_labelledby=id) if buttons else None
    return tag("p", tag("span", why, id=id), choices, class_="refusal") if why else None


def undo(lab: Lab, action: str) -> Html:
    """The page shows it, in place of the Undo among the lab's tools, after an action of this name."""
    return button("restore", "Undo", id=f"{lab.id}--undo-{action}", data_undoes=action, hidden=True)


def radios(lab: Lab, name: str, legend: str, labels: Mapping[str, str], *, tabs: bool = False) -> Html:
    field, value = lab.locate(name)
    current = field.dump(value)
    options = [
        tag(
            "label",
            tag("input", type="radio", name=name, value=option, checked=option == current),
            tag("span", label),
        )
        for option, label in labels.items()
    ]
    return tag(
        "div",
        tag("span", legend, id=f"{lab.id}--{name}-legend", class_="unseen" if tabs else "legend"),
        tag("div", options, class_="options"),
        message(lab, name),
        id=f"{lab.id}--{name}",
        class_="tabs" if tabs else "control radios",
        role="radiogroup",
        aria_labelledby=f"{lab.id}--{name}-legend",
    )


def reveal_radios(lab: Lab) -> Html:
    return radios(lab, "reveal", "Answer", {"yes": "Shown", "no": "Hidden"})


def number_radios(lab: Lab, name: str, legend: str, last: int) -> Html:
    return radios(lab, name, legend, {str(n): str(n) for n in range(1, last + 1)})


def view_tabs(lab: Lab, legend: str, offered: Iterable[str]) -> Html | None:
    """For the field `view`. A link may ask for one that the author did not offer; it then gets a tab too."""
    labels = {view: capital(view) for view in (*offered, lab.state["view"])}
    return radios(lab, "view", legend, labels, tabs=True) if len(labels) > 1 else None


def button(action: str, *label: Content, class_: str | None = None, **attributes: str | bool | None) -> Html:
    """Pressing it calls the lab's `step(action)`."""
    return tag("button", label, type="button", data_action=action, class_=class_, **attributes)


def actions(view: Html) -> set[str]:
    """Those of all the buttons in a view."""
    return {
        str(node.attributes["data-action"]) for node in elements(view) if "data-action" in node.attributes
    }


def _label(lab: Lab, name: str, label: str, hint: Content) -> Html:
    return tag("label", label, join(" ", tag("small", hint)) if hint else None, for_=f"{lab.id}--{name}")


def _unit(field: Field[Any], text: str) -> str:
    """None beside a fraction, which is the rate itself, or beside text with its own sign."""
    with suppress(InputError):
        if field.unit == "%" and parse_number(text).form != "bare":
            return ""
    return "" if "/" in text or "%" in text else field.unit


def _nearest(field: Field[Any], value: Fraction | int) -> int:
    stops = _stop_values(field)
    above = min(bisect_left(stops, value), len(stops) - 1)
    return above - 1 if above and value - stops[above - 1] < stops[above] - value else above


@lru_cache(maxsize=64)
def _stop_values(field: Field[Any]) -> list[Fraction | int]:
    return [field.parse_box(stop) for stop in field.stops]
