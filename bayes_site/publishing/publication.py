"""Checked content plus assets: every file of the site."""

import json
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from markupsafe import escape

from bayes_core.labs.lab import Lab
from bayes_site import npm
from bayes_site.assets import Assets, hashed, licences
from bayes_site.cache import digest
from bayes_site.errors import Problem, SourceError
from bayes_site.publishing import first_moves, offline, packs
from bayes_site.publishing.first_moves import Presets
from bayes_site.publishing.old_addresses import OldAddresses
from bayes_site.reading.addresses import page_path, root_from
from bayes_site.rendering import pictures
from bayes_site.rendering.content import Content
from bayes_site.rendering.pages import Page, PlacedLab
from bayes_site.rendering.prose import include_marker

SEARCH = "search.json"
LABS = "labs.json"


class Picture(NamedTuple):
    light: str
    dark: str


class Publication:
    """Pages are rendered when asked for, so a preview pays only for the one in view."""

    can_be_saved = True

    def __init__(self, content: Content, assets: Assets, progress: npm.Progress = npm.quiet) -> None:
        assets = packs.for_site(assets, content.code, progress)
        assets = assets.with_glyphs({glyph for page in content.site.pages for glyph in page.glyphs})
        self.site, self.templates, self.assets = content.site, content.templates, assets
        self.code, self._presets = content.code, first_moves.presets_of(self.site)
        self.pages = {page_path(page.name): page for page in self.site.pages}
        self._by_name = {page.name: page for page in self.site.pages}
        self.redirects = {page_path(old): (old, page) for old, page in content.redirects.items()}
        self._old = OldAddresses(content)
        self._pictures: dict[str, Picture | None] = {}
        # .nojekyll keeps GitHub Pages from hiding files.
        self.files = {".nojekyll": b"", **assets.files, **content.attachments}
        if self.site.base_url:
            self.files["sitemap.xml"] = self._sitemap()
        if not any(page.labs for page in self.site.pages):
            for path in packs.paths(assets.runtime):
                del self.files[path]

    def file(self, path: str) -> bytes | None:
        """Raises `SourceError` for a template that fails."""
        if path in self.files:
            return self.files[path]
        with self.code.running():
            return self._rendered(path)

    def _rendered(self, path: str) -> bytes | None:
        if path in self.pages:
            return self._page(self.pages[path]).encode()
        if path in self.redirects:
            old, page = self.redirects[path]
            return self._render("redirect.html", page=page, root=root_from(old), **self._moved(old)).encode()
        if path == SEARCH:
            return self._passages()
        if path == LABS:
            return self._labs()
        if path == licences.INDEX:
            return self._render("licences.html", root="../", pyodide=npm.version("pyodide")).encode()
        return self._render(path).encode() if path == "404.html" else None

    def everything(self, progress: Callable[[str], None]) -> dict[str, bytes]:
        problems: list[Problem] = []
        html = {}
        for count, path in enumerate(
            paths := [*self.pages, *self.redirects, licences.INDEX, "404.html", SEARCH, LABS], 1
        ):
            progress(f"Rendering {path} ({count} of {len(paths)})")
            try:
                html[path] = self.file(path) or b""
            except SourceError as error:
                problems += error.problems
        if problems:
            raise SourceError(problems)
        return offline.with_offline(self.files | html, self.site, self.assets)

    def first_moves(self, lab: PlacedLab, presets: Presets) -> str:
        """Publish a lab's ready-made answers, and return their path."""
        data = first_moves.first_moves(lab.spec, presets, self.code)
        self.files[path := hashed("states.bin", data)] = data
        return path

    def picture(self, page: Page) -> Picture | None:
        """Publish a page's picture, if it has one, and return its paths."""
        if page.name not in self._pictures:
            paths = []
            if figure := next(filter(None, map(pictures.figure_of, page.pictured)), None):
                sheets = (self.assets.url("site.css"), *self.site.css)
                css = "".join(self.files[sheet].decode() for sheet in sheets)
                for dark in (False, True):
                    data = pictures.picture(figure, css, dark=dark)
                    paths.append(hashed("picture.svg", data))
                    self.files[paths[-1]] = data
            self._pictures[page.name] = Picture(*paths) if paths else None
        return self._pictures[page.name]

    def _moved(self, name: str) -> dict[str, object]:
        return {"moves": self._old.data(name), "departures": self._old.departures(name)}

    def _page(self, page: Page) -> str:
        labs = [
            {
                "spec": lab.spec,
                "authored": lab.instance.settings(),
                "shortcuts": _unlisted(lab.instance),
                "cache": self.first_moves(lab, self._presets[page.name, lab.id]),
            }
            for lab in page.labs
        ]
        root = root_from(page.name)
        data = {
            "root": root,
            "page": page.name,
            "review": self.site.review,
            "runtime": packs.for_page(self.assets.runtime, {lab.kind for lab in page.labs}),
            "labs": labs,
            "terms": {href: self._by_name[name].definitions[id] for href, (name, id) in page.terms.items()},
        }
        context = {
            "page": page,
            "root": root,
            "data": data,
            "picture": self.picture,
            **self._moved(page.name),
        }
        html = self._render("page.html", **context)
        for name in self.templates.blocks:
            if (marker := include_marker(name)) in html:
                html = html.replace(marker, self._render(f"blocks/{name}.html", **context))
        return html

    def _render(self, template: str, **context: object) -> str:
        return self.templates.render(
            template, site=self.site, assets=self.assets, offline=self.can_be_saved, **context
        )

    def _passages(self) -> bytes:
        """The browser makes its index from these, as js/search/engine.js describes."""
        pages = [
            [
                page.url,
                page.title,
                [[x.id, x.heading, " ".join(x.quoted), " ".join(x.unquoted)] for x in page.passages],
            ]
            for page in self.site.pages
        ]
        return json.dumps(pages, ensure_ascii=False, separators=(",", ":")).encode()

    def _labs(self) -> bytes:
        """For js/workbook/saved-file.js, since a saved workbook only names its labs."""
        pages = {
            page.name: {"url": page.url, "title": page.title, "labs": [lab.spec for lab in page.labs]}
            for page in self.site.pages
        }
        return json.dumps(pages, ensure_ascii=False, separators=(",", ":")).encode()

    def _sitemap(self) -> bytes:
        urls = (
            f"<url><loc>{escape(self.site.base_url + page.url)}</loc></url>\n" for page in self.site.pages
        )
        return (
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{"".join(urls)}</urlset>\n'
        ).encode()


class LazyPublication(Publication):
    """Works out a lab's first moves only when the browser fetches them, after the page has appeared."""

    can_be_saved = False

    def __init__(self, content: Content, assets: Assets, progress: npm.Progress = npm.quiet) -> None:
        super().__init__(content, assets, progress)
        self.deferred: dict[str, Callable[[], bytes]] = {}

    def first_moves(self, lab: PlacedLab, presets: Presets) -> str:
        path = f".moves/{digest(json.dumps([lab.spec, presets]), self.code.key)}.bin"
        self.deferred[path] = partial(first_moves.first_moves, lab.spec, presets, self.code)
        return path

    def file(self, path: str) -> bytes | None:
        return self.deferred[path]() if path in self.deferred else super().file(path)


def _unlisted(lab: Lab) -> list[str]:
    """What a link may set, though it is not among the lab's settings."""
    listed = lab.settings()
    return [
        name for name, x in lab.fields.items() if name not in listed and (not x.stored or x.scope == "link")
    ]
