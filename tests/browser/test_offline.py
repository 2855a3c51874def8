"""Save for offline. A host that has left its `with` block is really gone."""

import hashlib
import json
import re
import shutil
import struct
import threading
from fnmatch import fnmatchcase

import pytest
from playwright.sync_api import expect

from bayes_site import assets
from bayes_site.publishing import preview
from bayes_site.publishing.media_types import content_type
from tests.support.browser import (
    NARROW,
    PHONE,
    axe_findings,
    box,
    button,
    output,
    scrolls_sideways,
    settled,
    wait_for_python,
)
from tests.support.hosts import IMMUTABLE, STRICT_POLICY, Host
from tests.support.lessons import write
from tests.support.offline import (
    COPIES,
    TITLE,
    control,
    press_save,
    save,
    small_site,
    stored,
    wait_until_saved,
    workers,
)
from tests.support.other_browsers import eventually
from tests.support.sites import PAGES, page_path
from tests.support.workbook import capture, download, exported

LIBRARY = "assets/full-stdlib.*"


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return small_site(tmp_path_factory.mktemp("old"), "aardvark", "90%")


@pytest.fixture(scope="module")
def new(tmp_path_factory):
    return small_site(tmp_path_factory.mktemp("new"), "zebra", "45%")


def asked(host, pattern="*"):
    return [request.path for request in host.log if fnmatchcase(request.path, pattern)]


def reads(page, url, animal):
    page.goto(url + "alarms/")
    expect(page.locator("main")).to_contain_text(f"The {animal} hears it")


def finds(page, word):
    button(page, "Search").click()
    page.locator("#page-search input").fill(word)
    expect(page.locator("#page-search li")).to_contain_text(word)
    page.keyboard.press("Escape")


def fetched(page, link):
    return page.get_by_role("link", name=link).evaluate("async ({ href }) => (await fetch(href)).text()")


def test_nothing_is_stored_or_registered_until_asked_and_the_size_is_true(new_page, old):
    page = new_page(viewport=PHONE)
    with Host(old) as host:
        page.goto(host.url + "alarms/")
        wait_for_python(page)
        total = sum(file["size"] for file in json.loads(old["offline.json"])["files"].values())
        expect(button(page, "Save for offline")).to_have_accessible_description(f"{round(total / 1e6)} MB")
        assert (workers(page), page.evaluate(COPIES)) == ([], [])
        assert asked(host, "offline*") + asked(host, LIBRARY) == []
        assert page.locator(".colophon .licences").bounding_box()["height"] < 50, "one line"


def test_the_whole_course_opens_with_the_host_gone(new_page, site):
    page, failures = new_page(), []
    with Host(site, prefix="/~maths/year 1/", gzip=True, policy=STRICT_POLICY, hide_underscores=True) as host:
        save(page, host.url)
    page.on("requestfailed", lambda x: "ABORTED" in x.failure or failures.append(x.url))
    for name in PAGES:
        assert (
            page.goto(host.url + page_path(name)).body()
            == (site / page_path(name) / "index.html").read_bytes()
        )
        wait_until_saved(page)
    assert failures == []
    names = [path.relative_to(site).as_posix() for path in site.glob("[al]*/*.*")]
    sizes = "names => Promise.all(names.map(async x => (await (await fetch(x)).blob()).size))"
    page.goto(host.url)
    assert page.evaluate(sizes, names) == [(site / name).stat().st_size for name in names]


def test_links_search_the_editor_and_exports_work_with_the_host_gone(new_page, old, tmp_path):
    page = new_page()
    page.on("dialog", lambda dialog: dialog.accept())
    with Host(old, prefix="/course/", cache_control="no-store") as host:
        save(page, host.url)
    finds(page, "aardvark")  # In the very page that saved it.
    lab = page.locator("#alarm")
    for path in ("alarms/?embed=alarm&", "alarms?", "alarms/index.html?utm=%&", "sensors?"):
        page.goto(f"{host.url}{path}alarm.prior=0.2#explore")
        expect(output(settled(lab))).to_have_text("81.82%")
    assert page.url == host.url + "alarms/?alarm.prior=0.2#explore"
    assert page.get_by_alt_text("A dot").evaluate("x => x.decode().then(() => x.naturalWidth)") == 8
    with page.expect_download() as attachment:
        page.get_by_role("link", name="The data").click()
    assert attachment.value.path().read_bytes() == b"animal\naardvark\n"

    box(lab, "prior").fill("12.5")
    expect(output(settled(lab))).to_have_text("72.00%")
    button(lab, "Share").click()
    assert b"data:font/woff2" in download(page, "SVG", tmp_path).read_bytes()
    assert download(page, "PNG", tmp_path).read_bytes().startswith(b"\x89PNG")
    page.keyboard.press("Escape")
    capture(lab)
    button(page, "Your workbook").click()
    assert len(exported(page, tmp_path)["captures"]) == 1
    assert "data:font/woff2" in download(page, "report", tmp_path).read_text("utf-8")

    page.goto(host.url + "é b/")
    page.get_by_role("textbox", name="Your Python code").fill("import csv\ndef half():\n    return 0.5")
    button(page, "Run").click()
    expect(page.locator("#code")).to_contain_text("Every check passes", timeout=90_000)
    page.get_by_role("link", name="Licences of").click()
    page.get_by_role("link", name="Zero-Clause BSD").click()
    expect(page.locator("body")).to_contain_text("Permission to use")


def test_a_line_that_hangs_holds_up_neither_lessons_nor_removal(new_page, old):
    with Host(old, cache_control="no-store") as host:
        page = save(new_page(), host.url)
        host.faults["*"] = "silent"
        page.goto(host.url + "alarms?alarm.prior=0.125", timeout=15_000)  # Before the download gives up.
        expect(output(settled(page.locator("#alarm")))).to_have_text("72.00%")
        wait_until_saved(page)
        finds(page, "aardvark")
        button(page, "Remove offline copy").click()
        expect(button(page, "Save for offline")).to_be_visible()
        assert stored(page) == {}


def test_progress_is_in_bytes_and_saving_outlasts_a_second_press_and_another_lesson(new_page, old):
    page = new_page()
    with Host(old, faults={LIBRARY: "stalled"}, gzip=True) as host:
        page.goto(host.url)
        place = button(page, "Save for offline").bounding_box()
        button(page, "Save for offline").dblclick()
        assert button(page, "Save for offline").bounding_box() == place, "a second tap must not find Cancel"
        files = json.loads(old["offline.json"])["files"]
        (library,) = (file["size"] for path, file in files.items() if fnmatchcase(path, LIBRARY))
        total = sum(file["size"] for file in files.values())
        done = total - library + library // 2
        for path in ("licences/notices.html", "404.html", ""):
            if "404" not in page.url:
                expect(control(page).locator("progress")).to_have_attribute("value", str(done))
                expect(control(page)).to_contain_text(f"{done / 1e6:.1f} of {total / 1e6:.1f} MB")
                assert page.locator("html").get_attribute("data-offline") is None
            page.goto(host.url + path)
        assert len(asked(host, LIBRARY)) == 1
        expect(control(page)).to_contain_text("stalled", timeout=60_000)
        host.faults.clear()
        host.log.clear()
        button(page, "Retry").click()
        wait_until_saved(page)
        assert asked(host, "assets/*") == asked(host, LIBRARY)


def test_saving_resumes_after_the_network_the_tab_and_the_worker_have_gone(new_page, old):
    page = new_page()
    with Host(old, faults={LIBRARY: "stalled"}, cache_control="no-store") as host:
        press_save(page, host.url)
        eventually(lambda: len(stored(page)) == len(json.loads(old["offline.json"])["files"]) - 1)
    expect(control(page)).to_contain_text("not saved yet. The site could not be reached")
    browser = page.context.new_cdp_session(page)
    browser.send("ServiceWorker.enable")
    browser.send("ServiceWorker.stopAllWorkers")
    later = page.context.new_page()
    page.close()
    host.faults.clear()
    host.log.clear()
    with host:
        later.goto(host.url)
        wait_until_saved(later)
    assert asked(host, "assets/python.*.bin") == []
    reads(later, host.url, "aardvark")


@pytest.mark.parametrize(
    ("pattern", "fault", "words"),
    [
        (LIBRARY, "blocked", "in place of assets/full-stdlib"),
        (LIBRARY, "redirected", "A filter"),
        (LIBRARY, "damaged", "Something else arrived"),
        ("alarms/*", "missing", "alarms/index.html (error 404)"),
        ("offline.json", "blocked", "in place of offline.json"),
        ("offline-worker.js", "blocked", "in place of offline-worker.js"),
    ],
)
def test_a_filter_s_page_is_never_stored_and_retry_works(new_page, old, pattern, fault, words):
    with Host(old, faults={pattern: fault}, asset_cache_control=IMMUTABLE) as host:
        page = press_save(new_page(), host.url)
        expect(control(page)).to_contain_text(words)
        assert page.locator("html").get_attribute("data-offline") is None
        assert "Blocked" not in str(stored(page))
        host.faults.clear()
        button(page, "Retry").click()
        wait_until_saved(page)
    reads(page, host.url, "aardvark")


def test_python_s_own_retry_works_under_the_worker(new_page, old):
    with Host(old, faults={"assets/python.*.bin": "blocked"}, asset_cache_control=IMMUTABLE) as host:
        page = press_save(new_page(), host.url + "alarms/")
        expect(control(page)).to_contain_text("A filter")
        page.reload()
        expect(page.locator("#page-trouble")).to_contain_text("A filter")
        host.faults.clear()
        button(page.locator("#page-trouble"), "Retry").click()
        wait_for_python(page)


def test_a_host_that_rewrites_text_is_saved_as_it_was_built(new_page, old):
    def rewrite(path, data):
        added = {"html": b"<!-- analytics -->", "js": b"\n", "css": b"\n"}
        return data + added.get(path.rpartition(".")[2], b"")

    with Host(old, rewrite=rewrite, gzip=True, faults={"offline.bin": "blocked"}) as host:
        page = press_save(new_page(), host.url)
        expect(control(page)).to_contain_text("Something else arrived")
        host.faults.clear()
        button(page, "Retry").click()
        wait_until_saved(page)
    assert page.goto(host.url + "alarms/").body() == old["alarms/index.html"]
    wait_for_python(page)


def test_full_storage_is_said_and_retry_works(new_page, old):
    page = new_page()
    browser = page.context.new_cdp_session(page)
    with Host(old) as host:
        origin = {"origin": host.url.rstrip("/")}
        browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 2_000_000})
        press_save(page, host.url)
        expect(control(page)).to_contain_text("too little room")
        browser.send("Storage.overrideQuotaForOrigin", origin)
        button(page, "Retry").click()
        wait_until_saved(page)


def test_refused_storage_is_said(new_page, old):
    page = new_page()
    page.add_init_script("""for (const name of ["open", "has", "delete"]) {
        caches[name] = () => Promise.reject(new DOMException("Denied", "SecurityError"));
    }""")
    with Host(old) as host:
        press_save(page, host.url)
        expect(control(page)).to_contain_text("does not let the site store files")
        assert workers(page) == []


def test_a_deploy_fetches_only_what_changed_and_an_open_tab_keeps_its_version(new_page, old, new):
    with Host(old, cache_control="max-age=600") as host:
        before = save(new_page(), host.url + "alarms/")
        host.site = new
        host.log.clear()
        after = before.context.new_page()
        after.goto(host.url)
        expect(control(before)).to_contain_text("A newer version is saved")
        changed = {path for path in new if new[path] != old.get(path)} - {"offline.bin", ".bayes-site.json"}
        assert set(asked(host)) - {"offline-worker.js"} == changed
    browser = after.context.new_cdp_session(after)
    browser.send("ServiceWorker.enable")
    browser.send("ServiceWorker.stopAllWorkers")
    reads(after, host.url, "zebra")
    finds(after, "zebra")
    finds(before, "aardvark")
    assert fetched(before, "The data") == "animal\naardvark\n"

    button(before, "Reload").click()
    expect(before.locator("main")).to_contain_text("zebra")
    with host:
        eventually(lambda: after.reload() and "animal\naardvark\n" not in stored(after).values())
    assert len(stored(after)) == len(json.loads(new["offline.json"])["files"]) + 1


@pytest.mark.parametrize("trouble", ["cut off", "list first", "list last"])
def test_half_a_deploy_leaves_the_old_version_whole(new_page, old, new, trouble):
    with Host(old) as host:
        page = save(new_page(), host.url)
        late = {"list first": ["search.json", "offline.bin"], "list last": ["offline.json"]}.get(trouble, [])
        host.site = new | {path: old[path] for path in late}
        host.faults = {"search.json": "cut"} if trouble == "cut off" else {}
        reads(page, host.url, "aardvark")
        expect(control(page)).to_contain_text("Saved" if trouble == "list last" else "could not be updated")
        finds(page, "aardvark")
    reads(page, host.url, "aardvark")
    assert fetched(page, "The data") == "animal\naardvark\n"
    wait_until_saved(page)
    host.site, host.faults = new, {}
    with host:
        eventually(lambda: "zebra" in page.reload().text())
    finds(page, "zebra")


def test_a_site_nested_in_another_is_saved_and_removed_by_itself(new_page, old, new):
    with Host(old | {f"inner/{path}": data for path, data in new.items()}, prefix="/a/") as host:
        inner = host.url + "inner/"
        page = save(new_page(), host.url)
        assert not any("inner" in key for key in stored(page))
        reads(page, inner, "zebra")
        expect(button(page, "Save for offline")).to_be_enabled()
        assert page.locator("html").get_attribute("data-offline") is None
        save(page, inner)
        assert sorted(workers(page)) == [host.url, inner]
    reads(page, host.url, "aardvark")
    button(page, "Remove offline copy").click()
    eventually(lambda: workers(page) == [inner])
    assert all(key.startswith(inner) for key in stored(page))
    reads(page, inner, "zebra")
    finds(page, "zebra")


@pytest.mark.parametrize("name", ["Remove offline copy", "Cancel"])
def test_removal_leaves_nothing_and_every_tab_knows(new_page, old, name):
    with Host(old, faults={LIBRARY: "stalled"} if name == "Cancel" else {}) as host:
        page = press_save(new_page(), host.url)
        eventually(lambda: asked(host, LIBRARY))
        other = page.context.new_page()
        other.goto(host.url)
        expect(button(other, name)).to_be_visible()
        button(page, name).click()
        expect(button(page, "Save for offline")).to_be_focused()
        expect(control(other)).to_have_attribute("data-state", "unsaved")
        eventually(lambda: workers(page) == [])
        assert page.evaluate(COPIES) == []
        assert other.locator("html").get_attribute("data-offline") is None
        host.faults.clear()
        button(page, "Save for offline").click()
        wait_until_saved(page)
    reads(page, host.url, "aardvark")


def test_the_preview_offers_no_saving_and_ends_a_worker_left_at_its_port(new_page, old, tmp_path):
    draft = preview.Preview(write(tmp_path, {"index.md": "# The draft\n"}), assets.collect())
    draft.refresh()
    with Host(old) as host:
        page = save(new_page(), host.url)
    with preview._Server(("127.0.0.1", host.port), preview._Handler) as server:
        server.preview = draft
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            page.goto(host.url)
            expect(page.locator("h1")).to_have_text("The draft")
            expect(page.locator("#page-offline, link[rel=manifest]")).to_have_count(0)
            eventually(lambda: workers(page) == [])
            assert page.evaluate(COPIES) == []
        finally:
            server.shutdown()


def test_there_is_no_button_on_plain_http_or_in_a_frame(new_page, old):
    frames = b'<iframe sandbox="allow-scripts" src="./"></iframe><iframe src="./"></iframe>'
    page = new_page()
    with Host(old | {"frames.html": frames}) as host:
        page.goto(host.url + "frames.html")
        for frame in page.frames[1:]:
            expect(control(frame)).to_be_attached()
            expect(control(frame)).to_be_hidden()

    def from_memory(route):
        path = route.request.url.removeprefix("http://classroom.test/") or "index.html"
        route.fulfill(body=old[path], content_type=content_type(path))

    page.route("**/*", from_memory)
    page.goto("http://classroom.test/")
    expect(page.locator("h1")).to_have_text("Front")
    expect(control(page)).to_be_hidden()


def test_chromium_would_install_it(browser, old, tmp_path):
    """The headless shell installs nothing, and nor does a private window."""
    if not (path := shutil.which("chromium")):
        pytest.skip("needs the full Chromium")
    launch = browser.browser_type.launch_persistent_context
    with (
        Host(old, prefix="/a/", policy=STRICT_POLICY) as host,
        launch(tmp_path, executable_path=path) as full,
    ):
        page = full.new_page()
        page.goto(host.url + "alarms/")
        session = full.new_cdp_session(page)
        assert session.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        found = session.send("Page.getAppManifest")
        assert (found["errors"], found["manifest"]["id"], found["manifest"]["name"]) == ([], host.url, TITLE)


def test_the_icons_and_hashes_are_what_their_lists_say(old):
    for icon in json.loads(old["manifest.json"])["icons"]:
        assert "{}x{}".format(*struct.unpack(">II", old[icon["src"]][16:24])) == icon["sizes"]
    files = json.loads(old["offline.json"])["files"]
    assert all(hashlib.sha256(old[path]).hexdigest().startswith(x["hash"]) for path, x in files.items())
    assert {path for path in old.keys() - files if path[0] != "."} == {
        *("404.html", "offline.json", "offline.bin", "offline-worker.js")
    }


def test_each_state_is_accessible_and_fits_a_small_phone(new_page, old):
    page = new_page(viewport=NARROW)
    with Host(old, faults={LIBRARY: "blocked"}) as host:
        page.goto(host.url)
        for state, name, fault in [
            ("unsaved", "Save for offline", {LIBRARY: "blocked"}),
            ("failed", "Retry", {LIBRARY: "stalled"}),
            ("busy", "Cancel", {}),
            ("unsaved", "Save for offline", {}),
            ("ready", "Remove offline copy", {}),
        ]:
            expect(control(page)).to_have_attribute("data-state", state)
            assert axe_findings(page) == []
            assert not scrolls_sideways(page)
            host.faults = fault
            button(page, name).press("Enter")
            expect(control(page).locator(":focus")).to_have_count(1)


def test_from_disk_links_lead_to_pages_and_their_sections(new_page, old, tmp_path):
    page = new_page()
    page.goto((write(tmp_path, old) / "index.html").as_uri())
    expect(control(page)).to_be_hidden()
    page.get_by_role("link", name="Explore").click()
    expect(page.locator("#explore:target")).to_be_visible()
    page.get_by_role("link", name="the end").click()
    expect(page.locator("#end")).to_be_in_viewport()
    page.get_by_role("link", name="Licences of").click()
    page.get_by_role("link", name=TITLE).click()
    expect(page.locator("h1")).to_have_text("Front")


def test_from_disk_an_old_address_leads_on(new_page, old, tmp_path):
    page = new_page()
    page.goto((write(tmp_path, old) / "sensors/index.html").as_uri() + "#explore", wait_until="commit")
    expect(page).to_have_url(re.compile("alarms/index.html#explore$"))
