"""Keeps a program's bare `except` from catching what is meant to end its run."""

from __future__ import annotations

import ast
import builtins

NAME = "__nimgrade_interruption__"


def let_through(tree: ast.AST, interruption: type[BaseException]) -> None:
    """Gives each `try` a first handler, which raises the interruption again."""
    vars(builtins)[NAME] = interruption
    for node in ast.walk(tree):
        if isinstance(node, ast.Try) and node.handlers:
            again = ast.ExceptHandler(
                ast.Name(NAME, ast.Load()), None, [ast.Raise(None, None)]
            )
            node.handlers.insert(0, ast.copy_location(again, node.handlers[0]))
    ast.fix_missing_locations(tree)
