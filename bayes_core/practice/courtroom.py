"""The `courtroom` story: a trace matches the culprit, and now and then an innocent person too.

The innocent are counted apart from the culprit, so that “5 matches and the culprit: 1 in 6” is exact.
Seeds are published, so the tellings' order, the rates and the slips' formulas may not change.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from bayes_core.figures.text import toned
from bayes_core.formatting import OneIn, count, line, percent, rate
from bayes_core.grammar import phrase
from bayes_core.markup import Html, join, tag
from bayes_core.messages import N_, _, pgettext, sentences
from bayes_core.models.counts import EVERYTHING, FAULTY, HEALTHY
from bayes_core.models.seeded import Draws
from bayes_core.nouns import Word, numbered
from bayes_core.practice.drawing import combinations, is_apart
from bayes_core.practice.marking import Mark
from bayes_core.practice.table import Row, Table
from bayes_core.practice.told import Problem, SlipWords, ToldSlip


class _Telling(NamedTuple):
    crime: str
    match: str
    narrowing: str
    one_in: tuple[int, ...]


_TELLINGS = (
    _Telling(
        N_(
            "A burglar left DNA on a window. Besides the {culprit}, {n} {innocent} people live in the region."
        ),
        N_("The DNA is sure to match the culprit. By chance, it also matches 1 innocent person in {m}."),
        N_("Phone records then clear all but {left} of the innocent people."),
        (100_000, 200_000, 500_000, 1_000_000),
    ),
    _Telling(
        N_(
            "Someone in a town made a hoax call, which was recorded. Besides the {culprit}, {n} {innocent} "
            "people live there."
        ),
        N_("A voice test always matches the real caller. It also matches 1 innocent person in {m}."),
        N_("The call is then traced to one district, which clears all but {left} of the innocent people."),
        (1_000, 2_000, 5_000, 10_000),
    ),
    _Telling(
        N_(
            "A thief left part of a fingerprint on a safe. The city is home to the {culprit} and to {n} "
            "{innocent} people."
        ),
        N_("The print is sure to match the culprit, but it also matches 1 innocent person in {m}."),
        N_("The building’s entry log then clears all but {left} of the innocent people."),
        (10_000, 20_000, 40_000, 50_000),
    ),
    _Telling(
        N_(
            "Someone on an island forged a will. It could have been any islander: there is one {culprit}, "
            "and there are {n} {innocent} people."
        ),
        N_("A handwriting test always matches the forger. It also matches 1 innocent person in {m}."),
        N_("Alibis then clear all but {left} of the innocent people."),
        (200, 400, 500, 1_000),
    ),
)
# How many innocent people are expected to match: of everyone, and of those whom other evidence leaves.
_MATCHES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20)  # Eleven, so that every telling meets each.
_NARROWED = (Fraction(1, 5), Fraction(1, 4), Fraction(2, 5), Fraction(1, 2))

_WORDS = {
    "defence": SlipWords(
        N_("The defence’s fallacy"),
        N_("What would the answer be if the match were the only evidence?"),
        N_(
            "To argue from that is the defence’s fallacy. It counts matches among people whom the other "
            "evidence has cleared. Count only among those who are left."
        ),
    ),
    "prosecutor": SlipWords(
        N_("The prosecutor’s fallacy"),
        N_("Of the innocent people, what share would not match?"),
        N_(
            "To take that for the chance of guilt is the prosecutor’s fallacy. A match is rare for one "
            "innocent person, but there are many of them. How many would match?"
        ),
    ),
    "match-rate": SlipWords(
        N_("The match rate itself"),
        N_("Of the innocent people, what share would match?"),
        N_(
            "That is the chance of a match, given innocence. The prosecutor’s fallacy turns it round, into "
            "the chance of innocence, given a match. Neither is the chance of guilt: count everyone who "
            "would match."
        ),
    ),
    "odds": SlipWords(
        N_("The culprit left out, which gives the odds"),
        N_("How many culprits would match, for each innocent person who would?"),
        N_(
            "Those are the odds of guilt, not its probability. The culprit matches too, and so belongs in "
            "the denominator."
        ),
    ),
    "prior": SlipWords(
        N_("Prior only"),
        N_("Before the test, how likely was this person to be the culprit?"),
        N_("That is the prior. The match is strong evidence: it rules out everyone who would not match."),
    ),
    "other-state": SlipWords(
        N_("The chance of innocence"),
        N_("Of the people who would match, what share are innocent?"),
        N_("That counts within the right group, but you are asked about guilt."),
    ),
    "reversed": SlipWords(
        N_("Conditioned the wrong way"),
        N_("How likely is the culprit to match?"),
        N_("That starts from knowing who is guilty. Innocent people can match too, so a match is no proof."),
    ),
}


def courtroom(number: int) -> Problem:
    """In every third, other evidence has narrowed the pool."""
    telling = _TELLINGS[(number - 1) % len(_TELLINGS)]
    m = Draws(number).choice(telling.one_in)
    cases = (
        Case(telling, m, m * matches, int(m * (left or matches)))
        for matches, left in combinations(number, (_MATCHES, (0,) if number % 3 else _NARROWED))
    )
    return next(case for case in cases if all(is_apart(slip.value, case.guilt) for slip in case.every_slip()))


class Case(Problem):
    not_known = N_(
        "You picked the culprit for the denominator, but you do not know that this person is guilty. What "
        "do you know about them?"
    )
    other_column = N_("You picked the other column for the denominator, but this person matches.")
    look = "few-of-many"

    def __init__(self, telling: _Telling, one_in: int, everyone: int, left: int) -> None:
        """`everyone` and `left` count the innocent, before and after any other evidence."""
        self.telling, self.one_in, self.everyone, self.left = telling, one_in, everyone, left
        self.matches = Fraction(left, one_in)
        self.guilt = 1 / (1 + self.matches)
        culprit = phrase(pgettext("a row of the courtroom’s table, and a word of its story", "culprit"))
        innocent = phrase(pgettext("a row of the courtroom’s table, and a word of its story", "innocent"))
        super().__init__(
            Table((Fraction(1), Fraction(0), self.matches, left - self.matches)),
            Word.read(_("person, people")),
            [Row(culprit, "faulty"), Row(innocent, "healthy")],
            [
                pgettext("a heading in a story’s table", "match"),
                pgettext("a heading in a story’s table", "no match"),
            ],
            [
                phrase(pgettext("what an item did", "would match")),
                phrase(pgettext("what an item did", "would not match")),
            ],
        )
        self.phrases |= {"faulty_items": culprit, "m": count(one_in), "left": numbered(count(left), left)}

    def statement(self) -> Html:
        say, telling = self.say, self.telling
        culprit, innocent = (toned(*row) for row in self.rows)
        facts = [say(telling.crime, culprit=culprit, innocent=innocent, n=count(self.everyone))]
        facts.append(say(telling.match))
        tested = _("There is no other evidence. One resident, picked at random, is tested and matches.")
        if self.left < self.everyone:
            facts.append(say(telling.narrowing))
            tested = _("Of all those who are not cleared, one is picked at random, is tested and matches.")
        asked = tag("strong", _("What is the probability that this person is the culprit?"))
        return join(tag("p", sentences(*facts)), tag("p", sentences(tested, asked)))

    def hints(self) -> list[Html]:
        rows = N_(
            "Imagine testing everyone who could have done it: 1 culprit and {left} innocent people. How many "
            "in each row would you expect to match?"
        )
        aside = _(
            "You know that this person matches, and nothing more. So set aside all but the people who would "
            "match, the culprit among them. They are the denominator."
        )
        fraction = _("An expected count need not be whole.") if self.matches.denominator > 1 else None
        column = _("That column holds {counted}.", counted=self.added())
        return [
            tag("p", sentences(self.say(rows), fraction)),
            tag("p", aside),
            tag("p", sentences(column, _("What share of that is the culprit?"))),
        ]

    def steps(self) -> Iterator[str]:
        if self.left < self.everyone:
            yield self.say(N_("The other evidence leaves the culprit and {left} innocent people."))
        found = line([count(self.left), "\xa0÷\xa0", count(self.one_in)], count(self.matches), space="\xa0")
        yield _(
            "Of the innocent, expect {found} to match. The culprit matches too.",
            found=numbered(found, self.matches),
        )
        if self.matches.denominator > 1:
            average = N_("A count below 1 is an average: {some} in every {cases} cases like this one.")
            yield _(average, some=count(self.matches.numerator), cases=count(self.matches.denominator))

    def every_slip(self) -> Iterator[ToldSlip]:
        table = self.table
        if self.left < self.everyone:
            matches = self.everyone // self.one_in
            terms = ["1/(1 + ", count(matches), ")"]
            yield self.slip("defence", _WORDS["defence"], Fraction(1, 1 + matches), terms=terms)
        for key, top, bottom in (
            ("prosecutor", HEALTHY[1:], HEALTHY),
            ("match-rate", table.rivals, HEALTHY),
            ("odds", table.hit, table.rivals),
            ("prior", FAULTY, EVERYTHING),
            ("other-state", table.rivals, table.seen),
            ("reversed", table.hit, FAULTY),
        ):
            slip = self.slip(key, _WORDS[key], table.ratio(top, bottom), top, bottom)
            if key in ("match-rate", "prior"):
                slip = slip._replace(sum=rate(OneIn(slip.value)))
            if key == "prosecutor":
                slip = slip._replace(floor=Fraction(99, 100))
            yield slip._replace(rough=Fraction(1, self.left)) if key == "prior" else slip

    def mark(self, text: str) -> Mark[ToldSlip]:
        """Few people count their nines: 99.9% for 99.9999% is still the prosecutor's fallacy."""
        marked = super().mark(text)
        if (value := marked.value) and not marked.slips:
            near = (slip for slip in self.slips if slip.floor and slip.floor <= value < 1)
            return marked._replace(slips=tuple(near))
        return marked

    def verdict(self) -> str:
        right = N_("For the 1 culprit, expect {matches} innocent matches. So the chance of guilt is {share}.")
        return _(right, matches=numbered(count(self.matches), self.matches), share=percent(self.answer))
