"""Typos that CommonMark would print as they stand, or drop, without a word."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from bayes_core.errors import quoted
from bayes_site.reading.markdown.directives import NAMES
from bayes_site.reading.markdown.positions import (
    INTERRUPTS,
    block_mistake,
    inline_mistake,
    line_of,
    line_text,
)

_TEX = re.compile(r"\\[a-z]{2,}(?=\{)|\\(?:mid|times|cdot|sum|approx)\b")
_BRACKETED_MATHS = re.compile(r"\\\(.{1,500}?\\\)|\\\[\s.{1,500}?\s\\\]", re.DOTALL)
_SPACED_MATHS = re.compile(r"\$ +P\([^$\n]{1,500}\$")
_PLACEHOLDER = re.compile(r"\{(?:\{|(?:live|value)[: ]) *([A-Za-z][\w-]*\.[A-Za-z][\w.-]*) *\}")
_LINK = re.compile(r"\[[^\[\]]{0,500}\]\([^()\n]{1,500}\)")
_HEADING = re.compile(r"#{2,6}[^#\s]")
_HARD_SPACE = re.compile(r"^[ \xa0]*(?:(?:#{1,6}|[-*+>]|\d+\.)\xa0|\xa0)", re.MULTILINE)


def typos_plugin(md: MarkdownIt) -> None:
    md.core.ruler.after("normalize", "hard_spaces", _soften_spaces)
    md.block.ruler.before("table", "comment", _comment, INTERRUPTS)
    md.inline.ruler.before("escape", "stray_tex", _stray_tex)
    md.inline.ruler.before("escape", "comment", _inline_comment)
    md.inline.ruler.before("escape", "placeholder", _placeholder)
    md.inline.ruler.after("footnote_ref", "broken_link", _broken_link)
    md.core.ruler.after("block", "block_typos", _block_typos)


def _soften_spaces(state: StateCore) -> None:
    """Many Mac keyboards slip a no-break space in after a #, and pasted text is indented with them."""
    if "\xa0" in state.src:
        state.src = _HARD_SPACE.sub(lambda found: found[0].replace("\xa0", " "), state.src)


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A `<!-- comment -->` on lines of its own is for the authors, and is not published."""
    if not state.src.startswith("<!--", state.bMarks[start] + state.tShift[start]):
        return False
    if not silent:
        last = next((line for line in range(start, end) if "-->" in line_text(state, line)), start)
        if line_text(state, last).partition("-->")[1:] != ("-->", ""):
            block_mistake(state, last, "A comment ends with --> at the end of a line.")
        state.line = last + 1
    return True


def _inline_comment(state: StateInline, silent: bool) -> bool:
    """Nor is one within a paragraph."""
    if not state.src.startswith("<!--", state.pos):
        return False
    if (end := state.src.find("-->", state.pos, state.posMax)) < 0:
        if not silent:
            inline_mistake(state, "End this comment with --> in its paragraph, or start it on a new line.")
        return False
    if not silent and not state.src[end + 3 : end + 4].isalnum():
        state.pending = state.pending.rstrip(" ")
    state.pos = end + 3
    return True


def _stray_tex(state: StateInline, silent: bool) -> bool:
    if silent:
        return False
    if formula := _BRACKETED_MATHS.match(state.src, state.pos, state.posMax):
        signs = "$" if formula[0][1] == "(" else "$$"
        inline_mistake(state, f"Write maths as {signs}…{signs}, not {formula[0][:2]}…{formula[0][-2:]}.")
    elif formula := _SPACED_MATHS.match(state.src, state.pos, state.posMax):
        inline_mistake(state, "A formula has no space just inside its $ signs. Remove the spaces.")
    elif command := _TEX.match(state.src, state.pos):
        inline_mistake(
            state, f"{command[0]} is outside a formula. Put maths between $ signs, with no space just inside."
        )
    if formula:  # Its commands are not further mistakes.
        state.pos = formula.end()
    return bool(formula)


def _placeholder(state: StateInline, silent: bool) -> bool:
    """Other generators write a value as {{ lab.name }}."""
    if silent or not (found := _PLACEHOLDER.match(state.src, state.pos, state.posMax)):
        return False
    inline_mistake(state, f"To show a lab's value, write {{live}}`{found[1]}` or {{value}}`{found[1]}`.")
    state.pos = found.end()
    return True


def _broken_link(state: StateInline, silent: bool) -> bool:
    if not silent and _LINK.match(state.src, state.pos):
        inline_mistake(
            state,
            r"This link's address cannot be used. Write a space in it as %20; if it is no link, write \[.",
        )
    return False


def _block_typos(state: StateCore) -> None:
    mistakes = state.env["mistakes"]
    for repeat in state.env.get("duplicate_refs", []):
        label = quoted(repeat["label"].lower())
        mistakes.append((repeat["map"][0] + 1, f"The link {label} is already defined. Keep one."))
    for previous, token in zip([None, *state.tokens], state.tokens, strict=False):
        if token.level >= state.md.options["maxNesting"] - 1:
            mistakes.append((line_of(token), "This is nested too deeply to be read. Flatten it."))
            return
        if token.type == "fence" and token.map:
            if (name := token.info.strip().partition("}")[0]).startswith("{") and name[1:] in NAMES:
                mistakes.append((line_of(token), f"A directive is fenced with colons: :::{name}}}"))
            elif (
                token.map[1] - token.map[0] < len(token.content.removesuffix("\n").split("\n")) + 2
                and token.content
            ):
                mistakes.append((line_of(token), f"This code is never closed. End it with {token.markup}"))
        elif previous and previous.type == "paragraph_open" and _HEADING.match(token.content):
            mistakes.append((line_of(token), "A heading needs a space after its # signs."))
