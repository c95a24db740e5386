"""Every small change to the functions and classes in a cell's code."""

import ast
from copy import deepcopy

OPERATORS = [
    [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow],
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.Is, ast.IsNot],
    [ast.In, ast.NotIn],
    [ast.And, ast.Or],
    [ast.BitAnd, ast.BitOr],
]
OPPOSITES = {"max": "min", "min": "max", "sum": "max", "any": "all", "all": "any", "mean": "sum"}


def mutants(code):
    """Changed operators and constants, dropped and moved lines, and swapped names."""
    return each_change(code, changes)


def typos(code):
    """A letter added to a name or a string, and whether that line can only raise an error."""
    sure = set(each_change(code, lambda node, _: misspelt(node, ast.Load)))
    return [(typo, typo in sure) for typo in each_change(code, lambda node, _: misspelt(node))]


def each_change(code, changer):
    tree = ast.parse(code)
    found = {ast.unparse(tree): None}
    for top in tree.body:
        for node in ast.walk(top) if isinstance(top, ast.FunctionDef | ast.ClassDef) else []:
            for field, value in list(changer(node, top)):
                before = getattr(node, field)
                setattr(node, field, value)
                found[ast.unparse(tree)] = None
                setattr(node, field, before)
    return list(found)[1:]


def misspelt(node, use=ast.Load | ast.Store):
    if isinstance(getattr(node, "ctx", None), use):
        for field in {"id", "attr"} & set(node._fields):
            yield field, getattr(node, field) + "x"
    elif use is not ast.Load and isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield "value", node.value + "x"


def changes(node, top):
    """(field, new value) for each change to one node."""
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (("op", other) for other in others(op))
        case ast.Compare(ops=[op]):
            yield from (("ops", [other]) for other in others(op))
        case ast.UnaryOp():
            yield "operand", deepcopy(node)  # twice over, it has no effect
        case ast.Constant(value=bool(value)):
            yield "value", not value
        case ast.Constant(value=int(value) | float(value)):
            yield from (("value", other) for other in (value + 1, value - 1, 0))
        case ast.Constant(value=str(value)):
            yield from (("value", s) for s in fields(top, ast.Constant, "value") if type(s) is str)
        case ast.Name(id=name, ctx=ast.Load()) if name in OPPOSITES:
            yield "id", OPPOSITES[name]
        case ast.Name(id=name, ctx=ast.Load()) if name in variables(top):
            yield from (("id", other) for other in variables(top))
        case ast.Attribute(attr=name):
            swaps = [*fields(top, ast.Attribute, "attr"), OPPOSITES.get(name, name)]
            yield from (("attr", other) for other in swaps)
    if isinstance(node, ast.Call) and len(node.args) > 1:
        yield "args", node.args[:-1]
        yield from (("args", swapped(node.args, at)) for at in range(len(node.args) - 1))
    if isinstance(node, ast.stmt) and isinstance(getattr(node, "body", None), list):
        yield from (("body", body) for body in rearranged(node.body))


def rearranged(lines):
    for at, line in enumerate(lines):
        before, after = lines[:at], lines[at + 1 :]
        yield [*before, ast.Pass(), *after]
        if after:
            yield swapped(lines, at)
        if isinstance(line, ast.For | ast.While | ast.If):
            if after:  # the next line, indented into the block
                yield [*before, with_body(line, [*line.body, after[0]]), *after[1:]]
            if before:  # the line before, moved to the top of the block
                yield [*before[:-1], with_body(line, [before[-1], *line.body]), *after]
            yield [*before, with_body(line, [*line.body[:-1], ast.Pass()]), line.body[-1], *after]


def with_body(block, body):
    block = deepcopy(block)
    block.body = body
    return block


def swapped(items, at):
    return [*items[:at], items[at + 1], items[at], *items[at + 2 :]]


def others(op):
    return [sort() for group in OPERATORS if type(op) in group for sort in group]


def fields(top, sort, field):
    return list(dict.fromkeys(getattr(n, field) for n in ast.walk(top) if isinstance(n, sort)))


def variables(top):
    made = [n.id for n in ast.walk(top) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return list(dict.fromkeys([*fields(top, ast.arg, "arg"), *made]))
