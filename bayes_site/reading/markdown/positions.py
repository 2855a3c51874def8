"""Line numbers for tokens and mistakes. markdown-it itself keeps them only for blocks."""

from collections.abc import Callable

from markdown_it import MarkdownIt, rules_inline
from markdown_it.ruler import RuleOptionsType
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_ref

InlineRule = Callable[[StateInline, bool], bool]

INTERRUPTS: RuleOptionsType = {"alt": ["paragraph", "reference", "blockquote", "list"]}
"""For a block that needs no blank line before it."""


def positions_plugin(md: MarkdownIt) -> None:
    md.core.ruler.at("inline", _parse_inlines)
    md.inline.ruler.at("link", located(rules_inline.link))
    md.inline.ruler.at("image", located(rules_inline.image))
    md.inline.ruler.at("footnote_ref", located(lambda *args: footnote_ref(*args, always_match=True)))


def line_of(token: Token) -> int:
    return token.map[0] + 1 if token.map else 1


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def block_mistake(state: StateBlock, line: int, message: str) -> None:
    state.env["mistakes"].append((line + 1, message))


def inline_mistake(state: StateInline, message: str) -> None:
    state.env["mistakes"].append((_line(state, state.pos) + 1, message))


def located(rule: InlineRule) -> InlineRule:
    """The rule, with the line where it matched on the tokens that it makes."""

    def run(state: StateInline, silent: bool) -> bool:
        start, count = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        line = _line(state, start)
        for token in state.tokens[count:]:
            token.map = token.map or [line, line + 1]
        return True

    return run


def _line(state: StateInline, position: int) -> int:
    first: int = state.env["line"]
    return first + state.src.count("\n", 0, position)


def _parse_inlines(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "inline":
            state.env["line"] = line_of(token) - 1
            token.children = state.md.inline.parse(token.content, state.md, state.env, [])
