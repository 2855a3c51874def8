"""A scenario's values: those of the kinds that can tell it, its options, and its nouns."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from bayes_core.errors import InputError
from bayes_core.formatting import count, number, rate
from bayes_core.labs import KINDS, lab_class
from bayes_core.labs.fields import Noun, Rate, Text
from bayes_core.labs.lab import Lab, Value
from bayes_site.errors import quoted, unknown
from bayes_site.reading.scenario_options import misfit, options_for, stored_names
from bayes_site.reading.scenarios import CLINICAL, TABLE, Scenario, open_fields
from bayes_site.reading.values import with_settings

Changes = list[tuple[str, dict[str, Value]]]


def has_values(kind: str) -> bool:
    return kind not in KINDS or lab_class(kind).values is not Lab.values


class _Teller(NamedTuple):
    lab: Lab
    given: frozenset[str]
    """The fields that the scenario sets."""


class ScenarioValues:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._values: dict[tuple[object, ...], tuple[Lab, dict[str, Value]]] = {}
        self._changes: dict[tuple[object, ...], Changes] = {}

    def get(self, name: str, settings: Mapping[str, str]) -> Value:
        """From the first kind that has the value and the settings. Raises `InputError`."""
        where = f"The scenario {quoted(self.scenario.name)} has"
        if TABLE not in self.scenario.told:
            name = CLINICAL.get(name, name)
        known = dict.fromkeys(self._own)
        fields = {field for lab, _ in self._tellers for field in lab.fields}
        if stray := [field for field in settings if field not in fields]:
            raise InputError(unknown("field", stray[0], fields, where))
        for teller in self._tellers:
            if settings.keys() <= teller.lab.fields.keys():
                key = (teller, *settings.items())
                if key not in self._values:
                    self._values[key] = (lab := with_settings(teller.lab, settings)), lab.values()
                lab, values = self._values[key]
                if name in values:
                    if key not in self._changes:
                        self._changes[key] = list(_with_defaults_changed(lab, {*teller.given, *settings}))
                    self._refuse_defaults(name, values[name], self._changes[key])
                    return values[name]
                known |= dict.fromkeys(values)
        if name in self._own and not settings:
            return self._own[name]
        raise InputError(unknown("value", name, known.keys() - {name}, where))

    @cached_property
    def _tellers(self) -> list[_Teller]:
        """The kinds that use most of its numbers come first; then those that take most options."""
        tellers = []
        for name in sorted(filter(has_values, KINDS), key=lambda kind: misfit(self.scenario, kind)):
            with suppress(InputError):
                kind, options = lab_class(name), options_for(self.scenario, name, ())
                if not (table := open_fields(kind).get(TABLE)) or table.name in options:
                    tellers.append(_Teller(kind.authored(self.scenario.name, options), frozenset(options)))
        return tellers

    @cached_property
    def _own(self) -> dict[str, Value]:
        return dict(self._options())

    def _options(self) -> Iterator[tuple[str, Value]]:
        for name, (field, text) in self.scenario.told.items():
            value = field.parse(text)
            if isinstance(field, Noun):
                word = Noun(None, "").parse(text)
                yield f"noun.{name}", Value(name, word.one)
                yield f"plural.{name}", Value(name, word.many)
            elif isinstance(field, Text):
                yield f"noun.{name}", Value(name, value)
            elif type(value) in (int, Fraction):
                show = rate if isinstance(field, Rate) else count if abs(value) >= 1 else number
                yield name, Value(name, show(Fraction(value)), Fraction(value))

    def _refuse_defaults(self, name: str, value: Value, changes: Changes) -> None:
        """A value must not rest on a number that the author never chose."""
        untold = dict.fromkeys(field for field, values in changes if values.get(name, value)[1:] != value[1:])
        if untold:
            raise InputError(
                f"{quoted(name)} depends on {', '.join(map(quoted, untold))}, which the scenario "
                f"{quoted(self.scenario.name)} does not give. Add that to the scenario, or as a setting."
            )


def _with_defaults_changed(lab: Lab, given: set[str]) -> Iterator[tuple[str, dict[str, Value]]]:
    """Each field that is not `given`, with the lab's values once that is changed."""
    given = stored_names(type(lab), given)
    # A message may differ from another only by a word of the table.
    table = open_fields(type(lab)).get(TABLE)
    rows = lab.state[table.name].column(0) if table else []
    for field in lab.fields.values():
        # A default of 0 or 1 stands for none, or for just once.
        if field.name in given or not field.stored or field.default in ("", "0", "1"):
            continue
        usual = lab.state[field.name]
        if type(usual) in (int, Fraction) or (isinstance(field, Text) and field.scope == "link"):
            for other in (0 * usual, 2 * usual, *rows * isinstance(field, Text)):
                with suppress(InputError, ArithmeticError):
                    changed = lab.replace(**{field.name: field.parse(field.dump(other))}).checked()
                    yield field.name, changed.values()
