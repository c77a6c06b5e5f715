"""Runs the files that the arguments name with pytest."""

from __future__ import annotations

import gc
import importlib
import io
import os
import sys
from collections.abc import Generator
from pathlib import Path
from typing import Any

from nimgrade_report import REPORTER, SKIP, skipped

# The collector would go through all of pytest again and again, for a fifth of a short run's time.
gc.disable()
pytest: Any = importlib.import_module("pytest")
gc.freeze()
gc.enable()
CONFIGURATIONS = ["pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg"]


def name_of(node: Any) -> str:
    path, *inside = node.nodeid.split("::")
    return ".".join([Path(path).stem, *inside]).replace("\n", " ")


class Plugin:
    def __init__(self) -> None:
        self.outcome: str | BaseException = "passed"
        self.printed = ""

    def pytest_collectstart(self, collector: Any) -> None:
        if isinstance(collector, pytest.Module):
            REPORTER.begin(name_of(collector), "file")

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if isinstance(node, pytest.Collector):
            error = call.excinfo.value
            REPORTER.end(name_of(node), "file", error.__cause__ or error)

    def pytest_collectreport(self, report: Any) -> None:
        if report.nodeid.endswith(".py"):
            REPORTER.end(name_of(report), "file", "passed")

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        items[:] = [item for item in items if name_of(item) not in SKIP]

    def pytest_runtest_protocol(self, item: Any) -> Generator[None, Any, None]:
        self.outcome, self.printed = "passed", ""
        REPORTER.begin(name_of(item), "test")
        yield
        function = getattr(item, "function", None)
        REPORTER.end(name_of(item), "test", self.outcome, function, self.printed)

    def pytest_runtest_makereport(self, call: Any) -> Generator[None, Any, None]:
        report = (yield).get_result()
        self.printed = report.capstdout
        if self.outcome != "passed":
            return
        if report.failed:
            told = AssertionError(str(report.longrepr))
            self.outcome = call.excinfo.value if call.excinfo else told
        elif report.skipped and not hasattr(report, "wasxfail"):
            self.outcome = "skipped"


def fork_for_each_run() -> None:
    """Returns in each child. The parent has run no student's code."""
    while True:
        child = os.fork()
        if not child:
            SKIP.clear()
            SKIP.update(skipped())
            return
        os.waitpid(child, 0)
        REPORTER.send("gone")
        if not os.read(0, 4096):
            os._exit(0)


def main() -> None:
    if "NIMGRADE_FORKS" in os.environ:
        fork_for_each_run()
    for hook in (Plugin.pytest_runtest_protocol, Plugin.pytest_runtest_makereport):
        pytest.hookimpl(hookwrapper=True, tryfirst=True)(hook)
    paths = [it for it in sys.argv[1:] if Path(it).stem not in SKIP]
    del sys.argv[1:]
    # Those that a student hands in are never laid out.
    folders = [Path(path).parent for path in paths[:1]] + [Path()]
    found = [
        it / name for it in folders for name in CONFIGURATIONS if (it / name).exists()
    ]
    configuration = found[0] if found else Path(__file__).with_name("pytest.ini")
    options = ["-c", str(configuration), "--rootdir=.", "--confcutdir=.", "--maxfail=0"]
    options += ["-p", "no:cacheprovider", "--tb=no", "--continue-on-collection-errors"]

    REPORTER.start()
    sys.stderr = complaints = io.StringIO()
    status = pytest.main(options + paths, plugins=[Plugin()]) if paths else 0
    if status == pytest.ExitCode.USAGE_ERROR:
        REPORTER.end("", "part", AssertionError(complaints.getvalue().strip()))
    REPORTER.finish()


main()
