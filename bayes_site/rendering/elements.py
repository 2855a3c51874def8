"""Pictures, and an author's HTML. Their addresses are checked as Markdown's are."""

import re
from urllib.parse import quote, unquote

from bayes_core.errors import InputError
from bayes_core.markup import escape, tag
from bayes_site.errors import quoted
from bayes_site.reading.attachments import REMOTE
from bayes_site.reading.markdown.html import Tag
from bayes_site.reading.references import References
from bayes_site.rendering import links
from bayes_site.rendering.mathml import for_both_themes

_LENGTH = re.compile(r"(\d*\.?\d+) ?(px|%|r?em|in|cm|mm|pt)?")


def scrolls(label: str) -> str:
    """A box that may scroll sideways has to be reachable, and named, for the keyboard."""
    return f'tabindex="0" role="group" aria-label="{escape(label)}"'


def image(attributes: dict[str, str], references: References) -> str:
    """Raises `InputError`."""
    given = dict(attributes)
    if REMOTE.match(source := given.pop("src", "")):
        raise InputError("Pages load nothing from elsewhere. Save this picture in the content folder.")
    address, width, height = references.attachments.image(unquote(source))
    width_given, height_given = given.pop("width", ""), given.pop("height", "")
    # One side is enough, and the picture keeps its shape.
    if width_given or height_given:
        size = _size("width", width_given) if width_given else _size("height", height_given) + ";width:auto"
        given["style"] = f"{size};{given.get('style', '')}"
    return tag(
        "img",
        src=references.document.root + address,
        alt=given.pop("alt", ""),
        title=given.pop("title", None),
        width=width,
        height=height,
        loading="lazy",
        **given,
    )


def element(written: Tag, references: References) -> str:
    """One start or end tag. Raises `InputError`."""
    name, attributes = written.name, dict(written.attributes)
    if name == "img":
        return image(attributes, references)
    if written.closes or not name:
        return f"</{name}>" if name else ""
    if "href" in attributes:
        href = quote(attributes["href"], safe="%/:?#[]@!$&'()*+,;=")
        attributes["href"] = links.resolve(href, references).href
    if colour := attributes.pop("color", ""):
        if not re.fullmatch(r"#?\w+", colour):
            raise InputError(f"{quoted(colour)} is not a colour, such as red or #cc0000.")
        attributes["style"] = f"color:{colour};{attributes.get('style', '')}"
    if "style" in attributes:
        attributes["style"] = for_both_themes(attributes["style"])
    start = f"<{name}" + "".join(f' {key}="{escape(value)}"' for key, value in attributes.items()) + ">"
    return start + f"</{name}>" * written.empty


def _size(side: str, text: str) -> str:
    if not (length := _LENGTH.fullmatch(text)):
        raise InputError(f"{quoted(text)} is not a {side}, such as 300, 3in or 50%.")
    return f"{side}:{length[1]}{length[2] or 'px'}"
