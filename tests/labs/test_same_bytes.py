"""The build's CPython, its pre-rendered replies and the shipped Pyodide bundle must agree to the byte."""

import gzip
import json
import random
import re

import pytest

from bayes_core.labs import KINDS
from bayes_core.labs.protocol import answer
from tests.support.pyodide import respond_all
from tests.support.sites import PAGES, page_data

TEXTS = [
    "0",
    "100",
    "1",
    "0.37",
    "1/3",
    "1e-30",
    "99.9999",
    "999,999",
    "7",
    "",
    "abc",
    "1,000%",
    "Zoë <b>",
    "-1",
]


@pytest.fixture(scope="module")
def labs(site):
    return [lab for name in PAGES for lab in page_data(site, name)["labs"]]


def wander(spec, steps):
    """The requests, with their replies, of a reader who presses and types at random, bad input included."""
    dice = random.Random(spec["id"])
    request = {"lab": spec, "position": {"link": {"nonsense": "1"}, "work": {}, "drafts": {}}}
    for _ in range(steps):
        reply = answer(request)
        yield request, reply
        html = reply["html"]
        typed = re.findall(r'<(?:input type="text"|textarea)[^>]* name="([^"]+)"', html)
        radios = re.findall(r'type="radio" name="([^"]+)" value="([^"&]+)"', html)
        events = [{"control": name, "text": dice.choice(TEXTS)} for name in typed]
        events += [{"control": name, "text": text} for name, text in radios]
        events += [{"action": action} for action in re.findall(r'data-action="([^"&]+)"', html)]
        request = {"lab": spec, "position": reply["position"], "event": dice.choice(events or [{}])}


def test_the_course_uses_every_kind(labs):
    assert {lab["spec"]["kind"] for lab in labs} == set(KINDS)


def test_pyodide_gives_the_same_bytes(site, labs):
    requests, expected = [], []
    for lab in labs:
        for request, reply in wander(lab["spec"], 25):
            requests.append(json.dumps(request))
            expected.append(json.dumps(reply, separators=(",", ":")))
        shipped = json.loads(gzip.decompress((site / lab["cache"]).read_bytes()))
        moves = shipped["moves"]
        for position, event, index in random.Random(0).sample(moves, min(len(moves), 12)):
            requests.append(json.dumps({"lab": lab["spec"], "position": position, "event": event}))
            expected.append(json.dumps(shipped["replies"][index], separators=(",", ":")))
    assert len(requests) > 300
    for request, ours, theirs in zip(requests, expected, respond_all(requests), strict=True):
        assert ours == theirs, request


def test_a_view_depends_on_the_position_alone(labs):
    """The page relies on this when it draws a position from a reply that some other move led to."""
    for lab in labs:
        for request, reply in wander(lab["spec"], 15):
            again = answer({"lab": lab["spec"], "position": reply["position"]})
            assert (again["html"], again["position"]) == (reply["html"], reply["position"]), request
