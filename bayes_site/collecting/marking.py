"""Re-marking: an answer meets a key only if that is the key to the question that the student saw."""

import re
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from functools import cache
from typing import NamedTuple
from urllib.parse import parse_qsl

from bayes_core.errors import InputError
from bayes_core.kinds.practice import PracticeLab
from bayes_core.kinds.predict import PredictLab
from bayes_core.kinds.quiz import QuizLab
from bayes_core.labs.lab import Lab
from bayes_core.labs.protocol import Position, restore
from bayes_core.messages import _
from bayes_core.parsing.spellings import folded, sign_last
from bayes_core.practice.dealing import BUILT_IN
from bayes_site.collecting.course import Course, Located
from bayes_site.collecting.grouping import grouped
from bayes_site.collecting.keys import Key, Marked, Slip, guess_key, problem_key, quiz_key
from bayes_site.collecting.students import Student
from bayes_site.collecting.workbook import Answer, Attempt

NO_CONTENT = "there is no content folder"
NO_LAB = "the content has no such lab"
CHANGED = "the question has changed"
UNREAD = "the site could not read this work"
OWN_KIND = "this kind of lab has no key"

_TOLD = "The answer is {answer}."


class Result(NamedTuple):
    student: Student
    answer: Answer
    where: Located
    key: Key | None
    why_not: str
    """Why it was not re-marked. Code never is, and has no reason."""
    attempts: list[Attempt]
    """Those with a final answer."""
    marks: list[Marked]
    """One for each of those, if there is a key."""

    @property
    def slips(self) -> list[Slip]:
        return list(dict.fromkeys(slip for mark in self.marks for slip in mark.slips))


def remark(students: Iterable[Student], course: Course) -> list[Result]:
    """Each answer is read in the language that it was given in."""
    work = [(student, x, course.locate(x.source)) for student in students for x in student.work.answers]
    results: dict[int, Result] = {}
    for code, places in grouped((x[2].code or course.code, n) for n, x in enumerate(work)).items():
        with code.running() if code else nullcontext():
            results.update(zip(places, _remarked([work[n] for n in places], course), strict=True))
    # A problem is told in the language of the page that exported it, which need not be its own page's.
    for code in dict.fromkeys(course.codes.values()):
        with code.running():
            again = {
                n: (x.student, x.answer, where)
                for n, x in results.items()
                if x.why_not == CHANGED and x.where.code is not code and (where := _retold(x.where))
            }
            marked = zip(again, _remarked(list(again.values()), course), strict=True)
            results.update((n, result) for n, result in marked if result.key)
    return [results[n] for n in range(len(work))]


def _retold(where: Located) -> Located | None:
    """A practice lab, in the language that is in force."""
    with suppress(InputError):
        if where.spec and where.kind == "practice":
            return where._replace(lab=restore(where.spec, Position(link={}, work={}, drafts={}))[0])
    return None


def _remarked(work: list[tuple[Student, Answer, Located]], course: Course) -> list[Result]:
    marker = _Marker(course, [(answer, where) for _student, answer, where in work])
    results = []
    for student, answer, where in work:
        found = "" if answer.code is not None else marker.key_for(answer, where)
        attempts = [attempt for attempt in answer.attempts if attempt.given]
        if isinstance(found, str):
            results.append(Result(student, answer, where, None, found, attempts, []))
        else:
            marks = [found.mark(attempt.plain) for attempt in attempts]
            results.append(Result(student, answer, where, found, "", attempts, marks))
    return results


class _Marker:
    def __init__(self, course: Course, work: list[tuple[Answer, Located]]) -> None:
        self.missing = NO_LAB if course.title else NO_CONTENT
        self.plain_lab = PracticeLab.authored("practice", {})
        self.keys: dict[Lab, Key] = {
            lab: guess_key(lab) if isinstance(lab, PredictLab) else quiz_key(lab)
            for lab in {where.lab for _answer, where in work}
            if isinstance(lab, PredictLab | QuizLab)
        }
        self.problem = cache(self._problem)
        self.tellings = [x.partition("\0")[::2] for x in (_(_TOLD, answer="\0"), _TOLD.format(answer="\0"))]
        told = (((where.place, x.question), truth) for x, where in work if (truth := self._told(x)))
        self.told_to_class = {asked: set(truths) for asked, truths in grouped(told).items()}

    def key_for(self, answer: Answer, where: Located) -> Key | str:
        """Or why there is none."""
        if answer.unread:
            return UNREAD
        if where.kind in ("practice", ""):
            return self._for_problem(answer, where) or (CHANGED if where.lab else self.missing)
        if not where.lab:
            return self.missing
        if not (key := self.keys.get(where.lab)):
            return OWN_KIND
        # Numbers can change in the prose round a question, so the same words are not proof enough.
        own = self._told(answer)
        told = {own} if own else self.told_to_class.get((where.place, answer.question), set())
        if _asks(key, answer):
            same = told <= {_neutral(key.truth)}
        else:
            same = told == {_neutral(key.truth)} and set(_numbers(answer.question)) <= set(
                _numbers(key.question)
            )
        return (
            key if same and all(x.given in key.choices for x in answer.attempts if key.choices) else CHANGED
        )

    def _told(self, answer: Answer) -> str:
        """The answer that the student's page gave. A quiz gives it only after a right attempt."""
        for attempt in answer.attempts:
            for before, after in self.tellings:
                if attempt.reported and not answer.truth and before in attempt.feedback:
                    return _neutral(attempt.feedback.rpartition(before)[2].removesuffix(after))
        return _neutral(answer.truth)

    def _for_problem(self, answer: Answer, where: Located) -> Key | None:
        """A built-in story's seed is the same problem on every site, however it is worded."""
        lab = where.lab if isinstance(where.lab, PracticeLab) else self.plain_lab
        seed = answer.seed or "0"
        if seed != "0" and seed.rpartition("-")[0] in ("", *BUILT_IN):
            key = self.problem(self.plain_lab, (("seed", seed),))
            return key if key and _numbers(key.question) == _numbers(answer.question) else None
        key = self.problem(lab, (("seed", seed),))
        if not key or not _asks(key, answer):  # A teacher's link can set another batch.
            query = parse_qsl(answer.source.link.partition("#")[0].partition("?")[2])
            prefix = f"{answer.source.lab}."
            link = [(name.removeprefix(prefix), text) for name, text in query if name.startswith(prefix)]
            key = self.problem(lab, (*link, ("seed", seed)))
        return key if key and _asks(key, answer) else None

    def _problem(self, lab: PracticeLab, link: tuple[tuple[str, str], ...]) -> Key | None:
        with suppress(InputError):
            return problem_key(lab.linked(dict(link)).told)
        return None


def _asks(key: Key, answer: Answer) -> bool:
    return _neutral(key.question) == _neutral(answer.question)


@cache
def _numbers(question: str) -> list[str]:
    """Sorted, since a translation may give them in another order."""
    return sorted(re.findall(r"\d+(?:\.\d+)*", _neutral(question)))


@cache
def _neutral(text: str) -> str:
    """The same for a number whichever language displayed it."""
    text = re.sub(r"(?<=\d)(?<!\b0)[.,' ](?=(?:\d\d,)*\d{3}(?!\d))", "", sign_last(folded(text)))
    return re.sub(r"(?<=\d),(?=\d)", ".", text).replace(" %", "%")
