"""The records that templates receive."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from bayes_core.labs import protocol
from bayes_core.labs.lab import Lab


class Heading(NamedTuple):
    level: int
    id: str
    text: str
    explicit: bool
    section: str


class Preset(NamedTuple):
    text: str
    href: str
    """Relative to the page that holds the link."""
    section: str
    page: str
    settings: dict[str, dict[str, str]]
    """For each lab of `page` that the link names, its fields' texts."""


@dataclass
class PlacedLab:
    id: str
    kind: str
    title: str
    layout: str
    section: str
    instance: Lab
    spec: protocol.Spec

    @cached_property
    def html(self) -> Markup:
        return Markup(protocol.answer({"lab": self.spec})["html"])


class Spread(NamedTuple):
    """What sits side by side on a wide screen."""

    before: Markup
    lab: PlacedLab | None
    after: Markup
    section: str


@dataclass
class Page:
    name: str
    title: str
    short_title: str
    description: str
    goals: tuple[str, ...]
    prerequisites: tuple[str, ...]
    heading: Markup
    headings: list[Heading]
    presets: list[Preset]
    labs: list[PlacedLab]
    spreads: list[Spread]
    footnotes: Markup
    number: int | None = None
    previous: "Page | None" = field(default=None, repr=False, compare=False)
    next: "Page | None" = field(default=None, repr=False, compare=False)

    @cached_property
    def url(self) -> str:
        return page_url(self.name)


@dataclass(frozen=True)
class Site:
    title: str
    description: str
    language: str
    base_url: str
    footer: str
    lessons: list[Page]
    nav: list[Page]
    pages: list[Page]
    css: list[str]


def page_url(name: str) -> str:
    """From the site's root."""
    return "" if name == "index" else f"{quote(name)}/"


def page_path(name: str) -> str:
    return "index.html" if name == "index" else f"{name}/index.html"


def reserved_file(name: str) -> str | None:
    """The site's own file, if any, that stands where a page of this name needs a folder."""
    own = r"(404\.html|sitemap\.xml|(assets|licences)/[^/]*\.[^/]*|(.*?/)?index\.html)(?=/|$)"
    found = re.match(own, name, re.IGNORECASE)
    return found[0] if found else None


def root_from(name: str) -> str:
    return "../" * page_path(name).count("/") or "./"
