"""A small site in two versions, and saving it in a browser."""

from playwright.sync_api import expect

from tests.support.browser import button
from tests.support.lessons import ALARM, snapshot, write
from tests.support.sites import build

CODE = """:::{lab} python
:id: code

Return a half.

```python starter
def half():
    return ...
```

```text checks
A half
>>> half()
1 / 2
```
:::
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><circle r="4"/></svg>'
TITLE = 'Odds & "ends" <é>'


def small_site(folder, animal, detection):
    lesson = (
        "---\nredirect-from: sensors\n---\n# Alarms\n\n## Explore\n\n"
        f"The {animal} hears it. ![A dot](dot.svg) [The data](data.csv), [the end](<é b.md#end>).\n\n"
        + ALARM.replace(":id: alarm", f":id: alarm\n:detection: {detection}")
    )
    files = {
        "site.toml": f"title = '{TITLE}'\n",
        "index.md": "# Front\n\n[Explore](alarms.md#explore)\n",
        "alarms.md": lesson,
        "é b.md": f"# Code\n\n{CODE}\n" + "Filler.\n\n" * 40 + "## End\n\nDone.\n",
        "dot.svg": DOT,
        "data.csv": f"animal\n{animal}\n",
    }
    return snapshot(build(write(folder / "content", files), folder / "dist"))


def control(page):
    return page.locator("#page-offline")


def wait_until_saved(page):
    page.locator("html[data-offline=ready]").wait_for(state="attached", timeout=90_000)
    expect(control(page)).to_have_attribute("data-state", "ready")


def press_save(page, url):
    page.goto(url)
    button(page, "Save for offline").click()
    return page


def save(page, url):
    wait_until_saved(press_save(page, url))
    return page


def workers(page):
    return page.evaluate("async () => (await navigator.serviceWorker.getRegistrations()).map(x => x.scope)")


COPIES = "caches.keys().then((names) => names.filter((name) => name != 'bayes-python'))"
"""The names of the saved sites' caches."""


def stored(page):
    """The start of each stored file, by its address."""
    return page.evaluate(
        """async (names) => {
        const found = {};
        for (const name of names) {
            const cache = await caches.open(name);
            for (const key of await cache.keys()) {
                found[key.url] = await (await (await cache.match(key))?.blob())?.slice(0, 200).text();
            }
        }
        return found;
    }""",
        page.evaluate(COPIES),
    )
