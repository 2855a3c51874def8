"""What the calculator shows: the partition lab's answer, picture and panels, with the working in full."""

from collections.abc import Iterator
from fractions import Fraction
from math import comb

from bayes_core.bases.hypotheses import views
from bayes_core.figures import equation as eq
from bayes_core.figures.answer import answer
from bayes_core.figures.areas import tone
from bayes_core.figures.handles import Grips
from bayes_core.figures.text import toned, width
from bayes_core.figures.working import add_and_divide, named, named_steps
from bayes_core.formatting import count, number, percent
from bayes_core.kinds.calculator import headings
from bayes_core.kinds.calculator.repeats import RepeatingState
from bayes_core.kinds.calculator.words import after_result, heading, in_words, is_one_test, said
from bayes_core.kinds.partition import panels as partition_panels
from bayes_core.labs.frame import remark
from bayes_core.markup import Content, Html, join, tag
from bayes_core.messages import N_, _, ngettext, pgettext

_TABLES = ("chain", "joint", "table")
PARTS = ("area", "equation", *_TABLES)

_MOST_LINES = 24
"""Past this many products, the working is only that of the reading on show."""


def stage(lab: RepeatingState, offered: Grips) -> Iterator[Content]:
    yield lab.headline()
    if "area" in lab.show:
        yield views.picture(lab, offered, lab.pictured)
    if len(lab.events) > 1:
        yield lab.reading_picker()
    if lab.reveal and not lab.evidence_is_the_answer and lab.posterior is not None:
        yield said(in_words(lab, lab.posterior))


def echoed(lab: RepeatingState) -> tuple[str, str] | None:
    shown = lab.reveal and not lab.evidence_is_the_answer
    return (lab.ask, toned(percent(lab.posterior), tone(lab.asked))) if shown else None


def question(lab: RepeatingState, *, longest: bool) -> str | None:
    """For a test with no name, and no question of its author's."""
    if not is_one_test(lab) or headings.name_in(lab.events[0]) or lab.ask in lab.voice.questions:
        return None
    name = max(lab.names, key=width) if longest else lab.ask
    return after_result(toned(name, tone(lab.asked)), positive=lab.seen[0] and not longest)


def test_answer(lab: RepeatingState) -> Html | None:
    if not is_one_test(lab) or lab.voice.part(lab.ask, lab.outcomes):
        return None
    part, whole = (lab.cohort * x for x in (lab.result.joint[lab.ask], lab.result.evidence))
    top = {"count": toned(count(part), tone(lab.asked))}
    if lab.seen[0]:
        tops = (
            ngettext("{count} true positive", "{count} true positives", part, **top),
            ngettext("{count} false positive", "{count} false positives", part, **top),
        )
        bottom = ngettext(
            "{count} positive in all", "{count} positives in all", whole, count=tag("b", count(whole))
        )
    else:
        tops = (
            ngettext("{count} false negative", "{count} false negatives", part, **top),
            ngettext("{count} true negative", "{count} true negatives", part, **top),
        )
        bottom = ngettext(
            "{count} negative in all", "{count} negatives in all", whole, count=tag("b", count(whole))
        )
    groups = lab.groups().get("joint"), lab.groups().get("evidence")
    return answer(percent(lab.posterior), tops[lab.asked], bottom, tone=tone(lab.asked), groups=groups)


def remarks(lab: RepeatingState) -> Iterator[Content]:
    if lab.form != "test" and lab.looks_like_one_reading:
        why = _("Each row adds up to 100%. If so, keep only the one that was seen, or they count as several.")
        yield remark(why, lead=_("Are these the results of one test?"))
    yield views.remarks(lab, (), key=lab.form == "test")


def panels(lab: RepeatingState) -> Iterator[Html]:
    """The working, and then the tables. On a wide screen each has a column."""
    if "equation" in lab.show:
        yield tag("div", _working(lab), _next_time(lab))
    names = (name for name in lab.show if name in _TABLES and (lab.cohort or name != "joint"))
    if tables := join(partition_panels.PANELS[name](lab, lab.pictured) for name in names):
        yield tag("div", tables, class_="stacked")


def _next_time(lab: RepeatingState) -> Iterator[Html]:
    after, chance = lab.result.posterior, lab.once_more
    if lab.is_test or not lab.reveal or lab.evidence_is_the_answer or not after or chance is None:
        return
    told = _(
        "Beforehand, the chance of {seen} was {evidence}. If the reading were taken once more at the same "
        "rates, the chance of “{event}” would be {chance}: each posterior times its rate, added up.",
        seen=lab.observed,
        evidence=percent(lab.result.evidence),
        event=lab.events[0],
        chance=percent(chance),
    )
    yield heading(_("Before, and next time."), told)


def _working(lab: RepeatingState) -> Html:
    if lab.form == "counts" and lab.cohort and len(lab.events) == 1 and not lab.evidence_is_the_answer:
        return tag("div", heading(_("The working, in counts.")), _in_counts(lab))
    parts: list[Content] = []
    whole = len(lab.names) * len(lab.updates) <= _MOST_LINES
    for index in range(len(lab.updates)) if whole else [lab.pictured]:
        lead = N_("The working.") if len(lab.events) == 1 else N_("Reading {number}: “{event}”.")
        parts += [
            heading(_(lead, number=index + 1, event=lab.outcome(index)), *_origins(lab, index)),
            _run(lab, index) if index in lab.runs else None,
            partition_panels.working(lab, index),
        ]
    return tag("div", parts)


def _origins(lab: RepeatingState, index: int) -> Iterator[str]:
    """Where the numbers that were not typed come from."""
    yield (
        _("Each line is a prior times a likelihood.")
        if not index
        else _("The priors are the last posteriors.")
    )
    if run := lab.runs.get(index):
        yield (
            _("A likelihood is the number of orders, times the chance of any one order.")
            if run.replaced
            else _(
                "A likelihood is the ways to draw these, over the ways to draw any {count}.",
                count=count(run.tries),
            )
        )
    elif lab.is_test:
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


def _run(lab: RepeatingState, index: int) -> Html:
    """The binomial or the hypergeometric likelihood under each hypothesis."""
    run, lines = lab.runs[index], []
    for row, (name, chance) in enumerate(lab.readings[index].items()):
        if run.replaced:
            rate = lab.table.rows[row][index + 2]
            orders = [eq.number(number(Fraction(ways)))] if (ways := comb(run.tries, run.hits)) > 1 else []
            powers = [_power(x, times) for x, times in ((rate, run.hits), (1 - rate, run.misses)) if times]
            side = eq.long_sum([*orders, *powers], "×")
        else:
            size, marked = lab.counts[row][0], lab.counts[row][index + 1]
            hits, misses, every = (eq.number(number(Fraction(x))) for x in run.ways(size, marked))
            side = eq.fraction(eq.between("×", (hits, misses)), every) if size else eq.number("0")
        lines.append(named(toned(name, tone(row)), eq.equation(side, eq.number(number(chance), tone(row)))))
    return named_steps(
        _("The likelihoods of “{event}”", event=lab.outcome(index)),
        [(pgettext("a step of the working", "Repeat"), lines)],
    )


def _power(rate: Fraction, times: int) -> eq.Formula:
    """A power multiplies any rounding, so its base has digits to spare."""
    spare = len(str(times))
    base = eq.number(text := number(rate, 4 + spare, exact_to=5 + spare))
    if text.rounded and rate.denominator < 1000:
        base = eq.bracketed(eq.fraction(*(eq.number(count(term)) for term in rate.as_integer_ratio())))
    elif text.scientific:
        base = eq.bracketed(base)
    return eq.row(base, eq.number(str(times)), element="msup") if times > 1 else base


def _in_counts(lab: RepeatingState) -> Html:
    seen, kept, lines = lab.seen[0], [], []
    for row, (size, part) in enumerate(lab.counts):
        kept.append(eq.number(count(part if seen else size - part), tone(row)))
        terms = (eq.number(count(term), tone(row)) for term in (size, part))
        name = _("{name} with “{event}”", name=toned(lab.names[row], tone(row)), event=lab.outcome(0))
        lines.append(
            named(name, eq.equation(kept[-1]) if seen else eq.equation(eq.between("−", terms), kept[-1]))
        )
    total, result = count(lab.cohort * lab.result.evidence), views.posterior_text(lab, lab.result)
    return add_and_divide(
        _("The working"),
        (pgettext("a step of the working", "Count"), lines),
        kept,
        lab.asked,
        total,
        eq.number(result, tone(lab.asked)),
    )
