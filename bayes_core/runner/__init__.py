"""Runs a learner's code, and then an author's checks on it. The editor's worker calls `respond`.

The caller keeps the time limit, by interrupting as Ctrl+C does.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from importlib import import_module
from types import FrameType, ModuleType
from typing import Any, NoReturn

from bayes_core.checks import Check, Outcome, Run, read_checks
from bayes_core.formatting import count
from bayes_core.messages import _, sentences
from bayes_core.runner.advice import advice, describe, ending
from bayes_core.runner.comparison import diagnosis, has_gap, matches, show, show_both

# Import statements would add these to the labs' own library.
builtins, io = import_module("builtins"), import_module("io")

FILE = "<your code>"
MOST_OUTPUT = 10_000


class Stop(BaseException):
    """Not an Exception, so that the learner's `except Exception` lets it by."""


class Console:
    """A run's input and output. The first reason to stop holds, even if the code catches `Stop`."""

    def __init__(self) -> None:
        self.output = ""
        self.reason = ""
        self.line = 0

    @contextmanager
    def running(self, module: ModuleType) -> Iterator[None]:
        screen, keyboard = io.TextIOBase(), io.TextIOBase()
        screen.write = self._print
        keyboard.read = keyboard.readline = self._read
        streams, main = (sys.stdin, sys.stdout, sys.stderr), sys.modules["__main__"]
        sys.stdin, sys.stdout, sys.stderr = keyboard, screen, screen
        sys.modules["__main__"] = module
        try:
            yield
        finally:
            sys.modules["__main__"] = main
            sys.stdin, sys.stdout, sys.stderr = streams

    def _print(self, text: str) -> int:
        room = MOST_OUTPUT - len(self.output)
        self.output += text[:room]
        if len(text) > room:
            self._stop(
                _(
                    "Your code printed more than {most} characters. Look for a print in a loop.",
                    most=count(MOST_OUTPUT),
                )
            )
        return len(text)

    def _read(self, size: int = -1) -> NoReturn:
        self._stop(
            _("There is nowhere to type a reply to input(). The checks pass their values as arguments.")
        )

    def _stop(self, reason: str) -> NoReturn:
        if not self.reason:
            frame: FrameType | None = sys._getframe()
            while frame and frame.f_code.co_filename != FILE:
                frame = frame.f_back
            self.reason, self.line = reason, frame.f_lineno if frame else 0
        raise Stop


def respond(request: str) -> str:
    asked = json.loads(request)
    return json.dumps(run(asked["code"], read_checks(asked["checks"]))._asdict())


def run(code: str, checks: Sequence[Check]) -> Run:
    module, console = ModuleType("__main__"), Console()
    try:
        with console.running(module):
            exec(compile(code, FILE, "exec", dont_inherit=True), vars(module))
            outcomes = tuple(_outcome(check, vars(module)) for check in checks)
    except BaseException as error:
        # Whatever has filled the memory must go before there is room to say so.
        if isinstance(error, MemoryError):
            vars(module).clear()
        if not console.reason:
            return Run(code, (), console.output, _sentence(error), _line(error))
    if console.reason:
        return Run(code, (), console.output, console.reason, console.line)
    return Run(code, outcomes, console.output)


def _outcome(check: Check, names: dict[str, Any]) -> Outcome:
    expected = eval(check.expected, {"Fraction": Fraction})
    # A learner's `sum = 0` must not break a check that calls sum().
    usable = {name: value for name, value in names.items() if callable(value) or not hasattr(builtins, name)}
    try:
        actual = eval(check.call, {"Fraction": Fraction} | usable)
        got, wanted = show_both(actual, expected)
        if matches(actual, expected):
            return Outcome(check.name, check.call, True, wanted, got)
        reason = sentences(diagnosis(actual, expected), None if has_gap(actual) else check.reason)
        return Outcome(check.name, check.call, False, wanted, got, reason)
    except Exception as error:
        if ending(error):
            raise
        # The author's reason is about a wrong value, and would mislead about a typing slip.
        reason, line = advice(error), _line(error)
        if isinstance(error, ZeroDivisionError) and expected is None:
            reason = sentences(_("A share of nothing is undefined, so return None."), check.reason)
        elif isinstance(error, NameError) and not line:
            reason = _("Your code needs to define {name}, spelt just so.", name=error.name)
        return Outcome(check.name, check.call, False, show(expected), describe(error), reason, line)


def _sentence(error: BaseException) -> str:
    if words := ending(error):
        return words
    return sentences(f"{describe(error).rstrip('.')}.", hint) if (hint := advice(error)) else describe(error)


def _line(error: BaseException) -> int:
    """The last line of the learner's own on the way to the error."""
    if isinstance(error, SyntaxError) and error.filename == FILE:
        return error.lineno or 0
    line, step = 0, error.__traceback__
    while step:
        if step.tb_frame.f_code.co_filename == FILE:
            line = step.tb_lineno or line
        step = step.tb_next
    return line
