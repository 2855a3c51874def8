"""Checked content plus assets: every file of the site."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bayes_core.labs.lab import Lab
from bayes_core.messages import sentences
from bayes_site import npm
from bayes_site.assets import Assets, hashed, licences
from bayes_site.cache import digest
from bayes_site.errors import Problem, SourceError
from bayes_site.publishing import first_moves, indexes, offline, packs
from bayes_site.publishing.first_moves import Presets
from bayes_site.publishing.old_addresses import OldAddresses
from bayes_site.publishing.versions import Versions
from bayes_site.reading.addresses import page_path, root_from
from bayes_site.reading.languages import is_shipped
from bayes_site.reading.own_labs import SiteCode
from bayes_site.rendering import pictures
from bayes_site.rendering.content import Content
from bayes_site.rendering.pages import Page, PlacedLab, Site
from bayes_site.rendering.prose import include_marker


class Picture(NamedTuple):
    light: str
    dark: str


class Publication:
    """Pages are rendered when asked for, so a preview pays only for the one in view."""

    can_be_saved = True

    def __init__(self, content: Content, assets: Assets, progress: npm.Progress = npm.quiet) -> None:
        self.site, self.templates, self.code = content.site, content.templates, content.code
        self._codes, self._versions = content.codes, Versions(content)
        translations = [replace(each, base_url=self.site.base_url) for each in content.translations]
        self._sites = {site.folder: site for site in (self.site, *translations)}
        self._presets = {folder: first_moves.presets_of(site) for folder, site in self._sites.items()}
        self._old = {folder: OldAddresses(content, site) for folder, site in self._sites.items()}
        self._pictures: dict[str, Picture | None] = {}
        self.pages = {x.folder + page_path(x.name): x for site in self._sites.values() for x in site.pages}

        self.assets_for: dict[SiteCode, Assets] = {}
        """Each language has its own Python, and a font with only its own formulas' characters."""
        # .nojekyll keeps GitHub Pages from hiding files.
        self.files = {".nojekyll": b"", **content.attachments}
        for code, language in {code: language for language, code in self._codes.items()}.items():
            self._add_assets(code, language, packs.for_site(assets, code, progress))
        self.assets = self.assets_for[self.code]
        if self.site.base_url:
            self.files["sitemap.xml"] = indexes.sitemap(self.site.base_url, self.pages.values())

        self._makers: dict[str, tuple[str, Callable[[], str | bytes]]] = {}
        """By path: a file's language, and what makes it."""
        for path, page in self.pages.items():
            self._makers[path] = page.language, partial(self._page, page)
        for site in self._sites.values():
            made = {
                indexes.SEARCH: partial(indexes.passages, site),
                indexes.LABS: partial(indexes.labs, site),
            }
            self._add(site, made)
            self._add(
                site, {page_path(x.name): partial(self._untranslated, site, x) for x in site.untranslated}
            )
            for old, page in content.redirects.items():
                self._add(site, {page_path(old): partial(self._redirect, site, old, page.name)})
        self._add(self.site, {licences.INDEX: self._licences, "404.html": self._not_found})

    def _add(self, site: Site, makers: Mapping[str, Callable[[], str | bytes]]) -> None:
        self._makers |= {site.folder + path: (site.language, make) for path, make in makers.items()}

    def _add_assets(self, code: SiteCode, language: str, assets: Assets) -> None:
        pages = [page for page in self.pages.values() if self._codes[page.language] is code]
        assets = assets.for_language(language)
        self.assets_for[code] = assets = assets.with_glyphs({glyph for x in pages for glyph in x.glyphs})
        files = dict(assets.files)
        if not any(page.labs for page in self.pages.values()):
            for path in packs.paths(assets.runtime):
                del files[path]
        self.files = files | self.files

    def is_page(self, path: str) -> bool:
        return path in self._makers

    def file(self, path: str) -> bytes | None:
        """Raises `SourceError` for a template that fails."""
        if path in self.files or path not in self._makers:
            return self.files.get(path)
        language, make = self._makers[path]
        with self._codes[language].running():
            return made.encode() if isinstance(made := make(), str) else made

    def everything(self, progress: Callable[[str], None]) -> dict[str, bytes]:
        problems: list[Problem] = []
        html = {}
        for count, path in enumerate(self._makers, 1):
            progress(f"Rendering {path} ({count} of {len(self._makers)})")
            try:
                html[path] = self.file(path) or b""
            except SourceError as error:
                problems += error.problems
        if problems:
            raise SourceError(problems)
        return offline.with_offline(self.files | html, self.site, self.assets)

    def first_moves(self, lab: PlacedLab, presets: Presets, code: SiteCode) -> str:
        """Publish a lab's ready-made answers, and return their path."""
        data = first_moves.first_moves(lab.spec, presets, code)
        self.files[path := hashed("states.bin", data)] = data
        return path

    def picture(self, page: Page) -> Picture | None:
        """Publish a page's picture, if it has one, and return its paths."""
        if page.name not in self._pictures:
            paths = []
            pictured = self.site.by_name[page.name].pictured  # It has no words, so translations share it.
            if figure := next(filter(None, map(pictures.figure_of, pictured)), None):
                sheets = (self.assets.url("site.css"), *self.site.css)
                css = "".join(self.files[sheet].decode() for sheet in sheets)
                for dark in (False, True):
                    data = pictures.picture(figure, css, dark=dark)
                    paths.append(hashed("picture.svg", data))
                    self.files[paths[-1]] = data
            self._pictures[page.name] = Picture(*paths) if paths else None
        return self._pictures[page.name]

    def _moved(self, site: Site, name: str) -> dict[str, object]:
        old = self._old[site.folder]
        return {"moves": old.data(name), "departures": old.departures(name)}

    def _page(self, page: Page) -> str:
        site, code = self._sites[page.folder], self._codes[page.language]
        labs = [
            {
                "spec": lab.spec,
                "authored": lab.instance.settings(),
                "shortcuts": _unlisted(lab.instance),
                "cache": self.first_moves(lab, self._presets[page.folder][page.name, lab.id], code),
            }
            for lab in page.labs
        ]
        root = root_from(page.name, page.folder)
        terms = {href: (site.by_name[name], id) for href, (name, id) in page.terms.items()}
        data: dict[str, object] = {
            "root": root,
            "page": page.name,
            "review": sentences(site.review, page.review_note),
            "runtime": packs.for_page(self.assets_for[code].runtime, {lab.kind for lab in page.labs}),
            "labs": labs,
            "terms": {href: x.definitions[id] for href, (x, id) in terms.items() if x.folder == page.folder},
        }
        if len(self._sites) > 1:
            data["editions"] = list(self._sites)[1:]
        if page.folder:
            data["edition"] = page.folder
        context = {
            "page": page,
            "root": root,
            "data": data,
            "picture": self.picture,
            "versions": self._versions.of(page.name),
            "names": {lab.id: names for lab in page.labs if (names := _translated_names(lab))},
            "unreviewed_words": is_shipped(page.language) and bool(code.catalogue),
            **self._moved(site, page.name),
        }
        html = self._render("page.html", site, page.language, **context)
        for name in self.templates.blocks:
            if (marker := include_marker(name)) in html:
                html = html.replace(
                    marker, self._render(f"blocks/{name}.html", site, page.language, **context)
                )
        return html

    def _untranslated(self, site: Site, page: Page) -> str:
        root = root_from(page.name, site.folder)
        return self._render("untranslated.html", site, page=page, root=root, **self._moved(site, page.name))

    def _redirect(self, site: Site, old: str, new: str) -> str:
        root = root_from(old, site.folder)
        return self._render(
            "redirect.html", site, page=site.by_name[new], root=root, **self._moved(site, old)
        )

    def _licences(self) -> str:
        return self._render("licences.html", self.site, root="../", pyodide=npm.version("pyodide"))

    def _not_found(self) -> str:
        return self._render("404.html", self.site, lost=self._versions.lost)

    def _render(self, template: str, site: Site, language: str = "", /, **context: object) -> str:
        assets = self.assets_for[self._codes[language or site.language]]
        return self.templates.render(
            template, site=site, original=self.site, assets=assets, offline=self.can_be_saved, **context
        )


class LazyPublication(Publication):
    """Works out a lab's first moves only when the browser fetches them, after the page has appeared."""

    can_be_saved = False

    def __init__(self, content: Content, assets: Assets, progress: npm.Progress = npm.quiet) -> None:
        super().__init__(content, assets, progress)
        self.deferred: dict[str, Callable[[], bytes]] = {}

    def first_moves(self, lab: PlacedLab, presets: Presets, code: SiteCode) -> str:
        path = f".moves/{digest(json.dumps([lab.spec, presets]), code.key)}.bin"
        self.deferred[path] = partial(first_moves.first_moves, lab.spec, presets, code)
        return path

    def file(self, path: str) -> bytes | None:
        return self.deferred[path]() if path in self.deferred else super().file(path)


def _unlisted(lab: Lab) -> list[str]:
    """What a link may set, though it is not among the lab's settings."""
    listed = lab.settings()
    return [
        name for name, x in lab.fields.items() if name not in listed and (not x.stored or x.scope == "link")
    ]


def _translated_names(lab: PlacedLab) -> dict[str, str]:
    """For js/languages.js. A choice is work, and so is in no link."""
    has_table = any(field.source == "table" for field in lab.instance.fields.values())
    return {was: now for was, now in lab.names.items() if was != now} if has_table else {}
