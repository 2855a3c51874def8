"""The answer key of one question. The marking itself is the core's."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from bayes_core.bases.exercise import LONGEST_ENTRY
from bayes_core.errors import InputError
from bayes_core.formatting import number, percent
from bayes_core.kinds.predict import PredictLab
from bayes_core.kinds.quiz import QuizLab
from bayes_core.markup import Html
from bayes_core.markup.tree import plain
from bayes_core.parsing.spellings import folded, sign_last
from bayes_core.practice.marking import mark
from bayes_core.practice.told import Problem


class Slip(NamedTuple):
    name: str
    advice: str


class Marked(NamedTuple):
    verdict: str
    """right, close, wrong, guess or unreadable."""
    slips: tuple[Slip, ...] = ()


class Key:
    def __init__(
        self,
        question: Html,
        truth: str,
        value: Fraction | None,
        marker: Callable[[str], Marked],
        explanation: str = "",
        choices: tuple[str, ...] = (),
    ) -> None:
        self.question, self.truth, self.value = plain(question), truth, value
        # A fold's label would run into its first sentence.
        self.shown = plain(Html(question.replace("</summary>", ":</summary>")))
        self.explanation, self.choices = explanation, choices

        @cache  # A class types the same few answers.
        def marked(text: str) -> Marked:
            with suppress(InputError):
                if len(text) <= LONGEST_ENTRY or text in choices:
                    return marker(text)
            return Marked("unreadable")

        self.mark = marked


def guess_key(lab: PredictLab) -> Key:
    def marker(text: str) -> Marked:
        if text in lab.choices:
            return Marked("right" if text == lab.right else "wrong")
        return Marked("unreadable" if lab.choices or probability(text) is None else "guess")

    truth = lab.right or percent(lab.answer)
    return Key(lab.question, truth, lab.answer, marker, plain(lab.explanation), lab.choices)


def quiz_key(lab: QuizLab) -> Key:
    is_share = lab.form == "probability"
    slips = {
        Slip(percent(x) if is_share and x and x <= 1 else number(x), plain(lab.state[f"feedback-{n}"])): x
        for n, x in lab.slips().items()
    }

    def marker(text: str) -> Marked:
        marked = mark(text, lab.answer, slips, probability=is_share)
        return Marked(marked.verdict, marked.slips)

    return Key(lab.question, lab.truth, lab.answer, marker, plain(lab.solution_))


def problem_key(problem: Problem) -> Key:
    def marker(text: str) -> Marked:
        marked = problem.mark(text)
        return Marked(marked.verdict, tuple(Slip(slip.name, slip.feedback) for slip in marked.slips))

    return Key(problem.statement(), percent(problem.answer), problem.answer, marker)


@cache
def probability(text: str) -> Fraction | None:
    """A guess, or the answer that a page gave to one. None if it is no number from 0 to 1."""
    with suppress(InputError):
        if (
            len(text) <= LONGEST_ENTRY
            and (value := mark(sign_last(folded(text)), None, {}).value) is not None
        ):
            return value if 0 <= value <= 1 else None
    return None
