"""The `three-way` story's tellings. Seeds are published, so their order and their rates may not change."""

from fractions import Fraction

from bayes_core.grammar import phrase
from bayes_core.messages import _, per_language, pgettext
from bayes_core.nouns import Word
from bayes_core.practice.hypotheses import Setting
from bayes_core.practice.recipes import Rates, Recipe
from bayes_core.practice.told import Problem


def three_way(number: int) -> Problem:
    tellings = _tellings()
    return tellings[(number - 1) % len(tellings)].problem(number)


def _percent(*rows: tuple[int, ...]) -> tuple[Rates, ...]:
    return tuple(tuple(Fraction(each, 100) for each in row) for row in rows)


@per_language(maxsize=1)
def _tellings() -> list[Recipe]:
    bolts = Setting(
        _("A workshop inspected {n} bolts from three suppliers."),
        Word.read(_("bolt, bolts")),
        (
            pgettext("a heading in a story’s table", "Ash"),
            pgettext("a heading in a story’s table", "Birch"),
            pgettext("a heading in a story’s table", "Cedar"),
        ),
        (
            pgettext("a heading in a story’s table", "cracked"),
            pgettext("a heading in a story’s table", "sound"),
        ),
        (
            phrase(pgettext("what an item did", "had a crack")),
            phrase(pgettext("what an item did", "had no crack")),
        ),
        (
            phrase(pgettext("what an item did", "came from Ash")),
            phrase(pgettext("what an item did", "came from Birch")),
            phrase(pgettext("what an item did", "came from Cedar")),
        ),
    )
    students = Setting(
        _("One morning, a college noted how its {n} students got there."),
        Word.read(_("student, students")),
        (
            pgettext("a heading in a story’s table", "Bus"),
            pgettext("a heading in a story’s table", "Bike"),
            pgettext("a heading in a story’s table", "Foot"),
        ),
        (
            pgettext("a heading in a story’s table", "late"),
            pgettext("a heading in a story’s table", "on time"),
        ),
        (
            phrase(pgettext("what an item did", "arrived late")),
            phrase(pgettext("what an item did", "arrived on time")),
        ),
        (
            phrase(pgettext("what an item did", "took the bus")),
            phrase(pgettext("what an item did", "cycled")),
            phrase(pgettext("what an item did", "walked")),
        ),
    )
    seeds = Setting(
        _("A gardener sowed {n} seeds in spring."),
        Word.read(_("seed, seeds")),
        (
            pgettext("a heading in a story’s table", "Packet"),
            pgettext("a heading in a story’s table", "Jar"),
            pgettext("a heading in a story’s table", "Tin"),
        ),
        (
            pgettext("a heading in a story’s table", "sprouted"),
            pgettext("a heading in a story’s table", "failed"),
        ),
        (
            phrase(pgettext("what an item did", "sprouted")),
            phrase(pgettext("what an item did", "failed to sprout")),
        ),
        (
            phrase(pgettext("what an item did", "came from a new packet")),
            phrase(pgettext("what an item did", "came from last year’s jar")),
            phrase(pgettext("what an item did", "came from an old tin")),
        ),
    )
    drivers = Setting(
        _("An insurer covered {n} drivers for a year."),
        Word.read(_("driver, drivers")),
        (
            pgettext("a heading in a story’s table", "City"),
            pgettext("a heading in a story’s table", "Town"),
            pgettext("a heading in a story’s table", "Village"),
        ),
        (
            pgettext("a heading in a story’s table", "claim"),
            pgettext("a heading in a story’s table", "no claim"),
        ),
        (
            phrase(pgettext("what an item did", "made a claim")),
            phrase(pgettext("what an item did", "made no claim")),
        ),
        (
            phrase(pgettext("what an item did", "lived in a city")),
            phrase(pgettext("what an item did", "lived in a town")),
            phrase(pgettext("what an item did", "lived in a village")),
        ),
    )
    parcels = Setting(
        _("Last month, a shop sent out {n} parcels."),
        Word.read(_("parcel, parcels")),
        (
            pgettext("a heading in a story’s table", "Road"),
            pgettext("a heading in a story’s table", "Rail"),
            pgettext("a heading in a story’s table", "Air"),
        ),
        (
            pgettext("a heading in a story’s table", "dented"),
            pgettext("a heading in a story’s table", "intact"),
        ),
        (
            phrase(pgettext("what an item did", "got dented")),
            phrase(pgettext("what an item did", "arrived intact")),
        ),
        (
            phrase(pgettext("what an item did", "went by road")),
            phrase(pgettext("what an item did", "went by rail")),
            phrase(pgettext("what an item did", "went by air")),
        ),
    )
    return [
        Recipe("", setting, _percent(*shares, ()), _percent(*rates))
        for setting, shares, rates in (
            (bolts, [(40, 50, 60), (10, 20, 25, 30)], [(1, 2, 3), (4, 5, 6), (5, 8, 10, 12)]),
            (students, [(20, 25, 40, 50), (10, 15, 20, 30)], [(15, 20, 25, 30), (8, 10, 12), (2, 4, 5, 6)]),
            (seeds, [(20, 30, 50, 60), (10, 20, 25, 30)], [(80, 90, 95), (50, 60, 70), (10, 20, 30, 40)]),
            (drivers, [(20, 25, 30, 50), (20, 30, 40)], [(10, 12, 15, 20), (5, 6, 8), (2, 3, 4)]),
            (parcels, [(50, 60, 70), (15, 20, 25)], [(2, 3, 4, 5), (1, 2, 6, 8), (5, 10, 12, 15)]),
        )
    ]
