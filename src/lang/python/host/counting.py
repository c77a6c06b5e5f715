"""Makes a student's code count its work: calls, loop turns, and the items that built-in operations go through."""

from __future__ import annotations

import ast
import builtins
import types
from collections import Counter, deque
from collections.abc import Callable, Sized
from typing import Any

NAME = "__nimgrade_work__"
SEQUENCES = (list, tuple, deque)
# Each goes through all of its one argument.
WHOLE = frozenset(
    map(id, [sorted, min, max, sum, list, tuple, set, frozenset, dict, deque, Counter])
)


def search(items: Any, wanted: object) -> int:
    return next((at + 1 for at, item in enumerate(items) if item == wanted), len(items))


def shift(items: Any, index: object = -1, *_: object) -> int:
    if not isinstance(index, int):
        return len(items)
    after = max(0, len(items) - index) if index >= 0 else min(len(items), -index)
    return min(after, len(items) - after) if isinstance(items, deque) else after


METHODS: dict[str, Callable[..., int]] = {
    "pop": shift,
    "insert": shift,
    "index": lambda items, wanted, *_: search(items, wanted),
    "remove": lambda items, wanted: search(items, wanted),
    "extend": lambda _, more: len(more) if isinstance(more, Sized) else 0,
    **dict.fromkeys(["count", "copy", "reverse", "sort"], lambda items, *_: len(items)),
}


class Work:
    """What the rewritten code calls."""

    def __init__(self) -> None:
        self.count = 0
        setattr(builtins, NAME, self)

    def turn(self) -> bool:
        self.count += 1
        return True

    def contains(self, wanted: object, items: Any) -> bool:
        if isinstance(items, SEQUENCES):
            self.count += search(items, wanted)
        return wanted in items

    def copied(self, made: object) -> object:
        if isinstance(made, (list, tuple)):
            self.count += len(made)
        return made

    def deleted(self, items: Any, index: Any) -> None:
        if isinstance(items, SEQUENCES):
            self.count += shift(items, index)
        del items[index]

    def callee(self, callee: Any) -> Any:
        is_method = isinstance(callee, types.BuiltinMethodType) and isinstance(
            callee.__self__, SEQUENCES
        )
        cost = METHODS.get(callee.__name__) if is_method else None
        if not cost and id(callee) not in WHOLE:
            return callee

        def counted(*arguments: Any, **named: object) -> object:
            if cost:
                self.count += cost(callee.__self__, *arguments)
            elif len(arguments) == 1 and type(arguments[0]).__module__ in (
                "builtins",
                "collections",
            ):
                self.count += (
                    len(arguments[0]) if isinstance(arguments[0], Sized) else 0
                )
            return callee(*arguments, **named)

        return counted


def work(method: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(
        ast.Attribute(ast.Name(NAME, ast.Load()), method, ast.Load()),
        list(arguments),
        [],
    )


class Counting(ast.NodeTransformer):
    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        if isinstance(node, (ast.For, ast.While, ast.FunctionDef)):
            node.body.insert(0, ast.Expr(work("turn")))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, work("turn"))
        elif isinstance(node, ast.Lambda):
            node.body = ast.BoolOp(ast.And(), [work("turn"), node.body])
        elif isinstance(node, ast.Call):
            node.func = work("callee", node.func)
        return ast.copy_location(replacement(node), node)


def replacement(node: ast.AST) -> ast.AST:
    if (
        isinstance(node, ast.Compare)
        and len(node.ops) == 1
        and isinstance(node.ops[0], (ast.In, ast.NotIn))
    ):
        test = work("contains", node.left, node.comparators[0])
        return test if isinstance(node.ops[0], ast.In) else ast.UnaryOp(ast.Not(), test)
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return work("copied", node)
    if (
        isinstance(node, ast.Subscript)
        and isinstance(node.slice, ast.Slice)
        and isinstance(node.ctx, ast.Load)
    ):
        return work("copied", node)
    if isinstance(node, ast.Delete) and len(node.targets) == 1:
        target = node.targets[0]
        if isinstance(target, ast.Subscript) and not isinstance(
            target.slice, ast.Slice
        ):
            return ast.Expr(work("deleted", target.value, target.slice))
    return node
