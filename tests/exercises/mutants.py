"""Small changes to a function's text, of the kinds that a slip of the pen or the mind makes."""

import ast
from copy import copy

import numpy as np

OPERATORS = [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.MatMult, ast.FloorDiv]
COMPARISONS = [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq]
CONFUSED = [
    ["sum", "mean", "max", "min", "prod"],
    ["argmin", "argmax"],
    ["std", "var"],
    ["exp", "exp2", "expm1"],
    ["log", "log2", "log10", "log1p"],
    ["tanh", "sin", "arctan"],
    ["logistic", "tanh", "relu"],
    ["sqrt", "square", "cbrt"],
    ["column_stack", "vstack"],
    ["copy", "view"],
    ["rmse", "squared_error"],
]
BOUNDS = [(-1, 1), (-10, 10), (-500, 500), (0, None), (0.01, None), (None, 0.99)]


def clip(value, low, high):
    """Clip what is made of floats, and leave the rest."""
    return np.clip(value, low, high) if np.asarray(value).dtype.kind == "f" else value


def changed(node, **fields):
    node = copy(node)
    vars(node).update(fields)
    return node


def parsed(template, node):
    return ast.parse(template.format(f"({ast.unparse(node)})"), mode="eval").body


def replacements(node, variables):
    """Yield what could stand in a node's place."""
    match node:
        case ast.BinOp(left, _, right):
            yield from (changed(node, op=op()) for op in OPERATORS)
            yield from (left, right, changed(node, left=right, right=left))
            yield changed(node, op=ast.BitOr())
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.BoolOp(op, values):
            yield from values
            yield changed(node, op=ast.And() if isinstance(op, ast.Or) else ast.Or())
        case ast.Compare():
            yield from (changed(node, ops=[op()]) for op in COMPARISONS)
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            others = value + 1, value - 1, -value, 0, 2 * value, value / 10, value * 1.01
            yield from (parsed(f"({other})", node) for other in (*others, value + 0.001))
        case ast.Attribute(value, name):
            others = (other for group in CONFUSED if name in group for other in group)
            yield from (changed(node, attr=other) for other in others)
            yield value
        case ast.Call(_, arguments, keywords):
            yield from arguments[:1]
            for dropped in keywords:
                yield changed(node, keywords=[each for each in keywords if each is not dropped])
        case ast.Name(name, ast.Load()) if name in variables:
            yield from (ast.Name(other, ast.Load()) for other in variables)
    is_variable = isinstance(node, ast.Name) and node.id in variables
    is_value = is_variable or isinstance(node, ast.BinOp | ast.Call | ast.Subscript)
    if is_value and not isinstance(getattr(node, "ctx", None), ast.Store):
        yield from (parsed(f"clip({{}}, {low}, {high})", node) for low, high in BOUNDS)
        for template in "-{}", "abs({})", "{}.T", "np.round({}, 1)", "{}[::-1]", "{}[:10]":
            yield parsed(template, node)


def variants(node, variables):
    """Yield a tree once for each single change to it."""
    yield from replacements(node, variables)
    for field, child in ast.iter_fields(node):
        if isinstance(child, ast.AST):
            yield from (changed(node, **{field: new}) for new in variants(child, variables))
        elif isinstance(child, list):
            for i, item in enumerate(child):
                before, after = child[:i], child[i + 1 :]
                lists = [[*before, new, *after] for new in variants(item, variables)]
                if isinstance(item, ast.stmt):
                    lists.append([*before, ast.Pass(), *after])
                    lists.append([*before, *after[:1], item, *after[1:]])
                yield from (changed(node, **{field: each}) for each in lists)


def mutants(source):
    """Return the distinct texts that differ from a function's by one change."""
    (function,) = ast.parse(source).body
    assigned = (n for n in ast.walk(function) if isinstance(getattr(n, "ctx", None), ast.Store))
    names = [n.id for n in assigned if isinstance(n, ast.Name)]
    variables = list(dict.fromkeys([each.arg for each in function.args.args] + names))
    texts = dict.fromkeys(map(ast.unparse, variants(function, variables)))
    return [text for text in texts if text != ast.unparse(function)]
