"""The engine that holds only what the labs run: what it keeps, what it drops, and what a miss does."""

import re
import struct

import pytest
from playwright.sync_api import expect

from bayes_site import npm, runtime
from bayes_site.errors import BuildError
from bayes_site.runtime import slim, wasm
from tests.support.browser import box, output, settled
from tests.support.hosts import Host
from tests.support.lessons import write
from tests.support.sites import build

# An address in code is a constant, or the offset of a load or a store. Looking at every byte misses none.
ADDRESS = re.compile(rb"(?=(?:\x41|[\x28-\x3e][\x00-\x03])([\x80-\xff]{2,3}[\x00-\x3f]))")
# These lie among the tables' addresses, but are used as numbers.
NUMBERS = {
    *(0x10FFFF, 0x110000, 0xE2080, 0xFFC00),  # Unicode's limit, and the arithmetic of UTF-8 and UTF-16
    *(2**20 - 1, 2**20, 0x120000, 0x101000),  # masks, and O_SYNC
    *(10**6 - 1, 10**6, 1_000_003),  # microseconds, and a hash's multiplier
    *(0xE0000, 0x140000, 0x1C0000, 0x100008, 0x100010, 0x382D46),  # in data: pairs of shorts, and “F-8”
}
GLOBALS = 6
WRITABLE_DATA = 3_150_000
"""From here on, the data may hold pointers."""
CJK_INDEXES = range(3_631_400, 3_689_104)

RARE_LAB = """
from bayes_core.kit import *


class Turn(Lab):
    rate = Rate("25%", "A share of a turn.")

    def values(self):
        return {}

    def summary(self):
        if self.rate.denominator < 1000:
            return f"plain {self.rate}"
        try:
            return f"turned {memoryview(bytes([self.rate.numerator % 256])).hex()}"
        except BaseException:
            return "wrong"

    def view(self):
        result = tag("p", self.summary(), class_="out", data_value="posterior")
        return frame([result], [slider(self, "rate", "Share")])
"""


@pytest.fixture(scope="module")
def sections():
    return wasm.sections(runtime.whole_wasm())


@pytest.mark.parametrize("own_labs", [False, True])
def test_the_slim_engine_keeps_the_profiles_functions_and_all_other_data(sections, own_labs):
    kept, slimmed = (
        slim.profiled(npm.version("pyodide"), own_labs),
        wasm.sections(runtime.slim_wasm(own_labs)),
    )
    pairs = zip(wasm.bodies(sections[wasm.CODE]), wasm.bodies(slimmed[wasm.CODE]), strict=True)
    assert {index for index, (whole, ours) in enumerate(pairs) if whole == ours} == kept
    memory = wasm.memory(sections[wasm.DATA])
    for table in slim.TABLES.values():
        memory[table.start : table.stop] = bytes(len(table))
    assert wasm.memory(slimmed[wasm.DATA]) == memory


def test_no_function_that_is_kept_can_reach_a_table_that_is_dropped(sections):
    """A missing table would read as zeros, and not trap."""
    ranges = (*slim.TABLES.values(), CJK_INDEXES)
    kept, bodies = slim.profiled(npm.version("pyodide"), True), list(wasm.bodies(sections[wasm.CODE]))

    def mentions(functions):
        numbers = {wasm.read_number(x, 0)[0] for index in functions for x in ADDRESS.findall(bodies[index])}
        return [{number for number in numbers - NUMBERS if number in each} for each in ranges]

    assert all(mentions(range(len(bodies)))), "the emptied functions do"
    assert mentions(kept) == [set()] * len(ranges)

    memory = wasm.memory(sections[wasm.DATA])
    places = (at for at in range(WRITABLE_DATA, len(memory) - 3, 4) if at not in CJK_INDEXES)
    pointers = {struct.unpack_from("<I", memory, at)[0] for at in places}
    pointers |= {wasm.read_number(x, 0)[0] for x in ADDRESS.findall(sections[GLOBALS])}
    assert {word for word in pointers - NUMBERS if any(word in each for each in ranges)} == set()


def test_a_profile_of_another_pyodide_stops_the_build():
    with pytest.raises(BuildError, match="make profile"):
        slim.profiled("0.1", False)


def test_a_sites_own_lab_that_needs_a_missing_function_still_answers(new_page, tmp_path):
    files = {"labs/turn.py": RARE_LAB, "index.md": "# T\n\n:::{lab} turn\n:id: turn\n:::\n"}
    page = new_page(whole_engine=True)
    with Host(build(write(tmp_path / "content", files), tmp_path / "dist")) as host:
        page.goto(host.url)
        lab = page.locator("#turn")
        box(lab, "rate").fill("1/3")
        expect(output(settled(lab))).to_have_text("plain 1/3")
        assert host.sent("assets/full-python.*") == 0

        page.evaluate("""() => {
          window.shown = new Set();
          const note = () => shown.add(document.querySelector("#turn .out").textContent);
          const changes = { subtree: true, childList: true, characterData: true };
          new MutationObserver(note).observe(document.body, changes);
        }""")
        host.faults["assets/full-python.*"] = "missing"
        box(lab, "rate").fill("12.37")
        expect(lab).to_have_attribute("data-status", "failed")
        host.faults.clear()
        page.get_by_role("button", name="Retry").click()
        expect(output(settled(lab))).to_have_text("turned d5")
        expect(box(lab, "rate")).to_have_value("12.37")
        assert page.evaluate("[...shown]") == ["plain 1/3", "turned d5"]
