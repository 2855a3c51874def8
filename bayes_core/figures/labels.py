"""Labels, each as near to what it names as it can be without touching the next or leaving the figure."""

from collections.abc import Sequence
from typing import NamedTuple

from bayes_core.figures.canvas import Anchor, Canvas
from bayes_core.figures.text import least, needs, width
from bayes_core.markup import Content

_WHOLE = 10_000  # Whole numbers, since sums of floats differ between Pythons.
_GAP = 150


class Slot(NamedTuple):
    x: float
    room: float
    anchor: Anchor
    foot: float
    """Where a leader line meets the label, however little of its room the label fills."""


def label_at(
    canvas: Canvas, x: float, y: float, label: Content, class_: str | None = None, *, room: float = 100
) -> None:
    """A label centred on x, or as near to that as the edges allow on the narrowest screen."""
    half = min(needs(label), room) / 2
    inward = min(max(x, half), 100 - half) - x
    if inward and not 4 < x < 96:
        canvas.text(100 * (x > 50), y, label, room=room, anchor="end" if x > 50 else "start", class_=class_)
    else:  # In ems, so that on a wide screen it still lies over x.
        nudge = inward and round(inward * width(label) / (2 * half), 2)
        canvas.text(x, y, label, room=room, anchor="middle", class_=class_, nudge=nudge)


def room_for(labels: Sequence[Sequence[Content]]) -> bool:
    """Whether labels, each of one line or more, can stand in a row."""
    return sum(int(100 * least(*lines)) + 1 + _GAP for lines in labels) <= _WHOLE + _GAP


def spread(centres: Sequence[float], wanted: Sequence[float]) -> list[Slot]:
    """Centres, in order, and the room wanted are in per cent. If it is too much, all get less."""
    sizes, free = [int(room * 100) + 1 for room in wanted], _WHOLE - _GAP * (len(wanted) - 1)
    rooms = [size * free // max(sum(sizes), free) + _GAP for size in sizes]
    # Labels that would touch become one block, which sits at the mean of where its members want it.
    blocks: list[tuple[int, int, int, int]] = []
    for centre, room in zip(centres, rooms, strict=True):
        pull, members, size = int(centre * 100) - (room - _GAP) // 2, 1, room
        while True:
            start = max(0, min(pull // members, _WHOLE + _GAP - size))
            if not blocks or blocks[-1][0] + blocks[-1][3] <= start:
                break
            _, earlier_pull, earlier_members, earlier_size = blocks.pop()
            pull += earlier_pull - members * earlier_size
            members, size = members + earlier_members, size + earlier_size
        blocks.append((start, pull, members, size))

    slots: list[Slot] = []
    for start, _, members, _ in blocks:
        for index in range(len(slots), len(slots) + members):
            slots.append(_slot(start, rooms[index] - _GAP, centres[index]))
            start += rooms[index]
    return slots


def _slot(start: int, size: int, centre: float) -> Slot:
    room = size / 100
    if start == 0:
        return Slot(0, room, "start", min(centre, room * 0.4))
    if start + size == _WHOLE:
        return Slot(100, room, "end", max(centre, 100 - room * 0.4))
    x = start / 100 + room / 2
    return Slot(x, room, "middle", max(x - room * 0.2, min(centre, x + room * 0.2)))
