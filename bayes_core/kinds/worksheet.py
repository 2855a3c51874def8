"""The `worksheet` lab: practice problems for paper, and an answer key on pages of its own."""

from functools import cached_property
from typing import Self

from bayes_core.bases.question import passage
from bayes_core.bases.stories import OwnStories, Stories, check_stories
from bayes_core.errors import InputError
from bayes_core.figures.text import capital
from bayes_core.formatting import count, percent
from bayes_core.labs import controls
from bayes_core.labs.fields import Choice, Count, Flag
from bayes_core.labs.lab import Lab
from bayes_core.markup import Content, Html, join, tag
from bayes_core.messages import N_, _, labelled, listed, ngettext, pgettext, sentences, stopped
from bayes_core.practice import dealing, moodle
from bayes_core.practice.problems import ASKS
from bayes_core.practice.told import Problem
from bayes_core.practice.variants import MOST_SEED

MOST_PROBLEMS = 24
SLIPS_IN_KEY = 4

_READINGS = {"any": tuple(ASKS), "one": ("alarm", "quiet")}


class WorksheetLab(Lab):
    """A printable sheet of practice problems, with an answer key. Its link gives the same sheet again.

    A button downloads the same problems as Moodle XML.

    It has no body. On a page that has no `##` sections, the sheet prints without the text round it:

        :::{lab} worksheet
        :id: sheet
        :stories: clinic spam
        :problems: 9
        :::
    """

    capturable = False

    layout = Choice(("wide", "inline"), "Across the page, or in the column of prose.", scope="author")
    reveal = Flag("yes", "With no, the answer key is left out.")
    stories = Stories("The stories to tell.")
    own_stories = OwnStories()
    problems = Count("8", "How many problems.", least=1, most=MOST_PROBLEMS)
    seed = Count("1", "Which sheet.", most=MOST_SEED)
    readings = Choice(tuple(_READINGS), "`one` leaves out the problems about two readings.")

    @cached_property
    def told_problems(self) -> list[Problem]:
        seeds = dealing.sheet(
            self.seed, self.problems, self.stories, _READINGS[self.readings], self.own_stories
        )
        return [dealing.problem(seed, self.own_stories) for seed in seeds]

    @property
    def titles(self) -> dict[str, tuple[str, str]]:
        return dealing.titles(self.own_stories)

    def check(self) -> None:
        check_stories(self.stories, self.own_stories)

    def vet(self) -> None:
        if (found := len(self.told_problems)) < self.problems:
            raise InputError(
                f"These stories can fill only {found} of the sheet’s {self.problems} problems. Give them "
                "more rates to draw from, or lower :problems:.",
                "stories",
            )

    def step(self, action: str) -> Self:
        match action.split():
            case ["toggle", toggled]:
                kept = tuple(story for story in self.titles if (story in self.stories) != (story == toggled))
                return self.replace(stories=kept or self.stories)
            case ["another"]:
                return self.replace(seed=self.seed % MOST_SEED + 1).without_drafts(["seed"])
        return super().step(action)

    def summary(self) -> str:
        told = N_("{sheet}, with the answer key.") if self.reveal else N_("{sheet}, without the answer key.")
        return _(told, sheet=self._edition())

    def view(self) -> Html:
        blank = tag(
            "p", tag("span", pgettext("a student’s", "Name")), tag("span", _("Date")), class_="blanks"
        )
        how = tag(
            "p",
            _(
                "Fill in each table, ring the group that is the denominator, and give the probability. "
                "If the denominator is 0, write “undefined”. All the figures are invented."
            ),
        )
        problems = self._paper(
            _("Bayes’ theorem: practice"), [blank, how], list(map(_problem, self.told_problems))
        )
        key = (
            self._paper(_("Answer key"), None, list(map(_solution, self.told_problems)))
            if self.reveal
            else None
        )
        short = None
        if len(self.told_problems) < self.problems:
            why = _("These stories have no more different problems. Tick another story for a longer sheet.")
            short = tag("p", why, class_="special short-sheet out")
        return join(self._settings(), short, problems, key)

    def for_moodle(self) -> dict[str, str]:
        """The file and its name. It holds the answers, whether or not the paper has its key."""
        problems = {  # Moodle sorts by name.
            _("Seed {seed}, problem {number}", seed=count(self.seed), number=f"{number:02}"): told
            for number, told in enumerate(self.told_problems, 1)
        }
        file = moodle.quiz([_("Bayes’ theorem: practice"), self._edition()], problems)
        return {"name": f"bayes-moodle-seed-{self.seed}.xml", "file": file}

    def _edition(self) -> str:
        """All that is needed to make this sheet again from a paper copy."""
        n, stories = (
            len(self.told_problems),
            listed(name for story, (_label, name) in self.titles.items() if story in self.stories),
        )
        if self.readings == "one":
            length = ngettext("{n} problem on one reading", "{n} problems on one reading", n, n=n)
        else:
            length = ngettext("{n} problem", "{n} problems", n, n=n)
        return _(
            "Seed {seed}: {problems} ({stories})", seed=count(self.seed), problems=length, stories=stories
        )

    def _settings(self) -> Html:
        toggles = (
            controls.button(
                f"toggle {story}",
                self.titles[story][0],
                aria_pressed="true" if story in self.stories else "false",
                aria_disabled="true" if self.stories == (story,) else None,
            )
            for story in self.titles
        )
        legend = tag("span", _("Stories"), id=f"{self.id}--stories", class_="legend")
        stories = tag("div", toggles, class_="toggles", role="group", aria_labelledby=f"{self.id}--stories")
        buttons = [
            tag("button", pgettext("a button", "Print"), type="button", class_="primary", data_print=True),
            tag("button", _("Download for Moodle"), type="button", data_moodle=True),
            controls.button("another", _("Another sheet")),
        ]
        return tag(
            "div",
            tag("div", legend, stories, class_="control radios"),
            controls.entry(
                self, "problems", _("Problems"), hint=_("{low} to {high}", low=1, high=MOST_PROBLEMS)
            ),
            controls.radios(
                self,
                "readings",
                _("Readings"),
                {
                    "any": pgettext("readings in a problem", "One or two"),
                    "one": pgettext("readings in a problem", "One only"),
                },
            ),
            controls.entry(self, "seed", _("Seed"), hint=_("{low} to {high}", low=0, high=count(MOST_SEED))),
            controls.radios(
                self,
                "reveal",
                _("Answer key"),
                {"yes": pgettext("the answer key", "Included"), "no": pgettext("the answer key", "Left out")},
            ),
            tag("div", buttons, class_="actions"),
            tag("p", class_="sheet-outcome"),
            class_="sheet-settings",
        )

    def _paper(self, title: str, lead: Content, items: list[Html]) -> Html:
        heading = tag("div", tag("strong", title), " ", tag("small", self._edition()), class_="paper-title")
        return tag("div", heading, lead, tag("ol", items), class_="paper out", role="group", aria_label=title)


def _problem(told: Problem) -> Html:
    grid = told.grid(
        _("A table to fill in"), [""] * len(told.table.cells), totals=[""] * len(told.table.margins)
    )
    blank = tag("p", tag("span", _("Answer")), class_="blanks")
    return tag("li", passage(told.statement()), tag("div", grid, blank))


def _solution(told: Problem) -> Html:
    likely = (
        tag("li", sentences(stopped(labelled(slip.name, tag("b", slip.sum))), slip.question))
        for slip in told.slips[:SLIPS_IN_KEY]
    )
    answer = tag("p", tag("strong", capital(percent(told.answer)), class_="key-answer"))
    heading = tag("p", _("Likely slips, and the questions that they answer"), class_="step-name")
    return tag(
        "li",
        passage(answer, told.working()),
        told.filled_grid(),
        tag("div", heading, tag("ul", likely), class_="likely"),
    )
