"""Small changes to the functions of a package, made in the running process."""

import ast
import gc
from copy import deepcopy
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

PAIRS = [
    (ast.Eq, ast.NotEq),
    (ast.Is, ast.IsNot),
    (ast.In, ast.NotIn),
    (ast.Lt, ast.LtE),
    (ast.Gt, ast.GtE),
    (ast.And, ast.Or),
    (ast.Add, ast.Sub),
    (ast.Mult, ast.Div),
]
SWAPPED = {one: other for pair in PAIRS for one, other in (pair, pair[::-1])}
MARK = "_mutant_reached"


class Mutant(NamedTuple):
    path: Path
    line: int
    node: int  # its place in ast.walk
    kind: str
    change: str


def _negated(test):
    return ast.UnaryOp(ast.Not(), test)


def _changes(node):
    """Each kind of change that suits a node, and what the node becomes."""

    def altered(**fields):
        return type(node)(**dict(ast.iter_fields(node)) | fields)

    match node:
        case ast.Compare(ops=[first, *rest]):
            yield "comparison", altered(ops=[SWAPPED[type(first)](), *rest])
        case ast.BoolOp(op=op) | ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in SWAPPED:
            yield "operator", altered(op=SWAPPED[type(op)]())
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield "not dropped", operand
        case ast.Constant(value=bool(value)):
            yield "constant", ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield "constant", ast.Constant(value + 1)
        case ast.If(test=test) | ast.IfExp(test=test):
            yield "condition negated", altered(test=_negated(test))
        case ast.Expr(value=ast.Call()) | ast.Assign(targets=[ast.Attribute() | ast.Subscript()]):
            yield "statement dropped", ast.Pass()
        case ast.Raise(exc=ast.expr()):
            yield "statement dropped", ast.Pass()
        case ast.Return(value=ast.expr() as value) if getattr(value, "value", 0) is not None:
            yield "returns nothing", ast.Return(None)


def _in_bodies(tree):
    """The nodes that run when a function is called."""
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    inside = {id(node) for f in functions for part in f.body for node in ast.walk(part)}
    for node in ast.walk(tree):
        for name in ("annotation", "returns", "pattern"):
            inside -= {id(part) for part in ast.walk(getattr(node, name, None) or ast.Pass())}
    return inside


def every_mutant(paths):
    for path in paths:
        tree = ast.parse(path.read_bytes())
        inside = _in_bodies(tree)
        for number, node in enumerate(ast.walk(tree)):
            for kind, changed in _changes(node) if id(node) in inside else ():
                was, now = (
                    _first_line(ast.fix_missing_locations(n)) for n in (node, deepcopy(changed))
                )
                yield Mutant(path, node.lineno, number, kind, f"{was} -> {now}")


def _first_line(node):
    return ast.unparse(node).splitlines()[0][:70]


def apply(mutant):
    _rewrite(mutant.path, {mutant.node: lambda node: dict(_changes(node))[mutant.kind]})


def watch(mutants, reached):
    """Make the places of these mutants add them to `reached` whenever they run."""
    for path in {mutant.path for mutant in mutants}:
        here = {mutant.node: mutant for mutant in mutants if mutant.path == path}
        changes = {number: lambda node, number=number: _marked(node, number) for number in here}
        for function in _rewrite(path, changes):
            function.__globals__[MARK] = lambda number, here=here: reached.add(here[number])


def _marked(node, number):
    call = ast.Call(ast.Name(MARK, ast.Load()), [ast.Constant(number)], [])
    return (
        ast.BoolOp(ast.Or(), [call, node]) if isinstance(node, ast.expr) else [ast.Expr(call), node]
    )


def _rewrite(path, changes):
    """Change some nodes of a file, and give its functions their new code. Returns them."""
    tree = ast.parse(path.read_bytes())
    wanted = {id(node): changes[n] for n, node in enumerate(ast.walk(tree)) if n in changes}

    class Rewriter(ast.NodeTransformer):
        def visit(self, node):
            return wanted.get(id(node), lambda same: same)(self.generic_visit(node))

    module = compile(ast.fix_missing_locations(Rewriter().visit(tree)), str(path), "exec")
    codes = {(code.co_qualname, code.co_firstlineno): code for code in _codes(module)}
    functions = [
        f
        for f in gc.get_objects()
        if type(f) is FunctionType and f.__code__.co_filename == str(path)
    ]
    for function in functions:
        code = codes.get((function.__code__.co_qualname, function.__code__.co_firstlineno))
        if (
            code
            and code.co_freevars == function.__code__.co_freevars
            and code.co_name != "<lambda>"
        ):
            function.__code__ = code
    return functions


def _codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes(constant)
