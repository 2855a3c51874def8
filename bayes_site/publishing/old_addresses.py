"""What a page, or the redirect that stands for one, is told of the things that have moved."""

from typing import NamedTuple

from bayes_site.reading.addresses import page_url, root_from
from bayes_site.rendering.content import Content
from bayes_site.rendering.pages import Page, Site


class Departure(NamedTuple):
    """A section or a lab that was `old` here, and is now `id` on `page`."""

    old: str
    page: Page
    id: str
    title: str


class OldAddresses:
    def __init__(self, content: Content, site: Site) -> None:
        self._moves, self._redirects = content.moves, content.redirects
        self._pages, self._folder = site.by_name, site.folder

    def departures(self, name: str) -> list[Departure]:
        found = []
        for old, new in self._moves.places.items():
            if old.page == name:
                page = self._pages[new.page]
                titles = {x.id: x.text for x in page.headings} | {x.id: x.title for x in page.labs}
                found.append(Departure(old.id, page, new.id, titles.get(new.id) or page.title))
        return found

    def data(self, name: str) -> dict[str, object] | None:
        """`Moves` of js/types.d.ts. It has every lab that moved, since any page can export stored work."""
        renamed, places = self._moves
        if not renamed and not places:
            return None
        home = self._pages.get(name) or self._redirects[name]
        labs = {f"{old}#": (new, "") for old, new in renamed.items()}
        sections: dict[str, tuple[str, str]] = {}
        for old, new in places.items():
            if any(lab.id == new.id for lab in self._pages[new.page].labs):
                labs[f"{old.page}#{old.id}"] = new
            elif old.page in (name, renamed.get(name)):
                sections[f"{old.page}#{old.id}"] = new
        named = {home.name, *(page for page, _ in (labs | sections).values())}
        named |= {old.page for old in places} & self._pages.keys()
        return {
            "root": root_from(name, self._folder),
            "page": name,
            "home": home.name,
            "stayed": [lab.id for lab in home.labs if home.name in (name, renamed.get(name))],
            "labs": labs,
            "sections": sections,
            "pages": {
                each: (self._folder + page_url(each), self._pages[each].title) for each in sorted(named)
            },
        }
