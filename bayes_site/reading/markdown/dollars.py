"""Maths between dollar signs: `$inline$` and `$$display$$`.

As in Pandoc, a formula has no space just inside its signs and no digit just after, so prices stay text.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

from bayes_site.reading.markdown.positions import INTERRUPTS, inline_mistake, line_text, located

INLINE = r"\$(?!\s)((?:\\.|[^$\\`])++)(?<!\s)\$(?!\d)"

_INLINE = re.compile(INLINE, re.DOTALL)
_DISPLAY = re.compile(r"\$\$((?:\\.|[^$\\])++)\$\$", re.DOTALL)


def dollars_plugin(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "math_block", _block, INTERRUPTS)
    md.inline.ruler.before("escape", "math", located(_inline))


def _block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.src.startswith("$$", state.bMarks[start] + state.tShift[start]):
        return False
    lines = [line_text(state, start)]
    while "$$" not in lines[-1][2 if len(lines) == 1 else 0 :]:
        if start + len(lines) >= end or state.isEmpty(start + len(lines)):
            return False
        lines.append(line_text(state, start + len(lines)))
    if state.is_code_block(start) or not (formula := _DISPLAY.fullmatch("\n".join(lines))):
        return False
    if not silent:
        state.line = start + len(lines)
        token = state.push("math_block", "", 0)
        token.content, token.map = formula[1], [start, state.line]
    return True


def _inline(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "$":
        return False
    display = state.src.startswith("$$", state.pos)
    if formula := (_DISPLAY if display else _INLINE).match(state.src, state.pos, state.posMax):
        if not silent:
            state.push("math_display" if display else "math_inline", "", 0).content = formula[1]
        state.pos = formula.end()
        return True
    if display and not silent:
        inline_mistake(state, "This $$ has no partner before the next blank line. Close the formula with $$.")
    return False
