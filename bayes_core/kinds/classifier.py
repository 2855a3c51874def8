"""The `classifier` lab: naive Bayes over a table of word counts."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from itertools import count as counting
from typing import Self

from bayes_core.bases.answering import AnswerLab
from bayes_core.errors import InputError, quoted
from bayes_core.figures.answer import answer
from bayes_core.figures.pulls import Pull, pulls
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import count, number, percent, rate
from bayes_core.labs import controls
from bayes_core.labs.fields import Choices, Count, Flag, Noun, Rate, Text
from bayes_core.labs.frame import cannot_move, frame, held_fixed, remark, undefined
from bayes_core.labs.lab import Value
from bayes_core.labs.table_field import Grid, Table
from bayes_core.labs.values import count_value, number_value, posterior_label, rate_value, result_value
from bayes_core.markup import Content, Html, tag
from bayes_core.messages import N_, _, listed, ngettext, one_of, pgettext, sentences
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
            raise InputError(_("Enter one word, made of letters or digits."))
        return super().parse(found[0])


class _Message(Text):
    def parse(self, text: str) -> str:
        return super().parse(text) if text.strip() else ""


class ClassifierLab(AnswerLab):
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
        N_("Word:spam:genuine;free:40:10;prize:20:0;today:30:20;meeting:10:50;agenda:0:20"),
        "A word, then how often it was seen in each class, up to 100,000. The headings name the classes.",
        columns=(_Word(None, "A word.", most=16), *[Count(None, "Times seen.", most=MOST_COUNT)] * 2),
        rows=(2, MOST_WORDS),
    )
    message = _Message(
        N_("Free today"),
        "The text to classify. Words that are not in the table are ignored.",
        most=MOST_LETTERS,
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
    item = Noun(N_("email, emails"), "What is classified.", scope="author")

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
        found = Counter(word for word in words(self.message, self.features) if word in self.features)
        return {word: n * (self.copies if word == self.copied_word else 1) for word, n in found.items()}

    @cached_property
    def result(self) -> Update | None:
        return classify(self.prior, self.features, self.seen)

    @cached_property
    def posterior(self) -> Fraction | None:
        return self.result.chance("first") if self.result else None

    def check(self) -> None:
        if self.names[0].lower() == self.names[1].lower():
            raise InputError(_("Both classes are named {name}.", name=quoted(self.names[0])), "counts")
        if self.copied > len(self.counts.rows):
            blamed = "counts" if self.copied == self.origin.copied and self is not self.origin else "copied"
            raise InputError(_("The table has no row {row} to duplicate.", row=self.copied), blamed)

    def step(self, action: str) -> Self:
        header, rows = self.counts
        if action == "add" and len(rows) < MOST_WORDS:
            # A word of the message that the table lacks is most likely the one that is wanted.
            wanted = (word for word in self._ignored() if len(word) <= 16)
            made_up = (
                pgettext("a new row, in one word", "word{number}", number=n) for n in counting(len(rows) + 1)
            )
            spare = (word for word in made_up if word not in self.features)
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

    def wording(self) -> str:
        return _(
            "How likely is this {item} to be {name}?", item=self.item.one, name=toned(self.names[0], "faulty")
        )

    def answer(self) -> Html:
        joint, evidence = (self.result.joint["first"], self.result.evidence) if self.result else (None, None)
        top = _("{score} for {name}", score=toned(number(joint, 3), "faulty"), name=self.names[0])
        return answer(
            percent(self.posterior), top, _("{score} for both classes", score=tag("b", number(evidence, 3)))
        )

    def spoken(self) -> str:
        if self.posterior is None:
            return sentences(_("Undefined."), self._why_undefined())
        return _(
            "{chance} that this {item} is {name}.",
            chance=percent(self.posterior),
            item=self.item.one,
            name=self.names[0],
        )

    def values(self) -> dict[str, Value]:
        result, posterior = self.result, self.posterior
        values = {
            "message": Value(capital(self.item.one), self.message or _("(empty)")),
            "prior": rate_value(_("Prior, {name}", name=self.names[0]), self.prior),
            "prior-odds": Value(_("Prior odds"), self._prior_pull().odds()),
            "smoothing": Value(
                _("Add-one smoothing"),
                pgettext("smoothing", "on") if self.smoothing else pgettext("smoothing", "off"),
            ),
            "copies": count_value(_("Times “{word}” is counted", word=self.copied_word), self.copies),
        }
        for column, (side, name) in enumerate(zip(CLASSES, self.names, strict=True), 1):
            cells = {row[0]: row[column] for row in self.counts.rows}
            for word, cell in cells.items():
                values[f"{side}.{word}"] = count_value(
                    _("Count of “{word}”, {name}", word=word, name=name), cell
                )
                label, chance = (
                    _("Likelihood of “{word}”, {name}", word=word, name=name),
                    self.features[word][column - 1],
                )
                values[f"likelihood-{side}.{word}"] = result_value(label, chance, answer=False)
            values[f"total-{side}"] = count_value(_("Words counted, {name}", name=name), sum(cells.values()))
            joint = result.joint[side] if result else None
            values[f"joint-{side}"] = number_value(_("Score (joint), {name}", name=name), joint, answer=True)
        for word, (first, second) in self.features.items():
            ratio = share(first, second) if first is not None and second else None
            values[f"pull.{word}"] = Value(
                _("Pull of “{word}”", word=word), Pull(word, first, second).factor(), ratio
            )
        return values | {
            "odds": Value(_("Posterior odds"), self._total_pull().odds(), answer=True),
            "posterior": result_value(posterior_label(self.names[0]), posterior),
            "posterior-second": result_value(
                posterior_label(self.names[1]), result.chance("second") if result else None
            ),
        }

    def view(self) -> Html:
        features = [Pull(word, *feature, self.seen.get(word, 0)) for word, feature in self.features.items()]
        total, room = self._total_pull() if self.reveal else None, len(self.origin.counts.rows)
        # With the table fixed, the scale can hold still while the copies pile up.
        steady = "copies" in self.controls_ and "counts" not in self.controls_
        reach = features[self.copied - 1]._replace(times=MOST_COPIES) if steady else None
        figure = pulls(
            f"{self.id}--pulls", self.names, self._prior_pull(), features, total, room=room, reach=reach
        )
        return frame([self.headline(), figure], self._controls(), self._remarks())

    def _prior_pull(self) -> Pull:
        return Pull(_("Prior odds"), self.prior, 1 - self.prior)

    def _total_pull(self) -> Pull:
        joint = self.result.joint if self.result else {}
        return Pull(_("Together"), joint.get("first"), joint.get("second"))

    def _ignored(self) -> list[str]:
        return [
            word for word in dict.fromkeys(words(self.message, self.features)) if word not in self.features
        ]

    def _controls(self) -> Iterator[Html]:
        offered = self.controls_
        if "message" in offered:
            yield tag("div", controls.entry(self, "message", capital(self.item.one)), class_="sentence")
        if "prior" in offered:
            hint = _("chance of {name}", name=self.names[0])
            yield controls.slider(self, "prior", _("Prior"), hint=hint)
        if "smoothing" in offered:
            yield controls.radios(
                self,
                "smoothing",
                _("Add-one smoothing"),
                {"no": pgettext("smoothing", "Off"), "yes": pgettext("smoothing", "On")},
            )
        if "counts" in offered:
            yield self._table()
        if "copies" in offered:
            yield controls.slider(self, "copies", _("Copies"), hint=_("of “{word}”", word=self.copied_word))
        if "copied" in offered:
            labels = {str(row): word for row, word in enumerate(self.features, 1)}
            yield controls.radios(self, "copied", _("Word to copy"), labels)

    def _table(self) -> Html:
        header, rows = self.counts
        lines: list[Content] = []
        for index, word in enumerate(self.features):
            cells = [f"counts.{index}.{column}" for column in range(3)]
            labels = [
                f"{header[0]} {index + 1}",
                *(_("Count of {word}, {name}", word=word, name=name) for name in self.names),
            ]
            remove = controls.remover(f"remove {index}", word, disabled=len(rows) == 2)
            boxes = (controls.box(self, cell, label) for cell, label in zip(cells, labels, strict=True))
            lines += [boxes, remove, (controls.message(self, cell) for cell in cells)]
        heads: Content = [tag("b", header[0]), map(toned, map(capital, self.names), TONES), tag("span")]
        add = controls.button(
            "add", _("Add a word"), id=f"{self.id}--add", disabled=len(rows) == MOST_WORDS, data_focus=True
        )
        totals = (tag("b", count(sum(self.counts.column(column))), class_="out") for column in (1, 2))
        grid: list[Content] = [heads, lines, add, totals, controls.undo(self, "remove")]
        return tag(
            "div", grid, class_="tallies word-counts", role="group", aria_label=_("Times each word was seen")
        )

    def _remarks(self) -> Iterator[Html]:
        case, item = self.result.case("first") if self.result else "undefined", self.item.one
        if self.reveal and case == "undefined":
            yield undefined(self._why_undefined())
        elif self.reveal and case == "cannot move":
            yield cannot_move(self.prior, _("No word can bring back a class that was ruled out."))
        elif self.reveal and case in ("proved", "ruled out"):
            why = N_(
                "“{word}” was never seen in {those}, which rules that class out, whatever the other words "
                "say."
            )
            yield remark(self._veto(int(case == "proved"), why), lead=_("One zero is a veto."))
        if self.copies > 1:
            yield self._duplication()
        if ignored := self._ignored():
            yield remark(_("Not in the table, so ignored: {words}.", words=listed(ignored)))
        held = {
            "message": _("the {item} “{message}”", item=item, message=self.message),
            "prior": _("prior {rate}", rate=rate(self.prior)),
            "smoothing": _("add-one smoothing") if self.smoothing else None,
        }
        fixed = held_fixed([text for name, text in held.items() if text and name not in self.controls_])
        yield remark(
            sentences(
                _("Assumes that the words are independent, given the {item}’s class.", item=item), fixed
            )
        )

    def _duplication(self) -> Html:
        word, times = self.copied_word, self.copies
        if word not in self.seen:
            return remark(
                _(
                    "“{word}” is not in the {item}, so its copies change nothing.",
                    word=word,
                    item=self.item.one,
                )
            )
        over = ngettext(
            "“{word}” is counted {times} time over.",
            "“{word}” is counted {times} times over.",
            times,
            word=word,
            times=times,
        )
        once = _("Counted once, it gives {chance}.", chance=percent(self.replace(copies=1).posterior))
        return remark(sentences(over, once if self.reveal else None), lead=_("A copy is not news."))

    def _veto(self, side: int, why: str) -> str:
        """Why a class has a score of 0."""
        word = next((word for word in self.seen if self.features[word][side] == 0), None)
        if word is None:
            return _("The prior rules out {name}.", name=self.names[side])
        return _(why, word=word, those=self.item.that_are(self.names[side]))

    def _why_undefined(self) -> str:
        if self.result is None:
            empty = one_of(name for i, name in enumerate(self.names, 1) if not any(self.counts.column(i)))
            return _(
                "No words were counted in {those}, so there are no rates to multiply.",
                those=self.item.that_are(empty),
            )
        why = N_("“{word}” was never seen in {those}, which rules that class out.")
        return sentences(
            self._veto(0, why), self._veto(1, why), _("Both scores are 0, and 0 out of 0 has no value.")
        )
