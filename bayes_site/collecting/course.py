"""Where a lab that a student used is today."""

from typing import NamedTuple
from urllib.parse import unquote

from bayes_core.labs.lab import Lab
from bayes_core.labs.protocol import Spec
from bayes_site.collecting.workbook import Source
from bayes_site.reading.moves import Moves, Place
from bayes_site.reading.own_labs import SiteCode
from bayes_site.rendering.content import Content


class Located(NamedTuple):
    order: int
    place: Place
    lesson: str
    title: str
    kind: str
    lab: Lab | None
    """None if there is no content, or it has no such lab."""
    code: SiteCode | None = None
    """That of the lab's language."""
    spec: Spec | None = None


class Course:
    def __init__(self, content: Content | None) -> None:
        self.title = content.site.title if content else ""
        self.titles = {self.title, *(site.title for site in (content.translations if content else ()))}
        self.code = content.code if content else None
        self.moves = content.moves if content else Moves({}, {})
        pages = {x.name: x for x in (*content.site.lessons, *content.site.pages)} if content else {}
        self.codes = codes = content.codes if content else {}
        labs = ((Place(name, lab.id), page, lab) for name, page in pages.items() for lab in page.labs)
        self.labs = {
            place: Located(
                order,
                place,
                page.title,
                lab.title or lab.id,
                lab.kind,
                lab.instance,
                codes[page.language],
                lab.spec,
            )
            for order, (place, page, lab) in enumerate(labs)
        }
        self.translated = {
            site.folder: {
                (place := Place(page.name, lab.id)): self.labs[place]._replace(
                    lab=lab.instance, code=codes[page.language], spec=lab.spec
                )
                for page in site.pages
                for lab in page.labs
            }
            for site in (content.translations if content else ())
        }
        self._pages = {*pages, *self.moves.renamed, *(place.page for place in self.moves.places)}
        self._met: dict[Source, Located] = {}
        self._orders: dict[Place, int] = {}

    def locate(self, source: Source) -> Located:
        if source not in self._met:
            self._met[source] = self._locate(source)
        return self._met[source]

    def _locate(self, source: Source) -> Located:
        path = source.link.partition("#")[0].partition("?")[0].removesuffix("index.html")
        parts = unquote(path).rstrip("/").split("/")[-10:]
        # The site may stand under any path, and an old page's name may hold slashes.
        names = ("/".join(parts[start:]) for start in range(len(parts)))
        page = next((name for name in names if name in self._pages), "index")
        found = self.labs.get(self._today(Place(page, source.lab)))
        if found and source.kind in (found.kind, ""):
            folder = "".join(parts[: len(parts) - (page != "index") * (page.count("/") + 1)][-1:])
            return self.translated.get(f"{folder}/", {}).get(found.place, found)
        place = Place(parts[-1], source.lab)
        order = self._orders.setdefault(place, len(self.labs) + len(self._orders))
        return Located(order, place, source.lesson, source.title, source.kind, None)

    def _today(self, place: Place) -> Place:
        if place not in self.moves.places and place.page in self.moves.renamed:
            place = place._replace(page=self.moves.renamed[place.page])
        return self.moves.places.get(place, place)
