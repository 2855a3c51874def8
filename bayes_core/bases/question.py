"""What every lab that asks the reader something has in common."""

from bayes_core.labs.fields import Choice
from bayes_core.labs.lab import Lab
from bayes_core.markup import Content, Html, classes, tag
from bayes_core.messages import _


class Question(Lab):
    """Its answer is hidden until the reader has had a go, so `reveal` changes nothing."""

    resettable = False
    capturable = False

    layout = Choice(("inline", "side", "wide"), Lab.layout.doc, scope="author")

    def record(self) -> dict[str, object] | None:
        """For the learner's report: `question`, `attempts` and more, as plain data. None if untouched."""
        raise NotImplementedError


def passage(*content: Content, class_: str | None = None, **attributes: str | int | bool | None) -> Html:
    """Running text inside a lab."""
    return tag("div", content, class_=classes("passage", class_), **attributes)


def the_answer(truth: str) -> Html:
    return tag("p", _("The answer: {answer}", answer=tag("strong", truth)))


def disclosure(*content: Content, label: str) -> Html:
    """Stands in for the buttons where no script runs. Anywhere else it is not displayed, nor read out."""
    return tag("details", tag("summary", label), passage(content), class_="unscripted")
