"""What a link says of the language that it leads to."""

from typing import NamedTuple

from markupsafe import Markup

from bayes_core.markup import join, tag
from bayes_core.messages import pgettext
from bayes_site.reading import languages
from bayes_site.rendering.pages import Page


class Marks(NamedTuple):
    link: str = ""
    """The link's attribute."""
    note: str = ""
    target: Page | None = None

    def over(self, words: str) -> str:
        """Some of the other page's words: translated, or else as a screen reader must know them."""
        page = self.target
        if page and words in page.titles:
            return page.titles[words]
        return tag("bdi", words, lang=page.language, dir=page.direction) if page else words


def note(language: str, reader: str) -> str:
    """What follows a link to a page that is not in the reader's language."""
    if reader == language or languages.base(reader) == language:
        return ""
    name = languages.name_in(language, reader)
    words = pgettext("after a link to a page with no translation", "(in {language})", language=name)
    return join(" ", tag("small", words, class_="elsewhere"))


def marks(target: Page, page: Page) -> Marks:
    if target.language == page.language:
        return Marks()
    return Marks(
        Markup(' hreflang="{}"').format(target.language),
        note(target.language, page.language),
        target,
    )
