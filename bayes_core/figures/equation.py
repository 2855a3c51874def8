"""Equations with live numbers, in MathML. Each = or ≈ follows from the numbers on both sides of it."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Self

from bayes_core.formatting import Formatted, formatted, is_undefined, relation
from bayes_core.markup import Content, Html, Node, join, tag
from bayes_core.messages import _, digits


class Formula(Node):
    """MathML that knows whether it holds a rounded number. `markup.tag` forgets that, so use `row`."""

    rounded = False

    @classmethod
    def of(cls, node: Node) -> Self:
        formula = cls(node)
        formula.element, formula.attributes, formula.children = node.element, node.attributes, node.children
        return formula


class _Number(Formula):
    text: Formatted
    tone: str
    group: str | None


class _LongSum(Formula):
    terms: list[Formula]
    sign: str


def row(*content: Content, element: str = "") -> Formula:
    """Parts side by side, or as the children of an `element`."""
    parts = list(_parts(content))
    formula = Formula.of(tag(element, parts) if element else join(parts))
    formula.rounded = any(isinstance(part, Formula) and part.rounded for part in parts)
    return formula


def number(text: str, tone: str = "", group: str | None = None) -> Formula:
    """A number from the formatter. It carries no ≈ or >, which `equation` puts in the relation."""
    text = text if isinstance(text, Formatted) else formatted(digits(text), rounded=False)
    formula = _Number.of(tag("mn", text.digits, class_=f"tone-{tone}" if tone else None, data_group=group))
    formula.text, formula.tone, formula.group, formula.rounded = text, tone, group, text.rounded
    return formula


def symbol(name: str, tone: str = "") -> Html:
    return tag("mi" if len(name) == 1 else "mtext", name, class_=f"tone-{tone}" if tone else None)


def between(sign: str, terms: Iterable[Content]) -> Formula:
    operator = tag("mo", sign)
    return row([part for term in terms for part in (operator, term)][1:])


def long_sum(terms: Iterable[Content], sign: str = "+") -> Formula:
    """A side of an equation that a narrow screen can break before any of its terms."""
    parts = [row(term) for term in terms]
    whole = between(sign, parts)
    formula = _LongSum.of(whole)
    formula.terms, formula.sign, formula.rounded = parts, sign, whole.rounded
    return formula


def fraction(top: Content, bottom: Content) -> Formula:
    return row(row(top, element="mrow"), row(bottom, element="mrow"), element="mfrac")


def bracketed(content: Content) -> Formula:
    return row(tag("mo", "("), content, tag("mo", ")"), element="mrow")


def probability(*events: Content, given: Content = None) -> Html:
    """P(A), P(A, B) or P(A | B)."""
    bar = [tag("mo", "|", stretchy="false", lspace="0.2em", rspace="0.2em"), given] if given else None
    opening, closing = (tag("mo", fence, stretchy="false") for fence in "()")
    return tag("mrow", symbol("P"), tag("mrow", opening, between(",", events), bar, closing))


def math(*content: Content) -> Html:
    return tag("math", content, displaystyle="true")


def equation(*sides: Content, continued: bool = False) -> Html:
    """side = side ≈ side. Each is a formula of its own, so that a narrow screen can break the line.

    If it is `continued`, the first side is what the line above ended with, and is not shown again.
    """
    formulas = [side if isinstance(side, Formula) else row(side) for side in sides]
    pieces = [] if continued else _pieces(None, formulas[0])
    for left, right in pairwise(formulas):
        text = right.text if isinstance(right, _Number) else formatted("", rounded=right.rounded)
        sign, shown = relation(left.rounded, text)
        if is_undefined(text):
            pieces.append(math(tag("mtext", "\xa0", _("is undefined"))))
        else:
            pieces += _pieces(
                sign, number(shown, right.tone, right.group) if isinstance(right, _Number) else right
            )
    return tag("span", pieces, class_="equation")


def _pieces(sign: str | None, side: Formula) -> list[Html]:
    first, *rest = side.terms if isinstance(side, _LongSum) else [side]
    signed = [(sign, first), *((side.sign, term) for term in rest if isinstance(side, _LongSum))]
    return [math(sign and tag("mo", sign, form="infix"), term) for sign, term in signed]


def _parts(content: Iterable[Content]) -> Iterator[str]:
    for item in content:
        if isinstance(item, str):
            yield item
        elif item is not None:
            yield from _parts(item)
