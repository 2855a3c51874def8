"""A site in a language with no Latin letters: in use, its pages show no English."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import pseudo
from tests.support.browser import PYTHON, box, hold_back, settled, wait_for_python
from tests.support.hosts import Host
from tests.support.lessons import write
from tests.support.sites import build

# Addresses and the names of files.
NOT_WORDS = re.compile(r"(http://)?127\.0\.0\.1\S*|[\w-]+\.(json|html|svg|png)")

LESSON = """---
description: Описание
goals: [Цель]
prerequisites: [Дроби]
redirect-from: [old]
---
# Урок

## Один

:::{lab} sensor
:id: a
:::

[Пример](?a.prior=0.2)

### Часть

## Два

:::{lab} predict
:id: g
:title: Догадка
:answer: a.posterior

Сколько?

---

Вот столько.
:::

## Три

:::{lab} python
:id: c
:title: Код

```python starter
x = 1
```

```text checks
Один
>>> x
1
```
:::
"""

CONTENT = {
    "site.toml": f'language = "{pseudo.LANGUAGE}"\nreview = "Проверка."\nnav = ["two"]',
    "index.md": "# Курс\n\n"
    + "".join(f":::{{include}} {block}\n:::\n\n" for block in ("start", "lessons", "overview")),
    "one.md": LESSON,
    "two.md": "# Второй\n\n:::{lab} workbook\n:id: w\n:title: Тетрадь\n:::\n\n:::{include} links\n:::\n",
}

# Notes every text that is ever in the page, however briefly. `.directory small` spells out a link.
LISTEN = """() => {
    const spoken = ["aria-label", "aria-description", "title", "alt", "placeholder"];
    window.said = new Set();
    const note = (node) => {
        const element = node instanceof Element ? node : node.parentElement;
        const own = element && !element.matches("script, style, noscript, .directory small");
        if (own && node instanceof Text) said.add(node.data);
        if (own && node === element) for (const name of spoken) said.add(node.getAttribute(name) ?? "");
        (node instanceof HTMLTemplateElement ? node.content : node).childNodes.forEach(note);
    };
    new MutationObserver((changes) => {
        for (const { type, target, addedNodes } of changes)
            (type === "childList" ? addedNodes : [target]).forEach(note);
    }).observe(document, { subtree: true, childList: true, characterData: true, attributeFilter: spoken });
}"""

FROM_STYLES = """() => [...document.querySelectorAll("body :not([data-shown])")]
    .flatMap((element) => ["::before", "::after"].map((part) => getComputedStyle(element, part).content))
    .flatMap((content) => content.match(/".*?"/g) ?? [])"""


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pseudo")
    files = CONTENT | {f"locale/{pseudo.LANGUAGE}.po": pseudo.catalogue()}
    return build(write(folder / "content", files), folder / "dist")


@pytest.fixture
def host(built):
    with Host(built) as host:
        yield host


@pytest.fixture
def page(new_page):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.add_init_script(f"({LISTEN})()")
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def english_in(text):
    return pseudo.english(NOT_WORDS.sub("", text))


def assert_translated(page, *expected):
    """Nothing that the page has said is English, and it has said each of `expected`."""
    texts = [*page.evaluate("[...said]"), *page.evaluate(FROM_STYLES)]
    assert [text for text in texts if english_in(text)] == []
    assert [text for text in expected if pseudo.pseudo(text) not in " ".join(texts)] == []


def says(locator, text):
    expect(locator).to_contain_text(pseudo.pseudo(text))


def test_the_pages_as_built(built, page, host):
    for name in ("404.html", "old/index.html"):
        assert pseudo.english_in((built / name).read_text(encoding="utf-8")) == set()
    for path, expected in (
        ("", "Start the first lesson"),
        ("two/", "No captures yet"),
        ("one/", "Lesson 1 of 2"),
    ):
        page.goto(host.url + path)
        assert_translated(page, expected)
    page.emulate_media(media="print")
    assert_translated(page, "Your guess", "Out of date: these results")


def test_sharing_presenting_and_embedding(page, host):
    page.goto(f"{host.url}one/?a.reveal=no")
    page.locator(".guess-first a").click()
    lab = settled(page.locator("#a"))
    lab.locator("[data-teach=share]").click()
    status = page.locator("#page-share [role=status]")
    page.locator("[data-copy=embed] button").click()
    says(status, "Copied: embed code")
    page.locator("[data-share=svg]").click()
    says(status, "Saved as")
    page.locator("[data-share=present]").click()
    page.locator("#page-present button").click()
    assert_translated(page, "Guess first", "Share this section", "Making the figure", "move a slider")

    host.faults["assets/main.*"] = "missing"
    page.goto(f"{host.url}one/?embed=a")
    expect(lab.locator(".resting")).to_be_visible()
    assert_translated(page, "To use the lab, open this address")


def test_waiting_and_failing(page, host):
    host.faults |= {"assets/python.*.bin": "missing", "assets/code-lab.*": "missing"}
    page.goto(f"{host.url}one/?a.prior={'1' * 9000}")
    says(page.locator("#page-trouble"), "The site did not send Python (error 404).")
    lab = page.locator("#a")
    box(lab, "prior").fill("12,34")
    says(lab.locator(".lab-status"), "Python could not answer")
    lab.locator("[data-work=capture]").click(force=True)
    page.locator(".work-foot button").click()
    page.locator("[data-work=json]").click()
    says(page.locator(".outcome"), "Your work is still here")
    assert_translated(page, "longer than 8 kB", "The editor did not load", "Not captured")


def test_the_workbook_and_the_editor(page, host):
    release = hold_back(page, PYTHON)
    page.goto(f"{host.url}one/")
    lab = page.locator("#a")
    lab.locator("[data-work=capture]").click()
    box(lab, "prior").fill("-777")
    says(lab.locator(".lab-status"), "Waiting for Python")
    page.locator("[data-editor=run]").click()
    release()
    wait_for_python(page)
    says(lab.locator(".lab-status"), "go to the marked box")
    expect(page.locator("#c .run .feedback")).to_be_visible(timeout=90_000)

    page.locator(".work-foot button").click()
    page.locator("#work-note").fill("я" * 2001)
    says(page.locator("#work-count"), "2\u202f001 of 2\u202f000 characters. Nothing was cut")
    page.locator("#work-note").fill("я")
    page.locator("[data-work=remove]").press("Enter")
    page.locator("[data-work=undo]").press("Enter")
    page.locator("[data-work=json]").press("Enter")
    says(page.locator(".outcome"), "Downloaded")
    assert_translated(
        page, "Captured as", "Downloading Python", "Running…", "Removed", "Not exported", "Kept."
    )


def test_the_scripts_choose_the_languages_own_plural(page, host):
    page.route("**/*.bin", lambda route: None)
    page.goto(f"{host.url}two/")
    for most, form in ((1, 0), (3, 1), (11, 2), (121, 0), (2012, 2), (2022, 1)):
        page.locator("#work-note").evaluate("(note, most) => { note.dataset.most = most }", most)
        page.locator("#work-note").fill("я")
        expect(page.locator("#work-count")).to_have_text(re.compile(f"{pseudo.PLURAL_MARKS[form]}$"))
