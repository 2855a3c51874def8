"""Puts new labs' first moves in the cache from other processes, while the build gets on with the rest.

They only ever save time: whatever they leave undone, the build works out itself, with any error.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from bayes_site import cache
from bayes_site.publishing import first_moves
from bayes_site.reading.own_labs import SiteCode
from bayes_site.rendering.content import Content

LABS_FOR_A_PROCESS = 5
"""Fewer would not repay its start."""


@contextmanager
def working_out_moves(content: Content) -> Iterator[None]:
    """The end of the block waits for them. A site's own code runs only in the build itself."""
    jobs = []
    for part in (part for part in content.by_code() if not part.code.files):
        presets = first_moves.presets_of(part.site)
        labs = ((lab.spec, presets[page.name, lab.id]) for page in part.site.pages for lab in page.labs)
        new = (lab for lab in labs if not cache.has("moves", first_moves.key(*lab, part.code)))
        jobs += [(*lab, part.code.catalogue) for lab in new]
    count = min(os.cpu_count() or 1, len(jobs) // LABS_FOR_A_PROCESS)
    with ExitStack() as stack:
        processes = [_start(jobs[index::count], stack) for index in range(count)]
        yield
        for process in processes:
            process.wait()


def _start(jobs: object, stack: ExitStack) -> "subprocess.Popen[bytes]":
    given = stack.enter_context(TemporaryFile())  # noqa: SIM115
    pickle.dump(jobs, given)
    given.seek(0)
    command = [sys.executable, "-m", __name__]
    root = Path(__file__).parents[2]  # So that it imports this copy, and nothing of the site's.
    environment = os.environ | {"BAYES_SITE_CACHE": str(cache.root())}
    process = subprocess.Popen(command, stdin=given, stderr=subprocess.DEVNULL, cwd=root, env=environment)
    stack.enter_context(process)
    stack.callback(process.kill)
    return process


if __name__ == "__main__":
    for spec, presets, catalogue in pickle.load(sys.stdin.buffer):
        first_moves.first_moves(spec, presets, SiteCode((), catalogue))
