"""MyST's directives, between colons or backticks, and Quarto's callouts and theorems.

:::{name} argument
:option: text

A body of Markdown, which may hold other directives.
:::
"""

import re
from contextlib import suppress

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from mdit_py_plugins.attrs.parse import ParseError, parse

from bayes_site.errors import quoted
from bayes_site.reading.markdown.comments import without_comments
from bayes_site.reading.markdown.directive_bodies import NAMES, OURS, Option, Written, push_directive
from bayes_site.reading.markdown.positions import INTERRUPTS, block_mistake, line_text, starts_with

QUARTO = {
    "def": "definition",
    "thm": "theorem",
    "lem": "lemma",
    "cor": "corollary",
    "prp": "proposition",
    "exm": "example",
    "rem": "remark",
    "exr": "exercise",
    "sol": "solution",
}
# In braces after backticks, these start a chunk of code.
_LANGUAGES = ("r", "python", "julia", "ojs", "bash", "sql", "stan", "mermaid", "dot")

_OPENING = re.compile(r"(:{3,})\s*(\{?)\s*(?:prf:)?([^\s{}:]+)\s*(\}?)\s*(.*)")
_FENCED = re.compile(r"(`{3,}|~{3,}) ?(\{)(?:prf:)?([A-Za-z][\w:-]*)(\})\s*(.*)")
_CLOSING = re.compile(r":{3,}")
_OPTION = re.compile(r":([^\s:]+)\s*:(.*)")
_UNDERLINE = re.compile(r"[-=][ \t]*$", re.MULTILINE)
_FENCE = re.compile(r"`{3,}(?=[^`]*$)|~{3,}")


def directives_plugin(md: MarkdownIt) -> None:
    md.block.ruler.before("table", "directive", _directive, INTERRUPTS)
    md.block.ruler.at("lheading", _underlined_heading)


def _directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not starts_with(state, start, (":::", "```", "~~~")):
        return False
    text = line_text(state, start)
    opening = _OPENING.fullmatch(text) or _FENCED.fullmatch(text)
    if text[0] != ":" and (not opening or opening[3].lower() in _LANGUAGES):
        return False
    if silent:
        return True
    if not opening:
        block_mistake(state, start, "This ::: closes nothing. Remove it, or open a block with :::{note}.")
        state.line = start + 1
        return True

    fence, left, name, right, argument = opening.groups()
    options, body = _options(state, start + 1, end, carried_on=name in OURS)
    closing = _find_closing(state, body, end, fence)
    if closing is None:
        block_mistake(state, start, f"This {{{name}}} is never closed. End it with a line of {fence[0] * 3}")
    written = Written(name, argument, options, start, body, closing)
    if name.startswith((".", "#", "callout-")):
        _from_quarto(state, written, text.lstrip(": "))
    elif name in NAMES and not (left and right):
        block_mistake(state, start, f"A directive's name goes in braces: :::{{{name}}}")
    push_directive(state, written)
    state.line = body if closing is None else closing + 1
    return True


def _from_quarto(state: StateBlock, written: Written, braces: str) -> None:
    attributes = {"class": written.name}
    with suppress(ParseError):
        attributes = (
            parse(re.sub(r"='([^'\"]*)'", r'="\1"', braces))[1] if braces.startswith("{") else attributes
        )
    label, classes = attributes.get("id", ""), attributes.get("class", "").replace("callout-", "").split()
    name = QUARTO.get(label.partition("-")[0]) or next(
        (x for x in classes if x in NAMES and x not in OURS), ""
    )
    if re.search(r"\b(?:hidden|content-visible|notes|d-none)\b", " ".join(classes)):
        message = "Quarto can hide this block, but here it would be published. Delete it or put it between %%"
        block_mistake(state, written.start, f"{message} signs; to show it, remove its two ::: lines.")
    elif not name:
        message = "Of Quarto's blocks, only callouts, theorems and proofs are known. Keep the text and remove"
        block_mistake(state, written.start, f"{message} its two ::: lines, or make it a :::{{note}}.")
    written.name = name or "note"
    written.argument = attributes.get("title") or attributes.get("name", "")
    heading = re.fullmatch(r"#+ +(.*)", line_text(state, first := state.skipEmptyLines(written.body)))
    if heading and not written.argument and written.closing:
        written.argument, written.body = heading[1], first + 1
    options = {"label": label, "class": "dropdown" if attributes.get("collapse") == "true" else ""}
    written.options = {key: Option(text, written.start + 1) for key, text in options.items()}


def _options(state: StateBlock, start: int, end: int, *, carried_on: bool) -> tuple[dict[str, Option], int]:
    """The options, and the line after them. Where they are `carried_on`, an indented line does that."""
    if not carried_on and start < end and line_text(state, start) == "---":
        return _yaml_options(state, start, end)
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
        elif not text or (carried_on and without_comments(text) == ""):
            continue
        elif (
            carried_on
            and name
            and line == after
            and state.sCount[line] > indent
            and not text.startswith((":::", "|"))
        ):
            options[name] = Option(f"{options[name].text} {text}".strip(), options[name].line)
        else:
            break
        after = line + 1
    for name, (text, line) in options.items():
        if (bare := without_comments(text)) is None:
            block_mistake(state, line - 1, "This comment is never closed. End it within its option.")
        options[name] = Option(bare or "", line)
    return options, after


def _yaml_options(state: StateBlock, start: int, end: int) -> tuple[dict[str, Option], int]:
    """MyST's other form: lines of `name: text` between lines of `---`. Nested ones are for notebooks."""
    options: dict[str, Option] = {}
    for line in range(start + 1, end):
        if (text := line_text(state, line)) == "---":
            return options, line + 1
        if text.startswith("- ") and options:
            name, (items, first) = options.popitem()
            options[name] = Option(f"{items} {text[2:]}".strip(), first)
        elif option := _OPTION.fullmatch(f":{text}"):
            if state.sCount[line] == state.sCount[start] and option[1] != "mystnb":
                options[option[1]] = Option(option[2].strip(" \"'"), line + 1)
        elif state.sCount[line] == state.sCount[start]:
            break
    return {}, start


def _find_closing(state: StateBlock, start: int, end: int, opening: str) -> int | None:
    depth, fence = 1, "" if opening[0] == ":" else opening
    for line in range(start, end):
        text = line_text(state, line)
        if text and state.sCount[line] < state.blkIndent:
            break
        if fence:
            fence = "" if text.startswith(fence) and not text.strip(fence[0]) else fence
            if not fence and opening[0] != ":":
                return line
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
    if "underlines" not in state.env:  # Most pages have none, and the rule reads each paragraph to its end.
        state.env["underlines"] = bool(_UNDERLINE.search(state.src))
    if state.parentType == "lab" or not state.env["underlines"]:
        return False
    outer = state.parentType
    found = rules_block.lheading(state, start, end, silent)
    state.parentType = outer
    return found
