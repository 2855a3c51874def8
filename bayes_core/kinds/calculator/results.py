"""What the calculator shows: the partition lab's answer, picture and panels, with the working in full."""

from collections.abc import Iterator

from bayes_core.bases.hypotheses import views
from bayes_core.figures import equation as eq
from bayes_core.figures.areas import tone
from bayes_core.figures.text import after_number, toned
from bayes_core.figures.working import add_and_divide, named
from bayes_core.formatting import brief, count, percent
from bayes_core.kinds.calculator.state import CalculatorState
from bayes_core.kinds.partition import panels as partition_panels
from bayes_core.labs.frame import remark
from bayes_core.markup import Content, Html, join, tag
from bayes_core.messages import N_, _, all_of, sentences
from bayes_core.nouns import of_state

_TABLES = ("chain", "joint", "table")
PARTS = ("area", "equation", *_TABLES)

_MOST_LINES = 24
"""Past this many products, the working is only that of the reading on show."""


def stage(lab: CalculatorState) -> Iterator[Content]:
    yield lab.headline()
    if "area" in lab.show:
        yield views.picture(lab, lab.pictured)
    if len(lab.events) > 1:
        yield lab.reading_picker()


def echo(lab: CalculatorState) -> Html | None:
    """The answer again, at the foot of a small screen while the form is longer than that."""
    if not lab.reveal or lab.evidence_is_the_answer:
        return None
    parts = tag("span", lab.ask), " ", toned(percent(lab.posterior), tone(lab.asked))
    # It is no block of its own, so that a capture does not repeat the answer.
    return tag("span", parts, class_="echo out", aria_hidden="true")


def remarks(lab: CalculatorState) -> Iterator[Content]:
    if lab.reveal and not lab.evidence_is_the_answer and lab.posterior is not None:
        words = sentences(*_in_words(lab))
        yield remark(words) if words else None
    if lab.form != "test" and lab.looks_like_one_reading:
        why = _("Each row adds up to 100%. If so, keep only the one that was seen, or they count as several.")
        yield remark(why, lead=_("Are these the results of one test?"))
    yield views.remarks(lab, (), key=lab.form == "test")


def panels(lab: CalculatorState) -> Iterator[Html]:
    """The working, and then the tables. On a wide screen each has a column."""
    if "equation" in lab.show:
        yield _working(lab)
    names = (name for name in lab.show if name in _TABLES and (lab.cohort or name != "joint"))
    if tables := join(partition_panels.PANELS[name](lab, lab.pictured) for name in names):
        yield tag("div", tables, class_="stacked")


def _in_words(lab: CalculatorState) -> Iterator[str]:
    result = lab.result
    if lab.form == "test" and lab.cohort:
        joints = enumerate(result.joint.items())
        yield _(
            "Among {cohort}, expect {count} with {seen}: {parts}.",
            cohort=lab.item.counted(lab.cohort),
            count=count(lab.cohort * result.evidence),
            seen=lab.observed,
            parts=all_of(
                toned(of_state(count(lab.cohort * x), after_number(name)), tone(row))
                for row, (name, x) in joints
            ),
        )
    if lab.posterior != result.prior[lab.ask]:
        change = (
            N_("The chance of {name} has gone from {prior} to {posterior}, or exactly {fraction}.")
            if lab.form != "test" and lab.fraction and lab.posterior not in (0, 1)
            else N_("The chance of {name} has gone from {prior} to {posterior}.")
        )
        name, prior = toned(lab.ask, tone(lab.asked)), brief(result.prior[lab.ask])
        yield _(change, name=name, prior=prior, posterior=percent(lab.posterior), fraction=lab.fraction)


def _working(lab: CalculatorState) -> Html:
    if lab.form == "counts" and lab.cohort and len(lab.events) == 1 and not lab.evidence_is_the_answer:
        return tag("div", _heading(_("The working, in counts.")), _in_counts(lab))
    parts: list[Html] = []
    whole = len(lab.names) * len(lab.updates) <= _MOST_LINES
    for index in range(len(lab.updates)) if whole else [lab.pictured]:
        lead = N_("The working.") if len(lab.events) == 1 else N_("Reading {number}: “{event}”.")
        parts += [
            _heading(_(lead, number=index + 1, event=lab.outcome(index)), *_origins(lab, index)),
            partition_panels.working(lab, index),
        ]
    return tag("div", parts)


def _heading(lead: str, *rest: str) -> Html:
    return tag("p", sentences(tag("b", lead), *rest), class_="told out")


def _origins(lab: CalculatorState, index: int) -> Iterator[str]:
    """Where the numbers that were not typed come from."""
    yield (
        _("Each line is a prior times a likelihood.")
        if not index
        else _("The priors are the last posteriors.")
    )
    if lab.form == "test" and lab.cohort:
        if lab.seen[index]:
            yield _("For “{name}”, the likelihood is 100% minus the specificity.", name=lab.names[1])
        else:
            yield _("For “{name}”, the likelihood is 100% minus the sensitivity.", name=lab.names[0])
    elif not lab.seen[index]:
        yield _(
            "Each likelihood of “{seen}” is 100% minus that of “{event}”.",
            seen=lab.outcome(index),
            event=lab.events[index],
        )


def _in_counts(lab: CalculatorState) -> Html:
    seen, kept, lines = lab.seen[0], [], []
    for row, (size, part) in enumerate(lab.counts):
        kept.append(eq.number(count(part if seen else size - part), tone(row)))
        terms = (eq.number(count(term), tone(row)) for term in (size, part))
        name = _("{name} with “{event}”", name=toned(lab.names[row], tone(row)), event=lab.outcome(0))
        lines.append(
            named(name, eq.equation(kept[-1]) if seen else eq.equation(eq.between("−", terms), kept[-1]))
        )
    total, answer = count(lab.cohort * lab.result.evidence), views.posterior_text(lab, lab.result)
    return add_and_divide(
        _("The working"), (_("Count"), lines), kept, lab.asked, total, eq.number(answer, tone(lab.asked))
    )
