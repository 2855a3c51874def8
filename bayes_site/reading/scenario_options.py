"""What a kind of lab takes from a scenario."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

from bayes_core.bases.hypotheses.lab import HypothesesLab
from bayes_core.bases.two_states import NamedLab
from bayes_core.errors import InputError
from bayes_core.figures.text import capital
from bayes_core.labs import lab_class
from bayes_core.labs.fields import Amount, Choice, Choices, Complement, Count, Field, Noun, Rate, Text
from bayes_core.labs.lab import Lab
from bayes_core.labs.table_field import Table, join_cells
from bayes_core.messages import pgettext
from bayes_site.errors import quoted
from bayes_site.reading.scenarios import CLINICAL, RATES, TABLE, Scenario, Told, open_fields

# The ways in which the kinds tell how common each state is, and how it is read. In a kind that has none
# of the second lot, any number may be doing their work.
_PRIORS = ("prior", "prevalence")
_READINGS = (
    *("detection", "false-alarm", "sensitivity", "specificity", TABLE),
    *("faulty-alarms", "faulty-tested", "healthy-alarms", "healthy-tested"),
    *("faulty", "healthy", "faulty-alarm", "healthy-alarm"),
    *("faulty-mean", "faulty-sd", "healthy-mean", "healthy-sd"),
)
_COLUMN_OPTIONS = {
    "prior-range": "shares-range",
    "prior-form": "shares-form",
    "detection-form": "likelihoods-form",
    "false-alarm-form": "likelihoods-form",
}


def options_for(scenario: Scenario, kind_name: str, own: Collection[str]) -> dict[str, str]:
    """What a lab adds to its `own` options. Raises `InputError` if it cannot tell the story."""
    kind, name = lab_class(kind_name), quoted(scenario.name)
    if scenario.story:
        raise InputError(
            f"The scenario {name} is a story for practice, with many rates. Name it in the :stories: of a "
            "practice or worksheet lab."
        )
    options, left = _taken(scenario, kind)
    if left and (unset := _unset(kind, {*options, *own}, left)):
        raise InputError(
            f"A {kind_name} lab cannot take {_listed(left)} from the scenario {name}, and would make up its "
            f"own {_listed(unset)}. Set {'those' if unset[1:] else 'that'} in the lab or in the scenario, "
            "or use another kind of lab."
        )
    if not options:
        raise InputError(
            f"A {kind_name} lab has none of the options of the scenario {name}. Remove this line; "
            f"a value such as {scenario.name}.posterior needs none."
        )
    return {name: text for name, text in options.items() if name not in own}


def misfit(scenario: Scenario, kind_name: str) -> tuple[int, int]:
    """How many of the scenario's numbers the kind has no use for, then how few options it takes."""
    options, left = _taken(scenario, lab_class(kind_name))
    return len(left), -len(options)


def _taken(scenario: Scenario, kind: type[Lab]) -> tuple[dict[str, str], list[str]]:
    """The kind's options, and the names of the scenario's numbers that none of them holds."""
    told, fields = dict(scenario.told), open_fields(kind)
    if issubclass(kind, HypothesesLab) and TABLE not in told and all(name in told for name in RATES):
        told = _as_table(told, fields)
    for clinical, plain in (*CLINICAL.items(), ("specificity", "false-alarm")):
        if plain in told and plain not in fields and clinical in fields and fields[clinical].stored:
            field, text = told.pop(plain)
            opposite = clinical == "specificity"
            told[clinical] = Told(field, field.dump(1 - field.parse(text)) if opposite else text)
    for clinical, plain in CLINICAL.items():
        for suffix in ("-range", "-form"):
            if plain + suffix in told and plain + suffix not in fields:
                told[clinical + suffix] = told[plain + suffix]
    options, left = {}, []
    for name, option in told.items():
        if name in fields and (retold := _retold(option, fields[name])) is not None:
            options[fields[name].name] = retold
        elif _is_number(option.field):
            left.append(name)
    return options, left


def _retold(option: Told, field: Field[Any]) -> str | None:
    """The text for a field of the same name; None if the name means something else there."""
    sorts = (Text, Noun, Choice, Choices, Table)
    if not field.stored or any(isinstance(field, sort) != isinstance(option.field, sort) for sort in sorts):
        return None
    if isinstance(field, Noun):
        # Some kinds are given only the plural.
        return field.dump(Noun(None, "").parse(option.text))
    if not isinstance(field, Choice | Choices | Table):
        return option.text
    with suppress(InputError):
        field.parse(option.text)
        return option.text
    return None


def _is_number(field: Field[Any]) -> bool:
    return isinstance(field, Rate | Count | Amount | Table) and field.name != "cohort"


def _unset(kind: type[Lab], options: Collection[str], left: list[str]) -> list[str]:
    """The lab's defaults that could be standing in for the numbers that it has `left`."""
    numbers = {name: x for name, x in open_fields(kind).items() if _is_number(x) and x.stored}
    if numbers.keys() & _READINGS or not set(left) & {*_PRIORS, *_READINGS}:
        numbers = {name: field for name, field in numbers.items() if name in (*_PRIORS, *_READINGS)}
    given = stored_names(kind, options)
    return [field.name for field in numbers.values() if field.name not in given]


def stored_names(kind: type[Lab], options: Iterable[str]) -> set[str]:
    """The fields that these options set in full."""
    fields = (kind.fields[name] for name in options)
    return {field.other.name if isinstance(field, Complement) else field.name for field in fields}


def _as_table(told: dict[str, Told], fields: dict[str, Field[Any]]) -> dict[str, Told]:
    """Three rates and their nouns, as two hypotheses."""
    nouns = {name: told[name].text for name in NamedLab.fields if name in told and name != "item"}
    words = NamedLab.authored("", nouns).story
    prior, detection, false_alarm = (told[name].text for name in RATES)
    faulty, healthy = map(capital, words.states.values())
    alarm, quiet = (capital(word.one) for word in words.readings.values())
    rate = told["prior"].field
    table = join_cells(
        [
            (pgettext("a column’s heading", "State"), pgettext("a column’s heading", "Share"), alarm),
            (faulty, prior, detection),
            (healthy, rate.dump(1 - rate.parse(prior)), false_alarm),
        ]
    )
    made = {TABLE: Told(fields[TABLE], table), "opposite": Told(fields["opposite"], quiet)}
    made |= {column: told[name] for name, column in _COLUMN_OPTIONS.items() if name in told}
    return made | {name: option for name, option in told.items() if name not in RATES}


def _listed(names: list[str]) -> str:
    return ", ".join(map(quoted, names))
