"""Every program that is one small slip away from a given one."""

import ast
from collections.abc import Iterator

ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv)
COMPARISONS = (ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE)
NUMBER_SLIPS = ("1 - ({})", "round({}, 4)", "({}) + 1e-12", "max({}, 1e-12)", "({}) ** 2")
LIST_SLIPS = ("{}[:1]", "{}[:2]", "{}[:3]", "{}[:10]", "{}[1:]", "{}[:-1]", "{}[-2:]", "sorted(set({}))")
CONSTANTS = (None, 0, 1, 2, True, False)


def mutants(source: str) -> set[str]:
    tree = ast.parse(source)
    found = set()
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        nodes = list(ast.walk(function))
        names = {node.arg for node in nodes if isinstance(node, ast.arg)}
        names |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        for parent in nodes:
            for field, value in ast.iter_fields(parent):
                for changed in list(_field_slips(value, names)):
                    setattr(parent, field, changed)
                    found.add(ast.unparse(ast.fix_missing_locations(tree)))
                setattr(parent, field, value)
    return found - {ast.unparse(tree)}


def _field_slips(value: object, names: set[str]) -> Iterator[object]:
    if not isinstance(value, list):
        yield from _slips(value, names)
        return
    for at, item in enumerate(value):
        yield from ([*value[:at], other, *value[at + 1 :]] for other in _slips(item, names))
        if at and isinstance(item, ast.stmt | ast.expr):
            yield [*value[: at - 1], item, value[at - 1], *value[at + 1 :]]


def _slips(node: object, names: set[str]) -> Iterator[ast.AST]:
    match node:
        case ast.operator():
            yield from (kind() for kind in ARITHMETIC)
        case ast.cmpop():
            yield from (kind() for kind in COMPARISONS)
        case ast.stmt():
            yield ast.Pass()
            if isinstance(node, ast.AugAssign):
                yield ast.Assign([node.target], node.value)
            if isinstance(node, ast.For):
                yield ast.For(node.target, node.iter, [*node.body, ast.Break()], [])
        case ast.expr() if not isinstance(node, ast.Slice):
            yield from (ast.Name(name) for name in names)
            if not isinstance(getattr(node, "ctx", None), ast.Store):
                yield from map(ast.Constant, CONSTANTS)
                yield from (part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
                for slip in ("not ({})", *NUMBER_SLIPS, *LIST_SLIPS):
                    yield ast.parse(slip.format(f"({ast.unparse(node)})"), mode="eval").body
