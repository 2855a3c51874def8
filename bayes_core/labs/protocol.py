"""The conversation between a page and a lab: one request, one reply. The build and the worker share it."""

import json
from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

from bayes_core.errors import InputError, quoted
from bayes_core.labs import entry, lab_class
from bayes_core.labs.arithmetic import follow
from bayes_core.labs.boxes import Boxes
from bayes_core.labs.fields import Scope
from bayes_core.labs.lab import Lab
from bayes_core.markup import Html
from bayes_core.markup.bidi import ordered
from bayes_core.messages import _, per_language, sentences


class Spec(TypedDict):
    """A lab as its author wrote it."""

    id: str
    kind: str
    options: dict[str, str]
    live: list[str]
    """The values that the page's prose follows, and its sums of them, each by its `live_name`."""


class Position(TypedDict):
    """How the reader's lab differs from the authored one."""

    link: dict[str, str]
    work: dict[str, str]
    """The learner's own values, which never go into the address."""
    drafts: dict[str, str]
    """Refused text, by control."""
    typed: NotRequired[dict[str, str]]
    unit: NotRequired[str]
    """These two are those of `Boxes`."""


class Event(TypedDict, total=False):
    """Text entered in a control, or an action. An empty event only draws the position."""

    control: str
    text: str
    slid: bool
    """Whether the text is a slider's stop."""
    held: bool
    """Whether a handle is still held, so that its figure must keep the scale of the request's position."""
    action: str
    link: dict[str, str]
    """For `reset`, the link that opened the page."""


class Request(TypedDict):
    lab: Spec
    position: NotRequired[Position]
    event: NotRequired[Event]


class Reply(TypedDict):
    position: Position
    html: Html
    live: dict[str, str]
    groups: NotRequired[dict[str, str]]
    """Those of the `live` values that count one."""
    summary: str
    problems: list[str]
    """The parts of a link that were left out, and why."""


def respond(request: str) -> str:
    return json.dumps(answer(json.loads(request)), separators=(",", ":"))


def answer(request: Request) -> Reply:
    return describe(request["lab"], *advance(request))


def advance(request: Request) -> tuple[Lab, list[str]]:
    """The lab after the event, and what was left out of its link."""
    event, position = request.get("event", {}), request.get("position", Position(link={}, work={}, drafts={}))
    lab, problems = restore(request["lab"], position)
    # Text that the event replaces must not become a value on the way.
    drafts = {name: text for name, text in position["drafts"].items() if name != event.get("control")}
    boxes = Boxes(typed=position.get("typed", {}), unit=position.get("unit", ""))
    lab = entry.entered(lab.with_boxes(boxes), drafts)
    if "control" in event:
        moved = (entry.slid if event.get("slid") else entry.typed)(lab, event["control"], event["text"])
        lab = moved.held_from(lab) if event.get("held") else moved
    if "action" in event:
        lab = _good_parts(entry.pressed(lab, event["action"]), event.get("link", {}), "link")[0]
    return lab, problems


def position_of(lab: Lab) -> Position:
    drafts, typed, unit = lab.boxes
    position = Position(
        link=lab.changes("link"),
        work=lab.changes("learner"),
        drafts={control: draft.text for control, draft in drafts.items()},
    )
    if typed:
        position["typed"] = dict(typed)
    if unit:
        position["unit"] = unit
    return position


def describe(spec: Spec, lab: Lab, problems: list[str]) -> Reply:
    refusals = dict.fromkeys(draft.message for draft in lab.drafts.values() if draft.message)
    reply = Reply(
        position=position_of(lab),
        html=lab.view(),
        live={name: ordered(text) for name, text in follow(lab, spec["live"]).items()},
        summary=sentences(*refusals, _("The result is out of date.")) if lab.drafts else lab.summary(),
        problems=problems,
    )
    if groups := {name: group for name, group in lab.groups().items() if name in spec["live"]}:
        reply["groups"] = groups
    return reply


def restore(spec: Spec, position: Position) -> tuple[Lab, list[str]]:
    """The lab at a position, less any bad values, with a sentence for each of those."""
    lab = _authored(lab_class(spec["kind"]), spec["id"], tuple(spec["options"].items()))
    lab, problems = _good_parts(lab, position["link"], "link")
    return _good_parts(lab, position["work"], "learner")[0], problems


@per_language(maxsize=64)
def _authored(kind: Any, id: str, options: tuple[tuple[str, str], ...]) -> Lab:
    lab: Lab = kind.authored(id, dict(options))
    return lab


def _good_parts(lab: Lab, values: Mapping[str, str], scope: Scope) -> tuple[Lab, list[str]]:
    good = dict(values)
    problems: list[str] = []
    while good:
        try:
            return lab.linked(good, scope), problems
        except InputError as error:
            name = error.field if error.field in good else next(reversed(good))
            setting = quoted(f"{name}={good.pop(name)}")
            problems.append(_("The link’s {setting} was left out. {why}", setting=setting, why=str(error)))
    return lab, problems
