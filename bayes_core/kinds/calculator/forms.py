"""The calculator's three ways to type one table."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from bayes_core.bases.hypotheses import controls as inputs
from bayes_core.bases.hypotheses import views
from bayes_core.bases.hypotheses.fields import MOST_HYPOTHESES, MOST_READINGS
from bayes_core.figures.areas import tone
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import count
from bayes_core.labs import controls
from bayes_core.labs.frame import remark
from bayes_core.markup import Content, Html, tag
from bayes_core.parsing import MAX_COUNT

if TYPE_CHECKING:
    from bayes_core.kinds.calculator import CalculatorLab

FORMS = {"test": "A test result", "rates": "Probabilities", "counts": "Counts"}
PICKS = {"size": "In proportion to its size", "equal": "Each equally likely"}


@lru_cache(maxsize=16)
def names(form: str, rows: int, readings: int, *, whole: bool, equal: bool) -> frozenset[str]:
    """The controls of a form. `whole` is whether there are counts to show."""
    cells = [(row, column) for row in range(rows) for column in range(readings + 1)]
    found = [f"table.{row}.0" for row in range(rows)]
    if form == "rates":
        found += [f"table.{row}.{column + 1}" for row, column in cells]
    elif form == "test" and rows == 2:
        found += ["item", "prevalence"]
        found += [name for i in range(readings) for name in (f"table.0.{i + 2}", f"specificity.{i}")]
    elif form == "test":
        return frozenset(found)
    elif whole:
        found += ["sizes.pick", *["item"] * (not equal), *(f"cohort.{row}.{column}" for row, column in cells)]
    else:
        return frozenset()
    return frozenset(
        [*found, *(name for i in range(readings) for name in (f"table.head.{i + 2}", f"seen.{i}"))]
    )


def form(lab: CalculatorLab) -> Iterator[Content]:
    if "form" in lab.controls_:
        yield controls.radios(lab, "form", "What you have", FORMS, tabs=True)
    if lab.form == "test" and lab.cohort:
        yield _test(lab)
    elif lab.form == "test":
        why = f"This problem has {len(lab.names)}. Remove some, or type it in one of the other two ways."
        yield remark(why, lead="A test tells two possibilities apart.")
        yield (_row(lab, row) for row in range(len(lab.names)))
    elif lab.form == "rates" or lab.counts:
        yield _groups(lab)
        yield _pick(lab) if lab.form == "counts" else None
        yield (_reading(lab, index) for index in range(len(lab.events)))
        yield _add_reading(lab, "Add another reading")
        yield inputs.ask_radios(lab)
        yield controls.entry(lab, "item", "Counting") if lab.cohort else None
    else:
        why = f"It would take more than {count(MAX_COUNT)}. Round the probabilities, or press Reset."
        yield remark(why, lead="These rates are too fine for whole counts.")


def _test(lab: CalculatorLab) -> Iterator[Content]:
    several = len(lab.events) > 1
    yield controls.slider(lab, "prevalence", "Prevalence", hint="how common")
    for index in range(len(lab.events)):
        lines = [
            controls.slider(lab, f"table.0.{index + 2}", "Sensitivity", hint="cases caught", tone=tone(0)),
            controls.slider(lab, f"specificity.{index}", "Specificity", hint="others cleared", tone=tone(1)),
            _seen(lab, index, "Result"),
        ]
        heading = f"Test {index + 1}: name, rates and result"
        yield inputs.group(lab, f"reading-{index}", heading, _event(lab, index), lines) if several else lines
    names = {"table.0.0": "Tested for", "table.1.0": "Otherwise", "item": "Counting"}
    if not several:
        names["table.head.2"] = "Test’s name"
    entries = (controls.entry(lab, name, label) for name, label in names.items())
    naming = [tag("summary", "Change the names"), entries, inputs.ask_radios(lab)]
    more = [_add_reading(lab, "Add a test"), tag("details", naming, id=f"{lab.id}--naming")]
    yield tag("div", more, class_="extras")


def _groups(lab: CalculatorLab) -> Html:
    counting, lines = lab.form == "counts", []
    for row, name in enumerate(lab.names):
        label = f"{'How many' if counting else 'Prior'}, {name}"
        lines += [_row(lab, row, _cell(lab, row, 0), label), inputs.offers(lab, row)]
    heading = "The groups, and how many in each" if counting else "The possibilities, and their priors"
    add = f"Add a {'group' if counting else 'possibility'}"
    return inputs.group(
        lab, "rows", heading, lines, inputs.adder(lab, "add", add, len(lab.names), MOST_HYPOTHESES)
    )


def _pick(lab: CalculatorLab) -> Html:
    how = (
        "First a group is picked, as one urn is from several, and then one of its members."
        if lab.equal
        else "One is picked from all the groups together, so a larger group is more likely."
    )
    radios = controls.radios(lab, "sizes.pick", "How is a group picked?", PICKS)
    return tag("div", radios, tag("p", how, class_="told"), class_="pick")


def _reading(lab: CalculatorLab, index: int) -> Html:
    counting, lines = lab.form == "counts", []
    for row in range(len(lab.names)):
        cell, who = _cell(lab, row, index + 1), toned(views.row_name(lab, row), tone(row))
        known = counting and _cell(lab, row, 0) not in lab.drafts
        whole = f", of {count(lab.counts[row][0])}" if known else None
        words = [who, whole] if counting else ["If ", who]
        event = tag("span", f": {lab.events[index]}", class_="unseen")
        label = tag("label", words, event, for_=f"{lab.id}--{cell}")
        lines.append(tag("div", label, controls.box(lab, cell), controls.message(lab, cell), class_="line"))
    what = "A reading" if len(lab.events) == 1 else f"Reading {index + 1}"
    heading = f"{what}, and how {'many give it' if counting else 'likely it is'}"
    return inputs.group(
        lab, f"reading-{index}", heading, _event(lab, index), lines, _seen(lab, index, "Seen")
    )


def _cell(lab: CalculatorLab, row: int, column: int) -> str:
    return f"cohort.{row}.{column}" if lab.form == "counts" else f"table.{row}.{column + 1}"


def _row(lab: CalculatorLab, row: int, cell: str = "", label: str = "") -> Html:
    """A name, the number that goes with it, and a button that removes both."""
    name = f"table.{row}.0"
    parts = [
        controls.box(lab, name, f"Name {row + 1}"),
        controls.box(lab, cell, label) if cell else None,
        _remover(f"remove {row}", lab.names[row]) if len(lab.names) > 2 else None,
        controls.message(lab, name),
        controls.message(lab, cell),
    ]
    return tag("div", parts, class_=f"line tone-{tone(row)}")


def _event(lab: CalculatorLab, index: int) -> Html:
    name, which = f"table.head.{index + 2}", f"reading {index + 1}"
    spare = len(lab.events) > 1 and "readings" in lab.controls_
    remove = _remover(f"remove-reading {index}", which) if spare else None
    box = controls.box(lab, name, f"Name of {which}")
    return tag("div", box, remove, controls.message(lab, name), class_="line")


def _seen(lab: CalculatorLab, index: int, legend: str) -> Html:
    event = lab.events[index]
    labels = lab.outcome(index, True), lab.outcome(index, False)
    # The name is in the box just above, so only what differs need be said again.
    words = [
        [word for word in one.split() if word not in other.split()] for one, other in (labels, labels[::-1])
    ]
    short = ("Yes", "No") if labels[1] == f"not {event}" else [" ".join(own) for own in words]
    options = dict(zip(("yes", "no"), map(capital, short if all(short) else labels), strict=True))
    return controls.radios(lab, f"seen.{index}", legend, options)


def _remover(action: str, what: str) -> Html:
    return controls.button(action, "×", aria_label=f"Remove {what}", class_="remove", data_hold=True)


def _add_reading(lab: CalculatorLab, label: str) -> Html | None:
    if "readings" not in lab.controls_:
        return None
    return inputs.adder(lab, "add-reading", label, len(lab.events), MOST_READINGS)
