"""The partition lab's panels: its tables and its working."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from bayes_core.bases.hypotheses.lab import HypothesesLab
from bayes_core.bases.hypotheses.views import posterior_text, row_name, widths
from bayes_core.figures import equation as eq
from bayes_core.figures.areas import seen_group, tone, unseen_group, whole_group
from bayes_core.figures.chain import chain
from bayes_core.figures.handles import Grips
from bayes_core.figures.table import table
from bayes_core.figures.text import capital, toned
from bayes_core.figures.working import multiply_add_divide, named_steps
from bayes_core.formatting import brief, count, marked, number, percent
from bayes_core.labs.lab import HIDDEN
from bayes_core.markup import Content, Html, tag
from bayes_core.messages import N_, _, pgettext, quotation
from bayes_core.probability import share

_ROWS_APART = 3


def bayes_table(lab: HypothesesLab, reading: int) -> Html:
    """Prior, likelihood, joint and posterior. A lab that asks for the evidence stops at the joint."""
    result, wide = lab.updates[reading], 4 if lab.evidence_is_the_answer else 5
    rows: list[list[Content]] = []
    for row, name in enumerate(lab.names):
        posterior = posterior_text(lab, result, name)
        given = (_term(part[name]) for part in (result.prior, result.likelihood, result.joint))
        last = toned(posterior, tone(row)) if name == lab.ask else posterior
        rows.append([toned(row_name(lab, row), tone(row)), *given, last])
    total = _answer(lab, percent(share(result.evidence, result.evidence)))
    rows.append([_("Total"), percent(Fraction(1)), "", _evidence(lab, _term(result.evidence)), total])
    header = [
        lab.table.header[0],
        _("Prior"),
        _("Likelihood"),
        pgettext("heads the joint probabilities", "Joint"),
        _("Posterior"),
    ]
    seen = lab.voice.those([lab.outcome(reading)]) or quotation(lab.outcome(reading))
    caption = _caption(lab, reading, _("for {seen}: prior × likelihood = joint", seen=seen))
    group = lab.groups().get
    groups = [[group(f"prior.{name}"), None, group(f"joint.{name}"), None] for name in lab.names]
    groups.append([group("cohort"), None, group("evidence"), None])
    return _compact(
        table(caption, header[:wide], [row[:wide] for row in rows], lit=wide - 1, totals=True, groups=groups)
    )


def joint_table(lab: HypothesesLab, reading: int) -> Html:
    """Every hypothesis with the event and without it, and the two margins."""
    result, happened = lab.updates[reading], lab.seen[reading]
    size = lab.cohort_before(reading)
    show: Callable[[Fraction], str] = (lambda chance: count(size * chance)) if lab.cohort else _term

    def cells(seen: Fraction, whole: Fraction) -> list[str]:
        return [show(part) for part in ((seen, whole - seen) if happened else (whole - seen, seen))]

    rows: list[Sequence[Content]] = [
        [toned(row_name(lab, row), tone(row)), *cells(result.joint[name], prior), tag("b", show(prior))]
        for row, (name, prior) in enumerate(result.prior.items())
    ]
    margin = (_evidence(lab, text) for text in cells(result.evidence, Fraction(1)))
    rows.append([_("Total"), *margin, show(Fraction(1))])
    header = [
        lab.table.header[0],
        lab.outcome(reading, True),
        capital(lab.outcome(reading, False)),
        _("Total"),
    ]
    what = (
        N_("expected numbers of {items}, with totals in the margins")
        if lab.cohort
        else N_("joint probabilities, with totals in the margins")
    )
    caption = _caption(lab, reading, _(what, items=lab.noun.many))
    columns = (*(seen_group, unseen_group)[:: 1 if happened else -1], whole_group)
    groups = [[column(row) for column in columns] for row in range(len(lab.names))]
    groups.append([" ".join(column) for column in zip(*groups, strict=True)])
    return _compact(
        table(
            caption,
            header,
            rows,
            lit=1 if happened else 2,
            totals=True,
            groups=groups if lab.groups() else (),
        )
    )


def theorem(lab: HypothesesLab, reading: int) -> Html:
    """Bayes' theorem with its four parts named, each in its own colour."""
    result, name = lab.updates[reading], lab.ask
    parts = {"prior": result.prior[name], "likelihood": result.likelihood[name], "evidence": result.evidence}
    names = _("prior"), _("likelihood"), _("evidence")
    # Past the third row, the hypotheses have the parts' hues.
    hues = {part: part if len(lab.names) <= _ROWS_APART else "" for part in (*parts, "posterior")}
    words = [
        tag("mi", word, class_=f"tone-{hues[part]}" if hues[part] else None)
        for word, part in zip(names, parts, strict=True)
    ]
    numbers = [eq.number(number(value), hues[part], lab.groups().get(part)) for part, value in parts.items()]
    if lab.evidence_is_the_answer and not lab.reveal:
        numbers[2] = eq.number(HIDDEN, hues["evidence"])
    sides = (eq.fraction(eq.between("×", terms[:2]), terms[2]) for terms in (words, numbers))
    posterior = eq.number(posterior_text(lab, result), hues["posterior"])
    line = eq.equation(eq.symbol(_("posterior"), hues["posterior"]), *sides, posterior)
    return named_steps(_("Bayes’ theorem"), [(_caption(lab, reading, name), line)])


def working(lab: HypothesesLab, reading: int) -> Html:
    result, label = lab.updates[reading], _caption(lab, reading, _("the working"))
    tones, evidence = list(map(tone, range(len(lab.names)))), _evidence(lab, number(result.evidence))
    posterior = None if lab.evidence_is_the_answer else posterior_text(lab, result)
    groups = [(whole_group(row), seen_group(row)) for row in range(len(lab.names))] if lab.groups() else []
    return multiply_add_divide(label, result, tones, lab.asked, evidence, posterior, groups=groups)


def beliefs(lab: HypothesesLab, reading: int, offered: Grips | None = None) -> Html | None:
    """The prior, and the posterior after each of several readings."""
    if len(lab.events) == 1 or not lab.reveal:
        return None
    after = [(f"{i + 1}. {capital(lab.outcome(i))}", lab.belief(i + 1)) for i in range(len(lab.events))]
    return chain(
        f"{lab.id}--chain",
        [(_("At the start"), lab.result.prior), *after],
        lab.ask,
        widths(lab, offered or {}),
    )


PANELS: dict[str, Callable[[HypothesesLab, int], Html | None]] = {
    "table": bayes_table,
    "joint": joint_table,
    "theorem": theorem,
    "equation": working,
    "chain": beliefs,
}


def _term(probability: Fraction) -> str:
    """A cell that the reader is to multiply or add."""
    return marked(brief(probability))


def _answer(lab: HypothesesLab, text: str) -> str:
    return text if lab.reveal else HIDDEN


def _evidence(lab: HypothesesLab, text: str) -> str:
    return _answer(lab, text) if lab.evidence_is_the_answer else text


def _caption(lab: HypothesesLab, reading: int, text: str) -> str:
    return (
        _("Reading {number}, {caption}", number=reading + 1, caption=text)
        if len(lab.events) > 1
        else capital(text)
    )


def _compact(numbers: Html) -> Html:
    return tag("div", numbers, class_="compact")
