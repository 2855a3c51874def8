"""Typos that CommonMark would print as they stand, or drop, without a word."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from bayes_site.errors import quoted
from bayes_site.reading.markdown.comments import COMMENT
from bayes_site.reading.markdown.positions import inline_mistake, line_of
from bayes_site.reading.tex import signs

_TEX = re.compile(r"(\\[A-Za-z]{2,})(\{?)")
_KNITTED = re.compile(r"\\@ref\(([^()]+)\)|(?<!`)`(?:r|\{(?:r|python|julia)\}) +[A-Za-z(][^`]*`")
_PATH = re.compile(r"(?:[A-Za-z]:|\.|\\\w+)\Z")
_HEADING = re.compile(r"#{2,6}[^#\s]")
_HARD_SPACE = re.compile(r"^[ \xa0]*(?:(?:#{1,6}|[-*+>]|\d+\.)\xa0|\xa0)", re.MULTILINE)


def typos_plugin(md: MarkdownIt) -> None:
    md.core.ruler.after("normalize", "hard_spaces", _soften_spaces)
    md.inline.ruler.before("escape", "stray_tex", _stray_tex)
    md.core.ruler.after("block", "block_typos", _block_typos)


def _soften_spaces(state: StateCore) -> None:
    """Many Mac keyboards slip a no-break space in after a #, and pasted text is indented with them."""
    if "\xa0" in state.src:
        state.src = _HARD_SPACE.sub(lambda found: found[0].replace("\xa0", " "), state.src)


def _stray_tex(state: StateInline, silent: bool) -> bool:
    if not silent and (found := _KNITTED.match(state.src, state.pos)):
        mend = (
            f"Write this as {{eq}}`{found[1]}`."
            if found[1]
            else "Code is not run here. Put its value in its place."
        )
        inline_mistake(state, mend)
    if silent or not (command := _TEX.match(state.src, state.pos)):
        return False
    if command[1] in (r"\newpage", r"\pagebreak", r"\clearpage", r"\noindent"):
        inline_mistake(state, f"{command[1]} is for paper. Remove it.")
    elif command[2] or (signs.is_command(command[1]) and not _PATH.search(state.src[: state.pos][-40:])):
        inline_mistake(state, f"{command[1]} is outside a formula. Put maths between $ signs.")
    return False


def _block_typos(state: StateCore) -> None:
    mistakes = state.env["mistakes"]
    for repeat in state.env.get("duplicate_refs", []):
        if repeat["href"] not in ("", "#"):  # [//]: # (A comment)
            label = quoted(repeat["label"].lower())
            mistakes.append((repeat["map"][0] + 1, f"The link {label} is already defined. Keep one."))
    for previous, token in zip([None, *state.tokens], state.tokens, strict=False):
        if token.level >= state.md.options["maxNesting"] - 1:
            mistakes.append((line_of(token), "This is nested too deeply to be read. Flatten it."))
            return
        if token.type == "fence" and token.map and token.markup:
            lines = len(token.content.removesuffix("\n").split("\n"))
            if token.content and token.map[1] - token.map[0] < lines + 2:
                mistakes.append((line_of(token), f"This code is never closed. End it with {token.markup}"))
        elif token.type == "myst_line_comment":
            message = r"Is this line a comment? Write a comment as <!-- text -->, and a per cent sign as \%."
            mistakes.append((line_of(token), message))
        elif token.type == "code_block" and re.fullmatch(f"(?s){COMMENT}", token.content.strip()):
            mistakes.append((line_of(token), "Indented, this comment is code and is published. Unindent it."))
        elif token.type == "myst_block_break" and re.search("(?:remove|hide)[-_]", token.content):
            message = "A cell of text is not hidden here. Delete it, or fold it with :::{details}."
            mistakes.append((line_of(token), message))
        elif previous and previous.type == "paragraph_open" and _HEADING.match(token.content):
            mistakes.append((line_of(token), "A heading needs a space after its # signs."))
