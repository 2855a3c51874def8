"""The partition lab's panels: its tables and its working."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from bayes_core.bases.hypotheses.lab import HypothesesLab
from bayes_core.bases.hypotheses.views import posterior_number, row_name
from bayes_core.figures import equation as eq
from bayes_core.figures.areas import tone
from bayes_core.figures.chain import chain
from bayes_core.figures.table import table
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import brief, count, marked, number, percent
from bayes_core.labs.lab import HIDDEN
from bayes_core.markup import Content, Html, tag
from bayes_core.probability import share


def bayes_table(lab: HypothesesLab, reading: int) -> Html:
    """Prior, likelihood, joint and posterior. A lab that asks for the evidence stops at the joint."""
    result, wide = lab.updates[reading], 4 if lab.evidence_is_the_answer else 5
    rows: list[list[Content]] = []
    for row, name in enumerate(lab.names):
        posterior = _answer(lab, percent(share(result.joint[name], result.evidence)))
        given = (_term(part[name]) for part in (result.prior, result.likelihood, result.joint))
        last = toned(posterior, tone(row)) if name == lab.ask else posterior
        rows.append([toned(row_name(lab, row), tone(row)), *given, last])
    total = _answer(lab, percent(share(result.evidence, result.evidence)))
    rows.append(["Total", "100%", "", _evidence(lab, _term(result.evidence)), total])
    header = [lab.table.header[0], "Prior", "Likelihood", "Joint", "Posterior"]
    caption = _caption(lab, reading, f"for “{lab.outcome(reading)}”: prior × likelihood = joint")
    return _compact(table(caption, header[:wide], [row[:wide] for row in rows], lit=wide - 1, totals=True))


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
    rows.append(["Total", *margin, show(Fraction(1))])
    header = [lab.table.header[0], lab.outcome(reading, True), capital(lab.outcome(reading, False)), "Total"]
    what = f"expected numbers of {lab.item.many}" if lab.cohort else "joint probabilities"
    caption = _caption(lab, reading, f"{what}, with totals in the margins")
    return _compact(table(caption, header, rows, lit=1 if happened else 2, totals=True))


def theorem(lab: HypothesesLab, reading: int) -> Html:
    """Bayes' theorem with its four parts named, each in its own colour."""
    result, name = lab.updates[reading], lab.ask
    parts = {"prior": result.prior[name], "likelihood": result.likelihood[name], "evidence": result.evidence}
    words = [tag("mi", part, class_=f"tone-{part}") for part in parts]
    numbers = [eq.number(number(value), part) for part, value in parts.items()]
    if lab.evidence_is_the_answer and not lab.reveal:
        numbers[2] = eq.number(HIDDEN, "evidence")
    sides = (eq.fraction(eq.between("×", terms[:2]), terms[2]) for terms in (words, numbers))
    posterior = posterior_number(lab, result, "posterior")
    line = eq.equation(eq.symbol("posterior", "posterior"), *sides, posterior)
    return eq.working("Bayes’ theorem", [(_caption(lab, reading, name), line)])


def working(lab: HypothesesLab, reading: int) -> Html:
    """Multiply, add, divide."""
    result = lab.updates[reading]
    joints, products = [], []
    for row, name in enumerate(lab.names):
        joints.append(eq.number(number(result.joint[name]), tone(row)))
        factors = (eq.number(number(part[name]), tone(row)) for part in (result.prior, result.likelihood))
        label = tag("span", toned(name, tone(row)), ":\xa0")
        products.append(tag("div", label, eq.equation(eq.between("×", factors), joints[-1]), class_="named"))
    evidence = eq.number(_evidence(lab, number(result.evidence)))
    steps: list[tuple[str, Content]] = [
        ("Multiply", products),
        ("Add", eq.equation(eq.long_sum(joints), evidence)),
    ]
    if not lab.evidence_is_the_answer:
        shown = posterior_number(lab, result, tone(lab.asked))
        steps.append(("Divide", eq.equation(eq.fraction(joints[lab.asked], evidence), shown)))
    return eq.working(_caption(lab, reading, "the working"), steps)


def beliefs(lab: HypothesesLab, reading: int) -> Html | None:
    """The prior, and the posterior after each of several readings."""
    if len(lab.events) == 1 or not lab.reveal:
        return None
    after = [(f"{i + 1}. {capital(lab.outcome(i))}", lab.belief(i + 1)) for i in range(len(lab.events))]
    return chain(f"{lab.id}--chain", [("At the start", lab.result.prior), *after], lab.ask)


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
    return f"Reading {reading + 1}, {text}" if len(lab.events) > 1 else capital(text)


def _compact(numbers: Html) -> Html:
    return tag("div", numbers, class_="compact")
