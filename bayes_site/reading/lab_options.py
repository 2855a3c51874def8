"""From a `:::{lab}` directive to a lab. All that is known of a kind is its declared fields."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from bayes_core.bases.stories import OwnStories
from bayes_core.errors import InputError
from bayes_core.labs import KINDS, lab_class
from bayes_core.labs.fields import Field, Source
from bayes_core.labs.lab import Lab
from bayes_site.errors import quoted, unknown
from bayes_site.reading.blocks import Block
from bayes_site.reading.cells import row_line, table_option, worked_out
from bayes_site.reading.documents import Directive
from bayes_site.reading.forms import check_lab
from bayes_site.reading.markdown.directive_bodies import Option
from bayes_site.reading.markdown.positions import line_of
from bayes_site.reading.own_stories import stories_named
from bayes_site.reading.scenario_options import options_for
from bayes_site.reading.scenarios import Scenario

Report = Callable[[int, str], None]


class AlreadyReported(Exception):
    """A lab cannot be made, and the reason has been given at its own line."""

    def __init__(self, stand_in: Lab | None = None) -> None:
        self.stand_in = stand_in  # The lab less its bad options, to check the names that the page uses.


class Authored(NamedTuple):
    lab: Lab
    options: dict[str, str]


def author_lab(
    directive: Directive,
    *,
    prose: Callable[[list[Block]], str],
    exact: Callable[[str], str],
    scenario: Callable[[str], Scenario],
    report: Report,
) -> Authored:
    """`prose` renders part of the body, and `exact` works out a value. Reports every mistake."""
    if directive.kind not in KINDS:
        report(directive.line, unknown("kind of lab", directive.kind, KINDS))
        raise AlreadyReported
    kind = lab_class(directive.kind)
    fields = {name: field for name, field in kind.fields.items() if field.scope != "learner"}
    if takes_stories := isinstance(fields.get("own-stories"), OwnStories):
        del fields["own-stories"]
    mistakes: list[tuple[int, str]] = []
    given = dict(_options(directive, fields, mistakes)) | dict(_body(directive, fields, prose, mistakes))

    inherited: dict[str, str] | None = {}
    if named := directive.options.get("scenario"):
        inherited = None
        try:
            inherited = options_for(scenario(named.text), directive.kind, given)
        except InputError as error:
            mistakes.append((named.line, str(error)))
        except AlreadyReported:
            pass

    options: dict[str, str] = {}
    own: dict[str, str] = {}
    for name, (text, line) in given.items():
        try:
            if (source := fields[name].source) not in ("prose", "code"):
                text = worked_out(text, exact, table=source == "table")
            text = exact(text) if source == "value" else text
            fields[name].parse(text)
            if takes_stories and name == "stories":
                own = stories_named(text, scenario)
            options[name] = text
        except InputError as error:
            message = f"{name}: {error}"
            if fields[name].source == "option" and re.fullmatch(r"[A-Za-z][\w/-]*\.[a-z][\w.-]*", text):
                message += f" For a value, write {{value}}`{text}`."
            mistakes.append((row_line(directive, line, error.row), message))
        except AlreadyReported:
            pass
    for name, field in fields.items():
        needed = field.stored and field.default is None and directive.closed
        if needed and inherited is not None and name not in {*given, *inherited}:
            mistakes.append((directive.line, _missing(name, fields)))

    if not mistakes and len(options) == len(given) and inherited is not None:
        try:
            lab = kind.authored(directive.id, inherited | options | own)
            _check_agreement(lab, options)
            lab.vet()
            check_lab(lab, inherited | options)
            return Authored(lab, _as_overridden(lab, inherited) | options | own)
        except InputError as error:
            if named and error.field in inherited:
                message = f"The scenario's {quoted(error.field)} does not fit this lab. {error}"
                mistakes.append((named.line, message))
            elif directive.closed:
                mistakes.append(
                    (given[error.field].line if error.field in given else directive.line, str(error))
                )
    for mistake in mistakes:
        report(*mistake)
    # With no table there would be no rows, and every value that names one would be a false alarm.
    tables = (name for name in given if fields[name].source == "table")
    if directive.closed and inherited is not None and all(name in options for name in tables):
        with suppress(InputError):
            raise AlreadyReported(kind.authored(directive.id, inherited | options | own))
    raise AlreadyReported


def _options(
    directive: Directive, fields: dict[str, Field[Any]], mistakes: list[tuple[int, str]]
) -> Iterator[tuple[str, Option]]:
    known = ["id", "scenario", *_names(fields, "option"), *_names(fields, "value")]
    for name, option in directive.options.items():
        if name in fields and name not in known:
            mistakes.append((option.line, f"{quoted(name)} is not an option. It is {fields[name].accepts}."))
        elif name not in known:
            mistakes.append((option.line, unknown("option", name, known, f"A {directive.kind} lab has")))
        elif name not in ("id", "scenario"):
            yield name, option


def _body(
    directive: Directive,
    fields: dict[str, Field[Any]],
    prose: Callable[[list[Block]], str],
    mistakes: list[tuple[int, str]],
) -> Iterator[tuple[str, Option]]:
    tables, codes, texts = (_names(fields, source) for source in ("table", "code", "prose"))
    parts: list[list[Block]] = [[]]
    for block in directive.body:
        first, line = block[0], line_of(block[0])
        if first.type == "table_open" and tables:
            yield tables.pop(0), table_option(block)
        elif first.type == "fence" and (name := "".join(first.info.split()[-1:])) in _names(fields, "code"):
            if name in codes:
                codes.remove(name)
                yield name, Option(first.content, line)
            else:
                mistakes.append((line, f"This lab already has its {quoted(name)} block. Keep one."))
        elif first.type == "hr":
            parts.append([])
        else:
            parts[-1].append(block)

    for index, part in enumerate(parts):
        if part and index < len(texts):
            yield texts[index], Option(prose(part), line_of(part[0][0]))
        elif part and texts:
            message = f"A {directive.kind} lab's text has only these parts: {', '.join(texts)}. Remove a ---."
            mistakes.append((line_of(part[0][0]), message))
        elif part:
            message = f"A {directive.kind} lab has no place for this. Move it below the closing :::, or"
            mistakes.append((line_of(part[0][0]), f"{message} write an option as :name: value"))


def _missing(name: str, fields: dict[str, Field[Any]]) -> str:
    parts = _names(fields, "prose")
    if name not in parts[1:]:
        return f"This lab needs {quoted(name)}: {fields[name].accepts}."
    order = ", ".join(parts[: parts.index(name) + 1])
    return f"This lab needs {quoted(name)}. Lines of --- divide its text into: {order}."


def _names(fields: dict[str, Field[Any]], source: Source) -> list[str]:
    return [name for name, field in fields.items() if field.source == source]


def _as_overridden(lab: Lab, inherited: dict[str, str]) -> dict[str, str]:
    """The lab's `specificity` has changed the scenario's `false-alarm`. Its spec must not hold both ways."""
    return {
        name: text
        if lab.state[name] == lab.fields[name].parse(text)
        else lab.fields[name].dump(lab.state[name])
        for name, text in inherited.items()
    }


def _check_agreement(lab: Lab, options: dict[str, str]) -> None:
    """Two options can be two ways to set one thing, and then the later would win in silence."""
    if any(not lab.fields[name].stored for name in options):
        for name, text in options.items():
            if lab.fields[name].load(lab.state) != lab.fields[name].parse(text):
                raise InputError(f"A later option sets {quoted(name)} to something else. Keep one.", name)
