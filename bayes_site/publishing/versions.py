"""A page in each of the site's languages: for the switch, `hreflang`, and the page of a wrong address."""

from typing import NamedTuple

from bayes_core.messages import _
from bayes_site.reading import languages
from bayes_site.reading.addresses import page_url
from bayes_site.rendering.content import Content
from bayes_site.rendering.pages import Site


class Version(NamedTuple):
    language: str
    name: str
    """The language's, in itself."""
    url: str
    missing: str
    """If there is no such translation, the words that say so. `url` is then the page that does too."""


class Lost(NamedTuple):
    """What 404.html says in one of the translations."""

    site: Site
    heading: str
    link: str


class Versions:
    def __init__(self, content: Content) -> None:
        self._sites = [content.site, *content.translations]
        self._missing: dict[str, str] = {}
        self.lost: list[Lost] = []
        for site in content.translations:
            with content.codes[site.language].running():
                self._missing[site.folder] = _("This page has not been translated")
                link = _("Go to the front page of {site}", site=site.title)
                self.lost.append(Lost(site, _("There is no page at this address"), link))

    def of(self, name: str) -> list[Version]:
        """The original comes first. A site with no translations has none."""
        if not self._missing:
            return []
        first = self._sites[0].by_name[name].language
        found = [(first, page_url(name), "")]
        for site in self._sites[1:]:
            if site.by_name[name].folder:
                found.append((site.language, site.folder + page_url(name), ""))
            elif site.language != first:
                found.append((site.language, site.folder + page_url(name), self._missing[site.folder]))
        bases = [languages.base(tag) for tag, *_rest in found]
        return [
            Version(tag, languages.own_name(tag, in_full=bases.count(languages.base(tag)) > 1), url, missing)
            for tag, url, missing in found
        ]
