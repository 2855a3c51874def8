"""Native controls for a lab's fields. The page's script needs only their names and `data-` attributes."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from bayes_core.errors import InputError
from bayes_core.figures.handles import Control, Grip
from bayes_core.formatting import OneIn, percentage
from bayes_core.labs.boxes import PROPORTIONS, is_doubtful
from bayes_core.labs.fields import Complement, Field, Rate, in_form
from bayes_core.labs.lab import Lab
from bayes_core.labs.sliders import stops
from bayes_core.markup import Content, Html, classes, join, tag
from bayes_core.markup.tree import elements
from bayes_core.messages import _, digits, per_language
from bayes_core.parsing import parse_number
from bayes_core.parsing.conventions import UNSEEN, conventions
from bayes_core.parsing.typed import typed


def slider(
    lab: Lab, name: str, label: str, *, hint: Content = None, tone: str = "", sends: str | None = None
) -> Control:
    """A slider and a text box for one value. The box holds the truth; the slider shows the nearest stop.

    With `sends`, the slider reports under that name, so that a lab can tell a drag from typing.
    """
    field, value = _located(lab, name)
    if not field.stops:
        raise ValueError('A slider needs stops. Give its field some, as in stops=("1", "2"), or use entry()')
    track_of = lab.origin, name, lab.slider_name(name), field
    text, marks = field.dump_box(value), _stops(*track_of)
    nearest, shown = _nearest(list(marks), value), _with_unit(text, _unit(field, text))
    quoted = lab.quoted_as(name)
    thumb = track(
        f"{lab.id}--{name}-slider",
        sends or name,
        list(marks.values()),
        nearest,
        unit="" if isinstance(value, OneIn) else field.unit,
        aria_label=label,
        aria_valuetext=shown,
        data_quoted=None if quoted == [sends or name] else "\t".join(quoted),
    )
    whole = tag(
        "div",
        _label(lab, name, label, hint),
        thumb,
        tag("input", type="hidden", name=sends) if sends else None,
        # Wide enough for every stop, since a box that grew would move the slider under a finger.
        box(lab, name, letters=max(map(_letters, marks.values()))),
        message(lab, name),
        class_=classes("control slider", tone and f"tone-{tone}"),
    )
    grip = Grip(sends or name, label, _floats(*track_of), nearest, float(value), shown, tone)
    return Control.of(whole, grip)


def track(id: str, control: str, marks: Sequence[str], at: int, *, unit: str, **more: str | None) -> Html:
    """A bare slider, whose thumb is at `marks[at]`."""
    return tag(
        "input",
        type="range",
        id=id,
        min=0,
        max=len(marks) - 1,
        value=at,
        data_for=control,
        data_stops=" ".join(marks),
        data_unit=unit,
        **more,
    )


def entry(lab: Lab, name: str, label: str, *, hint: Content = None) -> Html:
    """A labelled text box."""
    return tag(
        "div", _label(lab, name, label, hint), box(lab, name), message(lab, name), class_="control entry"
    )


def box(lab: Lab, name: str, label: str | None = None, *, letters: int = 0) -> Html:
    """A text box with its unit beside it. In a table, give it a `label`, and put `message` near it."""
    field, value = _located(lab, name)
    draft, words = lab.drafts.get(name), isinstance(value, str | tuple)
    text = draft.text if draft else lab.boxes.typed.get(name, field.dump_box(value))
    # A bare number that was taken as a proportion, or that is yet to be, is no percentage.
    proportion = is_doubtful(field, text) and (
        bool(draft.offers or lab.boxes.unit == PROPORTIONS) if draft else field.parse_box(text) != value
    )
    unit = "" if proportion else _unit(field, text)
    # Cut short, 1 in 800 would read as another number.
    if draft or name in lab.boxes.typed or isinstance(value, OneIn):
        letters = max(letters, _letters(text))
    control = tag(
        "input",
        type="text",
        id=f"{lab.id}--{name}",
        name=name,
        value=text,
        inputmode="decimal" if field.keypad and not isinstance(value, str | tuple | OneIn) else None,
        spellcheck="false",
        style=f"--letters:{letters}" if letters > 5 else None,
        aria_label=label,
        aria_invalid="true" if draft else None,
        aria_describedby=f"{lab.id}--{name}-message" if draft and draft.message else None,
    )
    # The sign keeps its room, so that the box holds still. data-shown stands in for the box in print, and
    # where no script runs.
    sign = tag("span", _with_unit("", unit).strip() if unit == "%" else unit, class_="unit")
    parts = [control, sign if field.unit else None]
    if field.unit == "%" and percentage("0").rstrip(UNSEEN).endswith("0"):
        parts.reverse()
    return tag("span", parts, class_="box words" if words else "box", data_shown=_with_unit(text, unit))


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
    return button("restore", _("Undo"), id=f"{lab.id}--undo-{action}", data_undoes=action, hidden=True)


def radios(lab: Lab, name: str, legend: str, labels: Mapping[str, str], *, tabs: bool = False) -> Control:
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
    whole = tag(
        "div",
        tag("span", legend, id=f"{lab.id}--{name}-legend", class_="unseen" if tabs else "legend"),
        tag("div", options, class_="options"),
        message(lab, name),
        id=f"{lab.id}--{name}",
        class_="tabs" if tabs else "control radios",
        role="radiogroup",
        aria_labelledby=f"{lab.id}--{name}-legend",
    )
    chosen = list(labels).index(current) if current in labels else 0
    return Control.of(whole, Grip(name, legend, range(len(labels)), chosen, chosen, labels.get(current, "")))


def reveal_radios(lab: Lab) -> Html:
    return radios(lab, "reveal", _("Answer"), {"yes": _("Shown"), "no": _("Hidden")})


def number_radios(lab: Lab, name: str, legend: str, last: int) -> Html:
    return radios(lab, name, legend, {str(n): digits(str(n)) for n in range(1, last + 1)})


def view_tabs(lab: Lab, legend: str, names: Mapping[str, str], offered: Iterable[str]) -> Html | None:
    """For the field `view`. A link may ask for one that the author did not offer; it then gets a tab too."""
    labels = {view: _(names[view]) for view in (*offered, lab.state["view"])}
    return radios(lab, "view", legend, labels, tabs=True) if len(labels) > 1 else None


def button(action: str, *label: Content, class_: str | None = None, **attributes: str | bool | None) -> Html:
    """Pressing it calls the lab's `step(action)`."""
    return tag("button", label, type="button", data_action=action, class_=class_, **attributes)


def remover(action: str, what: str, *, disabled: bool = False, class_: str | None = "remove") -> Html:
    label = _("Remove {what}", what=what)
    return button(action, "×", aria_label=label, disabled=disabled, class_=class_, data_hold=True)


def actions(view: Html) -> set[str]:
    """Those of all the buttons in a view."""
    return {
        str(node.attributes["data-action"]) for node in elements(view) if "data-action" in node.attributes
    }


def _label(lab: Lab, name: str, label: str, hint: Content) -> Html:
    return tag("label", label, join(" ", tag("small", hint)) if hint else None, for_=f"{lab.id}--{name}")


def _unit(field: Field[Any], text: str) -> str:
    """None beside a fraction, which is the rate itself, or beside text with its own sign."""
    text = typed(text)
    with suppress(InputError):
        if field.unit == "%" and parse_number(text).form != "bare":
            return ""
    return "" if "/" in text or "%" in text else field.unit


def _with_unit(text: str, unit: str) -> str:
    return percentage(text) if unit == "%" else text + unit


def _letters(text: str) -> int:
    """Its width in digits. A thousands mark or a space takes half of one."""
    return len(text) - sum(map(text.count, {conventions().group, " ", "\xa0"})) // 2


def _located(lab: Lab, name: str) -> tuple[Field[Any], Any]:
    field, value = lab.locate(name)
    return field, in_form(lab.state, lab.slider_name(name), value) if isinstance(field, Rate) else value


def _nearest(values: list[Fraction | int], value: Fraction | int) -> int:
    above = min(bisect_left(values, value), len(values) - 1)
    return above - 1 if above and value - values[above - 1] < values[above] - value else above


@per_language(maxsize=256)
def _stops(authored: Lab, control: str, name: str, field: Field[Any]) -> dict[Fraction | int, str]:
    span = authored.state.get(f"{name}-range")
    if isinstance(field, Complement) and not span and (other := authored.state[f"{field.other.name}-range"]):
        span = 1 - other[1], 1 - other[0]
    try:
        return stops(field, _located(authored, control)[1], span)
    except InputError:  # The reader added its row.
        return stops(field, None, None)


@per_language(maxsize=256)
def _floats(authored: Lab, control: str, name: str, field: Field[Any]) -> list[float]:
    return list(map(float, _stops(authored, control, name, field)))
