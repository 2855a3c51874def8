"""TeX to MathML, with the course's three commands: \\live, \\value and \\state.

math-core knows no classes, so each value and reference goes through it as a private-use
character, and each tone as a colour. They are swapped for the real markup afterwards.
"""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from math_core import LatexError, LatexToMathML

from bayes_core.errors import InputError
from bayes_core.formatting import Formatted
from bayes_core.markup import Attribute, Html, escape, tag
from bayes_site.errors import quoted, unknown
from bayes_site.reading.labels import equation_id
from bayes_site.reading.tex import Formula, tag_tex
from bayes_site.reading.tex.scanning import FormulaError
from bayes_site.rendering import numerals
from bayes_site.rendering.mathml import drawn_alike
from bayes_site.rendering.relations import true_relations

TONES = ("faulty", "healthy", "prior", "likelihood", "evidence", "posterior", *map(str, range(1, 13)))

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_FIRST_SLOT = 0xF0000
_ROW = "row-tag-"
_PIECE = re.compile(
    r"\\(?P<role>live|value|eqref|ref)\s*\{(?P<text>(?:[^{}]|\{[^{}]*\})*)\}"
    r"|\\state\s*\{(?P<tone>[^{}]*)\}\s*\{"
    r"|(?P<bare>\\(?:live|value|state)\b)"
    r"|\\tag\{(?P<row>\d+)\}"
    r"|(?P<number>(?<![\d.])[1-9]\d{0,2}(?:\{,\}\d{3})+(?:\.\d+)?(?!\d)|\\%)"
    r"|\\."
)
_SLOT = re.compile("<mi[^>]*>([\U000f0000-\U000ffffd])</mi>|([\U000f0000-\U000ffffd])")
_TONE = re.compile(r' style="color:#0102([01][0-9A-F]);"')
_MENDS = {
    "valid in math mode": r"Put a letter such as \L in \text{…}; if it is a macro, define it in macros.tex.",
    "valid in text mode": r"Close the \text{…} before its maths or its colour, and open another after.",
}
_COMMON = (
    "live value state frac dfrac tfrac sqrt sum prod int text textbf mathrm mathbf mathbb operatorname mid "
    "times cdot cdots ldots div pm approx neq leq geq propto infty cap cup neg land lor in subset log exp "
    "left right begin end quad qquad overline underbrace overbrace bar hat binom to rightarrow implies "
    "alpha beta gamma delta epsilon theta lambda mu pi sigma phi omega"
)


class Piece(NamedTuple):
    """Text with the attributes of its element: a `span` in prose, an `mn` in a formula."""

    text: str
    attributes: Mapping[str, Attribute]
    also_answers: tuple[str, ...] = ()
    """More labs whose answers it gives away. An element is hidden with one lab, so each gets a wrapper."""

    element: str = ""

    def html(self, element: str = "span") -> str:
        if self.element and element != "span":  # A screen reader could not reach a link within a formula.
            return tag("mtext", self.text)
        html = tag(self.element or element, self.text, **self.attributes)
        for lab in self.also_answers:
            html = tag("span" if element == "span" else "mrow", html, data_of=lab, data_answer=True)
        return html


def tone_class(tone: str) -> str:
    if tone not in TONES:
        raise InputError(unknown("state colour", tone, TONES))
    return f"tone-{tone}"


def to_mathml(formula: Formula, *, display: bool, role: Callable[[str, str, int], Piece]) -> str:
    """`role` is given a command's name, its text and its line within the formula. Raises `InputError`."""
    tex = formula.tex
    numerals.refuse_doubtful(_PIECE.sub(lambda found: found["number"] or " ", tex))
    slots: dict[str, Piece] = {}

    def hide(found: re.Match[str]) -> str:
        if found["bare"]:
            raise InputError(r"These take braces: \live{lab.name}, \value{lab.name}, \state{faulty}{90}.")
        if found["tone"] is not None:
            tone_class(tone := found["tone"].strip())
            return rf"{{\color[RGB]{{1,2,{TONES.index(tone)}}}"
        if found["row"]:
            return rf"\tag{{{_ROW}{found['row']}}}"
        if found["role"]:
            text = " ".join(found["text"].replace("\\%", "%").replace("{,}", ",").split())
            name = found["role"] if found["role"] in ("live", "value") else f"\\{found['role']}"
            piece = role(name, text, tex.count("\n", 0, found.start()))
        elif found["number"]:
            piece = Piece(numerals.written(re.sub(r"[\\{}]", "", found[0])), {})
        else:
            return found[0]
        slots[slot := chr(_FIRST_SLOT + len(slots))] = piece
        return slot

    def show(found: re.Match[str]) -> str:
        if (piece := slots.get(found[1] or found[2])) is None:
            return found[0]
        if found[1]:
            return piece.html("mi" if piece.text == numerals.written("%") and not piece.attributes else "mn")
        return piece.html() if piece.attributes and not piece.element else escape(piece.text)

    try:
        mathml = _CONVERTER.convert_with_local_state(_PIECE.sub(hide, tex), displaystyle=display)
    except LatexError as error:
        raise _explain(str(error), tex) from None
    mathml = _TONE.sub(lambda found: f' class="{tone_class(TONES[int(found[1], 16)])}"', mathml)
    numbers = {slot: x.text for slot, x in slots.items() if isinstance(x.text, Formatted) and x.text.rounded}
    mathml, covered = true_relations(mathml, numbers)
    for slot in covered:
        # The relation carries the mark, except for a live number, whose text the lab writes.
        if "data-live" not in slots[slot].attributes:
            slots[slot] = slots[slot]._replace(text=numbers[slot].digits)

    def number(found: re.Match[str]) -> str:
        row = formula.rows[int(found[1])]
        inner = to_mathml(Formula(tag_tex(row)), display=False, role=role)
        return tag("mrow", Html(inner[6:-7]), class_="equation-number", id=equation_id(row) or None)

    mathml = _SLOT.sub(show, numerals.with_local_numerals(mathml))
    mathml = drawn_alike(numerals.with_signs_placed(numerals.with_list_marks(mathml)))
    return re.sub(rf"<mtext>\({_ROW}(\d+)\)</mtext>", number, mathml) if formula.rows else mathml


def _explain(error: str, tex: str) -> InputError:
    if command := re.search(r'Unknown command "(\\\w+)"', error):
        # Most are the author's macros, such as \E and \Xbar, and no slip of the finger.
        alike = [f"\\{name}" for name in _COMMON.split() if name[0] == command[1][1].lower()]
        message = unknown("TeX command", command[1], get_close_matches(command[1].lower(), alike, 1, 0.75))
        line = tex.partition(command[1])[0].count("\n")
        mend = rf"If it is a macro of yours, put \newcommand{{{command[1]}}}{{…}} in macros.tex."
        return FormulaError(f"{message} {mend}", line)
    if environment := re.search(r'Unknown environment "([^"]*)"', error):
        return InputError(
            f"There is no environment {quoted(environment[1])} in a formula. Write a table or a list in "
            "Markdown, and lines of maths in align, gather, cases or array."
        )
    reason = re.sub(r"^[\w ]*?\d[\d:.]*: ", "", error.strip())
    mend = next((mend for words, mend in _MENDS.items() if words in reason), "")
    return InputError(f"This formula cannot be read. {reason} {mend}".strip())
