"""An author's = becomes ≈ where a computed number on either side of it is rounded."""

import re
from collections.abc import Container

from bayes_core.formatting import ABOUT

_TOKEN = re.compile(
    r"<mo[^>]*>(?P<sign>[^<]*)</mo>"
    # A wide space ends a statement, and so does a row, unless the next carries it on.
    r'|(?P<end><mspace width="[1-9]|</mtr>(?!(?:</?m(?:tr|td|row)[^>]*>)*<mo[^>]*>[=≈]))'
    r"|(?P<script></?m(?:sub|sup|under|over)\w*)|[^\x00-\uffff]"
)
_ENDS = (",", ";", "&lt;", "&gt;", "≤", "≥", "≠", "∝", "⇒", "⟹", "⇔", "⟺")


def true_relations(mathml: str, rounded: Container[str]) -> tuple[str, set[str]]:
    """`rounded` are the characters that stand for rounded numbers. Also gives those that are beside a ≈."""
    sides: list[set[str]] = [set()]
    signs: list[re.Match[str]] = []
    depth = 0  # The = in P(X = 1), or under a ∑, is not the line's.
    for token in _TOKEN.finditer(mathml):
        sign, script = token["sign"], token["script"] or ""
        depth += (sign in ("(", "[", "{") or script[:2] == "<m") - (sign in (")", "]", "}") or "/" in script)
        if not depth and (token["end"] or sign in ("=", ABOUT, *_ENDS)):
            signs.append(token)
            sides.append(set())
        elif token[0] in rounded:
            sides[-1].add(token[0])
    covered: set[str] = set()
    for token, left, right in zip(signs, sides, sides[1:], strict=False):
        if token["sign"] in ("=", ABOUT) and left | right:
            mathml = mathml[: token.start("sign")] + ABOUT + mathml[token.end("sign") :]
            covered |= left | right
    return mathml, covered
