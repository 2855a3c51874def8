"""How fast the generator is: beside MkDocs Material, as a site grows, and from a save to the refreshed page.

Run it alone on a quiet machine, with the `bench` extra installed: python benchmarks/build_speed.py
"""

import argparse
import os
import random
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

BUILD = (sys.executable, str(Path(__file__).parents[1] / "build.py"))
COURSE = Path(__file__).parents[1] / "content"
WORDS = (
    "the a of and in is that every part sensor alarm quiet faulty healthy count share prior evidence "
    "reading batch chance group rare common because given likelihood posterior population expected"
)
LAB = """
:::{{lab}} sensor
:id: alarm
:prior: {prior}/1000
:controls: prior reading
:views: bars
:::

Now {{live}}`alarm.posterior` of alarms are real, and $P(F \\mid A) = \\value{{alarm.posterior prior=20%}}$
when [one part in five is faulty](?alarm.prior=0.2).
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def prose(number: int, pages: int) -> str:
    """About 1,300 words in the Markdown that both generators read alike."""
    chance = random.Random(number)

    def words(count: int) -> str:
        return " ".join(chance.choices(WORDS.split(), k=count))

    parts = [f"# Lesson {number}"]
    for section in range(6):
        link = f"[{words(2)}](lesson-{chance.randrange(pages)}.md)"
        parts += [
            f"## Part {section} {words(3)}",
            f"{words(30)} **{words(2)}** {words(20)} {link} {words(15)}.",
            f"{words(25)} *{words(3)}* {words(20)} `{words(1)}` {words(15)}.",
            "\n".join(f"- {words(10)}" for _ in range(3)),
            f"{words(50)}.",
        ]
    parts.append("| State | Count |\n|---|---|\n" + "".join(f"| {words(2)} | {n} |\n" for n in range(5)))
    return "\n\n".join(parts)


def write_lessons(folder: Path, pages: int, *, labs: bool) -> Path:
    folder.mkdir(parents=True)
    (folder / "index.md").write_text("# Lessons\n", encoding="utf-8")
    for number in range(pages):
        # No two labs are the same, or the cache would answer for all of them.
        lab = LAB.format(prior=number + 1) if labs else ""
        (folder / f"lesson-{number}.md").write_text(prose(number, pages) + lab, encoding="utf-8")
    return folder


def cost(command: tuple[str | Path, ...], clear: list[Path]) -> Cost:
    for folder in clear:
        shutil.rmtree(folder, ignore_errors=True)
    with tempfile.TemporaryFile() as log:
        started, peak = time.perf_counter(), float("nan")
        process = subprocess.Popen(command, stdout=log, stderr=log)
        if hasattr(os, "wait4"):  # Windows has none, and gets no figure for memory.
            _, process.returncode, usage = os.wait4(process.pid, 0)
            peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
        if process.wait():
            log.seek(0)
            sys.exit(log.read().decode(errors="replace"))
        return Cost(time.perf_counter() - started, peak)


def compare(label: str, commands: list[tuple[str | Path, ...]], clear: list[Path], runs: int) -> None:
    """Two commands take turns, so that a busy moment falls on both."""
    rounds = [[cost(command, clear) for command in commands] for _ in range(runs)]
    for index, (what, unit) in enumerate((("time", "s"), ("peak memory", "MB"))):
        first, second = (statistics.median(run[side][index] for run in rounds) for side in (0, 1))
        row(f"{label}: {what}", first, second, unit)


def row(label: str, first: float, second: float, unit: str) -> None:
    print(f"| {label} | {first:.2f} {unit} | {second:.2f} {unit} | {second / first:.2f}× |", flush=True)


def save_to_refresh(content: Path, saves: int) -> float:
    """The median time from saving an edit to a lab until the browser shows the new page."""
    from playwright.sync_api import sync_playwright  # Last, as a child's peak memory starts at its parent's.

    lesson, times = content / "lesson-0.md", []
    text = lesson.read_text(encoding="utf-8")
    command = (*BUILD, "serve", "--content", str(content), "--port", "0")
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            url = next(found[0] for line in server.stdout or () if (found := re.search(r"http://\S+", line)))
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            page.goto(f"{url}lesson-0/")
            for save in range(saves):
                page.wait_for_selector("html[data-python=ready]", timeout=120_000)
                started = time.perf_counter()
                lesson.write_text(text.replace(":id:", f":title: Save {save}\n:id:"), encoding="utf-8")
                page.wait_for_function(
                    f"() => document.body?.textContent.includes('Save {save}')", polling=10
                )
                times.append(time.perf_counter() - started)
        finally:
            server.terminate()
    return statistics.median(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3, help="each figure is the median of this many")
    parser.add_argument(
        "--lessons", type=int, default=10, help="the small site; the large has ten times more"
    )
    parser.add_argument("--mkdocs", default=sys.executable, help="the Python that has MkDocs Material")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        out, moves = scratch / "out", scratch / "cache" / "moves"
        os.environ["BAYES_SITE_CACHE"] = str(moves.parent)
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or only MkDocs, which pip compiled, would have any.

        def build(content: Path) -> tuple[str | Path, ...]:
            return (*BUILD, "--content", content, "--out", out)

        docs = write_lessons(scratch / "docs", 100, labs=False)
        (scratch / "mkdocs.yml").write_text("site_name: Lessons\ntheme: material\n", encoding="utf-8")
        mkdocs = (options.mkdocs, "-m", "mkdocs", "build", "-f", scratch / "mkdocs.yml", "-d", out)
        sizes = (options.lessons, 10 * options.lessons)
        sites = [write_lessons(scratch / str(size), size, labs=True) for size in sizes]
        first = cost(build(COURSE), [out])
        checking = statistics.median(
            cost((*BUILD, "check", "--content", COURSE), []).seconds for _ in range(3)
        )
        print(f"The course: {first.seconds:.1f} s to build with no cache, and {checking:.2f} s to check.\n")
        for warm_up in (build(docs), mkdocs):
            cost(warm_up, [out])

        print("| Measure | First | Second | Ratio |\n|---|--:|--:|--:|")
        compare("100 prose pages, MkDocs Material and this", [mkdocs, build(docs)], [out], 3 * options.runs)
        label, builds = f"{sizes[0]} and {sizes[1]} lessons", [build(site) for site in sites]
        compare(f"{label}, every lab new", builds, [out, moves], options.runs)
        compare(f"{label}, labs cached", builds, [out], options.runs)
        small, large = (save_to_refresh(site, 2 * options.runs + 1) for site in sites)
        row(f"{label}: save to refreshed page", small, large, "s")


if __name__ == "__main__":
    main()
