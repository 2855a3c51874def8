"""A made-up language with no Latin letters, so that any English in a page stands out."""

import io
import re
from functools import cache
from html.parser import HTMLParser

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import write_po

from bayes_core.messages import PLACEHOLDER
from bayes_site.messages import extract

LANGUAGE = "ru"  # It has three plural forms.
MARKS = {"decimal mark": ",", "thousands mark": "\u202f"}
PLURAL_MARKS = ("ъ", "ь", "ю")  # One ends each form, so that they can be told apart.

_LOWER = "абцдефгхийклмнопщрстувшжыз"
_LETTERS = str.maketrans("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", _LOWER + _LOWER.upper())
_SPOKEN = ("aria-label", "aria-valuetext", "aria-description", "title", "alt", "placeholder", "data-shown")


def pseudo(text):
    parts = PLACEHOLDER.split(text)
    parts[::2], parts[1::2] = [x.translate(_LETTERS) for x in parts[::2]], [f"{{{x}}}" for x in parts[1::2]]
    return "".join(parts)


@cache
def _catalogue():
    catalogue = Catalog(locale=LANGUAGE, fuzzy=False)
    for message in (message for message in extract() if message.id):
        if message.pluralizable:
            text = [pseudo(message.id[form > 0]) + mark for form, mark in enumerate(PLURAL_MARKS)]
        else:
            text = MARKS.get(message.context) or pseudo(message.id)
        catalogue.add(message.id, text, context=message.context)
    return catalogue


def catalogue(compiled=False):
    """The bytes of `locale/ru.po`, or of its .mo."""
    (write_mo if compiled else write_po)(buffer := io.BytesIO(), _catalogue())
    return buffer.getvalue()


def english(text):
    """Runs of two Latin letters or more. One alone is a symbol."""
    return set(re.findall("[A-Za-z]{2,}", text))


def english_in(html):
    """The same, in all that a page shows or gives to a screen reader."""
    reader = _Text()
    reader.feed(html)
    return english(" ".join(reader.texts))


class _Text(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts = []

    def handle_starttag(self, tag, attributes):
        self.texts += [value for name, value in attributes if name in _SPOKEN and value]

    def handle_data(self, data):
        if not self.cdata_elem or self.cdata_elem not in ("script", "style"):
            self.texts.append(data)
