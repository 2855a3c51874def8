"""Requests for every kind, error path and export. They make the slim engine's profile, and test it.

Run as a module, it records what some tests ask of the core: python -m tests.support.workload FILE TESTS...
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from bayes_core.labs import KINDS, lab_class, protocol
from bayes_core.work import jobs
from bayes_core.worker import respond
from tests.support.sites import ROOT

# Python has a copy of each string function for each width of character: one, two and four bytes.
WORDS = ["abc", "Zoë <b>", "ß İ ½", "Жук & «жук»", "假阳性", "١٢٫٥٪", "１２．５％", "🙂 𝑥 e\u0301", "a;b:c,d"]
WORDS += ["ΣΑΣ ς 한글 ﬁ ǅ", "שלום ไทย क्षि"]
NUMBERS = ["0", "100", "1", "0.37", "1/3", "1e-30", "99.9999", "999,999", "7", "", "1,000%", "-1", "12C2/99"]


def wander(spec, steps, seed=""):
    """The requests, with their replies, of a reader who presses and types at random, bad input included."""
    dice = random.Random(spec["id"] + seed)
    request = {"lab": spec, "position": {"link": {"nonsense": "1"}, "work": {}, "drafts": {}}}
    for _ in range(steps):
        reply = protocol.answer(request)
        yield request, reply
        html = reply["html"]
        typed = re.findall(r'<(?:input type="text"|textarea)[^>]* name="([^"]+)"', html)
        radios = re.findall(r'type="radio" name="([^"]+)" value="([^"&]+)"', html)
        events = [{"control": name, "text": dice.choice(NUMBERS * 2 + WORDS)} for name in typed]
        events += [{"control": name, "text": text} for name, text in radios]
        events += [{"action": action} for action in re.findall(r'data-action="([^"&]+)"', html)]
        request = {"lab": spec, "position": reply["position"], "event": dice.choice(events or [{}])}


def visit(spec, steps, seed):
    """A wander, and then each thing that the workbook does with its outcome."""
    requests, replies = zip(*wander(spec, steps, seed), strict=True)
    yield from map(json.dumps, requests)
    dice = random.Random(spec["id"] + seed)
    whole = [reply["position"] for reply in replies if not reply["position"]["drafts"]]
    labs = [{"lesson": dice.choice(WORDS), "url": "/", "spec": spec, "position": x} for x in whole[-2:]]
    captures = [lab | {"name": name, "time": "2027"} for name, lab in zip("AB", labs, strict=False)]
    work = {"site": "A", "review": "", "time": "2027", "prompts": [], "stylesheet": "", "language": "en"}
    work |= {"note": dice.choice(WORDS), "labs": labs[-1:]}
    work["captures"] = captures * lab_class(spec["kind"]).capturable
    yield from (json.dumps(work | {"job": job}) for job in ("compare", "report", "json"))
    if file := json.loads(respond(json.dumps(work | {"job": "json"}))).get("file"):
        yield json.dumps({"job": "open", "file": json.loads(file)})


def asked_by(*tests):
    """The different requests that these test files make of the built-in kinds."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [sys.executable, "-m", __name__, file := Path(scratch, "requests.json"), *tests]
        subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)
        return json.loads(file.read_bytes())


def _record(file, *tests):
    requests, kinds = {}, set(KINDS)
    advance, do = protocol.advance, jobs.respond

    def recording_advance(request):
        outcome = advance(request)
        if request["lab"]["kind"] in kinds:
            requests[json.dumps(request)] = None
        return outcome

    def recording_do(request):
        outcome = do(request)
        requests[request] = None
        return outcome

    protocol.advance, jobs.respond = recording_advance, recording_do
    status = pytest.main(["-q", "-m", "not browser", *tests])
    Path(file).write_text(json.dumps(list(requests)), encoding="utf-8")
    return status


if __name__ == "__main__":
    sys.exit(_record(*sys.argv[1:]))
