"""The `bayes-site` command."""

import argparse
import atexit
import gc
import io
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from bayes_core.errors import InputError
from bayes_site import assets, translators
from bayes_site.errors import BuildError
from bayes_site.publishing import ahead, output, progress, trials
from bayes_site.publishing.publication import LazyPublication, Publication
from bayes_site.publishing.starter import start_site
from bayes_site.reading.config import parse_base_url
from bayes_site.rendering.content import Content, Reader

MOST_LISTED = 20


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        # A pipe on Windows may have no ≈ or Cyrillic.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "build")
    options = vars(_parser().parse_args(words))
    try:
        options.pop("command")(**options)
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    except OSError as error:
        print(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def build(content: Path, out: Path, base_url: str | None, drafts: bool) -> None:
    started = time.perf_counter()
    output.check_destination(out, content)
    checked = _read(content, drafts)
    if base_url:
        checked = checked._replace(site=replace(checked.site, base_url=base_url))
    with progress.listeners() as (step, status):
        tried = [(trials.try_here(each), each.code) for each in checked.by_code()]
        with ahead.working_out_moves(checked):
            publication = Publication(checked, assets.collect(step), step)
        for sample, code in tried:
            trials.try_in_pyodide(sample, code, publication.assets_for[code])
        files = publication.everything(status)
    output.write_site(out, files)
    print(progress.sizes(files, publication.pages))
    print(f"Built {progress.counts(checked)} into {out} in {time.perf_counter() - started:.1f} s.")


def check(content: Path, drafts: bool) -> None:
    checked = _read(content, drafts)
    for each in checked.by_code():
        trials.try_here(each)
    if checked.templates.own.exists():  # Some of a template's mistakes show only when it runs.
        with progress.listeners() as (step, status):
            LazyPublication(checked, assets.collect(step)).everything(status)
    print(f"No problems in {progress.counts(checked)}.")


def serve(content: Path, port: int, drafts: bool) -> None:
    from bayes_site.publishing import preview  # The other commands start faster without a server's imports.

    preview.serve(content, port, drafts=drafts)


def new(folder: Path) -> None:
    start_site(folder)
    print(f"Started a site in {folder / 'content'}. To see it, go to {folder} and run: bayes-site serve")


def translate(content: Path, language: str, pages: list[str]) -> None:
    from bayes_site.publishing.translation_starter import start_translation

    print("\n".join(start_translation(content, language, pages)))


def messages(language: str, content: Path, missing: bool) -> None:
    if not content.is_dir():
        raise BuildError(f"There is no folder {content}. Name the site's with --content.")
    if not missing:
        print(f"Wrote {translators.update(content, language)}.")
    keys = translators.missing(content, language)
    for context, text in keys if missing else ():
        print(f"{text}  [{context}]" if context else text)
    print(f"Left to translate: {len(keys):,}.")


def collect(folder: Path, out: Path, content: Path | None, drafts: bool) -> None:
    from bayes_site import collecting  # The other commands start faster without it.

    started = time.perf_counter()
    collecting.check_paths(folder, out)
    usual = _content("content")
    # Reading a site runs its labs/, so one among the students' files is never taken unasked.
    if not content and (usual / "index.md").exists() and not usual.resolve().is_relative_to(folder.resolve()):
        content = usual
    checked = _read(content, drafts) if content else None
    with _no_garbage_collection():
        roll, results, left_out = collecting.collect(folder, out, checked)
    for file in left_out[:MOST_LISTED]:
        print(f"Left out {collecting.printable(file.path)}: {file.cause}")
    if left_out[MOST_LISTED:]:
        print(f"The page lists all {len(left_out):,} files that were left out.")
    for cause, n in Counter(doubt.cause for doubt in roll.doubts).items():
        print(f"Worth a look, under Files on the page ({n:,}): {cause}")
    for why, n in Counter(result.why_not for result in results if result.why_not).items():
        print(f"Not re-marked, since {why}: {n:,} of {len(results):,} answers.")
    if not content:
        print("To re-mark every question, name the course's content folder with --content.")
    students = f"{len(roll.students):,} student{'s' * (len(roll.students) != 1)}"
    seconds = time.perf_counter() - started
    print(f"Collected {students} into {out / 'index.html'} and {out / 'results.csv'} in {seconds:.1f} s.")


@contextmanager
def _no_garbage_collection() -> Iterator[None]:
    """A site's tokens and a class's answers live until the end, so a search for garbage is wasted."""
    atexit.register(gc.freeze)
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


def _read(folder: Path, drafts: bool) -> Content:
    with _no_garbage_collection():
        content = Reader(folder, drafts=drafts).read()
    for notice in content.notices:
        print(notice)
    for language in content.codes:
        if lacking := translators.notice(folder, language):
            print(lacking)
    return content


def _content(text: str) -> Path:
    """The folder that `new` made stands for the content folder in it."""
    folder = _path(text)
    inner = folder / "content"
    return inner if (inner / "index.md").exists() and not (folder / "index.md").exists() else folder


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _base_url(text: str) -> str:
    try:
        return parse_base_url(text)
    except InputError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _language(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*", tag := text.replace("_", "-")):
        raise argparse.ArgumentTypeError("a language is a tag, such as de or pt-BR")
    return tag


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description="Build a site of lessons with live labs from Markdown.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for command, summary in (
        (build, "check the lessons and write the site (the default)"),
        (serve, "preview the site, refreshed on every save"),
        (check, "report every mistake, and write nothing"),
        (new, "start a site of your own"),
        (translate, "copy pages into a language's folder, ready to translate"),
        (messages, "write the product's messages for a language to fill in, or bring them up to date"),
        (collect, "turn a class's workbooks into a table and a page for the next lecture"),
    ):
        sub = commands.add_parser(command.__name__, help=summary, description=summary)
        sub.set_defaults(command=command)
        if command is new:
            sub.add_argument("folder", metavar="DIR", type=_path)
        else:
            usual = None if command is collect else "content"
            sub.add_argument(
                "--content", metavar="DIR", type=_content, default=usual, help="default: content"
            )
        if command is translate:
            sub.add_argument("language", metavar="LANGUAGE", type=_language, help="such as es")
            sub.add_argument("pages", metavar="PAGE", nargs="+")
        elif command is messages:
            sub.add_argument("language", metavar="LANGUAGE", type=_language, help="such as de or pt-BR")
            sub.add_argument("--missing", action="store_true", help="only list those with no translation")
        elif command is not new:
            sub.add_argument("--drafts", action="store_true", help="take in the pages marked “draft: true”")
        if command is build:
            sub.add_argument("--out", metavar="DIR", type=_path, default="dist", help="default: dist")
            sub.add_argument("--base-url", metavar="URL", type=_base_url, help="overrides site.toml")
        if command is collect:
            sub.add_argument("folder", metavar="FOLDER", type=_path, help="a folder or a zip")
            sub.add_argument("--out", metavar="DIR", type=_path, default="results", help="default: results")
        if command is serve:
            sub.add_argument("--port", type=_port, default=8000, help="default: 8000; 0 takes any free port")
    return parser
