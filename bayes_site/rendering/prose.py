"""Tokens to HTML. The tokens are only read, so a parsed page can be rendered again."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from bayes_core.errors import InputError
from bayes_core.markup import Html, bidi, escape, tag
from bayes_core.markup.tree import plain
from bayes_core.messages import _
from bayes_site.errors import quoted
from bayes_site.reading.blocks import Block
from bayes_site.reading.documents import Document
from bayes_site.reading.lab_options import AlreadyReported
from bayes_site.reading.labels import equation_id
from bayes_site.reading.markdown import PARSER
from bayes_site.reading.markdown.html import BLOCKS
from bayes_site.reading.markdown.positions import line_of
from bayes_site.reading.references import References
from bayes_site.reading.tex import Formula, tag_tex
from bayes_site.reading.tex.scanning import FormulaError
from bayes_site.rendering import boxes, elements, language_marks, links, maths, wrapping
from bayes_site.rendering.code import code_block
from bayes_site.rendering.elements import scrolls
from bayes_site.rendering.maths import Piece
from bayes_site.rendering.pages import Heading, Preset
from bayes_site.rendering.roles import Roles

Tokens = Sequence[Token]

_STOCK = RendererHTML()
_UNSPACED = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uff9f]{2}")


def _prints_nothing(inline: Token) -> bool:
    """As a paragraph of pins, comments or macros does."""
    return all(
        child.info == "pin"
        or child.meta.get("formula") == Formula("")
        or (child.type in ("text", "softbreak") and not child.content.strip(" "))
        for child in inline.children or ()
    )


def include_marker(name: str) -> str:
    """Stands for a block until every page is known. No author's text can look like it."""
    return f"<!--include {escape(name)}-->"


class Renderer:
    """Renders one page's blocks, and gathers the headings, presets and glyphs that it meets.

    A method named `_on_TYPE` renders the tokens of that type; markdown-it renders the rest.
    """

    def __init__(self, references: References) -> None:
        self.references = references
        self.document = references.document
        self.section = ""
        self.headings: list[Heading] = []
        self.presets: list[Preset] = []
        self.roles = Roles(references)
        self.glyphs: set[str] = set()
        self.includes: list[tuple[str, int]] = []
        self._footnote_numbers = {label: number for number, label in enumerate(self.document.footnotes, 1)}
        self._pieces: dict[tuple[str, str, int], Piece] = {}
        self._formulas: dict[tuple[int, bool], str] = {}
        self._leaving: Document | None = None

    def html(self, tokens: Tokens) -> str:
        parts: list[Any] = []
        for index, token in enumerate(tokens):
            if token.type == "paragraph_open" and _prints_nothing(tokens[index + 1]):
                continue
            if token.type == "paragraph_close" and _prints_nothing(tokens[index - 1]):
                continue
            if rule := getattr(self, f"_on_{token.type}", None):
                with self._at(line_of(token)):
                    parts.append(rule(token, tokens, index))
            elif token.type == "text":
                parts.append(escape(bidi.ordered(token.content)))
            elif token.type == "link_close":
                parts += "</a>", self._language_of(self._leaving) if self._leaving else ""
            else:
                stock = _STOCK.rules.get(token.type, _STOCK.renderToken)
                parts.append(stock(tokens, index, PARSER.options, {}))
        return "".join(parts)

    def text(self, tokens: Tokens | None, *, answers: bool = True) -> str:
        """Inline tokens as plain text."""
        parts = []
        for token in tokens or ():
            if token.type in ("text", "code_inline"):
                parts.append(token.content)
            elif token.type == "html_inline":  # In a picture's description, it is only text.
                parts.append(
                    " " * (token.meta["tag"].name in {"br", *BLOCKS}) if token.meta else token.content
                )
            elif token.type in ("softbreak", "hardbreak"):
                parts.append(" ")
            elif token.type == "image":
                parts.append(self.text(token.children, answers=answers))
            elif not answers and self.states_answer(token):
                continue
            elif token.type == "role":
                parts.append(self._role(token.info, token.content, line_of(token)).text)
            elif token.type.startswith("math_"):
                parts.append(plain(Html(self._mathml(token, display=token.type != "math_inline"))))
        return " ".join("".join(parts).split())

    def states_answer(self, token: Token) -> bool:
        """Whether it shows a lab's answer, or pins what its sentence says."""
        if token.type == "role":
            piece = self._role(token.info, token.content, line_of(token))
            return token.info in ("live", "pin") or bool(piece.attributes.get("data-answer"))
        mathml = self._mathml(token, display=token.type != "math_inline") if "formula" in token.meta else ""
        return " data-answer" in mathml or " data-live" in mathml

    def lab_html(self, part: list[Block]) -> str:
        self.roles.in_lab = True
        html = "".join(map(self.html, part))
        self.roles.in_lab = False
        return html.strip()

    def footnotes(self) -> str:
        items = []
        for label, number in self._footnote_numbers.items():
            tokens, href = self.document.footnotes[label], f"#fnref:{number}"
            back = tag("a", "↩︎", class_="footnote-backref", href=href, aria_label=_("Back to the text"))
            if tokens and tokens[-1].type == "paragraph_close" and not _prints_nothing(tokens[-2]):
                note = f"{self.html(tokens[:-1])} {back}</p>"
            else:
                note = self.html(tokens).strip() + back
            items.append(f'<li id="fn:{number}">{note}</li>\n')
        return f"<ol>\n{''.join(items)}</ol>" if items else ""

    @contextmanager
    def _at(self, line: int) -> Iterator[None]:
        try:
            yield
        except FormulaError as error:
            self.references.report(line + error.line, str(error))
        except InputError as error:
            self.references.report(line, str(error))
        except AlreadyReported:
            pass

    def _role(self, name: str, text: str, line: int) -> Piece:
        if (key := (name, text, line)) not in self._pieces:
            self._pieces[key] = Piece("", {})
            with self._at(line):
                self._pieces[key] = self.roles.piece(name, text)
        return self._pieces[key]

    def _mathml(self, token: Token, *, display: bool) -> str:
        """Nothing for a formula that is wrong, or that only defines macros."""
        if (key := (id(token), display)) not in self._formulas:
            self._formulas[key] = ""
            with self._at(line_of(token)):
                if error := token.meta.get("error"):
                    raise error
                if token.meta["formula"].tex:
                    self._formulas[key] = self._convert(
                        token.meta["formula"], line_of(token), display=display
                    )
        return self._formulas[key]

    def _convert(self, formula: Formula, line: int, *, display: bool) -> str:
        mathml = maths.to_mathml(
            formula, display=display, role=lambda name, text, offset: self._role(name, text, line + offset)
        )
        self.glyphs.update(mathml)
        return mathml

    def _on_inline(self, token: Token, tokens: Tokens, index: int) -> str:
        for mistake in token.meta.get("mistakes", ()):
            self.references.report(*mistake)
        html = self.html(token.children or []).strip(" \n")
        html = wrapping.with_punctuation(html) if "</math>" in html else html
        before = tokens[index - 1]
        if before.type == "directive_open":
            return boxes.title(before, Html(html), self.roles)
        item = tokens[index - 2] if before.type == "paragraph_open" else before
        if "checked" in item.meta:
            state = _("Done") if item.meta["checked"] else _("Not done")
            return (
                tag("input", type="checkbox", disabled=True, checked=item.meta["checked"], aria_label=state)
                + html
            )
        return html

    def _on_softbreak(self, token: Token, tokens: Tokens, index: int) -> str:
        """Chinese and Japanese have no spaces, and a browser would show one for the end of a line."""
        before = "".join(each.content for each in tokens[max(index - 3, 0) : index])
        after = "".join(each.content for each in tokens[index + 1 : index + 4])
        return "" if _UNSPACED.fullmatch(before[-1:] + after[:1]) else "\n"

    def _on_list_item_open(self, token: Token, tokens: Tokens, index: int) -> str:
        return _STOCK.renderToken(tokens, index, PARSER.options, {})

    def _on_role(self, token: Token, *_rest: object) -> str:
        piece = self._role(token.info, token.content, line_of(token))
        if piece.element == "a" and (page := links.elsewhere(str(piece.attributes["href"]), self.references)):
            link = piece._replace(attributes={**piece.attributes, "hreflang": page.front.language})
            return f"{link.html()}{self._language_of(page)}"
        return piece.html() if piece.attributes or piece.element else ""

    def _language_of(self, page: Document) -> str:
        return language_marks.note(page.front.language, self.document.front.language)

    def _on_math_inline(self, token: Token, *rest: object) -> str:
        if (formula := token.meta.get("formula")) and formula.number:
            return self._on_math_display(token, *rest)
        return wrapping.inline(self._mathml(token, display=False))

    def _on_math_display(self, token: Token, *_rest: object) -> str:
        if not (mathml := self._mathml(token, display=True)):
            return ""
        name, end = ("div", "\n") if token.type == "math_block" else ("span", "")
        html = f'<{name} class="math-block" {scrolls(_("Formula"))}>{wrapping.display(mathml)}</{name}>'
        if number := token.meta["formula"].number:
            shown = self._convert(Formula(tag_tex(number)), line_of(token), display=False)
            beside = tag("span", Html(shown), class_="equation-number")
            html = tag(name, Html(html), beside, class_="numbered", id=equation_id(number) or None)
        return html + end

    _on_math_block = _on_math_display

    def _on_html_inline(self, token: Token, *_rest: object) -> str:
        html = elements.element(written := token.meta["tag"], self.references)
        if written.name != "table":
            return html
        return (
            f"{html}</div>" if written.closes else f'<div class="table-scroll" {scrolls(_("Table"))}>{html}'
        )

    def _on_myst_target(self, token: Token, *_rest: object) -> str:
        return tag("span", id=token.meta["id"]) if token.meta["id"] else ""

    def _on_html_open(self, *_rest: object) -> str:
        return ""

    _on_html_close = _on_myst_block_break = _on_myst_line_comment = _on_html_open

    def _on_table_open(self, *_rest: object) -> str:
        return f'<div class="table-scroll" {scrolls(_("Table"))}><table>\n'

    def _on_table_close(self, *_rest: object) -> str:
        return "</table></div>\n"

    def _on_fence(self, token: Token, *_rest: object) -> str:
        title = tag("p", tag("code", name)) if (name := token.meta.get("title")) else ""
        return f"{title}{code_block(token.content, token.meta.get('language', ''))}\n"

    _on_code_block = _on_fence

    def _on_heading_open(self, token: Token, tokens: Tokens, index: int) -> str:
        id, text = token.meta["id"], self.text(tokens[index + 1].children)
        if not token.level:
            self.headings.append(Heading(int(token.tag[1]), id, text, token.meta["explicit"], self.section))
        return f'<{token.tag} id="{escape(id)}">'

    def _on_heading_close(self, token: Token, tokens: Tokens, index: int) -> str:
        opening = tokens[index - 2]
        href = f"#{opening.meta['id']}"
        anchor = tag("a", "#", class_="anchor", href=href, aria_label=_("Link to this section"))
        return f"{anchor}</{opening.tag}>\n"

    def _on_directive_open(self, token: Token, tokens: Tokens, index: int) -> str:
        if token.info == "include":
            if self.roles.in_lab or tokens[index + 2].type != "directive_close":
                raise InputError(
                    "An include stands outside any lab, and has no body. Close it on the next line."
                )
            self.includes.append((token.content, line_of(token)))
            return include_marker(token.content) + "\n"
        return boxes.opening(token)

    def _on_directive_close(self, token: Token, *_rest: object) -> str:
        return boxes.CLOSING.get(token.info, "")

    def _on_link_open(self, token: Token, tokens: Tokens, index: int) -> str:
        if tokens[index + 1].type == "link_close":
            raise InputError("This link has no text. Put some in the square brackets, or write {ref}`label`.")
        link = links.resolve(str(token.attrs["href"]), self.references)
        if link.settings:
            end = next(at for at in range(index, len(tokens)) if tokens[at].type == "link_close")
            text = self.text(tokens[index:end])
            self.presets.append(Preset(text, link.href, self.section, link.page, link.settings))
        here = link.settings and link.page == self.document.name and "embed=" not in link.href
        self._leaving = links.elsewhere(link.href, self.references)
        attributes = {"class": "preset" if here else "", "href": link.href, "title": token.attrs.get("title")}
        attributes["hreflang"] = self._leaving.front.language if self._leaving else ""
        return f"<a{_STOCK.renderAttrs(token.copy(attrs={k: v for k, v in attributes.items() if v}))}>"

    def _on_image(self, token: Token, tokens: Tokens, index: int) -> str:
        for name in token.meta.get("insecure_attrs", ()):
            raise InputError(
                f"A picture takes width, height and fig-alt in braces, and not {quoted(name)}. "
                "For a label and a caption, write :::{figure} FILE with a :name: option."
            )
        given = {name: str(value) for name, value in token.attrs.items() if name != "fig-align"}
        given["alt"] = given.pop("fig-alt", "") or self.text(token.children)
        if sized := re.fullmatch(r"(.*?) ?\| ?(\d{2,})(?:x\d+)?", given["alt"]):  # As Obsidian has it.
            given["alt"], given["width"] = sized.groups()
        in_figure = index > 1 and tokens[index - 2].info == "figure"
        return elements.image(given, self.references) + (
            boxes.caption(tokens[index - 2]) if in_figure else ""
        )

    def _on_footnote_ref(self, token: Token, *_rest: object) -> Html:
        number = self._footnote_numbers.get(token.meta["label"])
        id = f"fnref:{number}" if token.meta.get("first") else None
        link = tag(
            "a", str(number), href=f"#fn:{number}", id=id, aria_label=_("Footnote {number}", number=number)
        )
        return tag("sup", link, class_="footnote-ref")
