"""The `practice` lab: a problem to work, with a diagnosis of wrong answers, and endless others like it."""

import json
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

from bayes_core.bases.exercise import PROBABILITY_FORMS, Exercise, Feedback
from bayes_core.bases.journal import Entries
from bayes_core.bases.question import passage
from bayes_core.errors import InputError
from bayes_core.figures.text import capital
from bayes_core.formatting import count
from bayes_core.kinds.practice.feedback import CELLS, GROUPS, Attempt, cell_name, read_cell
from bayes_core.labs import controls
from bayes_core.labs.fields import Choice, Choices, Count, Field
from bayes_core.labs.lab import Lab, Value
from bayes_core.labs.values import count_value, result_value
from bayes_core.markup import Html, join, tag
from bayes_core.markup.tree import plain
from bayes_core.messages import N_, _, ngettext, sentences, stopped
from bayes_core.models.counts import MARGINS
from bayes_core.models.sensor import STATES
from bayes_core.nouns import of_state
from bayes_core.practice.problems import ASKS, WordProblem
from bayes_core.practice.slip_words import SLIP_WORDS, slip_value
from bayes_core.practice.slips import slips
from bayes_core.practice.stories import ToldProblem
from bayes_core.practice.variants import MOST_SEED, STORIES, seed_before, seeds_after, variant

MOST_IN_ROW = 500_000

_BATCH = ("story", "ask", "given-as", "faulty", "faulty-alarm", "healthy", "healthy-alarm")
_GROUP = Choice(tuple(GROUPS), "The denominator.")


class PracticeLab(Exercise):
    """The learner fills in a table of counts, picks the denominator and answers; slips are diagnosed.

    It opens on the author's batch. "Another problem" then goes through seeded ones, which are the same for
    everyone, so `?practice.seed=4` sets a class one problem. It has no body:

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
    seed = Count("0", "The problem on show. 0 is the author's batch.", most=MOST_SEED)
    stories = Choices(STORIES, " ".join(STORIES), "The stories that “Another problem” tells.", scope="link")
    story = Choice(STORIES, "The story of the author's batch. If it is not given, the first of `stories`.")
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
        return super().authored(id, {"story": stories[0], **options})

    @cached_property
    def told(self) -> ToldProblem:
        return ToldProblem(variant(self.seed) if self.seed else self._batch)

    @property
    def key(self) -> str:
        """All that decides the problem, as a link would give it."""
        link = self.dump("link")
        return json.dumps({name: link[name] for name in ("seed", *(() if self.seed else _BATCH))})

    def check(self) -> None:
        if not self.stories:
            raise InputError(_("Name at least one story."), "stories")
        for row in STATES:
            if self.state[f"{row}-alarm"] > self.state[row]:
                only = of_state(count(self.state[row]), _("faulty") if row == "faulty" else _("healthy"))
                raise InputError(_("The batch has only {counted}.", counted=only), f"{row}-alarm")
        if not self._batch.counts.is_whole:
            raise InputError(_("Two alarms would come from a fraction of a part. Use a larger batch."), "ask")
        if self.given_as == "rates" and any(10**6 % rate.denominator for rate in self._batch.sensor):
            raise InputError(_("These counts have no exact percentages, so tell them as counts."), "given-as")

    def step(self, action: str) -> Self:
        if action == "another":
            return self.replace(seed=next(seeds_after(self.seed, self.stories)))
        if action == "previous":
            return self.replace(seed=seed_before(self.seed, self.stories))
        return super().step(action)

    def locate(self, control: str) -> tuple[Field[Any], Any]:
        if control == "group":
            return _GROUP, self.work.entries.get(control, "")
        return super().locate(control)

    def hints(self) -> list[Html]:
        return self.told.hints()

    def solution(self) -> Html:
        return join(tag("div", self.told.filled_grid(), data_picture=True), self.told.working())

    def judge(self, entries: Entries) -> Feedback:
        return Attempt(self.told, entries).feedback()

    def summary(self) -> str:
        if self.work.last and self.key == next(reversed(self.journal.problems)):
            return super().summary()
        return sentences(stopped(self._name), plain(self.told.statement()))

    def values(self) -> dict[str, Value]:
        told = self.told
        problem, seen = told.problem, told.seen
        labels = _("Parts"), _("Its faulty parts"), _("How many of those alarm"), _("Its healthy parts")
        given = zip(("cohort", *_BATCH[3:]), (*labels, labels[2]), (problem.size, *problem[3:]), strict=True)
        values = {name: count_value(label, n) for name, label, n in given}
        values["numerator"] = count_value(_("Numerator"), told.counts.total(seen[:1]), answer=True)
        values["denominator"] = count_value(_("Denominator"), told.counts.total(seen), answer=True)
        values["posterior"] = result_value(_("The answer"), told.answer)
        for name, slip in slips(problem).items():
            values[f"slip-{name}"] = Value(_(SLIP_WORDS[name].name), slip_value(slip), slip.value, True)
        return values

    def record(self) -> dict[str, object] | None:
        """The attempts at every problem, each with its own `question` and `seed`."""
        attempts: list[dict[str, object]] = []
        problems: list[dict[str, object]] = []
        for key, work in self.journal.problems.items():
            if work.begun:
                lab = self.linked(json.loads(key))
                about = {"question": plain(lab.told.statement()), "seed": lab.seed}
                problems.append(about | lab.progress())
                attempts += [about | attempt for attempt in lab.attempts()]
        if not problems:
            return None
        several = ngettext("{n} practice problem", "{n} practice problems", len(problems), n=len(problems))
        return {
            "question": several if problems[1:] else problems[0]["question"],
            "attempts": attempts,
            "problems": problems,
            "attempts_dropped": self.journal.dropped,
        }

    def describe(self, entries: Entries) -> dict[str, object]:
        table = {cell_name(self.told, n): entries[name] for n, name in enumerate(CELLS) if name in entries}
        return {"table": table, "denominator": self._groups().get(entries.get("group", ""))}

    def view(self) -> Html:
        first = "true" if self.seed == 0 else None
        turn = [
            tag("span", self._name, class_="step-name out"),
            controls.button("previous", _("Back"), id=f"{self.id}--previous", aria_disabled=first),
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
    def _name(self) -> str:
        return _("Problem {number}", number=count(self.seed)) if self.seed else _("Starter")

    def _groups(self) -> dict[str, str]:
        told = self.told
        columns = (_("Those that {verb}", verb=verb) for verb in told.verbs)
        labels = (told.say(N_("All {items}")), told.say(N_("The {faulty_items}")), *columns)
        return dict(zip(GROUPS, labels, strict=True))

    def _table(self) -> Html:
        """Its totals add up the learner's own entries, right or wrong."""
        entries, told = self.work.entries, self.told
        boxes, counts = [], {}
        checked = self.work.attempts[-1] if self.feedback else {}
        for place, name in enumerate(CELLS):
            try:
                value = read_cell(entries.get(name, ""))
            except InputError:
                value = None
            verdict = None
            if value is not None:
                counts[place] = value
                if entries[name] == checked.get(name):
                    verdict = "right" if value == told.counts.cells[place] else "wrong"
            label = capital(cell_name(told, place))
            boxes.append(self.text_box(name, aria_label=label, inputmode="numeric", class_=verdict))
        totals = [
            count(sum(counts[place] for place in places)) if all(place in counts for place in places) else ""
            for places in MARGINS
        ]
        picked = GROUPS.get(entries.get("group", ""), ())
        return told.grid(_("Your table"), boxes, bottom=picked, totals=totals, class_="filling")
