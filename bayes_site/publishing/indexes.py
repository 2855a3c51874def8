"""The files that list a site's pages: for search, for saved workbooks, and for search engines."""

import json
from collections.abc import Iterable

from markupsafe import escape

from bayes_site.reading.addresses import page_url
from bayes_site.rendering.pages import Page, Site

SEARCH = "search.json"
LABS = "labs.json"


def passages(site: Site) -> bytes:
    """The browser makes its index from these, as js/search/engine.js describes."""
    return _json(
        [
            [
                page_url(page.name),
                page.title,
                [[x.id, x.heading, " ".join(x.quoted), " ".join(x.unquoted)] for x in page.passages],
            ]
            for page in site.pages
        ]
    )


def labs(site: Site) -> bytes:
    """For js/workbook/saved-file.js, since a saved workbook only names its labs."""
    return _json(
        {x.name: {"url": x.url, "title": x.title, "labs": [lab.spec for lab in x.labs]} for x in site.pages}
    )


def sitemap(base_url: str, pages: Iterable[Page]) -> bytes:
    urls = (f"<url><loc>{escape(base_url + page.url)}</loc></url>\n" for page in pages)
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n{"".join(urls)}</urlset>\n'
    ).encode()


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
