"""What the labs that put a question, and show its answer large, have in common."""

import re
from collections.abc import Iterable

from bayes_core.errors import InputError
from bayes_core.figures.answer import question
from bayes_core.labs.fields import Text
from bayes_core.labs.frame import hidden_answer
from bayes_core.labs.lab import HIDDEN_SUMMARY, Lab
from bayes_core.markup import Html
from bayes_core.messages import _


class AnswerLab(Lab):
    """A kind supplies `wording`, `answer` and `spoken`."""

    question = Text(
        "",
        "The question, in place of the lab's own. That comes back if the reader changes what is asked.",
        most=200,
        scope="author",
    )

    def wording(self) -> str:
        """The question that the lab answers now."""
        raise NotImplementedError

    def answer(self) -> Html:
        raise NotImplementedError

    def spoken(self) -> str:
        """The answer, for a screen reader."""
        raise NotImplementedError

    def vet(self) -> None:
        if re.search(r"\{[a-z]+\}`|\$[^$\s\d][^$]*\$", self.question):
            raise InputError(
                "A question is plain text, so a value or maths in it would be shown as it is typed. "
                "Put those in the prose beside the lab.",
                "question",
            )

    def summary(self) -> str:
        return self.spoken() if self.reveal else _(HIDDEN_SUMMARY)

    def asked_now(self) -> str:
        """An author's question about an alarm must not stand over the answer for a quiet reading."""
        usual = self.wording()
        return self.question if self.question and usual == self.origin.wording() else usual

    def headline(self, others: Iterable[str] = ()) -> list[Html]:
        """`others` are the wordings that a control can change it to."""
        asked = question(self.asked_now(), [*others, *[self.question] * bool(self.question)])
        return [asked, self.answer() if self.reveal else hidden_answer(self)]
