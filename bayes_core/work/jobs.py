"""What the page asks of Python besides a lab's view.

The other sides are workbook/ and teaching/moodle.js, in site_template/js.
"""

import json
from typing import Literal, NotRequired, Protocol, TypedDict, cast

from bayes_core.errors import InputError
from bayes_core.labs.protocol import Position, Spec, restore
from bayes_core.messages import _
from bayes_core.work.capture import freeze
from bayes_core.work.comparison import card, tables
from bayes_core.work.export import Workbook, export, resume
from bayes_core.work.reopening import reopen
from bayes_core.work.report import report


class Job(Workbook):
    job: Literal["compare", "report", "json"]
    stylesheet: NotRequired[str]
    language: NotRequired[str]
    direction: NotRequired[str]


class MoodleJob(TypedDict):
    job: Literal["moodle"]
    spec: Spec
    position: Position


class _Sheet(Protocol):
    def for_moodle(self) -> dict[str, str]: ...


def respond(request: str) -> str:
    job = json.loads(request)
    if job["job"] == "open":
        return json.dumps(reopen(job["file"]), separators=(",", ":"))
    return json.dumps(_moodle(job) if job["job"] == "moodle" else _answer(job), separators=(",", ":"))


def _moodle(job: MoodleJob) -> dict[str, str]:
    """`name` and `file`, or `refusal`."""
    if job["position"]["drafts"]:
        return {"refusal": _("Not downloaded: the sheet is out of date. Correct the marked box first.")}
    return cast(_Sheet, restore(job["spec"], job["position"])[0]).for_moodle()


def _answer(job: Job) -> dict[str, object]:
    """`frozen`, `cards` and `tables` for a comparison; `file` or `refusal` for an export."""
    captures = job["captures"]
    for capture in captures:
        if "frozen" not in capture:
            capture["frozen"] = freeze(capture)
    if job["job"] == "compare":
        return {
            "frozen": [capture["frozen"] for capture in captures],
            "cards": list(map(card, captures)),
            "tables": tables(captures, fold=True),
        }
    try:
        if job["job"] == "report":
            return {"file": report(job, job["stylesheet"], job["language"], job.get("direction", ""))}
        return {
            "file": json.dumps(export(job) | {"resume": resume(job)}, ensure_ascii=False, indent=2) + "\n"
        }
    except InputError as error:
        return {"refusal": str(error)}
