"""MyST's colon directives.

    :::{name} argument
    :option: text

    A body of Markdown, which may hold other directives.
    :::

The tokens are `directive_open`, the argument as `inline`, the body's tokens and `directive_close`.
"""

import re
from typing import NamedTuple

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock

from bayes_core.errors import quoted
from bayes_site.errors import unknown
from bayes_site.reading.markdown.positions import INTERRUPTS, block_mistake, line_text

NAMES = ("lab", "scenario", "note", "details", "include")

_OPENING = re.compile(r":{3,}\s*(\{?)\s*([^\s{}:]+)\s*(\}?)\s*(.*)")
_CLOSING = re.compile(r":{3,}")
_OPTION = re.compile(r":([^\s:]+)\s*:(.*)")
_FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")


class Option(NamedTuple):
    text: str
    line: int


def directives_plugin(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "directive", _directive, INTERRUPTS)
    md.block.ruler.at("lheading", _underlined_heading)


def _directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.src.startswith(":::", state.bMarks[start] + state.tShift[start]):
        return False
    if state.is_code_block(start):
        return False
    if silent:
        return True
    if not (opening := _OPENING.fullmatch(line_text(state, start))):
        block_mistake(state, start, "This ::: closes nothing. Remove it, or open a block with :::{note}.")
        state.line = start + 1
        return True

    left, name, right, argument = opening.groups()
    if name not in NAMES:
        block_mistake(state, start, unknown("directive", name, NAMES))
    elif not (left and right):
        block_mistake(state, start, f"A directive's name goes in braces: :::{{{name}}}")
    options, body = _options(state, start + 1, end)
    if name in NAMES[2:]:
        for option in options.values():
            block_mistake(state, option.line - 1, f"{{{name}}} takes no options. Remove this line.")
    closing = _find_closing(state, body, end)
    if closing is None:
        block_mistake(state, start, f"This {{{name}}} is never closed. End it with a line of :::")

    token = state.push("directive_open", "", 1)
    token.info, token.content, token.map = name, argument, [start, closing or body]
    token.meta = {"options": options, "closed": closing is not None}
    title = state.push("inline", "", 0)
    title.content, title.map = argument, [start, start + 1]
    if closing is not None:
        outer = state.parentType, state.lineMax
        state.parentType, state.lineMax = name, closing
        state.md.block.tokenize(state, body, closing)
        state.parentType, state.lineMax = outer
    state.push("directive_close", "", -1).info = name
    state.line = body if closing is None else closing + 1
    return True


def _options(state: StateBlock, start: int, end: int) -> tuple[dict[str, Option], int]:
    """The options, and the line after them. An indented line carries an option on."""
    options: dict[str, Option] = {}
    name, after = "", start
    for line in range(start, end):
        text = line_text(state, line)
        if option := _OPTION.fullmatch(text):
            name, indent = option[1], state.sCount[line]
            if name in options:
                message = f"{quoted(name)} is already given on line {options[name].line}. Keep one."
                block_mistake(state, line, message)
            options[name] = Option(option[2].strip(), line + 1)
        elif not text:
            continue
        elif name and line == after and state.sCount[line] > indent and not text.startswith((":::", "|")):
            options[name] = Option(f"{options[name].text} {text}".strip(), options[name].line)
        else:
            break
        after = line + 1
    return options, after


def _find_closing(state: StateBlock, start: int, end: int) -> int | None:
    depth, fence = 1, ""
    for line in range(start, end):
        text = line_text(state, line)
        if text and state.sCount[line] < state.blkIndent:
            break
        if fence:
            fence = "" if text.startswith(fence) and not text.strip(fence[0]) else fence
        elif code := _FENCE.match(text):
            fence = code[0]
        elif _CLOSING.fullmatch(text):
            if (depth := depth - 1) == 0:
                return line
        elif _OPENING.fullmatch(text):
            depth += 1
    return None


def _underlined_heading(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """In a lab, `---` under a line of text divides the body and makes no heading."""
    if state.parentType == "lab":
        return False
    outer = state.parentType
    found = rules_block.lheading(state, start, end, silent)
    state.parentType = outer
    return found
