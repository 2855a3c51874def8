"""The posterior against the prior, for two states and fixed likelihoods."""

from fractions import Fraction

from bayes_core.figures.canvas import Anchor, Canvas, Length, blank, short, span
from bayes_core.figures.text import fitting
from bayes_core.formatting import percent, rate
from bayes_core.markup import Html
from bayes_core.messages import _, listed
from bayes_core.probability import share

_LEFT, _RIGHT, _TOP, _BOTTOM = 14, 97, 2, 12.1
_STEPS = 24
_SAMPLES = (Fraction(1, 10), Fraction(1, 2), Fraction(9, 10))


def curve(
    key: str, prior: Fraction, likelihoods: tuple[Fraction, Fraction], name: str, *, reveal: bool = True
) -> Html:
    """`likelihoods` are those of the state called `name`, and of the other state."""
    ours, theirs = likelihoods

    def posterior_at(p: Fraction) -> Fraction | None:
        return share(p * ours, p * ours + (1 - p) * theirs)

    if not reveal or not (ours or theirs):
        message = _("Undefined at every prior") if reveal else _("The curve would give the answer away")
        return blank(key, message)

    canvas = Canvas(key)
    for quarter in range(5):
        tick = Fraction(quarter, 4)
        canvas.line(_LEFT, _y(tick), _RIGHT, _y(tick))
        if quarter % 2 == 0:
            canvas.text(_LEFT - 2, _y(tick) + 0.33, rate(tick), anchor="end", class_="muted")
            anchor: Anchor = "end" if tick == 1 else "middle"
            canvas.text(_x(tick), _BOTTOM + 1.3, rate(tick), anchor=anchor, class_="muted")
    canvas.line(_LEFT, _BOTTOM, _RIGHT, _TOP, "guide")
    axis = fitting(
        86,
        _("{state} before the reading (dashed: no change)", state=name),
        _("{state} before (dashed: no change)", state=name),
        _("Before (dashed: no change)"),
    )
    canvas.text(55.5, 14.7, axis, room=86, anchor="middle")

    points = "L".join(f"{short(_x(p))} {short(_y(q))}" for p, q in _points(ours, theirs))
    canvas.path(f"M{points}", "trace tone-faulty")
    for end in (Fraction(0), Fraction(1)):
        if posterior_at(end) is None:
            canvas.dot(_x(end), _y(1 - end), "hole tone-faulty", 0.28)

    posterior = posterior_at(prior)
    if posterior is not None:
        canvas.line(_x(prior), _BOTTOM, _x(prior), _y(posterior), "drop")
        canvas.line(_LEFT, _y(posterior), _x(prior), _y(posterior), "drop")
        canvas.dot(_x(prior), _y(posterior), "point tone-faulty", 0.42)
    now = {"posterior": span(percent(posterior), "faulty"), "prior": rate(prior)}
    titles = (
        _("{state} after: {posterior}, from {prior} before", state=name, **now),
        _("After: {posterior}, from {prior} before", **now),
    )
    canvas.text(0, 1, fitting(100, *titles), class_="bold")

    samples = listed(
        _("{prior} gives {posterior}", prior=rate(p), posterior=percent(posterior_at(p)))
        for p in (prior, *_SAMPLES)
    )
    return canvas.render(
        _("Curve of the posterior against the prior. A prior of {samples}.", samples=samples)
    )


def _points(ours: Fraction, theirs: Fraction) -> list[tuple[float, float]]:
    """Evenly spaced along both axes, so that the bend is smooth however sharp it is."""
    if not (ours and theirs):
        return [(0, float(bool(ours))), (1, float(bool(ours)))]
    ratio = float(ours / theirs)
    steps = [step / _STEPS for step in range(_STEPS + 1)]
    across = [(p, p * ratio / (p * ratio + (1 - p))) for p in steps]
    upward = [(q / (q + (1 - q) * ratio), q) for q in steps[1:-1]]
    return sorted(across + upward)


def _x(prior: Length) -> float:
    return _LEFT + (_RIGHT - _LEFT) * float(prior)


def _y(posterior: Length) -> float:
    return _BOTTOM - (_BOTTOM - _TOP) * float(posterior)
