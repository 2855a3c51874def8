"""Finding the messages, and handing their translations to templates, scripts and styles."""

import json
import re

import pytest

from bayes_core import messages
from bayes_site import assets
from bayes_site.assets.esbuild import read_sources
from bayes_site.assets.messages import Message
from bayes_site.errors import SourceError
from bayes_site.messages import extract, messages_in
from bayes_site.publishing.publication import LazyPublication
from bayes_site.rendering.content import Reader
from tests.support.lessons import write

CATALOGUE = r"""
msgid "Skip to the text"
msgstr "<i>Skip</i>"

msgid "Lab: {name}"
msgstr "<{name}>"

msgid "Running…"
msgstr "</script>"

msgid "Your guess"
msgstr "\"</style>\\"
"""


@pytest.fixture
def front_page(tmp_path):
    def render(files):
        content = Reader(write(tmp_path, {"index.md": "# Front\n"} | files)).read()
        return LazyPublication(content, assets.collect()).file("index.html").decode()

    yield render
    messages.use(b"")


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.js", '_("a", { x: f(pgettext("c", "b"), "no") }); ngettext("d", "e", n, { y: "no" })'),
        ("a.js", 'return /"/.test(this.#x / 2) && `${f(`${_(`a`)}`)}` + pgettext(\n"c",\n\'b\');\n'
         'my_("no"); _(name); ngettext("\\u0064", "e", 1)'),
        ("a.py", 'f"{_(\'a\')}"; _(name, x=f(pgettext("c", "b"), "no")); messages.ngettext("d", "e", n)'),
        ("a.html", '{{ N_("a") }} {{ _(name, x=pgettext("c", "b", y="no")) }} {{ ngettext("d", "e", n) }}'),
    ],
)  # fmt: skip
def test_a_message_is_found_wherever_it_stands(name, source):
    assert list(messages_in(name, source)) == [Message("a"), Message("b", context="c"), Message("d", "e")]


def test_the_catalogue_has_the_words_of_each_kind_of_source():
    places = {place for message in extract() for place, _ in message.locations}
    assert {place.rpartition(".")[2] for place in places} == {"py", "html", "js", "css"}


def test_no_script_or_style_has_words_outside_a_message():
    known = {text for message in assets.collect().messages for text in message}
    loose = set()
    for name, source in read_sources(assets.TEMPLATE).items():
        if name.endswith(".css"):
            loose |= {*re.findall(r'content: "([^"]*[a-z]{2}[^"]*)"', source)}
            continue
        # Comments, and what only a developer reads.
        source = re.sub(
            r"(?s:/\*.*?\*/)|(?<!:)// .*|(new \w*(?<!Load)Error|console\.\w+|#restart)\(.*", "", source
        )
        loose |= {*re.findall(r'["`]([A-Z][a-z]+(?:[ .:…][^"`\n]*)?)["`]', source)} - known
    assert loose - {"Enter", "Escape", "Tab", "Arrow", "Counting Sans"} == set()


def test_an_english_page_carries_no_catalogue(front_page):
    assert not re.search("page-messages|--message-", front_page({}))


def test_a_page_carries_only_what_its_scripts_need_and_a_translation_is_only_text(front_page):
    html = front_page({"locale/en.po": CATALOGUE})
    assert "&lt;i&gt;Skip&lt;/i&gt;" in html
    assert json.loads(re.search('id="page-messages">(.*?)</script>', html)[1]) == {"Running…": "</script>"}
    assert r'<style>:root{--message-your-guess:"\000022 \00003c /style>\00005c ";}</style>' in html


def test_in_a_template_markup_stays_markup_and_the_rest_is_escaped(front_page):
    page = '{% for x in ["<", "<br>" | safe, tag("b", "<")] %}{{ _("Lab: {name}", name=x) }} {% endfor %}'
    html = front_page({"locale/en.po": CATALOGUE, "templates/page.html": page})
    assert html.split() == ["&lt;&lt;&gt;", "&lt;<br>&gt;", "&lt;<b>&lt;</b>&gt;"]


def test_a_missing_value_is_reported_at_its_line(front_page):
    with pytest.raises(SourceError, match=r"page\.html:2: .* no value for 'name'"):
        front_page({"templates/page.html": '\n{{ _("Lab: {name}", title=1) }}'})
