"""Tries a site's own labs as a reader would, so that their author is the first to see a mistake."""

import gzip
import json
from itertools import zip_longest
from pathlib import Path

from bayes_core.labs.protocol import Reply, Request, Spec, advance, answer
from bayes_site import runtime
from bayes_site.assets import Assets
from bayes_site.cache import core_digest, digest, memo
from bayes_site.errors import Problem, SourceError
from bayes_site.publishing import packs
from bayes_site.publishing.first_moves import first_moves, presets_of
from bayes_site.reading.own_labs import SiteCode
from bayes_site.reading.own_labs.blame import at
from bayes_site.rendering.content import Content

SAMPLES = 8
"""About how many of a lab's first moves are worked out again, to compare."""

Trial = tuple[Request, Reply]


def try_here(content: Content) -> list[Trial]:
    """Every first move, and its values. Returns a sample of them, or raises `SourceError`."""
    code, presets = content.code, presets_of(content.site)
    trials: list[Trial] = []
    problems: dict[tuple[str, int], Problem] = {}
    for page in content.site.pages:
        for lab in (lab for lab in page.labs if lab.kind in code.kinds):
            try:
                with code.running():
                    trials += _tried(lab.spec, first_moves(lab.spec, presets[page.name, lab.id], code), code)
            except SourceError as error:
                problems = {(each.file, each.line): each for each in error.problems} | problems
    if problems:
        raise SourceError(problems.values())
    return trials


def try_in_pyodide(trials: list[Trial], code: SiteCode, assets: Assets) -> None:
    """The packs that the site ships must give the same replies. Raises `SourceError`."""
    if not trials:
        return
    outcomes = runtime.replies(packs.importable(assets), [json.dumps(request) for request, _ in trials])
    problems: dict[str, Problem] = {}
    with code.running():
        for (request, ours), outcome in zip(trials, outcomes, strict=True):
            kind, where = request["lab"]["kind"], at(advance(request)[0])
            if "error" in outcome:
                why = f"In the browser's Python, {outcome['error'].rstrip('.')}.{where}"
                files = {file.label: file.source for file in code.files}
                inside = (files[label].problem(n, why) for label, n in outcome["places"] if label in files)
                problems.setdefault(kind, next(inside, code.problem(kind, why)))
            elif found := _difference(ours, outcome):
                why = (
                    f"This lab gives “{found[0]}” here, but “{found[1]}” in the browser's Python. "
                    "The usual causes are a float's last digits, the order of a set, and a random draw "
                    f"that is not made from Random.random.{where}"
                )
                problems.setdefault(kind, code.problem(kind, why))
    if problems:
        raise SourceError(problems.values())


def _tried(spec: Spec, moves: bytes, code: SiteCode) -> list[Trial]:
    def make() -> bytes:
        replies: list[Reply] = json.loads(gzip.decompress(moves))["replies"]
        trials = [(Request(lab=spec, position=reply["position"]), reply) for reply in replies]
        for request, _ in trials:
            lab, _ = advance(request)
            lab.shown(), lab.captured(), lab.record()
        sample = trials[:: len(trials) // SAMPLES + 1]
        for request, reply in sample:
            # Twice, since the first reply may come from the cache, and a fresh start would repeat it.
            if found := _difference(reply, answer(request)) or _difference(reply, answer(request)):
                why = (
                    f"This lab gives “{found[0]}”, and then “{found[1]}” for the same settings. It must "
                    f"depend on its fields alone, and keep nothing between calls.{at(advance(request)[0])}"
                )
                raise SourceError([code.problem(spec["kind"], why)])
        return json.dumps(sample).encode()

    key = digest(moves, json.dumps(spec), code.key, core_digest(), Path(__file__).read_bytes())
    return [(request, reply) for request, reply in json.loads(memo("trials", key, make))]


def _difference(first: Reply, second: Reply) -> list[str]:
    """A few characters of each, from just before where they part; or nothing."""
    for texts in zip(_shown(first), _shown(second), strict=True):
        if texts[0] != texts[1]:
            start = next(n for n, (a, b) in enumerate(zip_longest(*texts)) if a != b)
            return [text[max(start - 20, 0) : start + 20] for text in texts]
    return []


def _shown(reply: Reply) -> tuple[str, ...]:
    return reply["summary"], *reply["live"].values(), reply["html"]
