"""What the page asks of Python for the workbook. site_template/js/workbook/workbook.js is the other side."""

import json
from typing import Literal, NotRequired

from bayes_core.errors import InputError
from bayes_core.work.capture import freeze
from bayes_core.work.comparison import card, tables
from bayes_core.work.export import Workbook, export
from bayes_core.work.report import report


class Job(Workbook):
    job: Literal["compare", "report", "json"]
    stylesheet: NotRequired[str]
    language: NotRequired[str]


def respond(request: str) -> str:
    return json.dumps(_answer(json.loads(request)), separators=(",", ":"))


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
            return {"file": report(job, job["stylesheet"], job["language"])}
        return {"file": json.dumps(export(job), ensure_ascii=False, indent=2) + "\n"}
    except InputError as error:
        return {"refusal": str(error)}
