"""The `classifier` lab: naive Bayes over a table of word counts."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import count as counting
from typing import Self

from bayes_core.errors import InputError, quoted
from bayes_core.figures.answer import answer, question
from bayes_core.figures.pulls import Pull, pulls
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import count, number, percent, rate
from bayes_core.labs import controls
from bayes_core.labs.fields import Choices, Count, Flag, Noun, Rate, Text
from bayes_core.labs.frame import frame, hidden_answer, remark, undefined
from bayes_core.labs.lab import HIDDEN_SUMMARY, Lab, Value
from bayes_core.labs.table_field import Grid, Table
from bayes_core.markup import Content, Html, tag
from bayes_core.models.naive_bayes import CLASSES, Feature, classify, train, words
from bayes_core.probability import Update, share

# Together these keep the exact posterior under the 4,300 digits that Python will print.
MOST_WORDS, MOST_COUNT, MOST_LETTERS, MOST_COPIES = 12, 100_000, 120, 5

CONTROLS = ("message", "prior", "smoothing", "copies", "copied", "counts")
TONES = ("faulty", "healthy")


class _Word(Text):
    def parse(self, text: str) -> str:
        found = words(super().parse(text))
        if len(found) != 1:
            raise InputError("Enter one word, made of letters or digits.")
        return super().parse(found[0])


class _Message(Text):
    def parse(self, text: str) -> str:
        return super().parse(text) if text.strip() else ""


class ClassifierLab(Lab):
    """Multinomial naive Bayes: sorts a message into one of two classes by the words in it.

    Each word's pull is its likelihood ratio, drawn on a scale where pulls add up.

        :::{lab} classifier
        :id: reviews
        :item: review
        :message: Slow but friendly
        :prior: 30%

        | Word | unhappy | happy |
        |---|---|---|
        | slow | 30 | 5 |
        | friendly | 4 | 40 |
        :::
    """

    counts = Table(
        "Word:spam:genuine;free:40:10;prize:20:0;today:30:20;meeting:10:50;agenda:0:20",
        "A word, then how often it was seen in each class, up to 100,000. The headings name the classes.",
        columns=(_Word(None, "A word.", most=16), *[Count(None, "Times seen.", most=MOST_COUNT)] * 2),
        rows=(2, MOST_WORDS),
    )
    message = _Message(
        "Free today", "The text to classify. Words that are not in the table are ignored.", most=MOST_LETTERS
    )
    prior = Rate("20%", "The share of all messages that are in the first class.")
    smoothing = Flag("yes", "With yes, one is added to every count.")
    copies = Count(
        "1",
        "How many times the `copied` word is counted, each time that it occurs in the message.",
        least=1,
        most=MOST_COPIES,
        stops=tuple(map(str, range(1, MOST_COPIES + 1))),
    )
    copied = Count("1", "The row of the word that is duplicated, from 1.", least=1, most=MOST_WORDS)

    controls_ = Choices(CONTROLS, " ".join(CONTROLS), "The controls to offer. `counts` is the table.")
    item = Noun("email", "What is classified.", scope="author")

    @property
    def names(self) -> tuple[str, str]:
        return self.counts.header[1], self.counts.header[2]

    @property
    def copied_word(self) -> str:
        word: str = self.counts.rows[self.copied - 1][0]
        return word

    @cached_property
    def features(self) -> dict[str, Feature]:
        return train({word: (a, b) for word, a, b in self.counts.rows}, smoothing=self.smoothing)

    @cached_property
    def seen(self) -> dict[str, int]:
        """How often each of the table's words is counted in the message, copies included."""
        found = Counter(word for word in words(self.message) if word in self.features)
        return {word: n * (self.copies if word == self.copied_word else 1) for word, n in found.items()}

    @cached_property
    def result(self) -> Update | None:
        return classify(self.prior, self.features, self.seen)

    @cached_property
    def posterior(self) -> Fraction | None:
        return share(self.result.joint["first"], self.result.evidence) if self.result else None

    def check(self) -> None:
        if self.names[0].lower() == self.names[1].lower():
            raise InputError(f"Both classes are named {quoted(self.names[0])}.", "counts")
        if self.copied > len(self.counts.rows):
            blamed = "counts" if self.copied == self.origin.copied and self is not self.origin else "copied"
            raise InputError(f"The table has no row {self.copied} to duplicate.", blamed)

    def step(self, action: str) -> Self:
        header, rows = self.counts
        if action == "add" and len(rows) < MOST_WORDS:
            # A word of the message that the table lacks is most likely the one that is wanted.
            wanted = (word for word in self._ignored() if len(word) <= 16)
            spare = (word for n in counting(len(rows) + 1) if (word := f"word{n}") not in self.features)
            return self.replace(counts=Grid(header, (*rows, (next(wanted, None) or next(spare), 1, 1))))
        removals = [f"remove {index}" for index in range(len(rows))]
        if action in removals and len(rows) > 2:
            gone = removals.index(action)
            lab = self.replace(counts=Grid(header, rows[:gone] + rows[gone + 1 :]))
            lab = lab.with_boxes(self.boxes.closed_up(r"counts\.([0-9]+)\.[0-9]", gone))
            if gone == self.copied - 1:
                return lab.replace(copied=1, copies=1)
            return lab.replace(copied=self.copied - (gone < self.copied))
        return super().step(action)

    def summary(self) -> str:
        if not self.reveal:
            return HIDDEN_SUMMARY
        if self.posterior is None:
            return f"Undefined. {self._why_undefined()}"
        return f"{percent(self.posterior)} that this {self.item.one} is {self.names[0]}."

    def values(self) -> dict[str, Value]:
        result, posterior = self.result, self.posterior
        values = {
            "message": Value(capital(self.item.one), self.message or "(empty)"),
            "prior": Value(f"Prior, {self.names[0]}", rate(self.prior), self.prior),
            "prior-odds": Value("Prior odds", self._prior_pull().odds()),
            "smoothing": Value("Add-one smoothing", "on" if self.smoothing else "off"),
            "copies": Value(
                f"Times “{self.copied_word}” is counted", str(self.copies), Fraction(self.copies)
            ),
        }
        for column, (side, name) in enumerate(zip(CLASSES, self.names, strict=True), 1):
            cells = {row[0]: row[column] for row in self.counts.rows}
            for word, cell in cells.items():
                values[f"{side}.{word}"] = Value(f"Count of “{word}”, {name}", count(cell), Fraction(cell))
                chance = self.features[word][column - 1]
                label = f"Likelihood of “{word}”, {name}"
                values[f"likelihood-{side}.{word}"] = Value(label, percent(chance), chance)
            total = Fraction(sum(cells.values()))
            values[f"total-{side}"] = Value(f"Words counted, {name}", count(total), total)
            joint = result.joint[side] if result else None
            values[f"joint-{side}"] = Value(f"Score (joint), {name}", number(joint), joint, answer=True)
        for word, (first, second) in self.features.items():
            ratio = share(first, second) if first is not None and second else None
            values[f"pull.{word}"] = Value(f"Pull of “{word}”", Pull(word, first, second).factor(), ratio)
        values["odds"] = Value("Posterior odds", self._total_pull().odds(), answer=True)
        rest = None if posterior is None else 1 - posterior
        values["posterior"] = Value(f"Posterior, {self.names[0]}", percent(posterior), posterior, answer=True)
        values["posterior-second"] = Value(f"Posterior, {self.names[1]}", percent(rest), rest, answer=True)
        return values

    def view(self) -> Html:
        features = [Pull(word, *feature, self.seen.get(word, 0)) for word, feature in self.features.items()]
        total, room = self._total_pull() if self.reveal else None, len(self.origin.counts.rows)
        # With the table fixed, the scale can hold still while the copies pile up.
        steady = "copies" in self.controls_ and "counts" not in self.controls_
        reach = features[self.copied - 1]._replace(times=MOST_COPIES) if steady else None
        figure = pulls(
            f"{self.id}--pulls", self.names, self._prior_pull(), features, total, room=room, reach=reach
        )
        asked = question([f"How likely is this {self.item.one} to be ", toned(self.names[0], "faulty"), "?"])
        return frame([asked, self._answer(), figure], self._controls(), self._remarks())

    def _prior_pull(self) -> Pull:
        return Pull("Prior odds", self.prior, 1 - self.prior)

    def _total_pull(self) -> Pull:
        joint = self.result.joint if self.result else {}
        return Pull("Together", joint.get("first"), joint.get("second"))

    def _ignored(self) -> list[str]:
        return [word for word in dict.fromkeys(words(self.message)) if word not in self.features]

    def _answer(self) -> Html:
        if not self.reveal:
            return hidden_answer(self)
        joint, evidence = (self.result.joint["first"], self.result.evidence) if self.result else (None, None)
        top = [toned(number(joint, 3), "faulty"), f" {self.names[0]} score"]
        return answer(percent(self.posterior), top, [tag("b", number(evidence, 3)), " both scores"])

    def _controls(self) -> Iterator[Html]:
        offered = self.controls_
        if "message" in offered:
            yield tag("div", controls.entry(self, "message", capital(self.item.one)), class_="sentence")
        if "prior" in offered:
            hint = f"share that are {self.names[0]}"
            yield controls.slider(self, "prior", "Prior", hint=hint)
        if "smoothing" in offered:
            yield controls.radios(self, "smoothing", "Add-one smoothing", {"no": "Off", "yes": "On"})
        if "counts" in offered:
            yield self._table()
        if "copies" in offered:
            yield controls.slider(self, "copies", "Copies", hint=f"of “{self.copied_word}”")
        if "copied" in offered:
            labels = {str(row): word for row, word in enumerate(self.features, 1)}
            yield controls.radios(self, "copied", "Word to copy", labels)

    def _table(self) -> Html:
        header, rows = self.counts
        lines: list[Content] = []
        for index, (word, *_) in enumerate(rows):
            cells = [f"counts.{index}.{column}" for column in range(3)]
            labels = [f"{header[0]} {index + 1}", *(f"Count of {word}, {name}" for name in self.names)]
            remove = controls.button(
                f"remove {index}",
                "×",
                aria_label=f"Remove {word}",
                disabled=len(rows) == 2,
                class_="remove",
                data_hold=True,
            )
            boxes = (controls.box(self, cell, label) for cell, label in zip(cells, labels, strict=True))
            lines += [boxes, remove, (controls.message(self, cell) for cell in cells)]
        heads: Content = [tag("b", header[0]), map(toned, map(capital, self.names), TONES), tag("span")]
        add = controls.button(
            "add", "Add a word", id=f"{self.id}--add", disabled=len(rows) == MOST_WORDS, data_focus=True
        )
        totals = (tag("b", count(sum(self.counts.column(column))), class_="out") for column in (1, 2))
        grid: list[Content] = [heads, lines, add, totals, controls.undo(self, "remove")]
        return tag(
            "div", grid, class_="tallies word-counts", role="group", aria_label="Times each word was seen"
        )

    def _remarks(self) -> Iterator[Html]:
        if self.reveal and self.posterior is None:
            yield undefined(self._why_undefined())
        elif self.reveal and self.prior in (0, 1):
            yield remark("No word can bring back a class that was ruled out.", lead="This prior cannot move.")
        elif self.reveal and self.posterior in (0, 1):
            veto = self._veto(int(self.posterior or 0))
            yield remark(f"{veto}, whatever the other words say.", lead="One zero is a veto.")
        if self.copies > 1:
            yield self._duplication()
        if ignored := self._ignored():
            yield remark(f"Not in the table, so ignored: {', '.join(ignored)}.")
        held = {
            "message": f"the {self.item.one} “{self.message}”",
            "prior": f"prior {rate(self.prior)}",
            "smoothing": "add-one smoothing" if self.smoothing else None,
        }
        fixed = ", ".join(text for name, text in held.items() if text and name not in self.controls_)
        assumed = f"Assumes that the words are independent, given the {self.item.one}’s class."
        yield remark(assumed, fixed and f" Held fixed: {fixed}.")

    def _duplication(self) -> Html:
        word = f"“{self.copied_word}”"
        if self.copied_word not in self.seen:
            return remark(f"{word} is not in the {self.item.one}, so its copies change nothing.")
        once = (
            f" Counted once, it gives {percent(self.replace(copies=1).posterior)}." if self.reveal else None
        )
        return remark(f"{word} is counted {self.copies} times over.", once, lead="A copy is not news.")

    def _veto(self, side: int) -> str:
        """Why a class has a score of 0."""
        name = self.names[side]
        word = next((word for word in self.seen if self.features[word][side] == 0), None)
        if word is None:
            return f"The prior rules out {name}"
        return f"“{word}” was never seen in {name} {self.item.many}, which rules that class out"

    def _why_undefined(self) -> str:
        if self.result is None:
            empty = " or ".join(
                name for i, name in enumerate(self.names, 1) if not any(self.counts.column(i))
            )
            return f"No words were counted in {empty} {self.item.many}, so there are no rates to multiply."
        return f"{self._veto(0)}. {self._veto(1)}. Both scores are 0, and 0 out of 0 has no value."
