"""Labs without a browser."""

import html
import re
from contextlib import suppress

from bayes_core.errors import Ambiguous
from bayes_core.labs import lab_class
from bayes_core.labs.protocol import answer
from bayes_core.practice.marking import mark


def make(kind, **options):
    """`make("sensor", false_alarm="1%")`"""
    return lab_class(kind).authored("lab", {name.replace("_", "-"): text for name, text in options.items()})


def ask(kind, options=None, event=None, live=(), **position):
    spec = {"id": "lab", "kind": kind, "options": options or {}, "live": list(live)}
    position = {"link": {}, "work": {}, "drafts": {}} | position
    return answer({"lab": spec, "position": position, "event": event or {}})


def is_right(text, truth):
    with suppress(Ambiguous):
        return mark(text, truth, {}).verdict == "right"
    return False


def text_of(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))
