"""Using the workbook in a browser."""

import json

from playwright.sync_api import expect

from tests.support.browser import box, button, settled


def note(page):
    return page.get_by_label("Note", exact=True)


def notice(page):
    return page.locator("#work-notice .standing")


def answers(page):
    return page.locator(".capture .answer > strong")


def capture(lab, **texts):
    for name, text in texts.items():
        box(lab, name.replace("_", "-")).fill(text)
    button(settled(lab), "Capture").click()


def download(page, name, folder):
    with page.expect_download(timeout=90_000) as started:
        button(page, f"Download {name}").click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def exported(page, folder):
    return json.loads(download(page, "JSON", folder).read_text(encoding="utf-8"))


def watch_prompts(page):
    """The leave prompts so far. Each is accepted."""
    prompts = []
    page.on("dialog", lambda dialog: (prompts.append(dialog.type), dialog.accept()))
    return prompts


def guess(page):
    lab = page.locator("#guess")
    lab.get_by_role("slider").fill("17")
    button(lab, "Lock in my guess").click()
    expect(lab).to_contain_text("15.38%")
