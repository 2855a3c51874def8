"""The YAML between two lines of `---` at the top of a page. Other tools' keys are passed over."""

import re
import unicodedata
from dataclasses import dataclass, field, fields
from difflib import get_close_matches
from typing import Any, NamedTuple

import yaml

from bayes_core.errors import InputError
from bayes_site.errors import Problem, quoted, unknown
from bayes_site.reading.markdown.comments import COMMENT, without_comments
from bayes_site.reading.markdown.fences import HIDES_CODE
from bayes_site.reading.sources import SourceFile, page_name

_OPENING = re.compile(r"\s*^---[^\S\n]*\n", re.MULTILINE)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[^\S\n]*$", re.MULTILINE)
_MOVED_FROM = (
    "Under “moved-from”, give each old page an indented line, as in “old-page: section, lab as new-id”."
)
_QUOTE_IT = "If text holds a colon or a #, or starts with a sign, put it in quotes."


MOST_MINUTES = 600


class Arrival(NamedTuple):
    """A section or a lab of this page, which was once `old` on `page`."""

    page: str
    old: str
    id: str
    line: int


@dataclass(frozen=True)
class FrontMatter:
    lines: dict[str, int]
    """Where each key stands."""
    title: str = ""
    short_title: str = ""
    description: str = ""
    goals: tuple[str, ...] = ()
    prerequisites: tuple[str, ...] = ()
    redirect_from: tuple[str, ...] = ()
    moved_from: tuple[Arrival, ...] = ()
    minutes: int | None = None
    picture: str = ""
    draft: bool = False
    glossary: bool = False
    search: bool = True
    math: dict[str, str] = field(default_factory=dict)
    language: str = ""
    review_note: str | None = None
    translated_from: str = ""


KEYS = tuple(each.name.replace("_", "-") for each in fields(FrontMatter)[1:])

# Other tools' ways to hold a page back, with the answer that does it.
_HELD_BACK = dict.fromkeys(("draft", "private", "hidden"), True) | dict.fromkeys(
    ("published", "publish", "dg-publish", "share"), False
)
_YES_OR_NO = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)
_FOREIGN = ("redirect-to", "subtitle", "subtitles", "languages")


def split_front_matter(source: SourceFile, problems: list[Problem]) -> tuple[FrontMatter, str]:
    """The front matter, and the page with blank lines in its place, so that line numbers hold."""
    if re.match(r"\s*\+\+\+\s*\n\s*\w+ *=", source.text):
        problems.append(
            source.problem(1, "Write front matter between lines of ---, as in “title: Two readings”.")
        )
    if re.match(rf"(?s)\s*(?>(?>{COMMENT})\s*)+---[^\S\n]*\n[\w-]+: ", source.text):
        problems.append(source.problem(1, "Front matter comes first. Move this comment below it."))
    if not (opening := _OPENING.match(source.text)):
        return FrontMatter({}), source.text
    first = source.line_at(opening.end())
    if not (closing := _CLOSING.search(source.text, opening.end())):
        problems.append(source.problem(first - 1, "The front matter is never closed. End it with ---."))
        return FrontMatter({}), source.text
    body = "\n" * (source.line_at(closing.end()) - 1) + source.text[closing.end() :]
    text = source.text[opening.end() : closing.start()]

    try:
        root = yaml.compose(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        reason = getattr(error, "problem", "it holds something that YAML does not allow")
        message = f"The front matter cannot be read: {reason}. {_QUOTE_IT}"
        problems.append(source.problem(first + (mark.line if mark else 0), message))
        return FrontMatter({}), body
    if not isinstance(root, yaml.MappingNode):
        if root is not None:
            problems.append(source.problem(first, "Front matter is lines such as “title: Two readings”."))
        return FrontMatter({}), body

    lines: dict[str, int] = {}
    values: dict[str, Any] = {}
    for key_node, node in root.value:
        key, line = str(key_node.value).replace("_", "-"), first + key_node.start_mark.line
        try:
            if key.lower() in _HELD_BACK and "draft" not in values:
                if _yes_or_no(key, node) == _HELD_BACK[key.lower()]:
                    lines["draft"], values["draft"] = line, True
            elif key == "status" and str(node.value).lower() == "draft":
                lines["draft"], values["draft"] = line, True
            elif key in lines and key != "draft":
                raise InputError(f"{quoted(key)} is already given on line {lines[key]}. Keep one.")
            elif key in KEYS and key != "draft":
                lines[key] = line
                values[key.replace("-", "_")] = (
                    _arrivals(node, first, source, problems)
                    if key == "moved-from"
                    else _value(key, node, text)
                )
            elif key == "password":
                raise InputError(
                    "A page here has no password. Remove this, or write “draft: true” to hold it back."
                )
            elif key in ("execute", "knitr") and HIDES_CODE.search(
                text[node.start_mark.index : node.end_mark.index]
            ):
                raise InputError(
                    "Code is not run here, and every cell is shown. Put each hidden cell's output in its "
                    "place, and remove this."
                )
            elif _is_near_miss(key):
                raise InputError(unknown("front matter key", key, KEYS))
        except InputError as error:
            problems.append(source.problem(line, str(error)))
    return FrontMatter(lines, **values), body


def _is_near_miss(key: str) -> bool:
    """“titel” is; “date” and “seo-description” are not."""
    if (key := key.lower()) in (*_FOREIGN, *_HELD_BACK) or any(
        our in key and len(key) > len(our) + 2 for our in KEYS
    ):
        return False
    return bool(
        get_close_matches(key, set(KEYS) - {"math", "search", "review-note", "translated-from"}, cutoff=0.75)
    )


def _yes_or_no(key: str, node: yaml.Node) -> bool | None:
    answer = _YES_OR_NO.get(str(node.value).lower())
    if answer is None and key in KEYS:
        raise InputError(f"{quoted(key)} is true or false.")
    return answer


def _value(key: str, node: yaml.Node, text: str) -> object:
    if key == "glossary" or (key == "search" and isinstance(node, yaml.ScalarNode)):
        return _yes_or_no(key, node)
    if key == "search" and isinstance(node, yaml.MappingNode):  # As MkDocs has it.
        return not any(name.value == "exclude" and _yes_or_no(key, given) for name, given in node.value)
    if key == "language" and not isinstance(node, yaml.ScalarNode):  # Quarto lists its own words here.
        return ""
    if key == "math":  # Other tools have “math: true”, to load a script.
        pairs = node.value if isinstance(node, yaml.MappingNode) else []
        return {name.value: body.value for name, body in pairs if isinstance(body, yaml.ScalarNode)}
    listed = key in ("goals", "prerequisites", "redirect-from")
    items = node.value if listed and isinstance(node, yaml.SequenceNode) else [node]
    for item in items:
        # YAML would drop the end of “Lesson #1” as a comment.
        if not isinstance(item, yaml.ScalarNode) or re.match(r" +#(\S| *\d)", text[item.end_mark.index :]):
            raise InputError(f"{quoted(key)} takes {'a list of ' if listed else ''}text. {_QUOTE_IT}")
    texts = [without_comments(" ".join(item.value.split())) for item in items]
    if None in texts:
        raise InputError("This comment is never closed. End it within its line.")
    if key == "minutes":
        return _minutes(texts[0] or "")
    return tuple(filter(None, texts)) if listed else texts[0]


def _minutes(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,3}) ?(min|mins|minutes?)?", text)
    if not found or not 1 <= int(found[1]) <= MOST_MINUTES:
        raise InputError(f"“minutes” is a whole number from 1 to {MOST_MINUTES}, as in “minutes: 7”.")
    return int(found[1])


def _arrivals(
    node: yaml.Node, first: int, source: SourceFile, problems: list[Problem]
) -> tuple[Arrival, ...]:
    if not isinstance(node, yaml.MappingNode):
        raise InputError(_MOVED_FROM)
    arrivals = []
    for key, listed in node.value:
        for item in listed.value if isinstance(listed, yaml.SequenceNode) else [listed]:
            line = first + item.start_mark.line
            if not (isinstance(key, yaml.ScalarNode) and isinstance(item, yaml.ScalarNode)):
                problems.append(source.problem(line, _MOVED_FROM))
                continue
            page = page_name(key.value.removesuffix("index.html").strip("/")) or "index"
            for words in unicodedata.normalize("NFC", item.value).strip(", \n").split(","):
                if found := re.fullmatch(r"\s*#?([^\s#]+)(?:\s+as\s+#?([^\s#]+))?\s*", words):
                    arrivals.append(Arrival(page, found[1], found[2] or found[1], line))
                else:
                    message = "List ids with commas and no #, and write a new id as “old-id as new-id”."
                    problems.append(source.problem(line, message))
    return tuple(arrivals)
