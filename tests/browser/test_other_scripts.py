"""Pages written from right to left, and typing through an input method. No test needs a font for them."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import wait_for_python
from tests.support.hosts import Host
from tests.support.lessons import write
from tests.support.sites import build

LESSON = r"""---
language: LANGUAGE
---
# שיעור

סיכויים {live}`o.prior-odds` וגם <span id="typed">1 − 0.9</span> ועוד
$P(A \mid B) = P(B \mid A) P(A) / P(B) = 0.25$ וסוף `f(x) = -1;`.

没有
空格

```python
x = "1 + 2"  # 3 - 4
```

:::{lab} sensor
:id: a
:::

:::{lab} odds
:id: o
:::

:::{lab} quiz
:id: q
:answer: 25%

כמה?

---

רמז

---

רבע
:::
"""

# The characters of an element that take room, from left to right.
SEEN = """(element) => {
  const seen = [], texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); )
    for (const { 0: letter, index } of text.data.matchAll(/[^\\s\\p{Cf}]/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + letter.length);
      seen.push([range.getBoundingClientRect().x, letter]);
    }
  return seen.sort((a, b) => a[0] - b[0]).map(([, letter]) => letter).join("");
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")
    pages = {f"{tag.lower()}.md": LESSON.replace("LANGUAGE", tag) for tag in ("he", "ar-EG", "zh")}
    content = write(folder / "content", {"index.md": "# Home\n", **pages})
    with Host(build(content, folder / "dist")) as host:
        yield host.url


@pytest.fixture
def visit(site, new_page):
    def go(name, width=1366):
        page = new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(site + name)
        return page

    return go


def test_only_other_scripts_load_their_sheet(visit):
    counts = [visit(name).locator("link[href*=other-scripts]").count() for name in ("", "he/", "zh/")]
    assert counts == [0, 1, 1]


@pytest.mark.parametrize(("name", "odds", "later"), [("he/", "1:99", "1:4"), ("ar-eg/", "١:٩٩", "١:٤")])
def test_sums_formulas_and_code_run_from_left_to_right(visit, name, odds, later):
    page = visit(name)
    live = page.locator("span.live")
    assert live.evaluate(SEEN) == odds
    assert page.locator("#typed").evaluate(SEEN) == "1−0.9"
    assert page.locator("p > code").evaluate(SEEN) == "f(x)=-1;"
    assert page.locator("pre").text_content() == 'x = "1 + 2"  # 3 - 4\n'
    for formula in ("p:has(#typed)", "#a .equation >> nth=0"):
        parts = [part.bounding_box()["x"] for part in page.locator(formula).locator("math").all()]
        assert len(parts) > 1
        assert parts == sorted(parts)

    page.fill("#o [name=prior]", "\u200f٢٠\u061c")
    expect(live).to_contain_text(later[-1], timeout=60_000)
    assert live.evaluate(SEEN) == later


def test_a_slider_its_handle_and_the_keys_agree(visit):
    page = visit("he/")
    wait_for_python(page)
    slider, knob = page.locator("#a [data-for=prior]"), page.locator("#a .handle[data-handle=prior]")
    start = knob.bounding_box()["x"]
    slider.click(position={"x": slider.bounding_box()["width"] * 0.8, "y": 20})
    page.wait_for_function(
        "([x, y]) => x.getBoundingClientRect().x > y + 20", arg=[knob.element_handle(), start]
    )
    for control in (slider, knob):
        before = int(slider.input_value())
        control.press("ArrowRight")
        expect(slider).to_have_value(str(before + 1))


def test_labels_keep_to_their_figures_on_a_phone(visit):
    page = visit("ar-eg/", 375)
    outside = page.locator(".figure text").evaluate_all(
        """(texts) => texts.filter((text) => {
          const [own, frame] = [text, text.closest(".lab")].map((x) => x.getBoundingClientRect());
          return own.width && (own.left < frame.left || own.right > frame.right);
        }).map((text) => text.textContent)"""
    )
    assert outside == []
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_line_of_chinese_ends_without_a_space(visit):
    assert visit("zh/").locator("p", has_text="没有").text_content() == "没有空格"


def test_half_composed_text_is_left_alone(visit):
    page = visit("zh/")
    wait_for_python(page)
    method = page.context.new_cdp_session(page)
    box = page.locator("#a [name=prior]")
    box.select_text()
    method.send("Input.imeSetComposition", {"text": "er", "selectionStart": 2, "selectionEnd": 2})
    # Another control's reply arrives meanwhile.
    page.locator("#a [name=detection]").evaluate(
        "(box) => { box.value = '80'; box.dispatchEvent(new Event('input', { bubbles: true })); }"
    )
    page.wait_for_url(lambda url: "a.detection=0.8" in url)
    expect(box).to_have_value("er")
    expect(page.locator("#a .refusal")).to_have_count(0)
    method.send("Input.insertText", {"text": "２．５％"})
    page.wait_for_url(lambda url: "a.prior=0.025" in url)


@pytest.mark.parametrize("key", [{"isComposing": True}, {"keyCode": 229}])
def test_enter_that_settles_a_word_submits_nothing(visit, key):
    page = visit("zh/")
    page.locator("#q [type=text]").fill("25%")
    presses = """(box, key) => {
      let count = 0;
      box.form.addEventListener("click", () => count++);
      box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true, ...key }));
      return count;
    }"""
    assert [page.locator("#q [type=text]").evaluate(presses, each) for each in (key, {})] == [0, 1]


@pytest.mark.parametrize(("key", "opens"), [("ל", True), ("ن", True), ("л", True), ("t", False)])
def test_the_search_key_on_other_keyboards(visit, key, opens):
    """On a Dvorak keyboard, that key is T."""
    page = visit("")
    page.dispatch_event("body", "keydown", {"key": key, "code": "KeyK", "ctrlKey": True})
    assert page.locator("#page-search").is_visible() == opens
