"""What the calculator shows: the partition lab's answer, picture and panels, with the working in full."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from bayes_core.bases.hypotheses import views
from bayes_core.figures import equation as eq
from bayes_core.figures.areas import tone
from bayes_core.figures.text import after_number, toned
from bayes_core.formatting import brief, count, percent
from bayes_core.kinds.partition import panels as partition_panels
from bayes_core.labs.frame import remark
from bayes_core.markup import Content, Html, join, tag

if TYPE_CHECKING:
    from bayes_core.kinds.calculator import CalculatorLab

_TABLES = ("chain", "joint", "table")
PARTS = ("area", "equation", *_TABLES)

_MOST_LINES = 24
"""Past this many products, the working is only that of the reading on show."""


def stage(lab: CalculatorLab) -> Iterator[Content]:
    yield views.headline(lab)
    if "area" in lab.show:
        yield views.picture(lab, lab.pictured)
    if len(lab.events) > 1:
        yield lab.reading_picker()


def echo(lab: CalculatorLab) -> Html | None:
    """The answer again, at the foot of a small screen while the form is longer than that."""
    if not lab.reveal or lab.evidence_is_the_answer:
        return None
    parts = tag("span", lab.ask), " ", toned(percent(lab.posterior), tone(lab.asked))
    # It is no block of its own, so that a capture does not repeat the answer.
    return tag("span", parts, class_="echo out", aria_hidden="true")


def remarks(lab: CalculatorLab) -> Iterator[Content]:
    if lab.reveal and not lab.evidence_is_the_answer and lab.posterior is not None:
        words = join(_in_words(lab))
        yield remark(words) if words else None
    if lab.form != "test" and lab.looks_like_one_reading:
        why = "Each row adds up to 100%. If so, keep only the one that was seen, or they count as several."
        yield remark(why, lead="Are these the results of one test?")
    yield views.remarks(lab, (), key=lab.form == "test")


def panels(lab: CalculatorLab) -> Iterator[Html]:
    """The working, and then the tables. On a wide screen each has a column."""
    if "equation" in lab.show:
        yield _working(lab)
    names = (name for name in lab.show if name in _TABLES and (lab.cohort or name != "joint"))
    if tables := join(partition_panels.PANELS[name](lab, lab.pictured) for name in names):
        yield tag("div", tables, class_="stacked")


def _in_words(lab: CalculatorLab) -> Iterator[Content]:
    result, name = lab.result, toned(lab.ask, tone(lab.asked))
    if lab.form == "test" and lab.cohort:
        parts = [
            toned(f"{count(lab.cohort * joint)} {after_number(state)}", tone(row))
            for row, (state, joint) in enumerate(result.joint.items())
        ]
        whole = f"Among {lab.item.counted(lab.cohort)}, expect {count(lab.cohort * result.evidence)}"
        yield f"{whole} with {lab.observed}: ", parts[0], " and ", parts[1], ". "
    if lab.posterior != result.prior[lab.ask]:
        change = f"from {brief(result.prior[lab.ask])} to {percent(lab.posterior)}"
        exactly = lab.form != "test" and "/" in (lab.fraction or "")
        yield (
            "The chance of ",
            name,
            f" has gone {change}",
            f", or exactly {lab.fraction}." if exactly else ".",
        )


def _working(lab: CalculatorLab) -> Html:
    if lab.form == "counts" and lab.cohort and len(lab.events) == 1 and not lab.evidence_is_the_answer:
        return tag("div", _heading("The working, in counts."), _in_counts(lab))
    parts: list[Html] = []
    whole = len(lab.names) * len(lab.updates) <= _MOST_LINES
    for index in range(len(lab.updates)) if whole else [lab.pictured]:
        lead = "The working." if len(lab.events) == 1 else f"Reading {index + 1}: “{lab.outcome(index)}”."
        parts += [_heading(lead, *_origins(lab, index)), partition_panels.working(lab, index)]
    return tag("div", parts)


def _heading(lead: str, *sentences: str) -> Html:
    return tag("p", tag("b", lead), (f" {sentence}" for sentence in sentences), class_="told out")


def _origins(lab: CalculatorLab, index: int) -> Iterator[str]:
    """Where the numbers that were not typed come from."""
    yield "Each line is a prior times a likelihood." if not index else "The priors are the last posteriors."
    if lab.form == "test" and lab.cohort:
        row, rate = (1, "specificity") if lab.seen[index] else (0, "sensitivity")
        yield f"For “{lab.names[row]}”, the likelihood is 100% minus the {rate}."
    elif not lab.seen[index]:
        yield f"Each likelihood of “{lab.outcome(index)}” is 100% minus that of “{lab.events[index]}”."


def _in_counts(lab: CalculatorLab) -> Html:
    seen, kept, lines = lab.seen[0], [], []
    for row, (size, part) in enumerate(lab.counts):
        kept.append(eq.number(count(part if seen else size - part), tone(row)))
        terms = (eq.number(count(term), tone(row)) for term in (size, part))
        line = eq.equation(kept[-1]) if seen else eq.equation(eq.between("−", terms), kept[-1])
        label = tag("span", toned(lab.names[row], tone(row)), f" with “{lab.outcome(0)}”:\xa0")
        lines.append(tag("div", label, line, class_="named"))
    total = eq.number(count(lab.cohort * lab.result.evidence))
    answer = views.posterior_number(lab, lab.result, tone(lab.asked))
    quotient = eq.equation(eq.fraction(kept[lab.asked], total), answer)
    return eq.working(
        "The working",
        [("Count", lines), ("Add", eq.equation(eq.long_sum(kept), total)), ("Divide", quotient)],
    )
