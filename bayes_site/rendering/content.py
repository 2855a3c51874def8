"""A content folder, read and checked as a whole."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from bayes_core import messages
from bayes_core.errors import InputError
from bayes_site.errors import Problem, SourceError, quoted, unknown
from bayes_site.reading.attachments import Attachments, stamp
from bayes_site.reading.catalogue import read_catalogue
from bayes_site.reading.config import Config, line_of, read_config
from bayes_site.reading.documents import Document, IsDraft, read_document
from bayes_site.reading.folder import find_pages, not_pages, why_private
from bayes_site.reading.moves import Moves, read_moves
from bayes_site.reading.own_labs import SiteCode
from bayes_site.reading.own_labs.files import read_lab_files
from bayes_site.reading.references import References
from bayes_site.reading.sources import read_source
from bayes_site.reading.tex import read_macros
from bayes_site.reading.tex.macros import Macros
from bayes_site.rendering.layout import Rendered, lay_out
from bayes_site.rendering.pages import Page, Part, Site
from bayes_site.rendering.templates import Templates

if TYPE_CHECKING:
    from bayes_site.rendering.editions import Edition


class Content(NamedTuple):
    site: Site
    redirects: dict[str, Page]
    """By old name."""
    moves: Moves
    attachments: dict[str, bytes]
    templates: Templates
    code: SiteCode
    """Whatever asks a lab anything does so within `code.running()`."""
    notices: list[str]
    """The files that are left out, and what is shown otherwise than where it was written."""
    translations: list[Site]
    codes: dict[str, SiteCode]
    """By language. `code` is the one for the site's own."""

    @property
    def catalogue(self) -> bytes:
        """Compiled. It is empty for a site that speaks English."""
        return self.code.catalogue

    def by_code(self) -> Iterator["Content"]:
        """The pages that share a `code` and a folder, each lot as if it were the whole site."""
        for site in (self.site, *self.translations):
            for code in dict.fromkeys(self.codes[page.language] for page in site.pages):
                pages = [page for page in site.pages if self.codes[page.language] is code]
                yield self._replace(site=replace(site, pages=pages), code=code, translations=[])


class Reader:
    """Reads a folder. Asked again, it repeats only the work that a change has touched."""

    def __init__(self, folder: Path, *, drafts: bool = False, translations: bool = True) -> None:
        self.folder, self.drafts, self.translations = folder, drafts, translations
        self._macros: Macros = {}
        self._left_out: dict[str, str] = {}
        self._documents: dict[str, Document | None] = {}
        self._codes: dict[str, SiteCode] = {}
        self._stamps: dict[str, object] = {}
        self._rendered: dict[str, tuple[SiteCode, Rendered]] = {}
        """By address."""
        self._editions: dict[str, Edition] = {}

    @property
    def documents(self) -> dict[str, Document]:
        """The originals, as last read."""
        return {name: document for name, document in self._documents.items() if document}

    def read(self) -> Content:
        """Raises `BuildError`, with every problem that there is."""
        problems: list[Problem] = []
        doubts: list[Problem] = []
        paths = find_pages(self.folder)
        self.config = config = read_config(self.folder, paths, problems)
        documents = self._parse(paths, config, problems)
        spoken = [config.language, *config.translations, *(each.front.language for each in documents)]
        self._load(filter(None, spoken), problems)
        templates = Templates(self.folder / "templates")
        files: dict[str, bytes] = {}
        rendered = self._render(documents, self._documents, config.language, problems)
        _check(rendered, templates, files, problems)
        css = self._stylesheets(config, files, problems)
        moves = read_moves(self._documents, problems, doubts, config.translations)
        problems += templates.problems()
        if problems:  # A translation would only repeat its original's.
            raise SourceError(problems)
        site = _site(config, "", {x.page.name: _spoken(x.page, config.language) for x in rendered}, css)
        left_out = {paths[name].name: why for name, why in self._left_out.items()}
        left_out |= not_pages(self.folder, config.translations)
        doubts[:0] = (notice for document in documents for notice in document.notices)

        translations = []
        for language in config.translations if self.translations else ():
            if not (self.folder / language).is_dir():
                message = (
                    f"There is no folder {language}. To start it, run: bayes-site translate {language} index"
                )
                problems.append(config.source.problem(line_of(config.source, "translations"), message))
                continue
            edition = self._edition(language)
            words, note, titles = edition.settings(config, site.pages, problems, doubts)
            rendered = self._translate(language, site, problems, doubts)
            _check(rendered, templates, files, problems)
            pages = {
                name: replace(page, next=None, previous=None, titles=titles)
                for name, page in site.by_name.items()
            }
            for page in (each.page for each in rendered):
                own = note if page.review_note is None else page.review_note
                pages[page.name] = replace(page, review_note=own, minutes=pages[page.name].minutes)
            translations.append(_site(words, f"{language}/", pages, css))
            left_out |= {f"{language}/{x}": why for x, why in edition.left_out.items()}
        if problems:
            raise SourceError(problems)
        notices = [f"Left out {name}: {why}." for name, why in sorted(left_out.items())]
        notices += map(str, doubts)
        code, redirects = self._codes[config.language], _redirects(moves, site)
        messages.use(code.catalogue)  # The site's own language stays in force, and not a translation's.
        return Content(site, redirects, moves, files, templates, code, notices, translations, self._codes)

    def _load(self, languages: Iterable[str], problems: list[Problem]) -> None:
        files = read_lab_files(self.folder, problems)
        known = {code.catalogue: code for code in self._codes.values() if code.files == files}
        self._codes = {}
        for language in dict.fromkeys(languages):
            if (catalogue := read_catalogue(self.folder, language, problems)) not in known:
                known[catalogue] = SiteCode(files, catalogue)
            self._codes[language] = known[catalogue]
            problems += known[catalogue].problems

    def _edition(self, language: str) -> "Edition":
        from bayes_site.rendering.editions import Edition  # A site in one language builds faster without it.

        return self._editions.setdefault(language, Edition(self.folder / language, drafts=self.drafts))

    def _translate(
        self, language: str, site: Site, problems: list[Problem], doubts: list[Problem]
    ) -> list[Rendered]:
        edition = self._editions[language]
        with self._codes[language].running():
            documents = edition.read(
                self.documents, self._left_out, self._macros, site.language, problems, doubts
            )
        doubts += (notice for document in documents for notice in document.notices)
        rendered = self._render(documents, edition.documents, language, problems)
        for each in rendered:
            original = site.by_name[each.page.name]
            with self._codes[original.language].running():
                numbers = edition.numbers_of(original)
            with self._codes[language].running():
                edition.check_numbers(each, numbers)
        return rendered

    def _render(
        self,
        documents: list[Document],
        among: Mapping[str, Document | None],
        language: str,
        problems: list[Problem],
    ) -> list[Rendered]:
        done = []
        for document in documents:
            code = self._codes[document.front.language or language]
            was, old = self._rendered.pop(document.url, (None, None))
            try:
                with code.running():
                    if not (old and was is code and _is_current(old, document)):
                        old = lay_out(References(document, among, self._left_out, self.folder))
                self._rendered[document.url] = code, old
                done.append(old)
            except SourceError as error:  # One of the site's own labs has raised.
                problems += document.problems + error.problems
        return done

    def _parse(self, paths: dict[str, Path], config: Config, problems: list[Problem]) -> list[Document]:
        if (macros := self._read_macros(problems)) != self._macros:
            self._macros, self._stamps = macros, {}
        listed = {*(config.lessons or ()), *config.nav}
        # Each page's `References` holds these very dictionaries, so they are changed in place.
        self._left_out.clear()
        for name, path in paths.items():
            now = stamp(path)
            if name not in listed and (why := why_private(name, paths)):
                self._left_out[name] = why
            elif not self._documents.get(name) or self._stamps.get(name) != now:
                self._stamps[name] = now
                try:
                    self._documents[name] = read_document(name, read_source(path), macros, drafts=self.drafts)
                except IsDraft:
                    self._left_out[name] = "it is a draft"
                except SourceError as error:
                    self._documents[name] = None
                    problems += error.problems
        for name in self._documents.keys() - (paths.keys() - self._left_out.keys()):
            del self._documents[name]
        return [document for name in paths if (document := self._documents.get(name))]

    def _read_macros(self, problems: list[Problem]) -> Macros:
        try:
            path = self.folder / "macros.tex"
            return read_macros(read_source(path), problems) if path.exists() else {}
        except SourceError as error:
            problems += error.problems
            return {}

    def _stylesheets(self, config: Config, files: dict[str, bytes], problems: list[Problem]) -> list[str]:
        attachments, addresses = Attachments(self.folder), []
        for name in config.css:
            try:
                addresses.append(attachments.stylesheet(name, problems))
            except InputError as error:
                problems.append(config.source.problem(line_of(config.source, "css", name), str(error)))
            except SourceError as error:
                problems += error.problems
        files |= attachments.files
        return addresses


def _is_current(old: Rendered, document: Document) -> bool:
    return old.references.document is document and not old.references.problems and old.references.is_current()


def _spoken(page: Page, language: str) -> Page:
    return replace(page, language=page.language or language)


def _check(
    rendered: list[Rendered], templates: Templates, files: dict[str, bytes], problems: list[Problem]
) -> None:
    """Gathers the pages' problems and files."""
    reserved = templates.ids()
    for _, references, includes in rendered:
        problems += references.document.problems + references.problems
        files |= references.attachments.files
        for id in reserved & references.document.ids.keys():
            message = f"The page itself uses the id {quoted(id)}. Choose another, with {{#id}} or :id:"
            problems.append(references.document.source.problem(references.document.ids[id], message))
        for name, line in includes:
            if name not in templates.blocks:
                message = unknown("block to include", name, templates.blocks)
                message += " A file cannot be included: put its text here." * ("." in name)
                problems.append(references.document.source.problem(line, message))


def _redirects(moves: Moves, site: Site) -> dict[str, Page]:
    """A page that is gone, and that none names in `redirect-from`, leads to the first that has part of it."""
    pages = {page.name: page for page in (*site.lessons, *site.pages)}
    redirects = {old: pages[new] for old, new in moves.renamed.items()}
    for page in pages.values():
        for old, new in moves.places.items():
            if new.page == page.name and old.page not in pages:
                redirects.setdefault(old.page, page)
    return redirects


def _site(config: Config, folder: str, pages: dict[str, Page], css: list[str]) -> Site:
    names = [name for name in pages if name != "index"] if config.lessons is None else config.lessons
    lessons = [pages[name] for name in names if name in pages]
    for number, lesson in enumerate(lessons, 1):
        lesson.number = number
    for earlier, later in pairwise(lessons):
        earlier.next, later.previous = later, earlier
    parts = [
        Part(part.title, part.description, [pages[name] for name in part.lessons if name in pages])
        for part in config.parts
    ]
    for part in parts:
        for lesson in part.lessons:
            lesson.part = part
    return Site(
        folder=folder,
        title=config.title or pages["index"].title,
        description=config.description or pages["index"].description,
        language=config.language,
        base_url=config.base_url,
        footer=config.footer,
        review=config.review,
        keep_work=config.keep_work,
        lessons=lessons,
        parts=[part for part in parts or [Part("", "", lessons)] if part.lessons],
        nav=[pages[name] for name in config.nav if name in pages],
        pages=[page for page in pages.values() if page.folder == folder],
        untranslated=[page for page in pages.values() if page.folder != folder],
        css=css,
    )
