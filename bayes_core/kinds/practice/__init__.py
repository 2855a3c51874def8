"""The `practice` lab: a problem to work, with a diagnosis of wrong answers, and endless others like it."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, Self

from bayes_core.bases.exercise import PROBABILITY_FORMS, Exercise, Feedback, as_meant
from bayes_core.bases.journal import MOST_PROBLEMS, Entries
from bayes_core.bases.question import passage
from bayes_core.bases.stories import OwnStories, Stories, check_stories
from bayes_core.errors import InputError
from bayes_core.figures.text import capital
from bayes_core.formatting import count
from bayes_core.grammar import phrase
from bayes_core.kinds.practice.feedback import CELLS, GROUPS, Attempt, boxes_of, cell_name, picked, read_cell
from bayes_core.kinds.practice.recognising import batches
from bayes_core.labs import controls
from bayes_core.labs.fields import Choice, Count, Field, not_one_of
from bayes_core.labs.lab import Lab, Value
from bayes_core.labs.values import count_value, result_value
from bayes_core.markup import Html, join, tag
from bayes_core.markup.tree import plain
from bayes_core.messages import N_, _, ngettext, pgettext, sentences, stopped
from bayes_core.models.sensor import STATES
from bayes_core.nouns import Word, numbered, of_state
from bayes_core.parsing import parse_count
from bayes_core.practice import dealing
from bayes_core.practice.dealing import Seed
from bayes_core.practice.problems import ASKS, WordProblem
from bayes_core.practice.stories import ToldProblem
from bayes_core.practice.told import Problem
from bayes_core.practice.variants import MOST_SEED, STORIES

MOST_IN_ROW = 500_000

_BATCH = ("story", "ask", "given-as", "faulty", "faulty-alarm", "healthy", "healthy-alarm")
_GROUP = Choice(GROUPS, "The denominator.")


class SeedField(Field[Seed]):
    accepts = f"a whole number, 0 to {MOST_SEED:,}; or a story and a number, such as courtroom-3"

    def parse(self, text: str) -> Seed:
        if named := re.fullmatch(r"([a-z][\w-]*)[- ]([0-9][0-9,]*)", text.strip().lower()):
            return Seed(parse_count(named[2], 1, MOST_SEED), named[1])
        return Seed(parse_count(text, 0, MOST_SEED))


class PracticeLab(Exercise):
    """The learner fills in a table of counts, picks the denominator and answers; slips are diagnosed.

    It opens on the author's batch. "Another problem" then goes through seeded ones, which are the same for
    everyone, so `?practice.seed=4` sets a class one problem. With a story besides the first four and no
    batch, it opens on a seeded problem. It has no body:

        :::{lab} practice
        :id: practice
        :stories: clinic fraud
        :faulty: 40
        :faulty-alarm: 30
        :healthy: 1,960
        :healthy-alarm: 98
        :::
    """

    answer_boxes = (*CELLS, "group", "given")

    layout = Choice(("wide", "inline", "side"), Lab.layout.doc, scope="author")
    seed = SeedField("0", "The problem on show. 0 is the author's batch.")
    stories = Stories("The stories that “Another problem” tells, in turn.")
    own_stories = OwnStories()
    story = Choice(
        STORIES, "The story of the author's batch. If it is not given, the first such in `stories`."
    )
    ask = Choice(
        tuple(ASKS),
        "What was seen in that batch: one reading; two independent alarms (`twice`); an alarm and its "
        "`copy`; or a copy that disagrees (`mismatch`), which is undefined.",
    )
    given_as = Choice(("counts", "rates"), "How that batch is told.")
    faulty = Count("20", "Its faulty parts.", least=1, most=MOST_IN_ROW)
    faulty_alarm = Count("16", "How many of those alarm.", most=MOST_IN_ROW)
    healthy = Count("980", "Its healthy parts.", least=1, most=MOST_IN_ROW)
    healthy_alarm = Count("49", "How many of those alarm.", most=MOST_IN_ROW)

    @classmethod
    def authored(cls, id: str, options: Mapping[str, str]) -> Self:
        stories = super().authored(id, options).stories
        implied = {"story": next((story for story in stories if story in STORIES), STORIES[0])}
        if set(stories) - set(STORIES) and not options.keys() & _BATCH:
            implied["seed"] = str(dealing.after(Seed(0), stories))
        return super().authored(id, {**implied, **options})

    @cached_property
    def told(self) -> Problem:
        return dealing.problem(self.seed, self.own_stories) if self.seed.number else ToldProblem(self._batch)

    @property
    def key(self) -> str:
        """All that decides the problem, as a link would give it."""
        link = self.dump("link")
        key = {name: link[name] for name in ("seed", *(() if self.seed.number else _BATCH))}
        if self.seed.story in self.own_stories:  # Its author may change the rates after work was stored.
            table = self.told.table
            key["table"] = " ".join(map(str, (*table.cells, table.column, table.asked)))
        return json.dumps(key)

    def vet(self) -> None:
        number, story = self.seed
        if number and not story and not set(self.stories) & set(STORIES):
            raise InputError(
                f"A bare seed tells one of {', '.join(STORIES)}. Write {self.stories[0]}-{number}.", "seed"
            )

    def check(self) -> None:
        check_stories(self.stories, self.own_stories)
        named = [story for story in (*dealing.BUILT_IN, *self.own_stories) if story not in STORIES]
        if self.seed.story not in ("", *named):
            raise not_one_of(self.seed.story, named, "seed")
        for row in STATES:
            if self.state[f"{row}-alarm"] > self.state[row]:
                state = Word.read(_("part, parts")).said_of(
                    phrase(_("faulty") if row == "faulty" else _("healthy"))
                )
                only = of_state(numbered(count(self.state[row]), self.state[row]), state)
                raise InputError(_("The batch has only {counted}.", counted=only), f"{row}-alarm")
        if not self._batch.counts.is_whole:
            raise InputError(_("Two alarms would come from a fraction of a part. Use a larger batch."), "ask")
        if self.given_as == "rates" and any(10**6 % rate.denominator for rate in self._batch.sensor):
            raise InputError(_("These counts have no exact percentages, so tell them as counts."), "given-as")

    def step(self, action: str) -> Self:
        if action == "another":
            return self.replace(seed=dealing.after(self.seed, self.stories))
        if action == "previous":
            return self.replace(seed=self._previous)
        return super().step(action)

    def locate(self, control: str) -> tuple[Field[Any], Any]:
        if control == "group":
            return _GROUP, self.work.entries.get(control, "")
        return super().locate(control)

    def hints(self) -> list[Html]:
        return self.told.hints()

    def solution(self) -> Html:
        return self.told.solution()

    def judge(self, entries: Entries) -> Feedback:
        return Attempt(self.told, entries).feedback()

    def summary(self) -> str:
        if self.work.last and self.key == next(reversed(self.journal.problems)):
            return super().summary()
        return sentences(stopped(self._name), plain(self.told.statement()))

    def values(self) -> dict[str, Value]:
        told = self.told
        table = told.table
        labels = _("Parts"), _("Its faulty parts"), _("How many of those alarm"), _("Its healthy parts")
        given = zip(
            ("cohort", *_BATCH[3:]),
            (*labels, labels[2]),
            (table.total(table.everything), *told.batch()),
            strict=True,
        )
        values = {name: count_value(label, n) for name, label, n in given}
        values["numerator"] = count_value(_("Numerator"), table.total(table.hit), answer=True)
        values["denominator"] = count_value(_("Denominator"), table.total(table.seen), answer=True)
        values["posterior"] = result_value(_("The answer"), told.answer)
        for slip in told.slips:
            values[f"slip-{slip.key}"] = Value(slip.name, slip.shown, slip.value, True)
        return values

    def record(self) -> dict[str, object] | None:
        """The attempts at every problem, each with its own `question` and `seed`."""
        attempts: list[dict[str, object]] = []
        problems: list[dict[str, object]] = []
        dropped = self.journal.dropped
        for key, work in self.journal.problems.items():
            if not work.begun:
                continue
            if lab := self._at(key):
                seed = str(lab.seed) if lab.seed.story else lab.seed.number
                about = {"question": plain(lab.told.statement()), "seed": seed}
                problems.append(about | lab.progress())
                attempts += [about | attempt for attempt in lab.attempts()]
            else:
                dropped += len(work.attempts)
        if not problems:
            return None
        several = ngettext("{n} practice problem", "{n} practice problems", len(problems), n=len(problems))
        return {
            "question": several if problems[1:] else problems[0]["question"],
            "attempts": attempts,
            "problems": problems,
            "attempts_dropped": dropped,
        }

    def describe(self, entries: Entries) -> dict[str, object]:
        boxes = enumerate(boxes_of(self.told))
        table = {cell_name(self.told, n): entries[name] for n, name in boxes if name in entries}
        return {"table": table, "denominator": self._groups().get(entries.get("group", ""))}

    def entries_of(self, attempt: Mapping[str, Any]) -> Entries:
        boxes = {cell_name(self.told, n): name for n, name in enumerate(boxes_of(self.told))}
        cells = {boxes[cell]: text for cell, text in attempt["table"].items() if cell in boxes}
        groups = {label: {"group": name} for name, label in self._groups().items()}
        return cells | groups.get(attempt["denominator"], {}) | super().entries_of(attempt)

    def problems_in(
        self, record: Mapping[str, Any]
    ) -> Sequence[tuple[Self, Mapping[str, Any], Sequence[Mapping[str, Any]]]]:
        found = []
        for problem in record["problems"][-MOST_PROBLEMS:]:
            seed, question = problem["seed"], problem["question"]
            attempts = [x for x in record["attempts"] if (x["seed"], x["question"]) == (seed, question)]
            if lab := self._asking(str(seed), question):
                found.append((lab, problem, attempts))
        return found

    def view(self) -> Html:
        first = "true" if self._previous == self.seed else None
        turn = [
            tag("span", self._name, class_="step-name out"),
            controls.button(
                "previous",
                pgettext("a button: to the last problem", "Back"),
                id=f"{self.id}--previous",
                aria_disabled=first,
            ),
            controls.button("another", _("Another problem"), id=f"{self.id}--another"),
        ]
        stage = [
            tag("div", turn, class_="turn"),
            passage(self.told.statement(), class_="asked out"),
            tag("p", _("1. Count each group"), class_="task"),
            self._table(),
        ]
        answering = [
            controls.radios(self, "group", _("2. Pick the denominator"), self._groups()),
            self.answer_row(_("3. Give the probability"), _(PROBABILITY_FORMS)),
            self.responses(),
        ]
        return join(tag("div", stage, class_="stage"), tag("div", answering, class_="controls answering"))

    @property
    def _batch(self) -> WordProblem:
        return WordProblem(*(self.state[name] for name in _BATCH))

    @property
    def _previous(self) -> Seed:
        """A lab that deals named stories and opens on a seed has no starter to go back to."""
        seed = dealing.before(self.seed, self.stories)
        starter = not self.origin.seed.number or set(self.origin.stories) <= set(STORIES)
        if seed.number or starter:
            return seed
        return dealing.after(seed, self.stories) if self.seed.number else self.seed

    @property
    def _name(self) -> str:
        number, story = self.seed
        if story:
            title = dealing.titles(self.own_stories)[story][0]
            return pgettext("as in: Courtroom 3", "{story} {number}", story=title, number=count(number))
        return (
            _("Problem {number}", number=count(number))
            if number
            else pgettext("the first problem", "Starter")
        )

    def _at(self, key: str) -> Self | None:
        """The lab at a stored problem. None if its author has since changed or removed the story."""
        with suppress(InputError, ValueError, AttributeError, TypeError):  # A key may be damaged.
            link = {name: text for name, text in json.loads(key).items() if name != "table"}
            if (lab := self.linked(link)).key == key:
                return lab
        return None

    def _asking(self, seed: str, question: str) -> Self | None:
        """The lab at a problem of a record. A link may have set its batch, of which only the words remain."""
        if seed != "0":
            with suppress(InputError):
                return self.linked({"seed": seed})
            return None
        own = (lab.dump("link") for lab in (self, self.origin))
        for batch in (*own, *batches(question)):
            with suppress(InputError):
                lab = self.linked({name: batch[name] for name in _BATCH} | {"seed": "0"})
                if plain(lab.told.statement()) == question:
                    return lab
        return None

    def _groups(self) -> dict[str, str]:
        told = self.told
        columns = (told.say(N_("Those that {verb}"), verb=verb) for verb in told.verbs)
        labels = (told.say(N_("All {items}")), told.say(N_("The {faulty_items}")), *columns)
        return dict(zip(GROUPS, labels, strict=True))

    def _table(self) -> Html:
        """Its totals add up the learner's own entries, right or wrong."""
        entries, told = self.work.entries, self.told
        boxes, counts = [], {}
        keypad = "numeric" if all(cell.denominator == 1 for cell in told.table.cells) else "decimal"
        checked = self.work.attempts[-1] if self.feedback else {}
        for place, name in enumerate(boxes_of(told)):
            try:
                value = read_cell(as_meant(entries).get(name, ""))
            except InputError:
                value = None
            verdict = None
            if value is not None:
                counts[place] = value
                if entries[name] == checked.get(name):
                    verdict = "right" if value == told.table.cells[place] else "wrong"
            label = capital(cell_name(told, place))
            boxes.append(self.text_box(name, aria_label=label, inputmode=keypad, class_=verdict))
        totals = [
            count(sum(counts[place] for place in places)) if all(place in counts for place in places) else ""
            for places in told.table.margins
        ]
        return told.grid(
            _("Your table"), boxes, bottom=picked(told, entries), totals=totals, class_="filling"
        )
