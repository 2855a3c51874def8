"""Long formulas, in parts that wrap. WebKit breaks no line within a `math` element, so each part is one."""

import re
from collections.abc import Iterator

from bayes_core.markup import bidi
from bayes_core.messages import _
from bayes_site.rendering.elements import scrolls

FITS = 20
"""So many characters fit a phone's line, with room for an indent."""

_TAG = re.compile(r"<(/?)[a-z][^>]*?(/?)>")
_RELATION = re.compile(r"<mo>(?:[=≈≠≤≥∝∼≡⇒⇔⟹⟺→⊂⊆]|&[lg]t;)</mo>")
_OPERATOR = re.compile(r"<mo>[+−±×⋅·∪∩]</mo>")
_PAUSE = re.compile(r'<mo>[,;]</mo>|<mspace width="[1-9]')
_BRACKET = re.compile(r'<mo stretchy="false"[^>]*>(?:([(\[{])|[)\]}])</mo>')
_PUNCTUATED = re.compile(r"\(?<math>(?:[^<]|<(?!/math>))*+</math>[,.;:!?)’]+")


def inline(mathml: str) -> str:
    """A part that is still too long scrolls."""
    parts = [
        f'<span class="math-long" {scrolls(_("Formula"))}>{part}</span>' if _length(part) > FITS else part
        for side in _sides(mathml)
        for part in side
    ]
    return bidi.formula("<wbr>".join(parts)) if parts[1:] else parts[0]


def display(mathml: str) -> str:
    """It wraps at its relations first, and then at the operators between them."""
    return _wraps([_wraps(side) for side in _sides(mathml)])


def with_punctuation(html: str) -> str:
    """Or a line could start with the comma that follows a formula."""
    return _PUNCTUATED.sub(r'<span class="joined">\g<0></span>', html)


def _wraps(parts: list[str]) -> str:
    return f'<span class="wraps">{"".join(parts)}</span>' if parts[1:] else parts[0]


def _sides(mathml: str) -> list[list[str]]:
    if _length(mathml) <= FITS:
        return [[mathml]]
    opening, inner = mathml.removesuffix("</math>").split(">", 1)

    def whole(part: list[str]) -> str:
        # First in its row, a sign would be spaced as if nothing came before it.
        return opening + ">" + re.sub("^<mo>", '<mo form="infix">', "".join(part)) + "</math>"

    return [
        [whole(part) for part in (_divide(side, _OPERATOR) if _length("".join(side)) > FITS else [side])]
        for side in _divide(list(_children(inner)), _RELATION)
    ]


def _length(mathml: str) -> int:
    return len(re.sub(r"<[^>]*>|&\w+(?=;)", "", mathml))


def _children(mathml: str) -> Iterator[str]:
    start = depth = 0
    for tag in _TAG.finditer(mathml):
        depth += -1 if tag[1] else not tag[2]
        if not depth:
            yield mathml[start : tag.end()]
            start = tag.end()


def _divide(children: list[str], sign: re.Pattern[str]) -> list[list[str]]:
    """Before each sign and after each pause; after a comma or in brackets, only if the part is long."""
    parts: list[list[str]] = [[]]
    depth, paused = 0, False
    for child in children:
        if parts[-1] and (paused or sign.fullmatch(child)):
            reluctant = depth > 0 or parts[-1][-1].startswith("<mo>,")
            if not reluctant or _length("".join(parts[-1])) > FITS // 2:
                parts.append([])
        parts[-1].append(child)
        paused = bool(_PAUSE.match(child))
        if bracket := _BRACKET.fullmatch(child):
            depth += 1 if bracket[1] else -1
    return parts
