"""A lab or a scenario, with a translation's words and the original's all else."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from bayes_core.bases.two_states import NamedLab
from bayes_core.checks import read_checks
from bayes_core.figures.text import capital
from bayes_core.labs import KINDS, lab_class
from bayes_core.labs.fields import Amount, Choice, Choices, Count, Field, Flag, Rate, Text
from bayes_core.labs.list_field import Several
from bayes_core.labs.sliders import Form, Range
from bayes_core.labs.table_field import Table, split_cells
from bayes_core.messages import _
from bayes_site.errors import quoted
from bayes_site.reading.blocks import Block
from bayes_site.reading.cells import table_option
from bayes_site.reading.documents import Directive
from bayes_site.reading.markdown.directive_bodies import Option
from bayes_site.reading.markdown.positions import line_of
from bayes_site.reading.names import POINTERS
from bayes_site.reading.own_stories import is_story
from bayes_site.reading.scenarios import CLINICAL, RATES
from bayes_site.reading.translating.findings import Findings

Scenarios = Mapping[str, Directive] | None
"""All of the site's, if the directive is one of them; None for a lab."""

_NOT_WORDS = (Rate, Count, Amount, Choice, Choices, Flag, Range, Form, Several)
_LISTS = ("choices", "opposite")


def fields_named(name: str, directive: Directive, scenarios: Scenarios) -> list[Field[Any]]:
    kinds = map(lab_class, [directive.kind] if scenarios is None else KINDS)
    return [kind.fields[name] for kind in kinds if name in kind.fields]


def is_words(name: str, text: str, directive: Directive, scenarios: Scenarios) -> bool:
    """Whether an option with this text is the translator's to give."""
    if name in ("id", "scenario", *POINTERS):
        return False
    if _is_story(directive, scenarios):
        return CLINICAL.get(name, name) not in RATES
    fields = [x for x in fields_named(name, directive, scenarios) if x.source == "option"]
    worded = [x.worded or (x.scope == "author" and not isinstance(x, _NOT_WORDS)) for x in fields]
    # In a scenario, `faulty` is a noun or a count.
    return any(worded) and (all(worded) or not re.match(r"[\d.]|\{value\}", text))


def has_words(directive: Directive, scenarios: Scenarios) -> bool:
    options = directive.options.items()
    return bool(directive.body) or any(is_words(name, x.text, directive, scenarios) for name, x in options)


def with_words(
    original: Directive, written: Directive, findings: Findings, scenarios: Scenarios = None
) -> Directive:
    merger = _Merger(original, written, findings, scenarios)
    options, body = merger.options(), merger.body()
    merger.names = dict(_implied_names(original, options, scenarios)) | merger.names
    for name in (name for name in POINTERS if name in written.options):
        text, line = written.options[name]
        first = original.options.get(name, Option("", 0)).text
        # A name that only the scenario's table has is checked with the lab's values.
        if not first or (first in merger.names and text not in (first, merger.names[first])):
            findings.differs(line, f"The original's {quoted(name)} is another one. Remove this line.")
    if merger.untranslated:
        findings.note(
            written.line, f"This still has the original's words in: {', '.join(merger.untranslated)}."
        )
    return replace(
        written, options=options, body=body, text=f"{original.text}\n{written.text}", names=merger.names
    )


class _Merger:
    def __init__(
        self, original: Directive, written: Directive, findings: Findings, scenarios: Scenarios
    ) -> None:
        self.original, self.written, self.findings, self.scenarios = original, written, findings, scenarios
        self.names: dict[str, str] = {}
        self.untranslated: list[str] = []
        fields = lab_class(original.kind).fields.values() if scenarios is None else ()
        self.tables = [field for field in fields if isinstance(field, Table)]
        self.codes = [field.name for field in fields if field.source == "code"]

    def options(self) -> dict[str, Option]:
        first, given = self.original.options, self.written.options
        options = {name: Option(text, self.written.line) for name, (text, _line) in first.items()}
        for name, (text, line) in given.items():
            was = first[name].text if name in first else None
            if self._is_words(name, was or text):
                if name not in _LISTS or was is None or self._pair(_listed(was), _listed(text), line):
                    options[name] = Option(text, line)
            elif was is None and self.scenarios is None and name not in lab_class(self.original.kind).fields:
                options[name] = Option(text, line)  # It is reported with the lab's other mistakes.
            elif text != was and name not in POINTERS:
                has = f"has {quoted(was)}" if was else "does not set it"
                message = f"A translation gives only words, and not {quoted(name)}. The original {has}."
                self.findings.differs(line, f"{message} Remove this line.")
        self.untranslated += (
            name for name, x in first.items() if x.text and name not in given and self._is_words(name, x.text)
        )
        return options

    def body(self) -> list[Block]:
        (tables, codes, prose), (own_tables, own_codes, own_prose) = map(
            self._sorted, (self.original, self.written)
        )
        body = []
        for index, table in enumerate(tables):
            body.append(self._table(index, table, own_tables[index]) if own_tables[index:] else table)
        self.untranslated += ["the table"] * (len(own_tables) < len(tables))
        for extra in (*own_tables[len(tables) :], *(own_codes[x] for x in own_codes.keys() - codes.keys())):
            self.findings.differs(line_of(extra[0]), "The original has no such block. Remove this.")
        for name, block in codes.items():
            own = own_codes.get(name, block)
            if _meaning(name, own[0].content) != _meaning(name, block[0].content):
                what = "calls and expected values" if name == "checks" else "code, apart from its comments"
                self.findings.differs(line_of(own[0]), f"Keep the original's {what}, in the same order.")
                own = block
            body.append(own)
        if (parts := _parts(prose)) != _parts(own_prose):
            count = f"{len(parts)} part{'s' * (len(parts) != 1)}"
            message = f"The original's text here has {count}, divided by ---. Translate each in its place."
            self.findings.differs(line_of(own_prose[0][0]) if own_prose else self.written.line, message)
            own_prose = prose
        return body + own_prose

    def _is_words(self, name: str, text: str) -> bool:
        return is_words(name, text, self.original, self.scenarios)

    def _sorted(self, directive: Directive) -> tuple[list[Block], dict[str, Block], list[Block]]:
        """Its tables, its code and its prose."""
        tables: list[Block] = []
        codes, prose = {}, []
        for block in directive.body:
            name = "".join(block[0].info.split()[-1:])
            if block[0].type == "table_open" and len(tables) < (len(self.tables) or bool(self.scenarios)):
                tables.append(block)
            elif block[0].type == "fence" and name in self.codes:
                codes[name] = block
            else:
                prose.append(block)
        return tables, codes, prose

    def _table(self, index: int, original: Block, written: Block) -> Block:
        rows, own = (split_cells(table_option(block).text) for block in (original, written))
        line, width = line_of(written[0]), len(rows[0])
        if (len(rows), width) != (len(own), len(own[0])):
            message = f"The original's table has {len(rows) - 1} rows and {width} columns. Give this as many."
            self.findings.differs(line, message)
            return original
        if not self._pair(_names(rows), _names(own), line):
            return original
        cells = enumerate(token for token in original if token.type == "inline")
        block = []
        for token in written:
            line = line_of(token) if token.type == "tr_open" else line
            if token.type == "inline":
                place, first = next(cells)
                row, column = divmod(place, width)
                if row and not self._holds_words(index, column):
                    if own[row][column] not in ("", rows[row][column]):
                        message = f"The original has {quoted(rows[row][column])} here. Leave the cell empty."
                        self.findings.differs(line, f"A translation gives only words. {message}")
                    token = token.copy(content=first.content)
            block.append(token)
        return block

    def _holds_words(self, index: int, column: int) -> bool:
        if not self.tables:
            return column <= _is_story(self.original, self.scenarios)
        columns = self.tables[index].columns
        return not column or isinstance(columns[min(column, len(columns) - 1)], Text)

    def _pair(self, first: list[str], own: list[str], line: int) -> bool:
        """Notes which name is which, unless they cannot be told."""
        if len(first) != len(own):
            self.findings.differs(line, f"The original lists {len(first)}. Give as many, in the same order.")
            return False
        for was, now in zip(first, own, strict=True):
            if was != now and now in first:
                message = f"{quoted(now)} stands where the original has {quoted(was)}. Keep its order."
                self.findings.differs(line, message)
                return False
        self.names |= dict(zip(first, own, strict=True))
        return True


def _implied_names(
    original: Directive, options: Mapping[str, Option], scenarios: Scenarios
) -> Iterator[tuple[str, str]]:
    """A scenario's nouns name the rows of the table that its rates make; and a default table has words."""
    if scenarios is None:
        tables = (x.default for x in lab_class(original.kind).fields.values() if isinstance(x, Table))
        for table in filter(None, () if original.body or "scenario" in options else tables):
            yield from zip(_names(split_cells(table)), _names(split_cells(_(table))), strict=False)
        return
    for name in ("faulty", "healthy", "alarm", "quiet"):
        if not original.body and (name in options or "scenario" not in options):
            usual = NamedLab.fields[name].default or ""
            was = original.options[name].text if name in original.options else usual
            now = options[name].text if name in options else _(usual)
            yield _as_name(was), _as_name(now)


def _as_name(forms: str) -> str:
    return capital(re.split("[,;]", forms)[0].strip())


def _names(rows: list[list[str]]) -> list[str]:
    return [*rows[0], *(row[0] for row in rows[1:])]


def _is_story(directive: Directive, scenarios: Scenarios) -> bool:
    return scenarios is not None and any(is_story(each, None) for each in lineage(directive, scenarios))


def lineage(directive: Directive, scenarios: Mapping[str, Directive]) -> Iterator[Directive]:
    """It, the scenario that it names, and so on. The originals have been checked, so this ends."""
    yield directive
    if (named := directive.options.get("scenario")) and named.text in scenarios:
        yield from lineage(scenarios[named.text], scenarios)


def _listed(text: str) -> list[str]:
    return [" ".join(each.split()) for each in text.split("|")]


def _parts(prose: list[Block]) -> list[bool]:
    """Whether each has any text."""
    marks = "".join("-" if block[0].type == "hr" else "x" for block in prose).rstrip("-")
    return [bool(part) for part in marks.split("-")] if marks else []


def _meaning(name: str, code: str) -> object:
    """All of a block of code but its words for the reader."""
    try:
        if name == "checks":
            return [(check.call, check.expected) for check in read_checks(code)]
        tree = ast.parse(code)
    except (SyntaxError, ValueError):
        return re.sub(r"\s*#.*", "", code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = type(node.value.value).__name__  # A docstring, or a gap's three dots.
    return ast.dump(tree)
