"""Problems as a Moodle XML file. docs/practice.md says how Moodle reads it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from bayes_core.formatting import no_value
from bayes_core.formatting.links import exact
from bayes_core.markup import Content, Html, escape, join, tag
from bayes_core.messages import _, sentences
from bayes_core.practice.moodle.answers import for_moodle, right_ranges, spellings, wrong_ranges
from bayes_core.practice.moodle.html import portable
from bayes_core.practice.told import Problem, ToldSlip

_LONGEST_NAME = 255
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Moodle strips what looks like a tag from a name, and reads a lone / as a step in the path.
_IN_NAME = str.maketrans({"<": "‹", ">": "›", "/": "//"})


def quiz(category: Sequence[str], problems: Mapping[str, Problem]) -> str:
    """`category` is a path, from the outermost name. The problems are by name."""
    names = (name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…" for name in category)
    path = "/".join(name.translate(_IN_NAME) for name in names)
    place = tag("question", tag("category", _exactly("text", path)), type="category")
    whole = tag("quiz", _lines(place, *map(_question, problems, problems.values())))
    return _NOT_XML.sub(" ", f'<?xml version="1.0" encoding="UTF-8"?>\n{whole}\n')


def _question(name: str, told: Problem) -> Html:
    # The same for every problem, so that it does not give away which are undefined.
    how = _(
        "Give a percentage to three significant digits or more, such as {large} or {small}. The % sign is "
        "optional. Do not type a fraction or a sum, and use the decimal mark of Moodle’s language. If the "
        "denominator is 0, type “{undefined}”.",
        large=for_moodle("12.3"),
        small=for_moodle("0.0456"),
        undefined=no_value(),
    )
    parts = _lines(
        tag("name", _exactly("text", name)),
        _html("questiontext", told.statement(), tag("p", tag("em", how))),
        _html("generalfeedback", told.solution()),
        tag("defaultgrade", "1"),
        *(_in_words(told) if told.answer is None else _numerical(told, told.answer)),
    )
    return tag("question", parts, type="shortanswer" if told.answer is None else "numerical")


def _numerical(told: Problem, answer: Fraction) -> Iterator[Html]:
    """Moodle takes the first answer that matches."""
    for right in right_ranges(answer, told.slips):
        yield _answer(exact(right.centre), tag("p", told.verdict()), right.tolerance, right=True)
    unscaled = _(
        "That is the right probability, but not as a percentage, which the question asks for. "
        "Multiply it by 100."
    )
    for wrong, slips in wrong_ranges(answer, told.slips):
        feedback = _matching([slip for slip in slips if slip])
        yield _answer(
            exact(wrong.centre), [tag("p", unscaled) if None in slips else None, feedback], wrong.tolerance
        )
    form = _("Check too that you typed a percentage, with three significant digits, and not a fraction.")
    yield _answer("*", tag("p", sentences(_next_step(), form)), Fraction(0))
    yield tag("units", tag("unit", tag("multiplier", "1"), tag("unit_name", "%")))
    # The unit is typed in the same box, and leaving it out costs nothing.
    yield join(tag("showunits", "0"), tag("unitgradingtype", "0"), tag("unitpenalty", "0"))


def _in_words(told: Problem) -> Iterator[Html]:
    """A numerical question would need some number to stand for “undefined”."""
    yield tag("usecase", "0")
    for text in (f"*{no_value()}*", "0/0"):
        yield _answer(text, tag("p", told.verdict()), right=True)
    for text, slips in spellings(told.slips).items():
        yield _answer(text, _matching(slips))
    yield _answer("*", tag("p", _next_step()))


def _next_step() -> str:
    return _("Make a table of counts. Which group fits what was seen? That group is the denominator.")


def _matching(slips: Sequence[ToldSlip]) -> Content:
    """A number does not show how it was reached, so it only ever “matches”."""
    if slips[1:]:
        lead = _("This matches, or nearly matches, each of these other questions:")
        return tag("p", lead), tag("ul", (tag("li", slip.feedback) for slip in slips))
    return [tag("p", sentences(_("This matches another question:"), slip.feedback)) for slip in slips]


def _answer(text: str, feedback: Content, tolerance: Fraction | None = None, *, right: bool = False) -> Html:
    margin = None if tolerance is None else _exactly("tolerance", exact(tolerance))
    return tag("answer", _exactly("text", text), margin, _html("feedback", feedback), fraction=100 * right)


def _html(element: str, *content: Content) -> Html:
    """As a plain string, the HTML is escaped once more, for the XML."""
    return tag(element, _exactly("text", str(portable(join(content)))), format="html")


def _exactly(element: str, text: str) -> Html:
    """With no marks of direction, since Moodle reads it."""
    return tag(element, Html(escape(text)))


def _lines(*parts: Html) -> Html:
    return join("\n", ((part, "\n") for part in parts))
