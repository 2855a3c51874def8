"""The `python` lab: an editor, and the results of the last run. bayes_core.runner does the running."""

import json
from collections.abc import Mapping
from typing import Any, Self, cast

from bayes_core.bases.question import Question, passage
from bayes_core.checks import Outcome, Run, read_checks
from bayes_core.errors import InputError
from bayes_core.formatting import count
from bayes_core.labs.controls import message
from bayes_core.labs.entry import entered
from bayes_core.labs.fields import Code, Count, Field, Flag, Prose
from bayes_core.markup import Content, Html, classes, join, tag
from bayes_core.messages import _, ngettext, pgettext, sentences, stopped

MOST_CHARACTERS = 10_000
MOST_LINES = 400


class Program(Field[str]):
    accepts = f"up to {MOST_CHARACTERS:,} characters and {MOST_LINES} lines"

    def parse(self, text: str) -> str:
        lines = text.count("\n") + 1
        if len(text) > MOST_CHARACTERS or lines > MOST_LINES:
            if lines > MOST_LINES:
                size = ngettext("This code has {n} line.", "This code has {n} lines.", lines, n=count(lines))
            else:
                size = ngettext(
                    "This code has {n} character.",
                    "This code has {n} characters.",
                    len(text),
                    n=count(len(text)),
                )
            limit = _(
                "The editor takes up to {characters} characters and {lines} lines.",
                characters=count(MOST_CHARACTERS),
                lines=MOST_LINES,
            )
            raise InputError(
                sentences(size, limit, _("Nothing was cut, but it cannot be run until you shorten it."))
            )
        return text


class LastRun(Field[Run | None]):
    def parse(self, text: str) -> Run | None:
        if not text:
            return None
        try:
            run = Run(**json.loads(text))
            outcomes = tuple(
                Outcome(str(name), str(call), passed is True, str(expected), str(actual), str(why), int(line))
                for name, call, passed, expected, actual, why, line in run.outcomes
            )
            return Run(str(run.code), outcomes, str(run.output), str(run.error), int(run.line))
        except (ValueError, TypeError):
            raise InputError(_("This run cannot be read.")) from None

    def dump(self, value: Run | None) -> str:
        return json.dumps(value._asdict(), separators=(",", ":")) if value else ""


class PythonLab(Question):
    """The learner writes Python in an editor, and runs it against the author's named checks.

    Blank lines divide the checks. Each has a line for its name, one for the call and one for the expected
    value, and then the reason to give if it fails.

        :::{lab} python
        :id: share

        Return `part` as a share of `whole`, or `None` if that is undefined.

        ```python starter
        def share(part, whole):
            return ...
        ```

        ```text checks
        The ordinary case
        >>> share(90, 585)
        2 / 13
        The whole goes below the line.

        Nothing to take a share of
        >>> share(0, 0)
        None

        None out of some
        >>> share(0, 585)
        0
        Only a zero below the line makes a share undefined.

        Tiny amounts
        >>> share(1e-20, 4e-20)
        1 / 4
        ```

        ```python solution
        def share(part, whole):
            return part / whole if whole else None
        ```
        :::
    """

    task = Prose("", "What to write, shown above the editor.")
    starter = Code(None, "The code that the editor starts with. Mark each gap with `...`.")
    checks = Code(None, "The checks.")
    solution = Code("", "A model solution, offered once the learner has run code of their own.")
    seconds = Count("5", "How long a run may take.", least=1, most=30, scope="author")

    code = Program("", "What is in the editor.", scope="learner")
    run = LastRun("", "The last run, and the code that it ran.", scope="learner")
    tried = Flag("no", "Whether the learner has run anything but the starter.", scope="learner")

    @classmethod
    def authored(cls, id: str, options: Mapping[str, str]) -> Self:
        lab = super().authored(id, options)
        return cls(id, lab.state | {"code": lab.starter})

    def check(self) -> None:
        for name, read in (("starter", type(self).code.parse), ("checks", read_checks)):
            try:
                read(self.state[name])
            except InputError as error:
                raise InputError(str(error), name) from None

    def edit(self, control: str, text: str) -> Self:
        lab = super().edit(control, text)
        own = lab.run is not None and lab.run.code.split() not in ([], self.starter.split())
        return lab.replace(tried=True) if own else lab

    @property
    def typed(self) -> str:
        """What is in the editor, even if it is too long to run."""
        return self.drafts["code"].text if "code" in self.drafts else self.code

    @property
    def current(self) -> Run | None:
        """The last run, if it was of the very code that is in the editor."""
        return self.run if self.run and self.run.code == self.typed else None

    def summary(self) -> str:
        if not (run := self.current):
            return ""
        if failed := _first_failure(run):
            return sentences(_verdict(run), stopped(_first(failed.name)), failed.reason or failed.actual)
        return sentences(_verdict(run), run.error)

    def record(self) -> dict[str, object] | None:
        if self.typed == self.starter and not self.run:
            return None
        run = self.current or Run(self.typed)
        checks = [
            {"name": each.name, "passed": each.passed, "expected": each.expected, "actual": each.actual}
            for each in run.outcomes
        ]
        return {"code": run.code, "checks": checks, "error": run.error}

    def from_record(self, record: Mapping[str, Any]) -> Self:
        """The results are those in the record: nothing is run."""
        code, known = record["code"], {check.name: check for check in read_checks(self.checks)}
        outcomes = []
        for each in record["checks"]:
            name, passed, check = each["name"], each["passed"], known.get(each["name"])
            call, reason = (check.call, "" if passed else check.reason) if check else ("", "")
            outcomes.append(Outcome(name, call, passed, each["expected"], each["actual"], reason))
        texts = {"code": code}
        if outcomes or record["error"]:
            texts["run"] = type(self).run.dump(Run(code, tuple(outcomes), error=record["error"]))
        return cast(Self, entered(self, texts))

    def view(self) -> Html:
        # These buttons have no action: the editor's script enables and answers them.
        buttons = [
            tag(
                "button",
                pgettext("a button that runs code", "Run"),
                type="button",
                class_="primary",
                data_editor="run",
                aria_disabled="true",
            ),
            tag(
                "button",
                pgettext("a button that stops code", "Stop"),
                type="button",
                data_editor="stop",
                aria_disabled="true",
            ),
            tag("p", class_="progress"),
            tag(
                "button",
                _("Bring back my code"),
                type="button",
                data_editor="bring-back",
                data_brings_back=True,
            ),
        ]
        restore = tag("button", _("Replace my code with this"), type="button", data_editor="restore")
        return join(
            passage(self.task, class_="asked") if self.task else None,
            self._editor(),
            tag("div", buttons, class_="actions", id=f"{self.id}--actions"),
            tag("div", message(self, "code"), self._results(), class_="responses", id=f"{self.id}--results"),
            self._fold(
                "starter",
                _("Start again"),
                _listing(self.starter, pgettext("the code that was given", "The starter")),
                restore,
                class_="restart",
            ),
            self._fold(
                "solution",
                _("Show a model solution"),
                _listing(self.solution, _("A model solution")),
                class_=None if self.tried else "unscripted",
            )
            if self.solution
            else None,
        )

    def _editor(self) -> Html:
        draft, run = self.drafts.get("code"), self.current
        area = tag(
            "textarea",
            "\n",  # HTML drops a first line break.
            self.typed,
            id=f"{self.id}--code",
            name="code",
            aria_label=_("Your Python code"),
            aria_describedby=f"{self.id}--code-message" if draft else f"{self.id}--keys",
            aria_invalid="true" if draft else None,
            spellcheck="false",
            autocapitalize="none",
            autocorrect="off",
            data_most_characters=MOST_CHARACTERS,
            data_most_lines=MOST_LINES,
            data_seconds=self.seconds,
        )
        marked = {run.line, *(outcome.line for outcome in run.outcomes)} if run else set()
        lines = [
            tag("div", line, class_="marked" if number in marked else None)
            for number, line in enumerate(self.code.split("\n"), 1)
        ]
        keys = tag("span", _("Ctrl+Enter runs. Tab indents; Esc, then Tab, moves on."), " ", class_="keys")
        return join(
            tag(
                "div",
                tag("div", lines, class_="lines"),
                area,
                class_="editor",
                id=f"{self.id}--editor",
                translate="no",
            ),
            tag("p", keys, _("Your code runs on this device."), class_="tips", id=f"{self.id}--keys"),
        )

    def _results(self) -> Content:
        """One thing to mend at a time, and then every check in brief."""
        if not (run := self.run):
            return None
        failed = _first_failure(run)
        head = [tag("strong", _verdict(run)), " ", run.error]
        verdict: str | None = "wrong" if run.error or failed else "right"
        if not self.current:
            head, verdict = (
                [tag("strong", _("Out of date.")), " ", _("You have changed the code. Run it again.")],
                None,
            )
        feedback = passage(
            tag("p", head),
            _quotation(run, run.line),
            [tag("p", _first(tag("b", failed.name))), _particulars(run, failed)] if failed else None,
            class_=classes("feedback", verdict),
        )
        printed = tag("pre", run.output, tabindex=0, role="group", aria_label=_("Printed output"))
        rows = [_row(run, each) for each in run.outcomes]
        return tag(
            "div",
            feedback,
            [tag("p", pgettext("heads what code printed", "Printed"), class_="step-name"), printed]
            if run.output
            else None,
            tag("ol", rows, class_="checks") if rows else None,
            class_=classes("run out", None if self.current else "outdated"),
        )

    def _fold(self, name: str, label: str, *content: Content, class_: str | None) -> Html:
        return tag(
            "details", tag("summary", label), content, id=f"{self.id}--{name}", class_=classes("fold", class_)
        )


def _verdict(run: Run) -> str:
    if run.error:
        return _("Stopped at line {line}.", line=run.line) if run.line else _("Stopped.")
    passed, total = sum(outcome.passed for outcome in run.outcomes), len(run.outcomes)
    return (
        _("Every check passes.")
        if passed == total
        else _("Checks passed: {passed} of {total}.", passed=passed, total=total)
    )


def _first(check: str) -> str:
    return _("First to mend: {check}", check=check)


def _first_failure(run: Run) -> Outcome | None:
    return next((outcome for outcome in run.outcomes if not outcome.passed), None)


def _row(run: Run, outcome: Outcome) -> Html:
    name = tag(
        "b", tag("span", _("Passed:") if outcome.passed else _("Failed:"), " ", class_="unseen"), outcome.name
    )
    values = tag(
        "small",
        _(
            "Expected {expected}, got {actual}",
            expected=tag("code", outcome.expected),
            actual=tag("samp", outcome.actual),
        ),
    )
    row = tag("details", tag("summary", name, " ", values), tag("div", _particulars(run, outcome)))
    return tag("li", row, class_="right" if outcome.passed else "wrong")


def _particulars(run: Run, outcome: Outcome) -> Html:
    rows = {
        pgettext("of a function", "Call"): tag("code", outcome.call),
        pgettext("a function’s result", "Expected"): tag("code", outcome.expected),
        pgettext("a function’s result", "Got"): tag("samp", outcome.actual),
    }
    return join(
        tag("dl", ([tag("dt", name), tag("dd", value)] for name, value in rows.items())),
        _quotation(run, outcome.line),
        tag("p", outcome.reason) if outcome.reason else None,
    )


def _quotation(run: Run, number: int) -> Html | None:
    lines = run.code.split("\n")
    if not 0 < number <= len(lines):
        return None
    return tag(
        "pre", tag("span", _("Line {number}:", number=number), " ", class_="muted"), lines[number - 1].strip()
    )


def _listing(code: str, name: str) -> Html:
    return tag("pre", tag("code", code.rstrip()), tabindex=0, role="group", aria_label=name, translate="no")
