"""What the labs that deal practice problems share: the stories on offer, an author's own among them."""

import json
from fractions import Fraction

from bayes_core.errors import InputError
from bayes_core.grammar import phrase, written
from bayes_core.labs.fields import Choices, Field, not_one_of
from bayes_core.messages import _
from bayes_core.nouns import Word
from bayes_core.practice.dealing import BUILT_IN, Own
from bayes_core.practice.hypotheses import Setting
from bayes_core.practice.recipes import Recipe
from bayes_core.practice.variants import STORIES


class Stories(Choices):
    """Only the lab knows its author's stories, so it is the lab that checks the names."""

    def __init__(self, doc: str) -> None:
        # Released links leave this at its default, so no story may be added to that.
        super().__init__(BUILT_IN, " ".join(STORIES), doc, scope="link")
        self.accepts = f"any of {', '.join(BUILT_IN)}, and [your own](practice.md#your-own-stories)"

    def parse(self, text: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(word for word in text.lower().replace(",", " ").split() if word != "none"))


class OwnStories(Field[Own]):
    """The build fills it in, so that the browser's Python has the stories too."""

    accepts = "nothing: the build sets it"

    def __init__(self) -> None:
        super().__init__("", "The scenarios that `stories` names.", scope="author")

    def parse(self, text: str) -> Own:
        try:
            return {name: _recipe(*parts) for name, parts in json.loads(text or "{}").items()}
        except (ValueError, TypeError, AttributeError):
            raise InputError("Only the build sets this. Name a story in :stories:.") from None

    def dump(self, value: Own) -> str:
        stories = {name: _written(story) for name, story in value.items()}
        return json.dumps(stories, default=str, ensure_ascii=False, separators=(",", ":")) if value else ""


def check_stories(stories: tuple[str, ...], own: Own) -> None:
    if not stories:
        raise InputError(_("Name at least one story."), "stories")
    for story in stories:
        if story not in (*BUILT_IN, *own):
            raise not_one_of(story, (*BUILT_IN, *own), "stories")


def _written(part: object) -> object:
    if isinstance(part, tuple):
        return list(map(_written, part))
    return written(part) if isinstance(part, str) else part


def _recipe(title: str, setting: list[str], *numbers: list[list[str]]) -> Recipe:
    opening, item, *words = setting
    shares, rates = (tuple(tuple(map(Fraction, row)) for row in rows) for rows in numbers)
    return Recipe(
        title, Setting(opening, Word.read(*item), *(tuple(map(phrase, x)) for x in words)), shares, rates
    )
