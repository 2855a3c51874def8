"""What a page numbers, and all that a link or a reference can name in it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from markdown_it.token import Token

from bayes_site.errors import quoted
from bayes_site.reading.blocks import Mistakes
from bayes_site.reading.headings import Heading
from bayes_site.reading.markdown.positions import line_of
from bayes_site.reading.tex import Formulas
from bayes_site.reading.tex.rows import Number
from bayes_site.reading.tex.scanning import FormulaError

_RENAME_HEADING = "its own id: end it with {#another-id}"


class Label(NamedTuple):
    id: str
    kind: str = ""
    """For what is numbered: `equation`, `figure` or a box's kind."""
    text: str = ""
    """Its number, or else its title."""


class Names:
    def __init__(self, mistakes: Mistakes) -> None:
        self.labels: dict[str, Label] = {}
        self._mistakes = mistakes
        self._claims: list[tuple[int, str, str]] = []
        self._lines: dict[str, int] = {}

    def claim(self, line: int, id: str, remedy: str) -> None:
        self._claims.append((line, id, remedy))

    def ids(self, labs: Iterable[str]) -> dict[str, int]:
        """With their lines."""
        ids: dict[str, int] = {}
        prefixes = tuple(f"{lab}--" for lab in labs)
        for line, id, remedy in sorted(self._claims):
            if id.startswith(prefixes):
                self._mistakes.append((line, f"The page itself uses the id {quoted(id)}. Give this {remedy}"))
            elif ids.setdefault(id, line) != line:
                message = f"Line {ids[id]} already has the id {quoted(id)}. Give this {remedy}"
                self._mistakes.append((line, message))
        return ids

    def read(self, tokens: list[Token], headings: list[Heading], formulas: Formulas) -> None:
        """Gives each formula's token its `formula`, and each box and target its `id` and `number`."""
        for heading in headings:
            self._heading(heading)
        titles = {heading.id: heading.words for heading in headings}
        counts: Counter[str] = Counter()
        for index, token in enumerate(tokens):
            if token.type == "myst_target":
                after = next((x for x in tokens[index : index + 9] if x.type != "myst_target"), token)
                self._target(token, after.meta["id"] if after.type == "heading_open" else "", titles)
            elif box := token.meta.get("box"):
                counts[box.kind] += box.numbered
                token.meta["number"] = number = str(counts[box.kind]) if box.numbered else ""
                if box.label:
                    label = Label(id_for(box.label), box.kind * box.numbered, number or token.content)
                    token.meta["id"] = self._add(line_of(token), box.label, label)
            for each in _leaves(token):
                if each.type.startswith("math_"):
                    self._formula(each, formulas)
                elif "tag" in each.meta:
                    self._element(each, titles)

    def _heading(self, heading: Heading) -> None:
        line = line_of(heading.opening)
        if heading.explicit:
            self.labels[heading.id] = Label(heading.id, text=heading.words)
        if heading.level > 1 and not heading.id:
            self._mistakes.append(
                (line, "This heading has no words to make an id from. End it with {#an-id}.")
            )
        elif heading.level > 1 or heading.explicit:
            self.claim(line, heading.id, _RENAME_HEADING)

    def _target(self, token: Token, heading: str, titles: dict[str, str]) -> None:
        label = Label(heading or id_for(token.content), text=titles.get(heading, ""))
        self._add(line_of(token), token.content, label, claim=not heading)
        token.meta["id"] = "" if heading else label.id

    def _add(self, line: int, name: str, label: Label, *, claim: bool = True) -> str:
        if name in self._lines:
            message = f"Line {self._lines[name]} already has the label {quoted(name)}. Give this another."
            self._mistakes.append((line, message))
        elif claim:
            self.claim(line, label.id, "another label.")
        self._lines.setdefault(name, line)
        self.labels.setdefault(name, label)
        return label.id

    def _formula(self, token: Token, formulas: Formulas) -> None:
        """A mistake waits until the formula is shown: a cell of a lab's table never is."""
        try:
            token.meta["formula"] = formula = formulas.read(token.content)
        except FormulaError as error:
            token.meta["error"] = error
            return
        for number in filter(None, (formula.number, *formula.rows)):
            text = re.sub(r"\\(?:text\w*|math\w+)|[{}$]", "", number.tag)
            text = re.sub(r"\\(ast|star|dagger)", lambda x: {"ast": "∗", "star": "⋆"}.get(x[1], "†"), text)
            for name in number.labels:
                label = Label(equation_id(number), "equation", text)
                self._add(line_of(token), name, label, claim=name == number.labels[0])

    def _element(self, token: Token, titles: dict[str, str]) -> None:
        attributes = token.meta["tag"].attributes
        name = attributes.pop("name", "")
        # A README often repeats a heading's own id in an anchor.
        if (id := attributes.pop("id", "") or name) and id not in titles:
            attributes["id"] = self._add(line_of(token), id, Label(id_for(id)))


def _leaves(token: Token) -> Iterator[Token]:
    if not token.children:
        yield token
    for child in token.children or ():
        yield from _leaves(child)


def id_for(label: str) -> str:
    return re.sub(r"[^\w-]+", "-", label)


def equation_id(number: Number) -> str:
    return "eq-" + id_for(number.labels[0]).removeprefix("eq-") if number.labels else ""
