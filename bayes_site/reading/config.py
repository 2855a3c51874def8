"""site.toml."""

import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple

from bayes_core.errors import InputError
from bayes_site.errors import Problem, SourceError, quoted, unknown
from bayes_site.reading.languages import TAG
from bayes_site.reading.sources import SourceFile, page_name, read_source


class Part(NamedTuple):
    title: str
    description: str
    lessons: tuple[str, ...]


@dataclass(frozen=True)
class Config:
    source: SourceFile
    title: str = ""
    description: str = ""
    language: str = "en"
    base_url: str = ""
    footer: str = ""
    review: str = ""
    keep_work: str = "device"
    lessons: tuple[str, ...] | None = None
    """With `parts`, all of theirs."""
    parts: tuple[Part, ...] = ()
    nav: tuple[str, ...] = ()
    css: tuple[str, ...] = ()
    translations: tuple[str, ...] = ()
    """Language tags, each the name of a folder."""


KEYS = tuple(field.name.replace("_", "-") for field in fields(Config)[1:])
_NO_TAG = '{} is not a language tag, such as "en", "de" or "pt-BR".'


def read_table(path: Path, problems: list[Problem]) -> tuple[SourceFile, dict[str, Any]]:
    source = SourceFile(path, "")
    try:
        source = read_source(path) if path.exists() else source
        return source, tomllib.loads(source.text)
    except SourceError as error:
        problems += error.problems
    except tomllib.TOMLDecodeError as error:
        problems.append(_syntax_problem(source, str(error)))
    return source, {}


def read_config(folder: Path, pages: Collection[str], problems: list[Problem]) -> Config:
    """The settings that are good. The rest are added to `problems`."""
    source, table = read_table(folder / "site.toml", problems)
    settings: dict[str, Any] = {}
    parts = _parts(table.pop("parts"), source, pages, problems) if "parts" in table else ()
    for key, value in table.items():
        try:
            if (name := key.replace("-", "_")) in settings:
                raise InputError(f"{quoted(key)} is given twice. Keep one.")
            settings[name] = _setting(key.replace("_", "-"), value)
        except InputError as error:
            problems.append(source.problem(line_of(source, key), str(error)))
    for key in settings.keys() & {"lessons", "nav"}:
        names = [page_name(item) for item in settings[key]]
        for item, name in zip(settings[key], names, strict=True):
            if name not in pages:
                problems.append(source.problem(line_of(source, key, item), unknown("page", name, pages)))
            elif names.count(name) > 1:
                message = f"{quoted(name)} is listed twice. Keep one."
                problems.append(source.problem(line_of(source, key, item), message))
        settings[key] = tuple(name for name in names if name in pages)
    if parts:
        if "lessons" in settings:
            problems.append(
                source.problem(line_of(source, "lessons"), "The parts list the lessons. Remove this.")
            )
        settings["lessons"] = tuple(name for part in parts for name in part.lessons)
    tags, settings["translations"] = settings.get("translations", ()), ()
    for tag in tags:
        if why := _unfit(tag, pages, (settings.get("language", "en"), *settings["translations"])):
            problems.append(source.problem(line_of(source, "translations", tag), why))
        else:
            settings["translations"] += (tag,)
    return Config(source, parts=parts, **settings)


def _unfit(tag: str, pages: Collection[str], languages: Collection[str]) -> str:
    """Why the site cannot have a translation of this name, if it cannot."""
    if not TAG.fullmatch(tag):
        return _NO_TAG.format(quoted(tag))
    if tag.lower() in map(str.lower, languages):
        return f"The site is already in {quoted(tag)}. Remove this."
    if tag.lower() in map(str.lower, pages):
        return f"The page {tag}.md has the address that this translation needs. Rename the page."
    return ""


def _parts(
    tables: object, source: SourceFile, pages: Collection[str], problems: list[Problem]
) -> tuple[Part, ...]:
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        message = "Start each part with a line [[parts]], and give its title and lessons under that."
        problems.append(source.problem(line_of(source, "parts"), message))
        return ()
    starts = [found.start() for found in re.finditer(r"(?m)^[ \t]*\[\[\s*parts\b", source.text)]
    parts, listed = [], set()
    for index, table in enumerate(tables):
        start = starts[index] if index < len(starts) else 0
        given: dict[str, Any] = {}
        mistakes = []
        for key, value in table.items():
            try:
                if key not in Part._fields and key.replace("_", "-") in KEYS:
                    raise InputError(
                        f"{quoted(key)} is a setting of the site. Move it above the first [[parts]]."
                    )
                if key not in Part._fields:
                    raise InputError(unknown("setting", key, Part._fields, "A part has"))
                given[key] = _setting(key, value)
            except InputError as error:
                mistakes.append((key, "", str(error)))
        if not mistakes and not (given.get("title") and given.get("lessons")):
            mistakes.append(("parts", "", 'A part needs title = "…" and lessons = ["first", "second"].'))
        names = []
        for item in given.get("lessons", ()):
            if (name := page_name(item)) not in pages:
                mistakes.append(("lessons", item, unknown("page", name, pages)))
            elif name in listed:
                mistakes.append(("lessons", item, f"{quoted(name)} is listed twice. Keep one."))
            else:
                listed.add(name)
                names.append(name)
        problems += (source.problem(line_of(source, key, item, start), why) for key, item, why in mistakes)
        parts.append(Part(given.get("title", ""), given.get("description", ""), tuple(names)))
    return tuple(parts)


def line_of(source: SourceFile, key: str, item: str = "", start: int = 0) -> int:
    """The line of a key, or of an item in its list. tomllib keeps no positions."""
    found = re.compile(rf"""^[ \t\["']*{re.escape(key)}\b""", re.MULTILINE).search(source.text, start)
    start = found.start() if found else start
    listed = re.compile(rf"""["']{re.escape(item)}["']""").search(source.text, start) if item else None
    return source.line_at(listed.start() if listed else start)


def parse_base_url(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s/?#@]+(/[^\s?#]*)?", text):
        raise InputError('Give the address of the front page, such as "https://example.org/bayes/".')
    return text.removesuffix("index.html").rstrip("/") + "/"


def _setting(key: str, value: object) -> str | tuple[str, ...]:
    if key not in KEYS:
        if isinstance(value, dict):
            raise InputError(f"site.toml has no section [{key}]. Remove this and keep the settings under it.")
        raise InputError(unknown("setting", key, KEYS))
    if key in ("lessons", "nav", "css", "translations"):
        items: list[Any] = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            raise InputError(f'Give a list of names in quotes: {key} = ["first", "second"]')
        return tuple(item.strip() for item in items)
    text = text_setting(key, value)
    if key == "language" and not TAG.fullmatch(text):
        raise InputError(_NO_TAG.format(quoted(text)))
    if key == "keep-work" and text not in ("device", "tab"):
        raise InputError('Give "device", to keep a learner’s work for 30 days, or "tab", for the tab alone.')
    return parse_base_url(text) if key == "base-url" and text else text


def text_setting(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f'Give text in quotes: {key} = "…"')
    return " ".join(value.split())


def _syntax_problem(source: SourceFile, error: str) -> Problem:
    reason, _, place = error.partition(" (at ")
    found = re.match(r"line (\d+)", place)
    line = int(found[1]) if found else source.line_at(len(source.text.rstrip()))
    if "overwrite" in reason:
        return source.problem(line, "This setting is given twice. Keep one.")
    return source.problem(
        line, f'{reason}. A setting reads name = "text", with straight quotes and ordinary spaces.'
    )
