"""From a `:::{scenario}` directive to a story that any kind of lab can be asked to tell."""

from collections import ChainMap
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bayes_core.bases.hypotheses.lab import HypothesesLab
from bayes_core.bases.stories import OwnStories
from bayes_core.errors import InputError
from bayes_core.labs import KINDS, lab_class
from bayes_core.labs.fields import Field, Text
from bayes_core.labs.lab import Lab
from bayes_core.practice.recipes import Recipe
from bayes_site.errors import quoted, unknown
from bayes_site.reading.cells import row_line, table_option, worked_out
from bayes_site.reading.documents import Directive
from bayes_site.reading.markdown.directive_bodies import Option
from bayes_site.reading.markdown.positions import line_of

TABLE = "table"
"""A scenario's table, whatever a kind calls its own."""
CLINICAL = {"prevalence": "prior", "sensitivity": "detection"}
RATES = ("prior", "detection", "false-alarm")


class Told(NamedTuple):
    """An option's text, and the field that gives it its meaning: `faulty` is a noun or a count."""

    field: Field[Any]
    text: str


class Scenario(NamedTuple):
    name: str
    told: dict[str, Told]
    """Each thing in one form: `specificity` has become `false-alarm`, and `shares` part of the table."""
    story: Recipe | None = None
    """If it is a story for practice, whose rates are lists to draw from."""


def open_fields(kind: type[Lab]) -> dict[str, Field[Any]]:
    """The fields that a scenario can set, by the names that it has for them."""
    fields = [field for field in kind.fields.values() if field.scope != "learner"]
    options = {x.name: x for x in fields if x.source == "option" and not isinstance(x, OwnStories)}
    tables = [field for field in fields if field.source == "table"]
    return options | ({TABLE: tables[0]} if tables else {})


def read_scenario(
    directive: Directive,
    base: Scenario | None,
    exact: Callable[[str], str],
    report: Callable[[int, str], None],
) -> Scenario | None:
    """None if it has mistakes, which are all reported."""
    mistakes: list[tuple[int, str]] = []
    told = dict(base.told) if base else {}
    given = {}
    for name, (text, line) in _given(directive, told, mistakes).items():
        try:
            given[name] = Option(worked_out(text, exact, table=name == TABLE), line)
        except InputError as error:
            mistakes.append((row_line(directive, line, error.row), f"{name}: {error}"))
    texts = {name: each.text for name, each in told.items()} | {name: x.text for name, x in given.items()}
    fits = {kind: _fit(kind, texts) for kind in map(lab_class, KINDS)}
    kinds = sorted(fits, key=lambda kind: -fits[kind])
    # An option that the best kind lacks is meant for one that can read it, if there is any.
    readers = (
        {n: x for n, x in open_fields(kind).items() if n in texts and not _refused(x, texts[n])}
        for kind in kinds
    )
    fields = ChainMap(open_fields(kinds[0]), *readers, *map(open_fields, kinds))

    for name, (text, line) in given.items():
        if name not in fields:
            mistakes.append(
                (line, unknown("option", name, {*fields, "scenario"} - {TABLE}, "A scenario has"))
            )
            continue
        try:
            told |= _stored(name, Told(fields[name], text), told, fields)
        except InputError as error:
            row = error.row if name == TABLE else None
            mistakes.append((row_line(directive, line, row), f"{name}: {error}"))
    if not mistakes and directive.closed:
        try:
            _check_agreement(told, {name: Told(fields[name], x.text) for name, x in given.items()})
            refusals = [_refusal(kind, told) for kind in kinds if fits[kind] == fits[kinds[0]]]
            if refusals[0] and all(refusals):
                raise refusals[0]
        except InputError as error:
            mistakes.append((given[error.field].line if error.field in given else directive.line, str(error)))
    for mistake in mistakes:
        report(*mistake)
    return Scenario(directive.id, told) if directive.closed and not mistakes else None


def _given(directive: Directive, base: dict[str, Told], mistakes: list[tuple[int, str]]) -> dict[str, Option]:
    """The table comes first, so that the shortcuts to its cells have something to change."""
    given: dict[str, Option] = {}
    for block in directive.body:
        if block[0].type == "table_open" and not given:
            given[TABLE] = table_option(block)
        else:
            message = (
                "A scenario holds options and one table, and draws nothing. Move this below the closing :::, "
                "or write an option as :name: value"
            )
            mistakes.append((line_of(block[0]), message))
    has_table = bool(given) or TABLE in base
    for written, option in directive.options.items():
        name = written if has_table else CLINICAL.get(written, written)
        if name == TABLE:
            mistakes.append((option.line, "Write the table in Markdown, below the options."))
        elif name in given:
            mistakes.append((option.line, f"Line {given[name].line} already sets this rate. Keep one."))
        elif name != "scenario":
            given[name] = option
    return given


def _fit(kind: type[Lab], texts: Mapping[str, str]) -> int:
    """How well a kind reads these options. Any text will do as a name, so that counts for less."""
    fit = 0
    for name, field in open_fields(kind).items():
        if name in texts:
            error = _refused(field, texts[name])
            if name == TABLE:  # It says most about the story, even if it can be read only so far.
                fit += 10 + (error.row or 0) if error else 30
            else:
                fit += 1 if error else 2 if isinstance(field, Text) else 3
    return fit


def _refused(field: Field[Any], text: str) -> InputError | None:
    try:
        field.parse(text)
    except InputError as error:
        return error
    return None


def _stored(
    name: str, option: Told, told: Mapping[str, Told], fields: Mapping[str, Field[Any]]
) -> dict[str, Told]:
    """The option itself; or, if it is another way to set some field, that field."""
    value = option.field.parse(option.text)
    if option.field.stored:
        return {name: option}
    state = _state(told)
    before = dict(state)
    try:
        option.field.store(state, value)
    except KeyError:
        raise InputError("This changes a table, and the scenario has none.") from None
    changed = (name for name in state if state[name] is not before.get(name))
    return {name: Told(fields[name], fields[name].dump(state[name])) for name in changed}


def _state(told: Mapping[str, Told]) -> dict[str, Any]:
    return {name: field.parse(text) for name, (field, text) in told.items()}


def _check_agreement(told: Mapping[str, Told], given: Mapping[str, Told]) -> None:
    """Two options can be two ways to set one thing, and then the later would win in silence."""
    if any(not option.field.stored for option in given.values()):
        state = _state(told)
        for name, (field, text) in given.items():
            if name != TABLE and (state[name] if field.stored else field.load(state)) != field.parse(text):
                raise InputError(f"A later option sets {quoted(name)} to something else. Keep one.", name)


def _refusal(kind: type[Lab], told: Mapping[str, Told]) -> InputError | None:
    """Why the options do not fit together in a kind that reads them well."""
    if issubclass(kind, HypothesesLab) and TABLE in told and (rates := [x for x in RATES if x in told]):
        message = "A table of hypotheses holds its own rates. Change the table, or give rates and no table."
        return InputError(message, rates[0])
    fields = {name: x for name, x in open_fields(kind).items() if name in told}
    names = {x.name: name for name, x in fields.items() if type(told[name].field) is type(x)}
    # What a kind insists on may be left to each lab.
    if all(field.default is not None or name in names for name, field in kind.fields.items()):
        try:
            kind.authored("scenario", {own: told[name].text for own, name in names.items()})
        except InputError as error:
            return InputError(str(error), names.get(error.field, ""))
    return None
