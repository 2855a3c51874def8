"""Tokens to HTML. The tokens are only read, so a parsed page can be rendered again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from bayes_core.errors import InputError
from bayes_core.labs.arithmetic import follow, live_name
from bayes_core.markup import Html, escape, tag
from bayes_core.markup.tree import plain
from bayes_core.messages import _
from bayes_site.reading import values
from bayes_site.reading.addresses import root_from
from bayes_site.reading.attachments import REMOTE
from bayes_site.reading.documents import Block
from bayes_site.reading.lab_options import AlreadyReported
from bayes_site.reading.markdown import PARSER
from bayes_site.reading.markdown.positions import line_of
from bayes_site.reading.references import References
from bayes_site.rendering import links, maths
from bayes_site.rendering.maths import Piece
from bayes_site.rendering.pages import Heading, Preset

Tokens = Sequence[Token]

_STOCK = RendererHTML()


def _scrolls(label: str) -> str:
    """A box that may scroll sideways has to be reachable, and named, for the keyboard."""
    return f'tabindex="0" role="group" aria-label="{escape(label)}"'


def _only_pins(inline: Token) -> bool:
    """Such a paragraph prints nothing."""
    return all(
        child.info == "pin" or (child.type in ("text", "softbreak") and not child.content.strip(" "))
        for child in inline.children or ()
    )


def include_marker(name: str) -> str:
    """Stands for a block until every page is known. No author's text can look like it."""
    return f"<!--include {escape(name)}-->"


class Renderer:
    """Renders one page's blocks, and gathers the headings, presets and live values that it meets.

    A method named `_on_TYPE` renders the tokens of that type; markdown-it renders the rest.
    """

    def __init__(self, references: References) -> None:
        self.references = references
        self.document = references.document
        self.section = ""
        self.headings: list[Heading] = []
        self.presets: list[Preset] = []
        self.live: dict[str, list[str]] = {id: [] for id in self.document.labs}
        self.includes: list[tuple[str, int]] = []
        self._footnote_numbers = {label: number for number, label in enumerate(self.document.footnotes, 1)}
        self._in_lab = False

    def html(self, tokens: Tokens) -> str:
        parts: list[Any] = []
        for index, token in enumerate(tokens):
            if token.type == "paragraph_open" and _only_pins(tokens[index + 1]):
                continue
            if token.type == "paragraph_close" and _only_pins(tokens[index - 1]):
                continue
            if rule := getattr(self, f"_on_{token.type}", None):
                with self._at(line_of(token)):
                    parts.append(rule(token, tokens, index))
            elif token.type == "text":
                parts.append(escape(token.content))
            else:
                stock = _STOCK.rules.get(token.type, _STOCK.renderToken)
                parts.append(stock(tokens, index, PARSER.options, {}))
        return "".join(parts)

    def text(self, tokens: Tokens | None) -> str:
        """Inline tokens as plain text."""
        parts = []
        for token in tokens or ():
            if token.type in ("text", "code_inline"):
                parts.append(token.content)
            elif token.type in ("softbreak", "hardbreak"):
                parts.append(" ")
            elif token.type == "role":
                parts.append(self._role(token.info, token.content, line_of(token)).text)
            elif token.type.startswith("math_"):
                with self._at(line_of(token)):
                    parts.append(plain(Html(self._mathml(token, display=False))))
        return " ".join("".join(parts).split())

    def lab_html(self, part: list[Block]) -> str:
        self._in_lab = True
        html = "".join(map(self.html, part))
        self._in_lab = False
        return html.strip()

    def footnotes(self) -> str:
        items = []
        for label, number in self._footnote_numbers.items():
            tokens, href = self.document.footnotes[label], f"#fnref:{number}"
            back = tag("a", "↩︎", class_="footnote-backref", href=href, aria_label=_("Back to the text"))
            if tokens and tokens[-1].type == "paragraph_close" and not _only_pins(tokens[-2]):
                note = f"{self.html(tokens[:-1])} {back}</p>"
            else:
                note = self.html(tokens).strip() + back
            items.append(f'<li id="fn:{number}">{note}</li>\n')
        return f"<ol>\n{''.join(items)}</ol>" if items else ""

    @contextmanager
    def _at(self, line: int) -> Iterator[None]:
        try:
            yield
        except maths.FormulaError as error:
            self.references.report(line + error.line, str(error))
        except InputError as error:
            self.references.report(line, str(error))
        except AlreadyReported:
            pass

    def _role(self, name: str, text: str, line: int) -> Piece:
        with self._at(line):
            if name == "state":
                tone, *words = text.split(" ", 1)
                return Piece("".join(words) or tone, {"class": maths.tone_class(tone)})
            if name == "live":
                return self._live(text)
            if name == "pin" and not values.split_claim(text)[1]:
                raise InputError("A pin makes a claim with ==, < or >, as in alarm.posterior == 15.38%.")
            read, value = self.references.value(text, self.document)
            if name == "value":
                used = [query for query, each in read.queries if each.answer == value.answer]
                first, *more = dict.fromkeys(lab for query in used for lab in self._labs_of(query)) or [None]
                attributes = {"class": "value", "data-of": first, "data-answer": value.answer}
                return Piece(value.text, attributes, tuple(filter(None, more)) if value.answer else ())
        return Piece("", {})

    def _labs_of(self, query: values.Query) -> list[str]:
        """The lab that a value is of; or this page's labs that tell its scenario."""
        if self.references.is_lab(query, self.document):
            return [query.lab if query.page in (None, self.document.name) else f"{query.page}/{query.lab}"]
        named = ((id, lab.options.get("scenario")) for id, lab in self.document.labs.items())
        return [id for id, scenario in named if scenario and scenario.text == query.lab]

    def _live(self, text: str) -> Piece:
        text, claims, _claim = values.split_claim(text)
        read = self.references.sum(text, self.document)
        queries = [query for query, _value in read.queries]
        if claims or not queries or any(query.settings or query.page for query in queries):
            raise InputError("A live value follows a lab on this page as it stands. Use value for this.")
        if not all(self.references.is_lab(query, self.document) for query in queries):
            raise InputError("A scenario has no controls to follow. Name a lab that tells it, or use value.")
        if len({query.lab for query in queries}) > 1:
            raise InputError("A live sum follows one lab. Use value for this, or keep to one lab's values.")
        if self._in_lab:
            raise InputError("Text inside a lab cannot follow the controls. Use value, or move it out.")
        lab, form = self.references.lab(self.document, queries[0].lab), read.result()[1]
        name = live_name(read.parts, form) if form or read.parts[1:] else queries[0].name
        if name not in self.live[lab.id]:
            self.live[lab.id].append(name)
        return Piece(follow(lab, [name])[name], {"class": "live", "data-live": f"{lab.id}.{name}"})

    def _mathml(self, token: Token, *, display: bool) -> str:
        def role(name: str, text: str, offset: int) -> Piece:
            return self._role(name, text, line_of(token) + offset)

        return maths.to_mathml(token.content, display=display, role=role)

    def _on_inline(self, token: Token, tokens: Tokens, index: int) -> str:
        before = tokens[index - 1]
        if before.type == "directive_open":
            title = self.html(token.children or [])
            if before.info == "details":
                return tag("summary", Html(title) or _("Details")) + "\n"
            return f'<p class="note-title">{title}</p>\n' if title and before.info == "note" else ""
        return self.html(token.children or []).strip(" \n")

    def _on_role(self, token: Token, *_rest: object) -> str:
        piece = self._role(token.info, token.content, line_of(token))
        return piece.html() if piece.attributes else ""

    def _on_math_inline(self, token: Token, *_rest: object) -> str:
        return self._mathml(token, display=False)

    def _on_math_block(self, token: Token, *_rest: object) -> str:
        mathml, scrolls = self._mathml(token, display=True), _scrolls(_("Formula"))
        return f'<div class="math-block" {scrolls}>{mathml}</div>\n'

    def _on_math_display(self, token: Token, *_rest: object) -> str:
        mathml, scrolls = self._mathml(token, display=True), _scrolls(_("Formula"))
        return f'<span class="math-block" style="display:block" {scrolls}>{mathml}</span>'

    def _on_table_open(self, *_rest: object) -> str:
        scrolls = _scrolls(_("Table"))
        return f'<div class="table-scroll" {scrolls}><table>\n'

    def _on_table_close(self, *_rest: object) -> str:
        return "</table></div>\n"

    def _on_fence(self, token: Token, *_rest: object) -> str:
        language = next((f"language-{word}" for word in token.info.split()), None)
        return f'<pre tabindex="0">{tag("code", token.content, class_=language)}</pre>\n'

    _on_code_block = _on_fence

    def _on_heading_open(self, token: Token, tokens: Tokens, index: int) -> str:
        id, text = token.meta["id"], self.text(tokens[index + 1].children)
        if not token.level:
            self.headings.append(Heading(int(token.tag[1]), id, text, token.meta["explicit"], self.section))
        return f'<{token.tag} id="{escape(id)}">'

    def _on_heading_close(self, token: Token, tokens: Tokens, index: int) -> str:
        href = f"#{tokens[index - 2].meta['id']}"
        anchor = tag("a", "#", class_="anchor", href=href, aria_label=_("Link to this section"))
        return f"{anchor}</{token.tag}>\n"

    def _on_directive_open(self, token: Token, tokens: Tokens, index: int) -> str:
        if token.info == "include":
            if self._in_lab or tokens[index + 2].type != "directive_close":
                raise InputError(
                    "An include stands outside any lab, and has no body. Close it on the next line."
                )
            self.includes.append((token.content, line_of(token)))
            return include_marker(token.content) + "\n"
        return {"note": '<aside class="note" role="note">\n', "details": "<details>\n"}.get(token.info, "")

    def _on_directive_close(self, token: Token, *_rest: object) -> str:
        return {"note": "</aside>\n", "details": "</details>\n"}.get(token.info, "")

    def _on_link_open(self, token: Token, tokens: Tokens, index: int) -> str:
        link = links.resolve(str(token.attrs["href"]), self.references)
        if link.settings:
            end = next(at for at in range(index, len(tokens)) if tokens[at].type == "link_close")
            text = self.text(tokens[index:end])
            self.presets.append(Preset(text, link.href, self.section, link.page, link.settings))
        here = link.settings and link.page == self.document.name and "embed=" not in link.href
        attributes = {"class": "preset" if here else "", "href": link.href, "title": token.attrs.get("title")}
        return f"<a{_STOCK.renderAttrs(token.copy(attrs={k: v for k, v in attributes.items() if v}))}>"

    def _on_image(self, token: Token, *_rest: object) -> str:
        if REMOTE.match(source := str(token.attrs["src"])):
            raise InputError("Pages load nothing from elsewhere. Save this picture in the content folder.")
        address, width, height = self.references.attachments.image(unquote(source))
        return tag(
            "img",
            src=root_from(self.document.name) + address,
            alt=self.text(token.children),
            title=str(token.attrs.get("title", "")) or None,
            width=width,
            height=height,
            loading="lazy",
        )

    def _on_footnote_ref(self, token: Token, *_rest: object) -> Html:
        number = self._footnote_numbers.get(token.meta["label"])
        id = f"fnref:{number}" if token.meta.get("first") else None
        link = tag(
            "a", str(number), href=f"#fn:{number}", id=id, aria_label=_("Footnote {number}", number=number)
        )
        return tag("sup", link, class_="footnote-ref")
