"""Runs the files that the arguments name with unittest."""

from __future__ import annotations

import importlib
import sys
import unittest
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nimgrade_report import REPORTER, SKIP


class Result(unittest.TestResult):
    def __init__(self, file: str) -> None:
        super().__init__()
        self.file = file
        self.outcome: str | BaseException = "passed"

    def name_of(self, test: unittest.TestCase) -> str:
        return ".".join([self.file, *test.id().split(".")[-2:]])

    def startTest(self, test: unittest.TestCase) -> None:
        self.outcome = "passed"
        REPORTER.begin(self.name_of(test), "test")

    def stopTest(self, test: unittest.TestCase) -> None:
        function = getattr(test, test._testMethodName, None)
        REPORTER.end(self.name_of(test), "test", self.outcome, function)

    def addError(self, test: Any, err: Any) -> None:
        if isinstance(test, unittest.TestCase):
            self.outcome = err[1] if self.outcome == "passed" else self.outcome
        elif "Class (" in test.id():
            # Such as `setUpClass (test_card.CardTest)`.
            owner = test.id().rstrip(")").split(".")[-1]
            REPORTER.end(f"{self.file}.{owner}", "class", err[1])
        else:
            REPORTER.end(self.file, "module", err[1])

    addFailure = addError

    def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
        if err is not None:
            self.addError(test, err)

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        is_subtest = hasattr(test, "test_case")
        self.outcome = self.outcome if is_subtest else "skipped"

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.outcome = AssertionError("it passes, but is expected to fail")


def cases(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        yield from cases(test) if isinstance(test, unittest.TestSuite) else [test]


def run_file(path: Path) -> None:
    packages = []
    for folder in list(path.parents)[:-1]:
        if not (folder / "__init__.py").exists():
            break
        packages.append(folder.name)
    module = importlib.import_module(".".join([*packages[::-1], path.stem]))
    result = Result(path.stem)
    tests = cases(unittest.defaultTestLoader.loadTestsFromModule(module))
    unittest.TestSuite(it for it in tests if result.name_of(it) not in SKIP).run(result)


def main() -> None:
    paths = [Path(it) for it in sys.argv[1:] if Path(it).stem not in SKIP]
    del sys.argv[1:]
    REPORTER.start()
    for path in paths:
        REPORTER.begin(path.stem, "file")
        try:
            run_file(path)
            REPORTER.end(path.stem, "file", "passed")
        except BaseException as error:  # noqa: BLE001 (even an exit fails only this file)
            REPORTER.end(path.stem, "file", error)
    REPORTER.finish()


main()
