"""Markup that arrives as text: an author's prose, a stored capture, or a site's own `Html("…")`."""

from functools import lru_cache
from html.parser import HTMLParser

from bayes_core.markup import VOID, Attribute, bidi, tag


def read(html: str) -> list[str]:
    """Its outermost elements and texts."""
    return _read(html, bidi.is_on())


@lru_cache(maxsize=64)
def _read(html: str, _marked: bool) -> list[str]:
    reader = _Reader()
    reader.feed(html)
    reader.close()
    while reader.open:
        reader.handle_endtag(reader.open[-1][0])
    return reader.children


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.children: list[str] = []
        self.open: list[tuple[str, dict[str, Attribute], list[str]]] = []

    def handle_starttag(self, name: str, attributes: list[tuple[str, str | None]]) -> None:
        self.open.append((name, {key: value is None or value for key, value in attributes}, self.children))
        self.children = []
        if name in VOID:
            self.handle_endtag(name)

    def handle_endtag(self, name: str) -> None:
        while any(name == element for element, _, _ in self.open):
            element, attributes, siblings = self.open.pop()
            siblings.append(tag(element, self.children, **attributes))
            self.children = siblings
            if element == name:
                return

    def handle_data(self, data: str) -> None:
        self.children.append(bidi.unmarked(data))
