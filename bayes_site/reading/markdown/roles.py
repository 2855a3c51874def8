"""MyST's roles: {name}`text`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from bayes_site.errors import unknown
from bayes_site.reading.markdown.positions import inline_mistake, located

NAMES = ("live", "value", "pin", "state")

_ROLE = re.compile(r"\{([\w-]+)\}(`++)(.+?)(?<!`)\2(?!`)", re.DOTALL)
_BROKEN = re.compile(rf"\{{({'|'.join(NAMES)})\}}")


def roles_plugin(md: MarkdownIt) -> None:
    md.inline.ruler.before("backticks", "role", located(_role))


def _role(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] != "{":
        return False
    if not (role := _ROLE.match(state.src, state.pos, state.posMax)):
        if not silent and (broken := _BROKEN.match(state.src, state.pos)):
            inline_mistake(state, f"A role's text goes straight after it, in backticks: {broken[0]}`…`")
        return False
    if not silent and role[1] not in NAMES:
        inline_mistake(state, unknown("role", role[1], NAMES))
    elif not silent:
        if role[1] == "pin" and not state.src[role.end() : role.end() + 1].isalnum():
            state.pending = state.pending.rstrip(" ")  # A pin prints nothing, and leaves no gap.
        token = state.push("role", "", 0)
        token.info, token.content = role[1], " ".join(role[3].split())
    state.pos = role.end()
    return True
