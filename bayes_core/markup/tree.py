"""Markup as a tree: its elements, and its words as plain text."""

import re
from collections.abc import Iterator

from bayes_core.markup import VOID, Content, Html, Node, join

_BLOCKS = ("p", "li", "div", "td", "th", "caption", "summary", "mtd", "mspace", *VOID)
_JOINTS = {"mfrac": "/", "msup": "^", "msub": "_", "msubsup": "_^"}

# Not those that hold a number together, as in 10 000 and 15 %.
_SPACES = re.compile(r"(?!(?<=[\d%⁰¹²³⁴-⁹])[\xa0\u202f][\d%])\s+")


def children(html: Html) -> Iterator[str]:
    """The elements, each a `Node`, and the texts that stand directly in an element or a row."""
    if isinstance(html, Node):
        parts = html.children
    else:
        from bayes_core.markup.reader import read  # Most labs never need it.

        parts = read(html)
    for part in parts:
        if isinstance(part, Html) and not (isinstance(part, Node) and part.element):
            yield from children(part)
        else:
            yield part


def elements(html: Html, class_: str = "") -> Iterator[Node]:
    """Every element; or, with a class, each outermost one that has it."""
    for part in children(join(html)) if isinstance(html, Node) and html.element else children(html):
        yield from _within(part, class_)


def has_class(html: Html, name: str) -> bool:
    """Whether the element that `html` starts with has this class."""
    first = next(elements(html), None)
    return first is not None and name in str(first.attributes.get("class", "")).split()


def paragraphs(html: Html) -> list[Html]:
    """Each outermost paragraph, with any formula or list that follows it."""
    found: list[list[str]] = []
    for part in children(html):
        if not found or (isinstance(part, Node) and part.element == "p"):
            found.append([])
        found[-1].append(part)
    return [join(parts) for parts in found]


def letters(html: Html) -> str:
    """All of its text, exactly."""
    return "".join(letters(part) if isinstance(part, Html) else part for part in children(html))


def plain(content: Content) -> str:
    """For a screen reader's announcement, or a record. A fraction keeps its stroke: 16/(16+49).

    An element marked `data-picture` repeats what the words say, and is left out.
    """
    return _SPACES.sub(" ", _spoken(join(content))).strip()


def _within(part: str, class_: str) -> Iterator[Node]:
    if not isinstance(part, Node):
        return
    wanted = class_ in str(part.attributes.get("class", "")).split()
    if wanted or not class_:
        yield part
    if not wanted:
        for child in children(part):
            yield from _within(child, class_)


def _spoken(node: Node) -> str:
    if "data-picture" in node.attributes:
        return " "
    parts = [_spoken(part) if isinstance(part, Node) else part for part in children(node)]
    if signs := _JOINTS.get(node.element):
        terms = [part.strip() for part in parts if part.strip()] or [""]
        first, *rest = (term if re.fullmatch(r"[\w.,%]*|.", term) else f"({term})" for term in terms)
        return first + "".join(map(str.__add__, signs, rest))
    text = "".join(parts)
    if node.element == "mrow" and node.attributes.get("class") == "overline":
        return "".join(f"{letter}\u0305" for letter in text.replace(" ", ""))
    if node.element == "msqrt":
        return f"√({text})"
    return f" {text} " if node.element in _BLOCKS or (node.element == "mo" and text in "=≈+−×") else text
