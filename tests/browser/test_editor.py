"""A learner writes Python in a lesson."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.support.bare_page import wait_until_kept
from tests.support.browser import (
    LAPTOP,
    NARROW,
    PHONE,
    PYTHON,
    axe_findings,
    box,
    button,
    hold_back,
    output,
    scrolls_sideways,
    settled,
    wait_for_python,
)
from tests.support.exercise import LESSON, changed, shipped_options
from tests.support.hosts import IMMUTABLE, STRICT_POLICY, Host

LIBRARY = "assets/full-stdlib.*"


class Editor:
    def __init__(self, page):
        self.page = page
        self.lab = page.locator("#code")
        self.area = self.lab.get_by_role("textbox", name="Your Python code")
        self.button = self.lab.get_by_role("button", name="Run", exact=True)
        self.progress = self.lab.locator(".progress")
        self.feedback = self.lab.locator(".run:not(.outdated) .feedback")
        self.printed = self.lab.get_by_role("group", name="Printed output")

    def start(self, code):
        self.area.fill(code)
        expect(self.feedback).to_have_count(0)
        self.button.click()

    def run(self, code):
        self.start(code)
        expect(self.feedback).to_be_visible(timeout=90_000)
        expect(self.area).to_have_value(code)
        return self.feedback

    def check(self, name):
        return self.lab.locator(".checks > li").filter(has_text=name)


def opened(page, host, query=""):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(f"{host.url}{LESSON}/{query}")
    editor = Editor(page)
    expect(editor.button).to_be_enabled()
    return editor


@pytest.fixture(scope="module")
def exercise(site):
    return shipped_options(site)


@pytest.fixture(scope="module")
def editor(browser, site):
    """One page for the tests that each bring their own code, on a host with a strict policy."""
    context, errors = browser.new_context(viewport=LAPTOP, reduced_motion="reduce"), []
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error))
    with Host(site, prefix="/course/", policy=STRICT_POLICY) as host:
        editor = opened(page, host)
        wait_for_python(page)
        yield editor
        context.close()
    assert errors == []


def test_from_the_starter_to_every_check_on_a_phone(new_page, site, exercise):
    with Host(site, asset_cache_control=IMMUTABLE) as host:
        page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
        editor = opened(page, host)
        wait_for_python(page)
        assert host.sent(LIBRARY) == 0
        assert editor.area.evaluate("area => area.scrollWidth <= area.clientWidth")
        expect(editor.area).to_have_css("font-size", "16px")

        expect(editor.run(exercise["starter"])).to_contain_text("still a gap to fill")
        expect(editor.feedback).to_be_in_viewport(ratio=0.99)
        solution = editor.lab.get_by_text("Show a model solution")
        expect(solution).to_be_hidden()

        editor.run(changed(exercise["solution"], "0:\n        return None", "0:\n        return 0"))
        expect(editor.feedback).to_contain_text("First to mend: Zero evidence")
        expect(editor.feedback).to_contain_text("Undefined is not 0")
        expect(editor.check("Failed: Zero evidence")).to_contain_text("Expected None, got 0")
        editor.check("Passed: A copied reading").locator("summary").tap()
        expect(editor.check("A copied reading").get_by_text("copied=True")).to_be_visible()
        solution.tap()
        page.set_viewport_size(NARROW)
        assert not scrolls_sideways(page)
        assert axe_findings(page) == []

        expect(editor.run(exercise["solution"])).to_have_text("Every check passes.")
        expect(page.locator("#page-announcer")).to_have_text("Every check passes.")
        assert editor.area.evaluate("area => area.scrollHeight <= area.clientHeight")
        # Later runs download nothing.
        for name in ("assets/python.*.bin", "assets/full-python.*", LIBRARY):
            assert host.sent(name) == next(site.glob(name)).stat().st_size

        page.reload()
        expect(editor.feedback).to_have_text("Every check passes.", timeout=90_000)
        expect(editor.area).to_have_value(exercise["solution"])
        assert "code." not in page.url


def test_an_error_shows_the_learners_own_line(editor):
    code = "import statistics\n\ndef four_cells(*rates):\n    return statistics.mean([])"
    expect(editor.run(code)).to_contain_text("StatisticsError")
    expect(editor.feedback).to_contain_text("Line 4: return statistics.mean([])")
    expect(editor.lab.locator(".lines > .marked")).to_have_text("    return statistics.mean([])")

    editor.area.press_sequentially("#")
    expect(editor.lab.locator(".feedback")).to_contain_text("Out of date")


@pytest.mark.parametrize(
    ("code", "line", "said"),
    [
        ("x = 1\nif x = 2: pass", 2, "SyntaxError"),
        ("\nimport numpy", 2, "No module named 'numpy'. Only the standard library is here."),
        ("def f():\n    return f()\nf()", 2, "calls itself"),
        ("heap = []\nwhile True: heap.append(bytes(10**7))", 2, "out of memory"),
    ],
)
def test_what_ends_a_run_in_the_browser_is_named(editor, code, line, said):
    expect(editor.run(code)).to_contain_text(said)
    expect(editor.feedback).to_contain_text(f"Stopped at line {line}.")


def test_a_flood_of_output_is_stopped(editor):
    expect(editor.run("while True:\n    print('<b>more</b>')")).to_contain_text("printed more than 10,000")
    assert editor.printed.text_content() == ("<b>more</b>\n" * 1000)[:10_000]
    assert editor.printed.bounding_box()["height"] < LAPTOP["height"] / 2


def test_an_endless_loop_is_stopped_at_its_line_and_the_labs_carry_on(editor):
    editor.start("print('before')\ntry:\n    while True: pass\nexcept:\n    while True: pass")
    expect(editor.progress).to_have_text("Running…", timeout=90_000)
    alarm = editor.page.locator("#compare")
    box(alarm, "prior").fill("12.5")
    expect(output(settled(alarm))).to_have_text("72.00%")

    expect(editor.feedback).to_contain_text("Stopped at line 5. Your code ran out of time.")
    expect(editor.printed).to_have_text("before")
    box(alarm, "prior").fill("1/19")
    expect(output(settled(alarm))).to_have_text("50.00%")


def test_a_sum_that_python_cannot_interrupt_is_stopped_too(editor):
    expect(editor.run("import itertools\nsum(itertools.repeat(0))")).to_contain_text("a huge calculation")


def test_the_learner_can_stop_a_run(editor):
    editor.start("while True: pass")
    expect(editor.progress).to_have_text("Running…", timeout=90_000)
    editor.lab.get_by_role("button", name="Stop").click()
    expect(editor.feedback).to_contain_text("You stopped this run.")
    expect(editor.area).to_have_value("while True: pass")


def test_one_run_leaves_nothing_to_the_next(editor):
    editor.run("import math\nmath.pi = 3")
    editor.run("import math\nprint(math.pi)")
    expect(editor.printed).to_have_text("3.141592653589793")


def test_too_much_code_is_refused_and_stays(editor):
    code = "x = 1\n" * 500
    editor.start(code)
    expect(editor.lab.locator(".refusal")).to_contain_text("501 lines")
    expect(editor.progress).to_be_empty()
    expect(editor.area).to_have_value(code)


def test_the_keyboard_writes_code_and_is_not_trapped(editor):
    keys, area = editor.page.keyboard, editor.area
    area.fill("")
    editor.button.focus()
    keys.press("Shift+Tab")
    expect(area).to_be_focused()
    keys.press("Tab")
    expect(editor.button).to_be_focused()

    keys.press("Shift+Tab")
    keys.type("def f(x):\nif x:\nreturn 1\nreturn 2\nprint(f(0))")
    code = "def f(x):\n    if x:\n        return 1\n    return 2\nprint(f(0))"
    expect(area).to_have_value(code)
    keys.press("Tab")
    expect(area).to_have_value(code.replace("print", "    print"))
    keys.press("Shift+Tab")
    expect(area).to_have_value(code)

    keys.press("Control+Enter")
    expect(editor.printed).to_have_text("2", timeout=90_000)
    expect(area).to_be_focused()
    keys.press("Escape")
    keys.press("Tab")
    expect(editor.button).to_be_focused()
    expect(area).to_have_value(code)


def test_starting_again_can_be_undone(editor, exercise):
    editor.area.fill("mine = 1")
    editor.lab.get_by_text("Start again").click()
    editor.lab.get_by_role("button", name="Replace my code with this").click()
    settled(editor.lab)
    expect(editor.area).to_have_value(exercise["starter"])
    editor.page.keyboard.press("Control+z")
    expect(editor.area).to_have_value("mine = 1")


def test_replaced_code_comes_back_by_touch_after_a_reload_and_without_python(new_page, host, exercise):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    hold_back(page, PYTHON)
    editor = opened(page, host)
    back = button(editor.lab, "Bring back my code")
    expect(back).to_be_hidden()
    for code in ("first = 1", "second = 2"):
        editor.area.clear()
        editor.area.press_sequentially(code)
        editor.lab.get_by_text("Start again").tap()
        button(editor.lab, "Replace my code with this").dblclick()
        expect(editor.area).to_have_value(exercise["starter"])
    page.reload()
    expect(editor.button).to_be_enabled()
    editor.area.fill("third = 3")
    for code in ("second = 2", "first = 1", "third = 3"):
        back.tap()
        expect(editor.area).to_have_value(code)


def test_code_never_comes_from_a_link(new_page, host, exercise):
    query = "?" + "&".join(f"code.{name}={quote('print(7)')}" for name in ("code", "starter", "checks"))
    editor = opened(new_page(), host, query)
    expect(editor.lab.locator(".lab-problems")).to_contain_text("was left out", timeout=90_000)
    expect(editor.area).to_have_value(exercise["starter"])
    assert not [worker for worker in editor.page.workers if "code-worker" in worker.url]


def test_code_is_kept_while_python_is_missing_and_run_tries_again(new_page, site):
    with Host(site, faults={"assets/python.*.bin": "silent", LIBRARY: "missing"}) as host:
        editor = opened(new_page(), host)
        editor.area.fill("print(6")
        editor.page.reload()
        expect(editor.area).to_have_value("print(6")
        editor.area.press("Control+End")
        editor.area.press_sequentially(" * 7)")

        del host.faults["assets/python.*.bin"]
        editor.page.reload()
        editor.button.click()
        expect(editor.progress).to_contain_text("Press Run to try again.", timeout=90_000)
        host.faults.clear()
        editor.button.click()
        expect(editor.printed).to_have_text("42", timeout=90_000)


def test_only_a_page_with_an_editor_fetches_its_scripts_and_it_says_if_they_fail(new_page, site):
    with Host(site, faults={"assets/code-*.js": "missing"}) as host:
        page = new_page()
        page.goto(host.url, wait_until="networkidle")
        assert not [request for request in host.log if request.path.startswith("assets/code-")]
        page.goto(f"{host.url}{LESSON}/")
        expect(Editor(page).progress).to_contain_text("The editor did not load.")
        expect(Editor(page).button).to_be_disabled()


def test_without_scripts_the_task_and_its_solution_can_be_read(new_page, host):
    page = new_page(java_script_enabled=False)
    page.goto(f"{host.url}{LESSON}/")
    editor = Editor(page)
    expect(editor.lab.locator(".lines")).to_be_visible()
    expect(editor.button).to_be_hidden()
    editor.lab.get_by_text("Show a model solution").click()
    expect(editor.lab.get_by_role("group", name="A model solution")).to_be_visible()


def test_runs_that_start_from_one_snapshot_draw_different_numbers(new_page, host):
    editor = opened(new_page(), host)
    editor.run("print(0)")
    wait_until_kept(editor.page, entries=2)
    drawn = set()
    for run in range(4):  # The first of these has a worker that was started before the snapshot.
        editor.run(f"import random\nprint(random.random(), 'seen' in dir(random))\nrandom.seen = {run}")
        drawn.add(editor.printed.inner_text().strip())
    assert len(drawn) == 4
    assert all(text.endswith("False") for text in drawn)
