"""The `predict` lab: commit to a guess, then see the truth."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Self

from bayes_core.bases.question import Question, disclosure, passage, the_answer
from bayes_core.errors import InputError, quoted
from bayes_core.figures.guess import guess_scale
from bayes_core.figures.text import fit
from bayes_core.formatting import percent, rate
from bayes_core.labs.controls import button, track
from bayes_core.labs.fields import EVEN_STOPS, Field, Flag, Prose, Reference, Text
from bayes_core.markup import Content, Html, classes, join, tag
from bayes_core.markup.tree import plain
from bayes_core.messages import _, sentences, stopped

NO_GUESS = "?"
STOPS = (NO_GUESS, *EVEN_STOPS)
"""The thumb rests off the scale, so that no default can pass for a guess or suggest one."""


class Alternatives(Field[tuple[str, ...]]):
    accepts = "two to six short texts, divided by |"

    def parse(self, text: str) -> tuple[str, ...]:
        choices = tuple(Text(None, "", most=120).parse(part) for part in text.split("|")) if text else ()
        if choices and not 2 <= len(set(choices)) == len(choices) <= 6:
            raise InputError("Give two to six different choices, divided by |.")
        return choices

    def dump(self, value: tuple[str, ...]) -> str:
        return " | ".join(value)


class PredictLab(Question):
    """The reader commits to a guess, or skips, and then sees the answer and why.

    The body is the question, then `---`, then the explanation. For a guess on a slider, `answer` is
    a probability:

        :::{lab} predict
        :id: guess
        :answer: alarm.posterior

        :::{details} What you know
        Of the parts, {value}`alarm.prior` are faulty. A sensor alarms on {value}`alarm.detection` of those,
        and on {value}`alarm.false-alarm` of the rest.
        :::

        The alarm has gone off. How likely is it that the part is faulty?

        ---

        Only {value}`alarm.numerator` of the {value}`alarm.denominator` alarms come from faulty parts.
        :::

    For a choice, give `choices` and name the `right` one. A `{pin}` keeps it right:

        :::{lab} predict
        :id: halve
        :choices: Up | Down | The same
        :right: Up

        Halve a sensor's false alarms. Which way does the chance of a fault after an alarm go?

        ---

        It rises.{pin}`alarm.posterior false-alarm=2.5% > alarm.posterior`
        :::

    A fold that opens the question is [spelt out](writing.md#questions-that-stand-alone) when the lab is
    embedded or presented. While the unanswered question is on the screen, whatever could give its answer
    away [is veiled](reading.md#guesses).
    """

    eager = ("commit", "skip", "again")

    question = Prose(None, "The question.")
    explanation = Prose(None, "What the reader sees with the answer.")
    answer = Reference("", "The true probability, for a guess on a slider. It may be undefined.")
    choices = Alternatives("", "What to choose from, in place of a slider.", scope="author")
    right = Text("", "The right choice, as it is written in `choices`.", most=120, scope="author")

    guess = Text("", "The slider's stop, or the choice.", most=120, scope="learner")
    done = Flag("no", "Whether the reader has committed or skipped.", scope="learner")

    @classmethod
    def authored(cls, id: str, options: Mapping[str, str]) -> Self:
        if bool(options.get("answer")) == bool(options.get("choices")):
            raise InputError("Give either “answer”, for a guess on a slider, or “choices” and “right”.")
        return super().authored(id, options)

    def check(self) -> None:
        if self.right not in (self.choices or ("",)):
            listed = ", ".join(map(quoted, self.choices)) or "there are none"
            raise InputError(f"“right” must be one of the choices: {listed}.", "right")
        if self.answer is not None and not 0 <= self.answer <= 1:
            raise InputError("The slider runs from 0 to 100%, so this must be a probability.", "answer")

    def edit(self, control: str, text: str) -> Self:
        return self if self.done else self.replace(guess=text if text in EVEN_STOPS else "")

    def step(self, action: str) -> Self:
        if action == "again":
            return self.replace(guess="", done=False)
        if self.done:
            return self
        picks = {f"choose {index}": choice for index, choice in enumerate(self.choices)}
        if action in picks or action == "skip":
            return self.replace(guess=picks.get(action, ""), done=True)
        return self.replace(done=bool(self._given)) if action == "commit" else super().step(action)

    def summary(self) -> str:
        if self.done:
            return sentences(self._outcome(), plain(self.explanation))
        return "" if self._given or self.choices else _("Move the slider to make a guess, or skip.")

    def record(self) -> dict[str, object] | None:
        if not self.done:
            return None
        # A guess on a slider is nearer or further, not right or wrong.
        correct = self.guess == self.right if self.choices else None
        attempt = {"given": self._given, "read_as": self._given, "correct": correct}
        return {
            "question": plain(self.question),
            "attempts": [attempt | {"feedback": self._outcome()}] if self._given else [],
            "answer": self._truth,
            "skipped": not self._given,
        }

    def from_record(self, record: Mapping[str, Any]) -> Self:
        if record["skipped"]:
            return self.replace(done=True)
        given = record["attempts"][0]["given"]
        guesses = (self.replace(guess=guess, done=True) for guess in self.choices or EVEN_STOPS)
        return next((lab for lab in guesses if lab._given == given), self)

    def view(self) -> Html:
        asked = passage(self.question, class_="asked", id=f"{self.id}--question")
        choices = self._choices() if self.choices else None
        if self.done:
            result = tag(
                "div",
                choices or self._comparison(),
                passage(self.explanation),
                id=f"{self.id}--result",
                class_="result",
                tabindex=-1,
                data_focus=True,
            )
            again = button("again", _("Start again"), class_="quiet", id=f"{self.id}--again")
            return join(asked, result, tag("div", again, class_="actions"))
        commit = button(
            "commit",
            _("Lock in my guess"),
            class_="primary",
            id=f"{self.id}--commit",
            aria_disabled=None if self._given else "true",
            data_enter=True,
        )
        skip = button("skip", _("Skip"), class_="quiet", id=f"{self.id}--skip")
        undo = tag("button", _("Bring back my guess"), type="button", class_="quiet", data_brings_back=True)
        return join(
            asked,
            # After Start again, the keyboard carries on from here.
            tag("div", choices or self._slider(), class_="asking", tabindex=-1, data_focus=True),
            tag("div", None if choices else commit, skip, undo, class_="actions"),
            disclosure(the_answer(self._truth), self.explanation, label=_("Show the answer")),
        )

    @property
    def _number(self) -> Fraction | None:
        return Fraction(self.guess) / 100 if self.guess in EVEN_STOPS and not self.choices else None

    @property
    def _given(self) -> str:
        if self._number is not None:
            return rate(self._number)
        return self.guess if self.guess in self.choices else ""

    @property
    def _truth(self) -> str:
        return self.right or percent(self.answer)

    def _outcome(self) -> str:
        if self.choices and self.guess == self.right:
            return _("Right: {answer}.", answer=self.right)
        guessed = self._given and _("Your guess: {guess}.", guess=self._given)
        return sentences(guessed, stopped(_("The answer: {answer}", answer=self._truth)))

    def _slider(self) -> Html:
        thumb = track(
            f"{self.id}--slider",
            "guess",
            STOPS,
            STOPS.index(self.guess) if self._given else 0,
            unit="%",
            aria_label=_("Your guess"),
            aria_describedby=f"{self.id}--question",
            aria_valuetext=self._given or _("No guess yet"),
        )
        ticks = (
            tag(
                "span",
                rate(Fraction(stop) / 100),
                style=f"left:{100 * STOPS.index(stop) // (len(STOPS) - 1)}%",
            )
            for stop in EVEN_STOPS[::5]
        )
        prompt = _("Your guess") if self._given else _("Slide to your guess")
        return tag(
            "div",
            tag("div", tag("strong", self._given or NO_GUESS), tag("span", prompt), class_="answer out"),
            # There is no box to type in, since only the stops can be answered before Python has loaded.
            tag("div", thumb, tag("input", type="hidden", name="guess"), class_="slider"),
            tag("div", ticks, class_="ticks", aria_hidden="true"),
            class_=classes("guess", None if self._given else "unset"),
        )

    def _comparison(self) -> Content:
        tone = "muted" if self.answer is None else None
        truth = tag("span", self._truth, data_value="answer", style=fit(self._truth, 60, 3))
        return [
            tag("div", tag("strong", truth, class_=tone), " ", tag("span", _("The answer")), class_="answer"),
            guess_scale(f"{self.id}--scale", self._number, self.answer),
        ]

    def _choices(self) -> Html:
        rows = []
        for index, choice in enumerate(self.choices):
            if not self.done:
                rows.append(tag("li", button(f"choose {index}", choice)))
                continue
            right, chosen = choice == self.right, choice == self.guess
            note = (
                (_("Your choice is right") if chosen else _("The answer"))
                if right
                else chosen * _("Your choice")
            )
            state = "right" if right else "wrong" if chosen else None
            rows.append(tag("li", tag("div", tag("span", choice), " ", tag("small", note), class_=state)))
        return tag("ul", rows, class_="choices", aria_labelledby=f"{self.id}--question")
