"""A page fetches little at first, and the rest when it is needed."""

from playwright.sync_api import expect

from tests.support.browser import PYTHON, button, drag, hold_back, output, settled

LESSON = "update-beliefs/"


def fetched(page, part):
    urls = []
    page.on("request", lambda request: part in request.url and urls.append(request.url))
    return urls


def test_a_rare_letter_fetches_the_rest_of_its_own_face(new_page, host):
    page = new_page()
    hold_back(page, PYTHON)
    whole = fetched(page, "-latin-")
    page.goto(host.url + LESSON)
    page.evaluate("document.fonts.ready")
    assert whole == []
    with page.expect_response("**/source-sans-3-latin-400-normal.*"):
        page.locator(".kicker").evaluate("line => line.append('Ø')")
    assert len(whole) == 1


def test_a_report_carries_the_letters_of_a_learner_s_name(new_page, host):
    page = new_page()
    page.goto(f"{host.url}calculator/")
    button(page, "Your workbook").click()
    page.locator(".book input[type=text]").first.fill("Søren")
    with page.expect_download(timeout=90_000) as download:
        button(page, "Download report").press("Enter")
    report = new_page()
    report.set_content(download.value.path().read_text(encoding="utf-8"))
    faces = "letter => document.fonts.load('1em \"Counting Serif\"', letter).then((faces) => faces.length)"
    assert report.evaluate(faces, "ø") == report.evaluate(faces, "o") + 1


def test_a_lab_that_is_used_before_the_modules_come_asks_once_for_its_first_moves(new_page, host):
    page = new_page()
    hold_back(page, PYTHON)
    release = hold_back(page, "**/assets/main.*")
    moves = fetched(page, "/states.")
    page.goto(host.url + LESSON, wait_until="commit")
    page.wait_for_function("() => document.readyState == 'interactive'")
    lab = page.locator("#alarm")
    with page.expect_request("**/states.*") as early:
        drag(lab, "prior", "1", "20")
    release()
    expect(output(settled(lab))).to_have_text("81.82%")
    assert moves.count(early.value.url) == 1
