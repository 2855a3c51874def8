"""The `workbook` lab: the place in a page where the learner's workbook stands."""

from bayes_core.labs.fields import Choice, Prose
from bayes_core.labs.lab import Lab
from bayes_core.markup import Html


class WorkbookLab(Lab):
    """Shows the learner's captures, note and downloads in the page.

    A site has one workbook, which any page can open in a dialog. This lab gives it a place in a lesson too;
    a second one in the page is only a button. A body replaces the three standard prompts beside the note:

        :::{lab} workbook
        :id: workbook

        Which parts does each denominator count?
        :::

    [Captures and exports](exports.md) says what it keeps.
    """

    resettable = False
    capturable = False

    layout = Choice(("wide", "inline"), "Across the page, or in the column of prose.", scope="author")
    prompts = Prose("", "What the note should answer.")

    def summary(self) -> str:
        return ""

    def view(self) -> Html:
        """The workbook outlasts the page, so it is no lab's state. kinds/workbook.html holds it."""
        return Html()
