"""The build's CPython, its pre-rendered replies and the shipped Pyodide bundle must agree to the byte."""

import gzip
import json
import random

import pytest

from bayes_core.labs import KINDS
from bayes_core.labs.protocol import answer
from tests.support.pyodide import respond_all
from tests.support.sites import PAGES, page_data
from tests.support.workload import wander


@pytest.fixture(scope="module")
def labs(site):
    return [lab for name in PAGES for lab in page_data(site, name)["labs"]]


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
