"""The calculator's three ways to type one table."""

from collections.abc import Iterator

from bayes_core.bases.hypotheses import controls as inputs
from bayes_core.bases.hypotheses import views
from bayes_core.bases.hypotheses.fields import MOST_HYPOTHESES, MOST_READINGS
from bayes_core.figures.areas import tone
from bayes_core.figures.text import capital, toned
from bayes_core.formatting import count
from bayes_core.kinds.calculator.repeats import RepeatingState
from bayes_core.kinds.calculator.state import FORMS, PICKS
from bayes_core.labs import controls
from bayes_core.labs.frame import remark
from bayes_core.markup import Content, Html, tag
from bayes_core.messages import N_, _, pgettext
from bayes_core.parsing import MAX_COUNT


def tabs(lab: RepeatingState) -> Html | None:
    labels = {key: _(label) for key, label in FORMS.items()}
    return (
        controls.radios(lab, "form", _("What you have"), labels, tabs=True)
        if "form" in lab.controls_
        else None
    )


def form(lab: RepeatingState) -> Iterator[Content]:
    if lab.is_test:
        yield _test(lab)
    elif lab.form == "test":
        why = _(
            "This problem has {count}. Remove some, or type it under “Probabilities” or “Counts”.",
            count=len(lab.names),
        )
        yield remark(why, lead=_("A test tells two possibilities apart."))
        yield (_row(lab, row) for row in range(len(lab.names)))
    elif lab.form == "rates" or lab.counts:
        yield _groups(lab)
        yield _pick(lab) if lab.form == "counts" else None
        yield (_reading(lab, index) for index in range(len(lab.events)))
        yield _dependence(lab)
        yield _add_reading(lab, _("Add another reading"))
        yield inputs.ask_radios(lab)
        yield (
            controls.entry(lab, "item", pgettext("labels the noun that is counted", "Counting"))
            if lab.cohort
            else None
        )
        tip = (
            _("You can paste a table into any box. It needs each group’s size first, or a column of totals.")
            if lab.form == "counts"
            else _("You can paste a table from a spreadsheet into any box.")
        )
        yield tag("p", tip, class_="told tip")
    else:
        why = _(
            "It would take more than {most}. Round the probabilities, or press Reset.", most=count(MAX_COUNT)
        )
        yield remark(why, lead=_("These rates are too fine for whole counts."))


def _test(lab: RepeatingState) -> Iterator[Content]:
    several = len(lab.events) > 1
    yield controls.slider(lab, "prevalence", _("Prevalence"), hint=_("how common"))
    for index in range(len(lab.events)):
        lines = [
            controls.slider(
                lab, f"table.0.{index + 2}", _("Sensitivity"), hint=_("cases caught"), tone=tone(0)
            ),
            controls.slider(
                lab, f"specificity.{index}", _("Specificity"), hint=_("others cleared"), tone=tone(1)
            ),
            _seen(lab, index, _("Result")),
        ]
        heading = _("Test {number}: name, rates and result", number=index + 1)
        yield inputs.group(lab, f"reading-{index}", heading, _event(lab, index), lines) if several else lines
    yield _dependence(lab)
    names = {
        "table.0.0": pgettext("labels the condition’s name", "Tested for"),
        "table.1.0": pgettext("labels the other state’s name", "Otherwise"),
    }
    if lab.cohort:
        names["item"] = pgettext("labels the noun that is counted", "Counting")
    if not several:
        names["table.head.2"] = _("Test’s name")
    entries = (controls.entry(lab, name, label) for name, label in names.items())
    naming = [tag("summary", _("Change the names")), entries, inputs.ask_radios(lab)]
    more = [_add_reading(lab, _("Add a test")), tag("details", naming, id=f"{lab.id}--naming")]
    yield tag("div", more, class_="extras")


def _groups(lab: RepeatingState) -> Html:
    counting, lines = lab.form == "counts", []
    for row, name in enumerate(lab.names):
        label = _(N_("How many, {name}") if counting else N_("Prior, {name}"), name=name)
        lines += [_row(lab, row, _cell(lab, row, 0), label), inputs.offers(lab, row)]
    heading = _("The groups, and how many in each") if counting else _("The possibilities, and their priors")
    add = _("Add a group") if counting else _("Add a possibility")
    return inputs.group(
        lab, "rows", heading, lines, inputs.adder(lab, "add", add, len(lab.names), MOST_HYPOTHESES)
    )


def _pick(lab: RepeatingState) -> Html:
    how = (
        _("First a group is picked, as one urn is from several, and then one of its members.")
        if lab.equal
        else _("One is picked from all the groups together, so a larger group is more likely.")
    )
    radios = controls.radios(
        lab, "sizes.pick", _("How is a group picked?"), {key: _(label) for key, label in PICKS.items()}
    )
    return tag("div", radios, tag("p", how, class_="told"), class_="either")


def _reading(lab: RepeatingState, index: int) -> Html:
    counting, lines = lab.form == "counts", []
    for row in range(len(lab.names)):
        cell, who = _cell(lab, row, index + 1), toned(views.row_name(lab, row), tone(row))
        known = counting and _cell(lab, row, 0) not in lab.drafts
        words = (
            _("{name}, of {size}", name=who, size=count(lab.counts[row][0]))
            if known
            else who
            if counting
            else _("If {name}", name=who)
        )
        event = tag("span", f": {lab.events[index]}", class_="unseen")
        label = tag("label", words, event, for_=f"{lab.id}--{cell}")
        lines.append(tag("div", label, controls.box(lab, cell), controls.message(lab, cell), class_="line"))
    if index and lab.dependent:
        heading = _("Reading {number}, after what was seen before it", number=index + 1)
    elif len(lab.events) == 1:
        heading = _("A reading, and how many give it") if counting else _("A reading, and how likely it is")
    else:
        heading = (
            N_("Reading {number}, and how many give it")
            if counting
            else N_("Reading {number}, and how likely it is")
        )
        heading = _(heading, number=index + 1)
    return inputs.group(
        lab, f"reading-{index}", heading, _event(lab, index), lines, _seen(lab, index, _("Seen"))
    )


def _cell(lab: RepeatingState, row: int, column: int) -> str:
    return f"cohort.{row}.{column}" if lab.form == "counts" else f"table.{row}.{column + 1}"


def _row(lab: RepeatingState, row: int, cell: str = "", label: str = "") -> Html:
    """A name, the number that goes with it, and a button that removes both."""
    name = f"table.{row}.0"
    parts = [
        controls.box(lab, name, _("Name {number}", number=row + 1)),
        controls.box(lab, cell, label) if cell else None,
        controls.remover(f"remove {row}", lab.names[row]) if len(lab.names) > 2 else None,
        controls.message(lab, name),
        controls.message(lab, cell),
    ]
    return tag("div", parts, class_=f"line tone-{tone(row)}")


def _event(lab: RepeatingState, index: int) -> Html:
    spare = len(lab.events) > 1 and "readings" in lab.controls_
    parts = inputs.reading_name(lab, index, lambda *button: controls.remover(*button) if spare else None)
    return tag("div", parts, class_="line")


def _seen(lab: RepeatingState, index: int, legend: str) -> Iterator[Html]:
    labels = lab.outcome(index, True), lab.outcome(index, False)
    # The name is in the box just above, so only what differs need be said again.
    words = [
        [word for word in one.split() if word not in other.split()] for one, other in (labels, labels[::-1])
    ]
    short = [" ".join(own) for own in words] if lab.complement(labels[0]) else [_("Yes"), _("No")]
    options = dict(zip(("yes", "no"), map(capital, short if all(short) else labels), strict=True))
    run = lab.runs.get(index)
    repeated = {"repeated": pgettext("a reading", "Repeated")} if run or "readings" in lab.controls_ else {}
    yield controls.radios(lab, f"seen.{index}", legend, options | repeated)
    if run:
        yield controls.entry(lab, f"repeats.{index}.tries", _("Times in all"))
        yield controls.entry(lab, f"repeats.{index}.hits", _("Times it was “{event}”", event=labels[0]))
        if lab.form == "counts" or not run.replaced:
            draws = {
                "yes": pgettext("a draw from an urn", "Put back"),
                "no": pgettext("a draw from an urn", "Kept out"),
            }
            yield controls.radios(lab, f"repeats.{index}.replaced", _("Each draw is"), draws)


def _dependence(lab: RepeatingState) -> Html | None:
    """Counts are of whole groups, so they cannot tell what is left after an earlier reading."""
    if len(lab.events) == 1 or (lab.form == "counts" and not lab.dependent):
        return None
    options = {"no": pgettext("later readings", "Independent"), "yes": _("Allow for earlier results")}
    return tag("div", controls.radios(lab, "dependent", _("The later rates"), options), class_="either")


def _add_reading(lab: RepeatingState, label: str) -> Html | None:
    if "readings" not in lab.controls_:
        return None
    return inputs.adder(lab, "add-reading", label, len(lab.events), MOST_READINGS)
