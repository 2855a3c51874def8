"""CommonMark with directives, roles, maths, tables, footnotes and definition lists: text in, tokens out."""

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from bayes_site.reading.markdown.directives import directives_plugin
from bayes_site.reading.markdown.dollars import dollars_plugin
from bayes_site.reading.markdown.positions import positions_plugin
from bayes_site.reading.markdown.roles import roles_plugin
from bayes_site.reading.markdown.tables import tables_plugin
from bayes_site.reading.markdown.typos import typos_plugin

PARSER = (
    MarkdownIt("commonmark", {"html": False, "typographer": True, "xhtmlOut": False, "maxNesting": 50})
    .enable(["smartquotes", "strikethrough"])
    .use(deflist_plugin)
    .use(footnote_plugin, inline=False, move_to_end=False, always_match_refs=True)
    .use(positions_plugin)
    .use(tables_plugin)
    .use(directives_plugin)
    .use(dollars_plugin)
    .use(roles_plugin)
    .use(typos_plugin)
)


def parse(text: str) -> tuple[list[Token], list[tuple[int, str]]]:
    """The tokens, and a line and a message for each mistake in the syntax."""
    mistakes: list[tuple[int, str]] = []
    return PARSER.parse(text, {"mistakes": mistakes}), mistakes
