"""A question with a typed answer: check it, take hints one at a time, then see the worked solution."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Self

from bayes_core.bases.journal import MOST_ATTEMPTS, MOST_PROBLEMS, Entries, JournalField, Progress
from bayes_core.bases.question import Question, disclosure, passage
from bayes_core.errors import Ambiguous, InputError, quoted
from bayes_core.formatting import count
from bayes_core.labs.controls import button, refusal
from bayes_core.labs.fields import too_long
from bayes_core.markup import Content, Html, join, tag
from bayes_core.markup.tree import plain
from bayes_core.messages import N_, _, has_catalogue, pgettext, sentences
from bayes_core.parsing.typed import Typed, as_given, mended, typed
from bayes_core.practice.marking import Mark, Verdict

LONGEST_ENTRY = 100
PROBABILITY_FORMS = N_("A fraction, a decimal, a percentage, or “undefined”")

_PLAIN = "plain "
"""Among the entries, it leads the name of one that is also kept in the one form, for other languages."""

_LEADS = {
    "right": N_("Right."),
    "close": N_("Close."),
    "wrong": N_("Not yet."),
    "partial": N_("Good so far."),
}


class Feedback(NamedTuple):
    verdict: Verdict | Literal["partial"]
    given: str
    read_as: str
    body: Html

    def html(self) -> Html:
        read = _("{given} was read as {number}.", given=quoted(self.given), number=self.read_as)
        if self.given.split() == self.read_as.split():  # Nobody types the no-break space of “12 %”.
            read = self.given and _("Your answer: {given}.", given=self.given)
        return join(tag("p", sentences(tag("strong", _(_LEADS[self.verdict])), read)), self.body)


def as_meant(entries: Entries) -> Entries:
    """Each in the one form, as it was read on the page where it was typed."""
    given = {name: text for name, text in entries.items() if not name.startswith(_PLAIN)}
    if given == entries and not has_catalogue():
        return entries
    return {name: Typed.of(entries.get(_PLAIN + name, text), text) for name, text in given.items()}


def _plain_of(entries: Entries) -> dict[str, object]:
    """For a record."""
    found = {name.removeprefix(_PLAIN): text for name, text in entries.items() if name.startswith(_PLAIN)}
    return {"plain": found} if found else {}


def near_miss(marked: Mark[Any]) -> str:
    if marked.exact:
        return _(
            "That is near the answer, but a fraction or a sum is taken as exact. Check each number in it, or "
            "give a decimal with two significant digits or more."
        )
    return _("Keep every digit until the last step, then round to two significant digits or more.")


class Exercise(Question):
    """A kind supplies `hints`, `solution` and `judge`, and builds its view from the parts here."""

    eager = ("help",)
    answer_boxes: ClassVar[tuple[str, ...]] = ("given",)
    """The names of the controls that the learner fills in."""

    journal = JournalField()

    def hints(self) -> list[Html]:
        raise NotImplementedError

    def solution(self) -> Html:
        raise NotImplementedError

    def judge(self, entries: Entries) -> Feedback:
        """Raises `InputError`, with the control's name, if the entries cannot be read."""
        raise NotImplementedError

    def describe(self, entries: Entries) -> dict[str, object]:
        """What else an attempt's record holds, besides the answer."""
        return {}

    def entries_of(self, attempt: Mapping[str, Any]) -> Entries:
        """The reverse of `describe`, with the answer."""
        return {"given": attempt["given"]} if attempt["given"] else {}

    @property
    def key(self) -> str:
        """Tells this problem from the others that the lab can show."""
        return ""

    @property
    def work(self) -> Progress:
        return self.journal.problems.get(self.key) or Progress({})

    @cached_property
    def feedback(self) -> Feedback | None:
        """On the last attempt."""
        return self._judged(self.work.attempts[-1]) if self.work.attempts else None

    @cached_property
    def refusal(self) -> InputError | None:
        """Why the check that was just asked for could not be made."""
        if self.work.last == "refused":
            try:
                self._judge(self.work.entries)
            except InputError as error:
                return error
        return None

    def edit(self, control: str, text: str) -> Self:
        if control not in self.answer_boxes:
            return super().edit(control, text)
        if len(text) > LONGEST_ENTRY:
            raise too_long(LONGEST_ENTRY)
        meant = typed(text, with_noun=True)
        entries = self.work.entries | {
            control: text,
            _PLAIN + control: "" if meant in (text, text.strip()) else meant,
        }
        names = (each for name in self.answer_boxes for each in (name, _PLAIN + name))
        filled = {name: entries[name] for name in names if entries.get(name)}
        return self._put(self.work._replace(entries=filled, last="type"))

    def step(self, action: str) -> Self:
        work = self.work
        if action == "check" and not self.drafts:
            if not self._judged(work.entries):
                return self._put(work._replace(last="refused"))
            fresh = () if work.entries in work.attempts[-1:] else (work.entries,)
            return self._put(work._replace(attempts=work.attempts + fresh, last="check"))
        if action.startswith("settle "):
            return self.edit(*action.split(" ", 2)[1:]).step("check")
        if action == "help":
            more = self._hint_is_next()
            return self._put(work._replace(hints=work.hints + more, solved=not more, last="help"))
        return super().step(action)

    def summary(self) -> str:
        if self.refusal:
            return str(self.refusal)
        if self.work.last == "help":
            return plain(self._help()[-1:])
        return plain(self.feedback.html()) if self.feedback and self.work.last == "check" else ""

    def progress(self) -> dict[str, object]:
        """For `record`: the help taken on this problem, and what was entered since the last check."""
        work, entries = self.work, self.work.entries
        unchecked = entries and entries not in work.attempts[-1:]
        return {
            "hints": work.hints,
            "solution_shown": work.solved,
            "unchecked": {"given": entries.get("given", ""), **self._described(entries)}
            if unchecked
            else None,
        }

    def attempts(self) -> list[dict[str, object]]:
        """This problem's attempts, for `record`."""
        return [{**self._outcome(entries), **self._described(entries)} for entries in self.work.attempts]

    def from_record(self, record: Mapping[str, Any]) -> Self:
        lab = self.replace(journal=self.journal._replace(dropped=int(record["attempts_dropped"])))
        for problem, progress, attempts in self.problems_in(record):
            tried = tuple(map(problem._restored, attempts))
            entries = problem._restored(progress["unchecked"]) if progress["unchecked"] else None
            work = Progress(
                entries or (tried[-1] if tried else {}),
                tried,
                int(progress["hints"]),
                bool(progress["solution_shown"]),
            )
            lab = lab.replace(journal=lab.journal.put(problem.key, work))
        return lab

    def problems_in(
        self, record: Mapping[str, Any]
    ) -> Sequence[tuple[Self, Mapping[str, Any], Sequence[Mapping[str, Any]]]]:
        """For each problem of a record: the lab at that problem, its `progress` and its `attempts`."""
        return [(self, record, record["attempts"])]

    def text_box(self, name: str, **attributes: str | None) -> Html:
        """By default it calls up the full keyboard: a phone's number pad has no /, % or letters."""
        draft, refused = self.drafts.get(name), self._refused()[0] == name
        text = draft.text if draft else self.work.entries.get(name, "")
        control = tag(
            "input",
            type="text",
            id=f"{self.id}--{name}",
            name=name,
            value=text,
            spellcheck="false",
            autocapitalize="none",
            enterkeyhint="go",
            aria_invalid="true" if refused else None,
            aria_describedby=f"{self.id}--message" if refused else None,
            **attributes,
        )
        return tag("span", control, class_="box", data_shown=text)

    def answer_row(self, label: Content, forms: str) -> Html:
        caption = tag("label", label, " ", tag("small", forms), for_=f"{self.id}--given")
        check = button(
            "check",
            pgettext("a button that checks an answer", "Check"),
            class_="primary",
            id=f"{self.id}--check",
            data_enter=True,
        )
        return tag("div", caption, self.text_box("given"), check, class_="reply")

    def responses(self) -> Html:
        """Each reply comes under the button that asked for it, so that button stays where it is."""
        work, hints, feedback = self.work, self.hints(), self.feedback
        label = _("Show the solution")
        if self._hint_is_next():
            label = _("Hint {number} of {count}", number=work.hints + 1, count=len(hints))
        ask = button("help", label, id=f"{self.id}--help", aria_disabled="true" if work.solved else None)
        name, message = self._refused()
        readings = (
            mended(self.refusal, work.entries.get(name, "")) if isinstance(self.refusal, Ambiguous) else {}
        )
        offers = ((reading, f"settle {name} {text}") for reading, text in readings.items())
        said = [
            refusal(f"{self.id}--message", message, offers),
            self._verdict(feedback) if feedback else None,
            tag("p", self.dropped_notice(), class_="special") if self.journal.dropped else None,
        ]
        return join(
            tag("div", said, class_="responses", id=f"{self.id}--responses", data_reply_to="check settle"),
            tag("div", ask, class_="actions"),
            tag("div", self._help(), class_="responses", id=f"{self.id}--helped", data_reply_to="help"),
            disclosure(hints, label=_("Show the hints")) if hints else None,
            disclosure(self.solution(), label=_("Show the solution")),
        )

    def dropped_notice(self) -> str:
        notice = N_(
            "Your report keeps the last {attempts} attempts at each of {problems} problems. Earlier attempts "
            "left out: {count}."
        )
        return _(notice, attempts=MOST_ATTEMPTS, problems=MOST_PROBLEMS, count=count(self.journal.dropped))

    def _described(self, entries: Entries) -> dict[str, object]:
        return self.describe(entries) | _plain_of(entries)

    def _restored(self, attempt: Mapping[str, Any]) -> Entries:
        entries, meant = self.entries_of(attempt), dict(attempt.get("plain", {}))
        return entries | {_PLAIN + name: str(meant[name]) for name in entries if name in meant}

    def _put(self, work: Progress) -> Self:
        return self.replace(journal=self.journal.put(self.key, work))

    def _verdict(self, feedback: Feedback) -> Html:
        if self.work.entries == self.work.attempts[-1] and not self.drafts:
            return passage(feedback.html(), class_=f"feedback out {feedback.verdict}")
        notice = tag(
            "p",
            sentences(
                tag("strong", _("Out of date.")), _("This was about what you had before. Check again.")
            ),
        )
        return passage(notice, tag("div", feedback.html(), class_="earlier"), class_="feedback out outdated")

    def _outcome(self, entries: Entries) -> dict[str, object]:
        try:
            feedback = self._judge(entries)
        except InputError as error:  # Stored work can hold an attempt that would now be asked about.
            return {"given": entries.get("given", ""), "read_as": "", "correct": None, "feedback": str(error)}
        return {
            "given": feedback.given,
            "read_as": feedback.read_as,
            "correct": None if feedback.verdict == "partial" else feedback.verdict == "right",
            "feedback": sentences(_(_LEADS[feedback.verdict]), plain(feedback.body)),
        }

    def _judge(self, entries: Entries) -> Feedback:
        feedback = self.judge(as_meant(entries))
        return feedback._replace(given=as_given(feedback.given))

    def _judged(self, entries: Entries) -> Feedback | None:
        try:
            return self._judge(entries)
        except InputError:
            return None

    def _refused(self) -> tuple[str, str]:
        """A control's name, and what is wrong with its text."""
        for name, draft in self.drafts.items():
            return name, draft.message
        return (self.refusal.field or "given", str(self.refusal)) if self.refusal else ("", "")

    def _hint_is_next(self) -> bool:
        right = self.feedback is not None and self.feedback.verdict == "right"
        return self.work.hints < len(self.hints()) and not right and not self.work.solved

    def _help(self) -> list[Html]:
        shown = [
            (_("Hint {number}", number=n), hint) for n, hint in enumerate(self.hints()[: self.work.hints], 1)
        ]
        if self.work.solved:
            shown.append((_("Solution"), self.solution()))
        return [passage(tag("p", name, class_="step-name"), text, class_="help out") for name, text in shown]
