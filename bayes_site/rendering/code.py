"""Code, highlighted by Pygments."""

from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from bayes_core.markup import Html, escape, tag

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_CLASSES = {
    "Token.Comment": "comment",
    "Token.Generic.Prompt": "comment",
    "Token.Keyword": "keyword",
    "Token.Operator.Word": "keyword",
    "Token.Name.Tag": "keyword",
    "Token.Literal.String": "string",
    "Token.Literal.Number": "number",
    "Token.Name.Function": "name",
    "Token.Name.Class": "name",
}
_ALIASES = {"ipython": "python", "ipython3": "python", "jupyter": "python", "ojs": "javascript"}


def code_block(code: str, language: str) -> Html:
    """A language that Pygments does not know is shown plain."""
    parts: list[str] = [code]
    if language and (lexer := _lexer(language.lower())):
        runs = groupby(lexer.get_tokens(code), lambda token: _class_of(str(token[0])))
        texts = ((name, "".join(text for _, text in run)) for name, run in runs)
        # As markup, so that it gets no marks of direction, which a copy would carry.
        parts = [tag("span", Html(escape(text)), class_=name) if name else text for name, text in texts]
    return tag("pre", tag("code", parts, class_=f"language-{language}" if language else None), tabindex=0)


@cache
def _class_of(kind: str) -> str:
    return next((f"code-{name}" for start, name in _CLASSES.items() if kind.startswith(start)), "")


@cache
def _lexer(language: str) -> "Lexer | None":
    from pygments import lexers, util  # Slow to import, and many sites have no code.

    try:
        return lexers.get_lexer_by_name(_ALIASES.get(language, language), stripnl=False)
    except util.ClassNotFound:
        return None
