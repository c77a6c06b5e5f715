"""Tells nimgrade how each test ends. lang/suite/driver.rs is the other end."""

from __future__ import annotations

import builtins
import contextlib
import importlib
import io
import os
import random
import struct
import sys
import traceback
import types
from pathlib import Path
from typing import Any, NoReturn

MOST_PRINTED = 1 << 18
LONGEST_MESSAGE = 4000
MOST_FRAMES = 200
HOME = os.getcwd()
WORK = os.environ["NIMGRADE_WORK"].split("\n")


def skipped() -> set[str]:
    return set(Path(__file__).with_name("skip").read_text().split("\n")) - {""}


SKIP = skipped()


class Screen(io.TextIOWrapper):
    """Keeps the start of what one test prints."""

    def __init__(self) -> None:
        super().__init__(io.FileIO(os.devnull, "w"), encoding="utf-8", errors="replace")
        self.kept = io.StringIO()

    def write(self, text: str) -> int:
        if self.kept.tell() < MOST_PRINTED:
            self.kept.write(text)
        return len(text)

    def take(self) -> str:
        printed, self.kept = self.kept.getvalue(), io.StringIO()
        return printed


class Missing:
    """Stands in for a name that a test file imports and the student has not written."""

    def __init__(self, message: str) -> None:
        self._message = message

    def __call__(self, *_args: object, **_keywords: object) -> NoReturn:
        REPORTER.misfit = self._message
        raise ImportError(self._message)

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        self()


def stand_in_for_gradescope() -> None:
    """Its helper looks for the files where Gradescope puts them, and here they lie beside the tests."""
    with contextlib.suppress(ImportError):
        files = importlib.import_module("gradescope_utils.autograder_utils.files")
        vars(files)["SUBMISSION_BASE"] = HOME
        files.check_submitted_files.__defaults__ = (HOME,)


class Reporter:
    def __init__(self) -> None:
        self.pipe = os.fdopen(os.dup(1), "wb")
        self.screen = Screen()
        # A test that expects an exception must not pass on that of a missing name.
        self.misfit = ""

    def start(self) -> None:
        """From here on the student's code may run, so the framework must be loaded."""
        for pipe in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), pipe)
        sys.stdout = self.screen
        stand_in_for_gradescope()
        sys.path[:0] = map(os.path.abspath, os.environ["NIMGRADE_FOLDERS"].split("\n"))
        builtins.__import__ = forgiving_import
        random.seed(0)
        self.begin("", "part")

    def send(self, *fields: str) -> None:
        packet = "\0".join(it.replace("\0", "") for it in fields).encode(
            errors="replace"
        )
        self.pipe.write(struct.pack(">cI", b"V", len(packet)) + packet)
        self.pipe.flush()

    def begin(self, name: str, role: str) -> None:
        self.misfit = ""
        self.screen.take()
        if probe := sys.modules.get("nimgrade_probe"):
            probe.NimgradeProbe.choose(0)
        self.send("begin", name, role)

    def end(
        self,
        name: str,
        role: str,
        outcome: str | BaseException,
        function: object = None,
        printed: str = "",
    ) -> None:
        """`outcome` is "passed", "skipped", or what was raised."""
        told = [outcome, "", "", ""] if isinstance(outcome, str) else describe(outcome)
        if self.misfit:
            told = ["misfit", "", self.misfit, ""]
        marks = [str(getattr(function, it, "")) for it in ("__weight__", "__score__")]
        if outcome != "passed" and (
            message := getattr(function, "__hide_errors__", "")
        ):
            told = ["failed", "", str(message), ""]
        printed = (printed + self.screen.take())[:MOST_PRINTED]
        self.misfit = ""
        self.send("end", name, role, *told, *marks, printed)

    def finish(self) -> NoReturn:
        self.send("done")
        os._exit(0)


def relative(path: str) -> str:
    return os.path.abspath(os.path.join(HOME, path))[len(HOME) + 1 :].replace(
        os.sep, "/"
    )


def describe(error: BaseException) -> list[str]:
    is_assertion = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
    frames = traceback.walk_tb(error.__traceback__)
    lines = [
        f"{relative(frame.f_code.co_filename)}\t{line}\t{frame.f_code.co_name}"
        for frame, line in frames
    ]
    message = str(error)[:LONGEST_MESSAGE].replace(HOME + os.sep, "")
    status = "failed" if is_assertion else "crashed"
    return [status, type(error).__name__, message, "\n".join(lines[::-1][:MOST_FRAMES])]


def is_work(names: Any) -> bool:
    return bool(names) and relative(names.get("__file__") or "") in WORK


def forgiving_import(
    name: str,
    globals: Any = None,
    locals: Any = None,
    fromlist: Any = (),
    level: int = 0,
) -> types.ModuleType:
    """A function that is not written yet fails only the tests that use it."""
    module = REAL_IMPORT(name, globals, locals, fromlist, level)
    is_at_top = globals is not None and globals is locals
    if not fromlist or not is_at_top or is_work(globals):
        return module
    if not isinstance(module, types.ModuleType) or not is_work(vars(module)):
        return module
    lacking = [it for it in fromlist if it != "*" and not hasattr(module, it)]
    if not lacking:
        return module
    copy = types.ModuleType(name)
    vars(copy).update(vars(module))
    for it in lacking:
        setattr(copy, it, Missing(f"{module.__name__} has no `{it}`"))
    return copy


REAL_IMPORT = builtins.__import__
REPORTER = Reporter()
