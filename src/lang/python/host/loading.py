"""Imports a student's modules without letting the test code in them get in the way."""

from __future__ import annotations
import __future__

import ast
import importlib.abc
import importlib.machinery
import importlib.util
import io
import os
import signal
import sys
import types
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import handlers  # type: ignore[import-not-found]

# A right function may print a lot to trace its work. What goes over the limit is dropped, up to this many times as much.
FLOOD = 256


class Interruption(BaseException):
    """Ends a call or a top-level statement. The student's own `except` lets it through."""


class Screen(io.TextIOBase):
    def __init__(self, most: int) -> None:
        self.most = most
        self.text = io.StringIO()
        self.written = 0

    def write(self, text: str, /) -> int:
        self.written += len(text)
        if self.written > self.most * FLOOD:
            raise Interruption("Output")
        self.text.write(text[: max(0, self.most - self.text.tell())])
        return len(text)

    def take(self) -> str:
        text, self.text, self.written = self.text, io.StringIO(), 0
        return text.getvalue()


class Keyboard:
    def __getattr__(self, name: str) -> object:
        if name.startswith("read") or name == "buffer":
            raise Interruption("Keyboard")
        raise AttributeError(name)

    def __iter__(self) -> Iterator[str]:
        raise Interruption("Keyboard")


def interrupt(*_: object) -> None:
    raise Interruption("Cpu")


@contextmanager
def cpu_limit(seconds: float) -> Iterator[None]:
    """Where there is no such timer, the grader's watchdog ends the whole process instead."""
    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


def parse(path: str) -> ast.Module:
    with open(path, encoding="utf-8") as file:
        return ast.parse(file.read(), path)


class Statement:
    """One top-level statement, compiled alone so that the next runs whatever becomes of it."""

    def __init__(self, node: ast.stmt, futures: list[ast.stmt], path: str) -> None:
        handlers.let_through(node, Interruption)
        module = ast.fix_missing_locations(ast.Module([*futures, node], []))
        self.code = compile(module, path, "exec", dont_inherit=True)
        self.node, self.path = node, path
        self.imported = [
            alias.asname or alias.name.split(".")[0]
            for alias in ast.walk(node)
            if isinstance(alias, ast.alias)
        ]
        self.defined = (
            node.name if isinstance(node, (ast.FunctionDef, ast.ClassDef)) else ""
        )
        self.is_endless = False

    def run(self, names: dict[str, object]) -> None:
        try:
            exec(self.code, names)  # noqa: S102
        except (NameError, TypeError):
            if not self.defined:
                raise
            # From Python 3.14 on, an annotation is not worked out where it stands.
            module = ast.Module([self.node], [])
            lazy = __future__.annotations.compiler_flag
            exec(compile(module, self.path, "exec", lazy), names)  # noqa: S102

    def stand_in(self, error: BaseException, module: str) -> object:
        """For what it has failed to define, so that each call tells why."""

        def fail(*_: object, **__: object) -> None:
            raise error

        if not isinstance(self.node, ast.ClassDef):
            return fail
        methods = [it.name for it in self.node.body if isinstance(it, ast.FunctionDef)]
        members = dict.fromkeys(["__init__", *methods], fail)
        return type(self.defined, (), {**members, "__module__": module})


class Modules(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    def __init__(self, paths: list[str], seconds: float, screen: Screen) -> None:
        self.paths = {os.path.abspath(path): path for path in paths}
        self.seconds = seconds
        self.screen = screen
        # What changes each module before it is compiled.
        self.rewriter: ast.NodeTransformer | None = None
        self.statements: dict[object, list[Statement]] = {}
        self.loaded: list[types.ModuleType] = []
        # Why a name that the module imports is missing.
        self.failures: dict[str, BaseException] = {}
        sys.meta_path.insert(0, self)

    def load(self, path: str) -> types.ModuleType:
        """Forgets all of the student's modules first."""
        for module in self.loaded:
            sys.modules.pop(module.__name__, None)
        self.loaded.clear()
        name = os.path.splitext(os.path.basename(path))[0]
        spec = importlib.machinery.ModuleSpec(name, self, origin=os.path.abspath(path))
        spec.has_location = True
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        self.exec_module(module)
        return module

    def find_spec(
        self,
        fullname: str,
        path: Sequence[str] | None,
        target: types.ModuleType | None = None,
        /,
    ) -> importlib.machinery.ModuleSpec | None:
        spec = importlib.machinery.PathFinder.find_spec(fullname, path, target)
        if spec is None or spec.origin not in self.paths:
            return None
        spec.loader = self
        return spec

    def exec_module(self, module: types.ModuleType) -> None:
        self.loaded.append(module)
        defined: dict[str, object] = {}
        for statement in self.statements_of(self.paths[module.__file__ or ""]):
            if statement.is_endless:
                continue
            try:
                with cpu_limit(self.seconds):
                    statement.run(vars(module))
            except BaseException as error:  # noqa: BLE001
                statement.is_endless = isinstance(
                    error, Interruption
                ) and error.args == ("Cpu",)
                self.failures.update(dict.fromkeys(statement.imported, error))
                if statement.defined:
                    stand_in = statement.stand_in(error, module.__name__)
                    vars(module).setdefault(statement.defined, stand_in)
            self.screen.take()
            # Test code such as `mean = mean(marks)` must not take the function away.
            names = vars(module)
            names.update(
                {
                    name: it
                    for name, it in defined.items()
                    if not callable(names.get(name))
                }
            )
            if statement.defined in names:
                defined[statement.defined] = names[statement.defined]

    def statements_of(self, path: str) -> list[Statement]:
        key = (path, type(self.rewriter))
        if key not in self.statements:
            tree = parse(path)
            body = (self.rewriter.visit(tree) if self.rewriter else tree).body
            futures = [
                node
                for node in body
                if isinstance(node, ast.ImportFrom) and node.module == "__future__"
            ]
            self.statements[key] = [
                Statement(node, list(futures), path) for node in body
            ]
        return self.statements[key]
