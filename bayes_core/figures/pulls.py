"""A tug of war: each factor of the odds is a bar on a logarithmic scale, so that the bars add up."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bayes_core.figures.axis import Axis
from bayes_core.figures.canvas import Canvas, span
from bayes_core.figures.scales import Log
from bayes_core.figures.text import full_stop, least
from bayes_core.formatting import Formatted, count, formatted, no_value, number, power_of_ten
from bayes_core.formatting.digits import magnitude
from bayes_core.markup import Html
from bayes_core.markup.bidi import arrowed
from bayes_core.messages import _, labelled, pgettext, sentences

_HEAD, _FOOT = 1.5, 1.4
_ROOMY, _TIGHT = 1.5, 1.2


class Pull(NamedTuple):
    """The odds are multiplied by `first` / `second`, `times` times over."""

    label: str
    first: Fraction | None
    second: Fraction | None
    times: int = 1

    @property
    def ratio(self) -> Fraction | None:
        """The whole factor, unless it is zero, infinite or undefined. A pull not in use shows one turn."""
        return (self.first / self.second) ** max(self.times, 1) if self.first and self.second else None

    def factor(self) -> str:
        """×4, ≈÷2.33, veto or undefined."""
        if (ratio := self.ratio) is None:
            return (
                pgettext("a factor of zero or infinity", "veto")
                if None not in self[1:3] and (self.first or self.second)
                else no_value()
            )
        size = _plain(max(ratio, 1 / ratio))
        return formatted(f"{'×' if ratio >= 1 else '÷'}{size.digits}", rounded=size.rounded)

    def odds(self) -> str:
        """6 : 1, 1 : 4, 1 : 0 or undefined."""
        if (ratio := self.ratio) is None:
            return "1 : 0" if self.first else "0 : 1" if self.second else no_value()
        term = _plain(max(ratio, 1 / ratio))
        return formatted(f"{term.digits} : 1" if ratio >= 1 else f"1 : {term.digits}", rounded=term.rounded)


def pulls(
    key: str,
    names: tuple[str, str],
    prior: Pull,
    features: Sequence[Pull],
    total: Pull | None,
    *,
    room: int,
    reach: Pull | None = None,
) -> Html:
    """`total` is None while the answer is hidden.

    The height suits `room` features, until more cannot fit. The scale has space for `reach`.
    """
    rows = [prior, *features, total or Pull(pgettext("all the factors", "Together"), None, None)]
    pitch = max(_ROOMY * (room + 2) / len(rows), _TIGHT)
    canvas = Canvas(key, round(_HEAD + pitch * len(rows) + _FOOT, 2))
    most = max(
        [Fraction(25), *(max(row.ratio, 1 / row.ratio) for row in (*rows, reach) if row and row.ratio)]
    )

    labels = [
        pgettext("a repeated word", "{word} ({times})", word=row.label, times=count(row.times))
        if row.times > 1
        else row.label
        for row in rows
    ]
    texts = [prior.odds(), *(row.factor() for row in features), total.odds() if total else "?"]
    # The bars give way to long words and long numbers.
    left, right = min(max(least(*labels), 27), 46), max(least(*texts), 21)
    tick = Fraction(10) ** magnitude(most)
    axis = Axis(Log(1 / most, most, format=_tick, ticks=(1 / tick, 1, tick)), left + 1, 99 - right)
    middle = axis.along(0.5)

    sides = span(arrowed("← ", names[1], ""), "healthy"), span(arrowed("", names[0], " →"), "faulty")
    if least(sides[0]) <= middle - 2 and least(sides[1]) <= 98 - middle:
        canvas.text(middle - 2, 1, sides[0], room=middle - 2, anchor="end")
        canvas.text(middle + 2, 1, sides[1], room=98 - middle)
    else:
        canvas.ends(1, *sides)
    bottom = canvas.height - _FOOT
    axis.grid(canvas, _HEAD, bottom)
    axis.label(canvas, bottom + 1.1)
    canvas.line(0, bottom - pitch, 100, bottom - pitch)

    spoken = []
    for index, (row, label, text) in enumerate(zip(rows, labels, texts, strict=True)):
        y = _HEAD + pitch * (index + 0.5)
        style = "bold" if row.times else "muted"
        canvas.text(0, y + 0.33, label, room=left, class_=style)
        canvas.text(100, y + 0.33, text, room=right, anchor="end", class_=style)
        _bar(canvas, row, y, axis)
        if row.times:
            spoken.append(full_stop(labelled(label, text)))
    canvas.line(middle, _HEAD, middle, bottom, "axis")
    about = _("Bars of each pull on the odds of {first} to {second}.", first=names[0], second=names[1])
    return canvas.render(sentences(about, *spoken))


def _bar(canvas: Canvas, row: Pull, y: float, axis: Axis) -> None:
    if row.first is None or row.second is None or row.first == row.second:
        return
    side, tone = (1, "faulty") if row.first > row.second else (-1, "healthy")
    middle, half_width = axis.along(0.5), (axis.end - axis.start) / 2
    length = abs(axis.at(row.ratio) - middle) if row.ratio else half_width - 3
    half = 0.45 if row.times else 0.16
    texture = "solid" if row.times else "pale"
    canvas.rect(
        min(middle, middle + side * length), y - half, length, 2 * half, f"area {texture} tone-{tone}"
    )
    if not row.ratio:  # A veto has no end, so it leaves the scale as an arrow.
        base, tip = middle + side * (length - 0.1), middle + side * (half_width + 1)
        outline = f"M{base:.1f} {y - half - 0.15:.2f}L{tip:.1f} {y:.2f}L{base:.1f} {y + half + 0.15:.2f}Z"
        canvas.path(outline, f"area {texture} tone-{tone}")
    elif row.times > 1 and length / row.times > 1.5:
        for turn in range(1, row.times):
            x = middle + side * length * turn / row.times
            canvas.line(x, y - half, x, y + half, "gap")


def _tick(ratio: Fraction) -> str:
    size = max(ratio, 1 / ratio)
    return ("÷" if ratio < 1 else "×") + (count(size) if size < 10**4 else power_of_ten(magnitude(size)))


def _plain(ratio: Fraction) -> Formatted:
    return number(ratio, 3, exact_to=3)
