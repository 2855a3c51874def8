"""What a site's `Lab` subclass must declare, and what its methods must return."""

import ast
import functools
import inspect
from collections.abc import Callable, Iterator
from fractions import Fraction
from numbers import Real
from types import CodeType, ModuleType
from typing import Any

from bayes_core.errors import InputError
from bayes_core.labs import labs_in
from bayes_core.labs.fields import Choice, Choices, Field
from bayes_core.labs.lab import Lab, Value
from bayes_core.markup import Html
from bayes_site.errors import quoted
from bayes_site.reading.own_labs.rules import Mistake


class WrongResult(Exception):
    """A method has returned, so no traceback holds its line. `code` does."""

    def __init__(self, message: str, code: CodeType) -> None:
        super().__init__(message)
        self.code = code


def mistakes(module: ModuleType, tree: ast.Module) -> Iterator[Mistake]:
    found = labs_in(module)
    if not found:
        yield 1, "This file defines no Lab subclass. If it is a helper, start its name with _."
    for extra in found[1:]:
        why = f"A file holds one lab, and this one has {found[0].__name__}. Move {extra.__name__} to its own."
        yield line_of(tree, extra), why
    for kind in found[:1]:
        for name in ("view", "summary"):
            if getattr(kind, name) is getattr(Lab, name):
                yield (
                    line_of(tree, kind),
                    f"This lab needs a method {name}(self) that returns {_WANTED[name]}.",
                )
        fields = {id(field) for field in vars(Lab).values() if isinstance(field, Field)}
        taken = {name for name, member in vars(Lab).items() if id(member) not in fields}
        taken |= {"fields", *vars(Lab("", {}))}
        for name, member in (item for base in kind.__mro__ for item in vars(base).items()):
            if isinstance(member, Field):
                whys = (
                    [_name_taken(name)]
                    if name in taken or member.name in _RESERVED
                    else _field_faults(member)
                )
                yield from ((line_of(tree, kind, name), why) for why in whys)
            elif name in _WANTED and not callable(member):
                yield line_of(tree, kind, name), f"{name} must be a plain method: def {name}(self)."


def line_of(tree: ast.Module, kind: type, member: str = "") -> int:
    """Where a class is defined, or one of its members."""
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef) and node.name == kind.__name__:
            for statement in node.body:
                first = [statement, *ast.iter_child_nodes(statement)][:2]
                if any(getattr(part, "name", getattr(part, "id", None)) == member for part in first):
                    return statement.lineno
            return node.lineno
    return 1


def watch(kind: type[Lab]) -> None:
    """From now on a wrong result or a changed field raises at once, and not later or never."""
    assign = kind.__setattr__

    def refuse_fields(lab: Lab, name: str, value: object) -> None:
        if isinstance(getattr(kind, name, None), Field):
            raise AttributeError(f"a state never changes. From step(), return self.replace({name}=…)")
        assign(lab, name, value)

    kind.__setattr__ = refuse_fields  # type: ignore[assignment, method-assign]
    for name in _WANTED:
        method = getattr(kind, name)
        if method is not getattr(Lab, name) and inspect.isfunction(inspect.unwrap(method)):
            setattr(kind, name, _watched(name, method))


def _name_taken(name: str) -> str:
    advice = (
        "Choose another." if name.rstrip("_") in _RESERVED else f"Write {name}_, which is still :{name}:."
    )
    return f"Every lab already uses the name {quoted(name.rstrip('_'))}. {advice}"


def _field_faults(field: Field[Any]) -> Iterator[str]:
    if not isinstance(field.default, str | None):
        yield f'Write the default as text, as in Markdown: "{field.default}".'
    elif isinstance(field.stops, str) or not all(isinstance(stop, str) for stop in field.stops):
        yield 'Write the stops as texts, as they would be typed: stops=("1", "2", "5").'
    elif isinstance(field, Choice | Choices) and any(word != word.lower() for word in field.options):
        yield "Write the choices in lower case. Their labels, in radios(), can have capitals."
    else:
        texts = [("stop", stop, field.parse_box) for stop in map(field.in_box, field.stops)]
        if field.stored and field.default is not None:
            texts.insert(0, ("default", field.default, field.parse))
        for what, text, parse in texts:
            try:
                parse(text)
            except InputError as error:
                yield f"The {what} {quoted(text)} is refused. {error}"
                return
        stops = [field.parse_box(field.in_box(stop)) for stop in field.stops]
        if all(isinstance(stop, Real) for stop in stops) and stops != sorted(stops):
            yield "Write the stops in rising order."


_RESERVED = ("id", "scenario")
_WANTED = {
    "view": "markup, from frame or tag",
    "summary": "a sentence, as a str",
    "values": 'a dict such as {"chance": Value("A label", percent(x), x)}',
    "captured": "a dict of Value, as values() does",
    "step": "a state: self.replace(…), or super().step(action)",
    "edit": "a state: self.replace(…), or super().edit(control, text)",
}


def _watched(name: str, method: Callable[..., object]) -> Callable[..., object]:
    @functools.wraps(method)
    def watched(self: Lab, *arguments: object, **options: object) -> object:
        result = method(self, *arguments, **options)
        if why := _result_fault(name, result):
            raise WrongResult(why, inspect.unwrap(method).__code__)
        return result

    return watched


def _result_fault(name: str, result: object) -> str:
    wanted = {"view": Html, "summary": str, "values": dict, "captured": dict}.get(name, Lab)
    if not isinstance(result, wanted):
        given = "None" if result is None else f"a plain {type(result).__name__}"
        return f"{name}() returns {given}. It must return {_WANTED[name]}."
    values: dict[object, object] = result if isinstance(result, dict) else {}
    for key, value in values.items():
        if not (isinstance(key, str) and isinstance(value, Value)):
            return f"{name}() gives {key!r} as a {type(value).__name__}. It must return {_WANTED[name]}."
        if not (isinstance(value.label, str) and isinstance(value.text, str)):
            return f"The label and the text of the Value {quoted(key)} must be str, such as percent(x)."
        if not isinstance(value.exact, Fraction | int | None):
            kind = type(value.exact).__name__
            return f"The exact number of the Value {quoted(key)} is a {kind}. Give as_fraction(x)."
    return ""
