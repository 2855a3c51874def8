"""`bayes-site translate`: a copy of a page to translate, with nothing in it that the original settles."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import yaml

from bayes_site.errors import BuildError, quoted, unknown
from bayes_site.reading.config import Config
from bayes_site.reading.documents import Directive, Document
from bayes_site.reading.front_matter import split_front_matter
from bayes_site.reading.languages import TAG
from bayes_site.reading.markdown.positions import line_of
from bayes_site.reading.sources import page_name
from bayes_site.reading.translating.findings import fingerprint
from bayes_site.reading.translating.settings import WORDS, version
from bayes_site.reading.translating.words import Scenarios, has_words, is_words
from bayes_site.rendering.content import Reader

_FRONT = ("title", "short-title", "description", "goals", "prerequisites")


def start_translation(content: Path, language: str, pages: Sequence[str]) -> Iterator[str]:
    """Says what it did. No file is ever written over."""
    if not TAG.fullmatch(language):
        raise BuildError(f"{quoted(language)} is not a language tag, such as es or pt-BR. It comes first.")
    reader = Reader(content, drafts=True, translations=False)
    code, config, documents = reader.read().code, reader.config, reader.documents
    if language.lower() == config.language.lower():
        raise BuildError(
            f"The site is already in {quoted(language)}. Name the language to translate it into."
        )
    files = {"site.toml": _settings(config)}
    scenarios = {each.id: each for page in documents.values() for each in page.scenarios}
    for name in (page_name(Path(page).name) for page in pages):
        if name not in documents:
            raise BuildError(unknown("page", name, documents))
        with code.running():
            files[f"{name}.md"] = _page(documents[name], scenarios)
    (content / language).mkdir(exist_ok=True)
    for name, text in files.items():
        if not (path := content / language / name).exists():
            path.write_text(text, encoding="utf-8", newline="\n")
            yield f"Wrote {path}."
        elif name != "site.toml":
            yield f"Left {path} as it is."
    if language not in config.translations:
        listed = json.dumps([*config.translations, language])
        yield f"To publish it, put this at the top of {config.source.path}: translations = {listed}"


def _settings(config: Config) -> str:
    def line(key: str, text: str) -> str:
        return f"{key} = {json.dumps(text, ensure_ascii=False)}\n" if text else ""

    text = line("translated-from", version(config)) + "".join(line(x, getattr(config, x)) for x in WORDS)
    text += '# review-note = "Who translated these pages, and whether anyone has reviewed them."\n'
    for part in config.parts:
        text += "\n[[parts]]\n" + line("title", part.title) + line("description", part.description)
    return text


def _page(page: Document, scenarios: Mapping[str, Directive]) -> str:
    lines: list[str | None] = [*split_front_matter(page.source, [])[1].split("\n")]
    for block in page.blocks:
        opening = block[0]
        if opening.type == "heading_open" and opening.tag != "h1" and not opening.meta["explicit"]:
            heading = re.sub(r"\s+#+\s*$", "", lines[at := line_of(opening) - 1] or "")
            lines[at] = f"{heading} {{#{opening.meta['id']}}}"
    for lab in page.labs.values():
        _keep_words(lines, lab, None)
    for scenario in page.scenarios:
        _keep_words(lines, scenario, scenarios)
    given = {key: getattr(page.front, key.replace("-", "_")) for key in _FRONT}
    front: dict[str, object] = {"translated-from": fingerprint(page.source.text)}
    front |= {key: list(x) if isinstance(x, tuple) else x for key, x in given.items() if x}
    body = "\n".join(line for line in lines if line is not None).strip("\n")
    return f"---\n{yaml.safe_dump(front, allow_unicode=True, sort_keys=False, width=1000)}---\n\n{body}\n"


def _keep_words(lines: list[str | None], directive: Directive, scenarios: Scenarios) -> None:
    if scenarios and not has_words(directive, scenarios):
        start, end = directive.line - 1, directive.line + directive.text.count("\n") + 1
        end += lines[end : end + 1] == [""]
        lines[start:end] = [None] * (end - start)
        return
    for name, (text, line) in directive.options.items():
        if name != "id" and not is_words(name, text, directive, scenarios):
            lines[line - 1] = None
            while re.match(r"\s+[^\s:]", lines[line] or ""):  # An indented line carries an option on.
                lines[line], line = None, line + 1
