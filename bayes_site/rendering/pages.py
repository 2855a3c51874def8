"""The records that templates receive."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from markupsafe import Markup

from bayes_core.labs import protocol
from bayes_core.labs.controls import actions
from bayes_core.labs.lab import Lab
from bayes_site.reading import languages
from bayes_site.reading.addresses import page_url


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


class Passage(NamedTuple):
    """The text under one heading, for search."""

    id: str
    heading: str
    quoted: list[str]
    unquoted: list[str]


@dataclass
class PlacedLab:
    id: str
    kind: str
    title: str
    layout: str
    section: str
    instance: Lab
    spec: protocol.Spec
    names: Mapping[str, str]
    """In a translation: what its rows, columns and choices are called, by the original's names."""

    @cached_property
    def html(self) -> Markup:
        return Markup(protocol.answer({"lab": self.spec})["html"])

    @cached_property
    def can_hide(self) -> bool:
        """Whether it can be shared with its answer hidden, since it then offers to show it."""
        return "reveal" in actions(self.instance.step("hide").view())


class Spread(NamedTuple):
    """What sits side by side on a wide screen."""

    before: Markup
    lab: PlacedLab | None
    after: Markup
    section: str


@dataclass
class Page:
    name: str
    folder: str
    """For a translation, as in `es/`."""
    language: str
    review_note: str | None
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
    passages: list[Passage]
    definitions: dict[str, str]
    """A glossary's, by id."""
    terms: dict[str, tuple[str, str]]
    """For each link to a term, the page and the id of its definition."""
    glyphs: set[str]
    """Every character of its formulas."""
    minutes: int
    pictured: list[Lab]
    """The first of these that has a figure gives the page its picture."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """Where it stands in for a translation: that language's words for its title and the like."""
    number: int | None = None
    part: "Part | None" = field(default=None, repr=False, compare=False)
    previous: "Page | None" = field(default=None, repr=False, compare=False)
    next: "Page | None" = field(default=None, repr=False, compare=False)

    @cached_property
    def url(self) -> str:
        return self.folder + page_url(self.name)

    @property
    def direction(self) -> str:
        return languages.direction(self.language)

    @property
    def other_script(self) -> bool:
        return languages.has_other_script(self.language)


class Part(NamedTuple):
    title: str
    description: str
    lessons: list[Page]

    @property
    def minutes(self) -> int:
        return sum(lesson.minutes for lesson in self.lessons)


@dataclass(frozen=True)
class Site:
    """The originals, or one translation. In that, `lessons` and `nav` have the original where it has none."""

    folder: str
    title: str
    description: str
    language: str
    base_url: str
    footer: str
    review: str
    keep_work: str
    lessons: list[Page]
    parts: list[Part]
    """A course that names none is one part, with no title."""
    nav: list[Page]
    pages: list[Page]
    css: list[str]
    untranslated: list[Page]

    @property
    def direction(self) -> str:
        return languages.direction(self.language)

    @property
    def other_script(self) -> bool:
        return languages.has_other_script(self.language)

    @cached_property
    def by_name(self) -> dict[str, Page]:
        return {page.name: page for page in (*self.pages, *self.untranslated)}
