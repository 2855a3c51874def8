"""The browser that the benchmarks use."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Page, Playwright


@contextmanager
def fresh_browser(playwright: Playwright, probes: Path) -> Iterator[Page]:
    """With a profile on disk, since a private window does not cache large files. Every page runs `probes`."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=shutil.which("chromium"),
            args=["--enable-blink-features=ForceEagerMeasureMemory"],
            viewport={"width": 1366, "height": 768},
        )
        context.add_init_script(path=probes)
        yield context.pages[0]
        context.close()
