"""Multiply, add, divide: for the most probable candidate, and for all of them."""

from bayes_core.figures import equation as eq
from bayes_core.figures.table import table
from bayes_core.figures.text import toned
from bayes_core.figures.working import named, named_steps
from bayes_core.formatting import brief, count
from bayes_core.formatting.tiny import any_number, any_percent
from bayes_core.labs.frame import remark
from bayes_core.labs.lab import HIDDEN
from bayes_core.markup import Content, Html, tag
from bayes_core.messages import _, pgettext
from bayes_core.models.candidates import Candidates

MOST_ROWS = 21


def equation(grid: Candidates, *, reveal: bool) -> Html:
    """With the answer hidden, it takes the middle candidate."""
    index = grid.best[len(grid.best) // 2] if reveal else grid.steps // 2
    line, name = grid.line(index), brief(grid.rate(index))
    prior, likelihood = (
        eq.number(any_number(line.prior), "prior"),
        eq.number(any_number(line.likelihood), "likelihood"),
    )
    joint, total = eq.number(any_number(line.joint)), eq.number(any_number(grid.evidence), "evidence")
    posterior = eq.number(any_percent(line.posterior) if reveal else HIDDEN, "posterior")
    products = tag("mtext", _("All {count} products", count=count(grid.steps + 1)))
    steps = [
        (_("Multiply"), named(name, eq.equation(eq.between("×", (prior, likelihood)), joint))),
        (_("Add"), eq.equation(products, total)),
        (_("Divide"), named(name, eq.equation(eq.fraction(joint, total), posterior))),
    ]
    return named_steps(_("The working"), steps)


def every_line(grid: Candidates, *, reveal: bool) -> Html:
    if grid.steps >= MOST_ROWS:
        return tag(
            "div", remark(_("The table has room for {most} candidates.", most=MOST_ROWS)), class_="muted"
        )
    rows: list[list[Content]] = []
    for index in range(grid.steps + 1):
        *factors, posterior = grid.line(index)
        numbers = (any_number(factor, 3) for factor in factors)
        rows.append([brief(grid.rate(index)), *numbers, any_percent(posterior) if reveal else HIDDEN])
    rows.append([_("Total"), None, None, any_number(grid.evidence, 3), None])
    header = [
        _("Rate"),
        toned(_("Prior"), "prior"),
        toned(_("Likelihood"), "likelihood"),
        pgettext("of a multiplication", "Product"),
        toned(_("Posterior"), "posterior"),
    ]
    caption = _("Multiply across, add down, then divide")
    return tag("div", table(caption, header, rows, lit=4, totals=True), class_="candidates")
