"""HTML, SVG and MathML as strings. Whatever is not already `Html` is escaped."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import TypeAlias

from bayes_core.markup import bidi

Content: TypeAlias = "str | Iterable[Content] | None"
Attribute = str | int | bool | None

VOID = frozenset({"input", "br", "col", "meta", "hr", "img", "wbr"})
_VERBATIM = frozenset({"textarea", "pre", "code", "samp", "style", "title", "mn"})


class Html(str):
    """Text that is safe to put in a page as it is."""

    __slots__ = ()

    def __html__(self) -> str:
        return self


class Node(Html):
    """Markup that keeps its parts, so that it never has to be read back. With no `element`, it is a row."""

    __slots__ = ("attributes", "children", "element")

    element: str
    attributes: Mapping[str, Attribute]
    children: list[str]


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def join(*content: Content) -> Node:
    """Text, markup and nested lists of them, in a row. None is left out."""
    children: list[str] = []
    node = Node(_flatten(content, children, bidi.is_on()))
    node.element, node.attributes, node.children = "", {}, children
    return node


def tag(element: str, /, *content: Content, **attributes: Attribute) -> Node:
    """`tag("td", "90", class_="faulty", data_value="hits")`. None and False drop an attribute."""
    start, given = _start_tag(element, **attributes)
    children: list[str] = []
    marked = bidi.is_on() and element not in _VERBATIM and "dir" not in given
    inside = _flatten(content, children, marked)
    if marked and element == "text" and "x" in given:  # SVG's.
        inside = bidi.label(inside)
    node = Node(start if element in VOID else f"{start}{inside}</{element}>")
    node.element, node.attributes, node.children = element, given, children
    return node


def classes(*names: str | None) -> str | None:
    return " ".join(filter(None, names)) or None


def _flatten(content: Iterable[Content], children: list[str], marked: bool) -> str:
    text = ""
    for item in content:
        if isinstance(item, Html):
            children.append(item)
            text += item
        elif isinstance(item, str):
            children.append(item)
            text += escape(bidi.ordered(item) if marked else item)
        elif item is not None:
            text += _flatten(item, children, marked)
    return text


@lru_cache(maxsize=2048, typed=True)  # Most tags are the same from one stop of a slider to the next.
def _start_tag(element: str, /, **attributes: Attribute) -> tuple[str, dict[str, Attribute]]:
    start = element
    given: dict[str, Attribute] = {}
    for key, value in attributes.items():
        if value is not None and value is not False:
            name = key.rstrip("_").replace("_", "-")
            start += f" {name}" if value is True else f' {name}="{escape(str(value))}"'
            given[name] = value
    return f"<{start}>", given
