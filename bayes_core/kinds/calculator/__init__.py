"""The `calculator` lab: the partition lab as a form, for a problem of the reader's own."""

from bayes_core.kinds.calculator import forms, results
from bayes_core.kinds.calculator.state import CalculatorState
from bayes_core.labs.fields import Choices
from bayes_core.labs.frame import frame
from bayes_core.markup import Html, join


class CalculatorLab(CalculatorState):
    """A form for the reader's own problem, with its answer, picture and working.

    It holds one table, as `partition` does, and has the same values. The reader can type it in any of
    three forms, and change form without losing it: as a `test` with a prevalence, sensitivities and
    specificities; as `rates`; or as `counts`.

        :::{lab} calculator
        :id: own
        :form: counts
        :cohort: 200
        :item: pupils

        | Year | Share | Glasses |
        |---|---|---|
        | Juniors | 120/200 | 30/120 |
        | Seniors | 80/200 | 16/80 |
        :::

    The complement of a reading named “… positive” is “… negative”. The value `fraction` is the
    posterior in lowest terms.
    """

    show = Choices(
        results.PARTS,
        " ".join(results.PARTS),
        "The results to show, as in `partition`. `joint` is in counts, so the `rates` form leaves it out.",
    )

    def view(self) -> Html:
        # What is typed comes first, so nothing that a result does can move it.
        outputs = frame(results.stage(self), None, results.remarks(self), results.panels(self))
        return join(frame(None, [forms.form(self), results.echo(self)]), outputs)
