"""Replies to a reader's first moves, worked out at build time so that they need not wait for Python."""

import json
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from bayes_core.labs import lab_class
from bayes_core.labs.boxes import Boxes
from bayes_core.labs.controls import actions
from bayes_core.labs.protocol import Event, Position, Reply, Spec, advance, describe, position_of
from bayes_core.markup import Html
from bayes_core.markup.tree import elements
from bayes_site.cache import core_digest, digest, gzipped, memo
from bayes_site.reading.own_labs import SiteCode
from bayes_site.rendering.pages import Site

Move = tuple[Position, Event, Reply]
Presets = list[dict[str, str]]

_core = cache(core_digest)  # The core that is running cannot change.


def first_moves(spec: Spec, presets: Presets, code: SiteCode) -> bytes:
    """Gzipped JSON: `replies`, and `moves` as [position, event, index of the reply]."""
    with code.running():
        return memo("moves", key(spec, presets, code), lambda: _pack(moves(spec, presets)))


def key(spec: Spec, presets: Presets, code: SiteCode) -> str:
    return digest(_core(), Path(__file__).read_bytes(), json.dumps([spec, presets]), code.key)


def presets_of(site: Site) -> dict[tuple[str, str], Presets]:
    """By page and lab: the settings of every link on the site that names the lab."""
    found: dict[tuple[str, str], Presets] = defaultdict(list)
    for preset in (preset for page in site.pages for preset in page.presets):
        for lab, settings in preset.settings.items():
            if settings not in found[preset.page, lab]:
                found[preset.page, lab].append(settings)
    return found


def moves(spec: Spec, presets: Presets) -> Iterator[Move]:
    """Each preset, shown and hidden, and each control's stops alone; then Reset and the eager actions."""

    def move(position: Position, event: Event) -> Move:
        lab, problems = advance({"lab": spec, "position": position, "event": event})
        # Most moves, such as every Reset, end where another has.
        if (end := json.dumps([position_of(lab), problems, lab.steady is lab])) not in replies:
            replies[end] = describe(spec, lab, problems)
        return position, event, replies[end]

    def as_typed(event: Event) -> Iterator[Move]:
        """Typing a slider's stop, if that comes to the same as sliding to it."""
        typed = Event(control=event["control"], text=event["text"])
        lab, _ = advance({"lab": spec, "event": typed})
        if lab.boxes == Boxes():
            yield move(authored, typed)

    def as_held(event: Event) -> Iterator[Move]:
        """Dragging a handle to a stop, if its figure is then kept from changing scale."""
        held: Event = {**event, "held": True}
        lab, _ = advance({"lab": spec, "event": held})
        if lab.steady is not lab:
            yield move(authored, held)

    def onward(reply: Reply) -> Iterator[Move]:
        if reply["position"] not in seen:
            seen.append(reply["position"])
            yield move(reply["position"], {"action": "reset"})
            html = reply["html"]
            for action in ("reveal", *lab_class(spec["kind"]).eager):
                # Most views have no such button, and walking each one is slow.
                if f'"{action}"' in html and action in actions(html):
                    yield (made := move(reply["position"], {"action": action}))
                    yield from onward(made[2])

    seen: list[Position] = []
    replies: dict[str, Reply] = {}
    starts = [move(Position(link=link, work={}, drafts={}), {}) for link in ({}, *presets)]
    # A link that hides the answer shows nothing until it has its reply.
    starts += [move(reply["position"], {"action": "hide"}) for _, _, reply in starts]
    authored, _, view = starts[0]
    handled = {node.attributes.get("data-handle") for node in elements(view["html"])}
    firsts = (move(authored, event) for event in _events(view["html"]))
    for position, event, reply in (*starts, *firsts):
        if not reply["position"]["drafts"]:
            yield position, event, reply
            yield from onward(reply)
            if event.get("slid"):
                yield from as_typed(event)
            if event.get("control", "") in handled:
                yield from as_held(event)


def _pack(found: Iterator[Move]) -> bytes:
    replies: dict[str, int] = {}
    index = [
        (position, event, replies.setdefault(json.dumps(reply, ensure_ascii=False), len(replies)))
        for position, event, reply in found
    ]
    text = f'{{"moves":{json.dumps(index)},"replies":[{",".join(replies)}]}}'
    return gzipped(text.encode())


def _events(view: Html) -> Iterator[Event]:
    """All that a view's sliders, radios and buttons can send."""
    for node in elements(view):
        found = {name: str(value) for name, value in node.attributes.items()}
        if "data-stops" in found:
            for stop in found["data-stops"].split(" "):
                yield {"control": found["data-for"], "text": stop, "slid": True}
        elif found.get("type") == "radio":
            yield {"control": found["name"], "text": found["value"]}
        elif "data-action" in found:
            yield {"action": found["data-action"]}
