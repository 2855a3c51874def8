"""`LANGUAGE/site.toml`: the words of site.toml, translated."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from bayes_core.errors import InputError
from bayes_site.errors import Problem, quoted, unknown
from bayes_site.reading.config import Config, line_of, read_table, text_setting
from bayes_site.reading.sources import SourceFile
from bayes_site.reading.translating.findings import Findings, fingerprint

WORDS = ("title", "description", "footer", "review")
_KEYS = (*WORDS, "review-note", "translated-from", "parts", "titles")
_OF_A_PART = ("title", "description")


def version(config: Config) -> str:
    """The fingerprint of its words alone."""
    parts = (text for part in config.parts for text in (part.title, part.description))
    return fingerprint("|".join([*(getattr(config, name) for name in WORDS), *parts]))


def translate_config(
    config: Config, folder: Path, listed: Collection[str], problems: list[Problem], notices: list[Problem]
) -> tuple[Config, str, dict[str, str]]:
    """The settings for the folder's pages, the note that each carries, and their words for `listed`."""
    source, table = read_table(folder / "site.toml", problems)
    findings = Findings(source, problems, notices)

    def texts(given: dict[str, object], known: tuple[str, ...]) -> dict[str, str]:
        found = {}
        for written, value in given.items():
            try:
                if (key := written.replace("_", "-")) not in known:
                    raise InputError(
                        unknown("setting", key, known, "A translation gives only words, and has")
                    )
                found[key] = text_setting(key, value)
            except InputError as error:
                findings.refuse(line_of(source, written), str(error))
        return found

    tables = table.pop("parts", [])
    titles = _titles(table.pop("titles", {}), listed, source, findings)
    words = texts(table, _KEYS)
    if source.text:
        findings.check_age(
            words.get("translated-from", ""),
            version(config),
            line_of(source, "translated-from"),
            original="site.toml",
            form='translated-from = "{}"',
        )
    parts = config.parts
    if isinstance(tables, list) and len(tables) == len(parts) and all(isinstance(x, dict) for x in tables):
        given = (texts(each, _OF_A_PART) for each in tables)
        parts = tuple(
            part._replace(
                title=x.get("title", part.title), description=x.get("description", part.description)
            )
            for part, x in zip(parts, given, strict=True)
        )
    elif tables:
        message = f"site.toml has {len(parts)} parts. Give each a [[parts]] here, in the same order."
        findings.differs(line_of(source, "parts"), message)
    left = [name for name in WORDS if getattr(config, name) and name not in words]
    if left := left + ["parts"] * bool(parts and not tables):
        findings.note(1, f"The site still has the original's words in: {', '.join(left)}.")
    title, description, footer, review = (words.get(name, getattr(config, name)) for name in WORDS)
    translated = replace(config, title=title, description=description, footer=footer, review=review)
    return replace(translated, language=folder.name, parts=parts), words.get("review-note", ""), titles


def _titles(given: object, listed: Collection[str], source: SourceFile, findings: Findings) -> dict[str, str]:
    """Each is filed under the original's words, so it lapses when those change."""
    if not isinstance(given, dict) or not all(isinstance(x, str) and x.strip() for x in given.values()):
        findings.refuse(line_of(source, "titles"), 'Under [titles], write "The original" = "Its translation"')
        return {}
    for original in (text for text in given if text not in listed):
        message = f"No page has the title, description, goal or prerequisite {quoted(original)}."
        findings.note(line_of(source, "titles", original), message)
    return given
