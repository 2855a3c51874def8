"""The YAML between two lines of `---` at the top of a page. Every value is text."""

import re
from dataclasses import dataclass, fields
from typing import Any

import yaml

from bayes_core.errors import InputError, quoted
from bayes_site.errors import Problem, unknown
from bayes_site.reading.sources import SourceFile

_OPENING = re.compile(r"\s*^---[^\S\n]*\n", re.MULTILINE)
_CLOSING = re.compile(r"^(?:---|\.\.\.)[^\S\n]*$", re.MULTILINE)
_QUOTE_IT = "If text holds a colon or a #, or starts with a sign, put it in quotes."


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


KEYS = tuple(field.name.replace("_", "-") for field in fields(FrontMatter)[1:])


def split_front_matter(source: SourceFile, problems: list[Problem]) -> tuple[FrontMatter, str]:
    """The front matter, and the page with blank lines in its place, so that line numbers hold."""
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
            if key not in KEYS:
                raise InputError(unknown("front matter key", key, KEYS))
            if key in lines:
                raise InputError(f"{quoted(key)} is already given on line {lines[key]}. Keep one.")
            lines[key] = line
            values[key.replace("-", "_")] = _value(key, node, text)
        except InputError as error:
            problems.append(source.problem(line, str(error)))
    return FrontMatter(lines, **values), body


def _value(key: str, node: yaml.Node, text: str) -> str | tuple[str, ...]:
    listed = key in ("goals", "prerequisites", "redirect-from")
    items = node.value if listed and isinstance(node, yaml.SequenceNode) else [node]
    for item in items:
        # YAML would drop the end of “Lesson #1” as a comment.
        if not isinstance(item, yaml.ScalarNode) or re.match(r" +#\S", text[item.end_mark.index :]):
            raise InputError(f"{quoted(key)} takes {'a list of ' if listed else ''}text. {_QUOTE_IT}")
    texts = [" ".join(item.value.split()) for item in items]
    return tuple(filter(None, texts)) if listed else texts[0]
