"""The report: one HTML file that needs no other, runs no script, and prints."""

import json
from collections.abc import Iterator
from typing import Any

from bayes_core.formatting import count
from bayes_core.markup import Content, Html, join, tag
from bayes_core.messages import _, labelled, pgettext, sentences, stopped
from bayes_core.work.capture import Capture, title
from bayes_core.work.comparison import tables
from bayes_core.work.export import Workbook, export

Record = dict[str, Any]

DATA_NAME = "bayes-workbook"
"""The `meta` element that `bayes-site collect` reads."""

_POLICY = "default-src 'none'; style-src 'unsafe-inline'; font-src data:"
_STYLE = """
main { --span: 46rem; margin-top: 2.5rem; }
h1 { font-size: 2.2rem; }
h2 { margin: 2.2rem 0 0.6rem; padding-bottom: 0.2rem; border-bottom: 1px solid var(--edge); }
h3 { margin: 0; font-size: 1.15rem; }
h2, h3 { font-weight: 600; }
.lab { margin-top: 1rem; padding-bottom: 1em; box-shadow: none; box-decoration-break: clone; }
.source { margin: 0.1em 0 0.7em; color: var(--muted); font-size: 0.9em; overflow-wrap: anywhere; }
.frozen > :is(.numbers, .working) { margin-top: 0.8em; }
.written { margin: 0.6em 0; padding: 0.7em 1em; border-inline-start: 3px solid var(--edge); }
.written { background: var(--well); white-space: pre-wrap; overflow-wrap: anywhere; }
div.written { font: 1.1rem / 1.5 var(--serif); unicode-bidi: plaintext; }
pre.written { font-size: 0.85rem; }
li { margin-bottom: 0.4em; }
li p { margin: 0.1em 0; }
.right, .wrong { color: var(--verdict); }
@media print {
  :root { font-size: 10pt; }
  body { print-color-adjust: exact; }
  main { width: auto; margin-top: 0; }
  h2, h3, .source, .question, .answer { break-after: avoid; }
  li, tr, .figure, .working, .frozen .numbers { break-inside: avoid; }
}
"""


def report(work: Workbook, stylesheet: str, language: str, direction: str = "") -> str:
    """`stylesheet` is the site's, which the figures need. Raises `InputError`."""
    data = export(work)
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        tag("meta", name="referrer", content="no-referrer"),
        tag("title", _("Report · {site}", site=work["site"])),
        _carried(data),
        tag("style", Html(_contained(stylesheet) + _STYLE)),
    ]
    body = [
        tag("p", work["site"], class_="kicker"),
        tag("h1", _("My report")),
        tag("p", tag("b", data["name"], dir="auto")) if data.get("name") else None,
        tag(
            "p", sentences(_("Exported {when}.", when=_when(work["time"])), data["statement"]), class_="muted"
        ),
        _note(work),
        _captures(work["captures"]),
        tag("h2", _("Questions, practice and code")),
        map(_exercise, data["exercises"]) if data["exercises"] else _none(_("Nothing was attempted.")),
    ]
    page = tag("head", head), tag("body", tag("main", body))
    return "<!doctype html>\n" + tag("html", page, lang=language, dir=direction or None)


def _carried(data: Record) -> Html:
    """The export, less what the report does not show: captures' exact values, and passed checks' results."""

    def only(record: Record, *keys: str) -> Record:
        return {key: record[key] for key in keys}

    def shown(record: Record) -> Record:
        if "checks" not in record:
            return record
        return record | {
            "checks": [only(x, "name", "passed") if x["passed"] else x for x in record["checks"]]
        }

    about = ("name", "captured", "lesson", "lab", "kind", "title", "link", "summary")
    captures = [only(capture, *about) for capture in data["captures"]]
    carried = data | {"captures": captures, "exercises": list(map(shown, data["exercises"]))}
    text = json.dumps(carried, separators=(",", ":"))
    # JSON's own escapes, in single quotes, spare the file thousands of &quot; that are slow to read.
    for sign in "'&<":
        text = text.replace(sign, f"\\u{ord(sign):04x}")
    return Html(f"<meta name='{DATA_NAME}' content='{text}'>")


def _contained(css: str) -> str:
    """Less anything that would end the element that holds it."""
    return css.replace("</", "<\\/")


def _when(time: str) -> str:
    return _("{date} at {time} UTC", date=time[:10], time=time[11:16])


def _none(text: str) -> Html:
    return tag("p", text, class_="muted")


def _source(lesson: str, url: str) -> Html:
    """The address is spelt out, for paper."""
    return tag("p", lesson, tag("br"), tag("a", url, href=url, dir="ltr"), class_="source")


def _note(work: Workbook) -> Content:
    return [
        tag("h2", pgettext("a student’s own, in a report", "Note")),
        tag("ul", (tag("li", prompt) for prompt in work["prompts"]), class_="muted"),
        tag("div", work["note"], class_="written", dir="auto")
        if work["note"].strip()
        else _none(_("No note was written.")),
    ]


def _captures(captures: list[Capture]) -> Iterator[Html]:
    yield tag("h2", _("Captures"))
    if not captures:
        yield _none(_("Nothing was captured."))
    for capture in captures:
        yield tag(
            "div",
            tag("h3", _("Capture {name}: {title}", name=capture["name"], title=title(capture))),
            _source(
                _("{lesson} · captured {when}", lesson=capture["lesson"], when=_when(capture["time"])),
                capture["url"],
            ),
            tag("div", map(Html, capture["frozen"]["outputs"]), class_="frozen"),
            class_="lab",
            data_status="ready",
        )
    yield tag("div", tables(captures, fold=False), class_="comparison")


def _exercise(record: Record) -> Html:
    parts: list[Content] = [tag("h3", record["title"]), _source(record["lesson"], record["link"])]
    if "unread" in record:
        parts.append(_none(_("The site has changed since this work was done. Here it is as it was stored.")))
        parts += map(_listing, record["unread"].values())
    if "code" in record:
        parts += _code(record)
    for problem in record.get("problems", [record] if "question" in record else []):
        # Only a lab with several problems says which one an attempt was at.
        which = {key: problem.get(key) for key in ("seed", "question")}.items()
        own = [each for each in record["attempts"] if all(each.get(key, x) == x for key, x in which)]
        parts += _problem(problem, own)
    if record.get("attempts_dropped"):
        parts.append(
            _none(_("Earlier attempts that were not kept: {count}.", count=count(record["attempts_dropped"])))
        )
    return tag("div", parts, class_="lab")


def _problem(problem: Record, attempts: list[Record]) -> Iterator[Html]:
    name = (
        tag("b", stopped(_("Problem {number}", number=problem["seed"])), " ") if problem.get("seed") else None
    )
    yield tag("p", name, problem["question"])
    if unchecked := problem.get("unchecked"):
        attempts = [*attempts, unchecked | {"read_as": "", "correct": None, "feedback": _("Not checked.")}]
    if attempts:
        yield tag("ol", map(_attempt, attempts))
    facts = {
        _("Skipped. The answer: {answer}.", answer=problem.get("answer")): problem.get("skipped"),
        _("Hints taken: {count}.", count=problem.get("hints")): problem.get("hints"),
        _("The solution was shown."): problem.get("solution_shown"),
    }
    if said := [fact for fact, holds in facts.items() if holds]:
        yield _none(sentences(*said))


def _attempt(attempt: Record) -> Html:
    given = attempt["given"]
    read = (
        [" ", _("(read as {number})", number=attempt["read_as"])]
        if attempt["read_as"].split() not in ([], given.split())
        else None
    )
    working = [labelled(name, text) for name, text in attempt.get("table", {}).items()]
    if attempt.get("denominator"):
        working.append(_("denominator: {group}", group=attempt["denominator"]))
    return tag(
        "li",
        tag(
            "p",
            _verdict(attempt["correct"]),
            tag("b", given, dir="auto") if given else _("No final answer"),
            read,
        ),
        tag("p", _("Working: {steps}.", steps="; ".join(working))) if working else None,
        _none(attempt["feedback"]),
    )


def _code(record: Record) -> Iterator[Html]:
    yield _listing(record["code"])
    if record["error"]:
        yield join(tag("p", _("The run ended with an error:")), _listing(record["error"]))
    if checks := record["checks"]:
        yield tag(
            "p",
            _(
                "Checks passed: {passed} of {total}.",
                passed=sum(each["passed"] for each in checks),
                total=len(checks),
            ),
        )
        yield tag("ul", map(_check, checks))
    elif not record["error"]:
        yield _none(_("This version of the code was not run."))


def _check(check: Record) -> Html:
    values = _(
        "Expected {expected}, got {actual}",
        **{name: tag("code", check[name]) for name in ("expected", "actual")},
    )
    return tag("li", _verdict(check["passed"]), check["name"], None if check["passed"] else tag("p", values))


def _listing(text: str) -> Html:
    # The parser drops a newline that comes first in a `pre`, but not in a `code`.
    return tag("pre", tag("code", text), class_="written")


def _verdict(right: bool | None) -> Content:
    if right is None:
        return None
    mark, look, word = (
        ("✓", "right", pgettext("an answer", "right"))
        if right
        else ("✗", "wrong", pgettext("an answer", "wrong"))
    )
    return [tag("b", mark, class_=look, role="img", aria_label=word), " "]
