"""Runs a reference again and again, with given draws in place of chance. lang/wire/oracle.rs is the other end."""

from __future__ import annotations

import ast
import importlib.machinery
import io
import os
import random
import sys
import time
import types
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NoReturn, TypeVar

import nimgrade_handlers as handlers  # type: ignore[import-not-found]
import nimgrade_wire as wire  # type: ignore[import-not-found]

END = "\x04\n"

Thing = TypeVar("Thing")


class Halt(BaseException):
    """Ends a run with how it has ended, and the details of that."""

    def __init__(self, *outcome: object) -> None:
        super().__init__(*outcome)
        # A `finally` of the reference's may still print.
        self.printed = run.screen.getvalue()


def callers() -> Iterator[types.FrameType]:
    """The reference's own frames, the innermost first."""
    frame: types.FrameType | None = sys._getframe()
    while frame:
        if frame.f_code.co_filename != __file__:
            yield frame
        frame = frame.f_back


class Run:
    """The keyboard and the chance of one run."""

    def __init__(
        self,
        lines: list[str],
        draws: list[int],
        suggest: types.CodeType | None,
        traces: bool,
    ) -> None:
        self.lines, self.draws, self.suggest, self.traces = (
            lines[::-1],
            draws[::-1],
            suggest,
            traces,
        )
        self.screen = io.StringIO()
        self.has_ended = False
        self.path: set[int] = set()

    def readline(self) -> str:
        if self.has_ended:
            return ""
        if not self.lines:
            raise Halt("waits", *self.suggestions())
        line = self.lines.pop()
        self.screen.seek(0)
        self.screen.truncate()
        if self.traces and not self.lines:
            for frame in callers():
                frame.f_trace = self.trace
            sys.settrace(self.trace)
        self.has_ended = line.endswith(END)
        return line.removesuffix(END)

    def __iter__(self) -> Iterator[str]:
        return iter(self.readline, "")

    def read(self) -> str:
        return "".join(self)

    def readlines(self) -> list[str]:
        return list(self)

    def input(self, prompt: object = "") -> str:
        self.screen.write(str(prompt))
        if line := self.readline():
            return line.removesuffix("\n")
        raise EOFError

    def trace(
        self, frame: types.FrameType, _event: str, _detail: object
    ) -> Callable[..., None] | None:
        if frame.f_code.co_filename == __file__:
            return None
        self.path.add(frame.f_lineno)
        return self.trace  # type: ignore[return-value]

    def suggestions(self) -> list[str]:
        if not self.suggest:
            return []
        names: dict[str, object] = {}
        for frame in reversed(list(callers())):
            names.update(frame.f_locals)
        value = eval(self.suggest, names)
        return list(map(str, value if isinstance(value, (list, tuple)) else [value]))

    def draw(self, least: int | None, options: int) -> int:
        if options < 1:
            raise ValueError("there is nothing to draw from")
        if self.draws:
            return self.draws.pop()
        frame = next(callers())
        # Two draws may share a line.
        raise Halt("draws", least, options, f"{frame.f_lineno}:{frame.f_lasti}")


run = Run([], [], None, traces=False)


def randrange(start: int, stop: int | None = None, step: int = 1) -> int:
    numbers = range(start) if stop is None else range(start, stop, step)
    return numbers[run.draw(numbers.start if step == 1 else None, len(numbers))]


def choice(things: Sequence[Thing]) -> Thing:
    return things[run.draw(None, len(things))]


def refuse(*_arguments: object, **_named: object) -> NoReturn:
    raise Halt("crashes", "it may draw only with randint, randrange and choice")


def answer(code: types.CodeType) -> list[object]:
    outcome: tuple[object, ...]
    printed = None
    real = sys.stdin, sys.stdout, sys.stderr
    vars(sys).update(stdin=run, stdout=run.screen, stderr=run.screen)
    try:
        exec(code, {"__name__": "__main__", "input": run.input})  # noqa: S102
        outcome = ("ends",)
    except SystemExit:
        outcome = ("ends",)
    except Halt as halt:
        outcome, printed = halt.args, halt.printed
    except Exception as error:  # noqa: BLE001
        outcome = ("crashes", f"{type(error).__name__}: {error}")
    finally:
        sys.settrace(None)
        sys.stdin, sys.stdout, sys.stderr = real
    printed = run.screen.getvalue() if printed is None else printed
    return [printed, ",".join(map(str, sorted(run.path))), *outcome]


def compile_own(path: str) -> types.CodeType:
    with open(path, encoding="utf-8") as file:
        tree = ast.parse(file.read(), path)
    handlers.let_through(tree, Halt)
    return compile(tree, path, "exec", dont_inherit=True)


def compile_modules_alike() -> None:
    """The reference's other files may ask the questions."""
    loader, folder = importlib.machinery.SourceFileLoader, os.getcwd()
    usual = loader.get_code

    def get_code(self: Any, name: str) -> types.CodeType | None:
        is_own = self.path.startswith(folder)
        return compile_own(self.path) if is_own else usual(self, name)

    loader.get_code = get_code  # type: ignore[assignment, method-assign]


def main() -> None:
    global run
    path = sys.argv[1]
    code = compile_own(path)
    compile_modules_alike()
    sys.argv, sys.path[0] = [path], os.path.abspath(os.path.dirname(path))
    vars(random).update(dict.fromkeys(random.__all__, refuse))
    vars(random).update(
        randint=lambda a, b: randrange(a, b + 1), randrange=randrange, choice=choice
    )
    vars(random).update(seed=lambda *_: None)
    vars(time).update(sleep=lambda _: None)
    modules = set(sys.modules)
    pipes = wire.Pipes()
    for _, packet in pipes:
        ((expression, typed, queries),) = wire.decode(packet, {})
        suggest = compile(expression, "suggest", "eval") if expression else None
        lines = [line + "\n" for line in typed.split("\n")[:-1]]
        answers = []
        for draws, last in queries:
            run = Run(
                [*lines, last] if last else lines, draws, suggest, traces=bool(last)
            )
            answers.append(answer(code))
            if len(sys.modules) > len(modules):
                forget_own_modules(modules)
        pipes.send(wire.encode(answers, {}))


def forget_own_modules(kept: set[str]) -> None:
    """The reference's other files may hold state, so each run loads them afresh."""
    for name in set(sys.modules) - kept:
        if (getattr(sys.modules[name], "__file__", None) or "").startswith(os.getcwd()):
            del sys.modules[name]
        else:
            kept.add(name)


main()
