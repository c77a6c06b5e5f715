#!/usr/bin/env python3
"""Times a right submission with 40 tests beside each framework's own runner. Needs Debian's junit4 and junit5, and pytest."""

import shutil
import sys
from functools import partial
from pathlib import Path

import common
from common import Cost, run

TESTS = 40
CLASS_SIZE = 10
JARS = Path("/usr/share/java")
JAVA = "public class Sums { public static int twice(int n) { return 2 * n; } }\n"
PYTHON = "def twice(n):\n    return 2 * n\n"


def java_tests(package: str, assertions: str) -> str:
    tests = "".join(
        f"@Test public void twice{n}() {{ assertEquals({2 * n}, Sums.twice({n})); }}\n"
        for n in range(TESTS)
    )
    imports = f"import {package}.Test;\nimport static {package}.{assertions}.*;\n"
    return f"{imports}public class SumsTest {{\n{tests}}}\n"


def java_commands(patterns: list[str], *runner: str) -> list[list[str]]:
    jars = [str(jar) for pattern in patterns for jar in JARS.glob(f"{pattern}.jar")]
    path = ["-cp", ":".join([".", *jars])]
    return [["javac", *path, "Sums.java", "SumsTest.java"], ["java", *path, *runner]]


JUNIT_5 = [
    "junit-jupiter-*[a-z]",
    "junit-platform-*[a-z]",
    "opentest4j*",
    "apiguardian-api",
    "picocli",
    "open-test-reporting*",
]
# Each framework's tests, and its own commands.
FRAMEWORKS = {
    "JUnit 4": (
        java_tests("org.junit", "Assert"),
        java_commands(["junit4", "hamcrest"], "org.junit.runner.JUnitCore", "SumsTest"),
    ),
    "JUnit 5": (
        java_tests("org.junit.jupiter.api", "Assertions"),
        java_commands(
            JUNIT_5, "org.junit.platform.console.ConsoleLauncher", "-c", "SumsTest"
        ),
    ),
    "pytest": (
        "from sums import twice\n"
        + "".join(
            f"def test_{n}(): assert twice({n}) == {2 * n}\n" for n in range(TESTS)
        ),
        [["python3", "-m", "pytest", "-q"]],
    ),
    "unittest": (
        "import unittest\nfrom sums import twice\nclass Sums(unittest.TestCase):\n"
        + "".join(
            f"    def test_{n}(self): self.assertEqual(twice({n}), {2 * n})\n"
            for n in range(TESTS)
        ),
        [["python3", "-m", "unittest"]],
    ),
}


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def costs(binary: str, work: Path, tests: str, commands: list[list[str]]) -> list[Cost]:
    """Of the framework's own runner, of one `check` with the students' copy, and of a class."""
    is_java = commands[0][0] == "javac"
    name, source, remark = (
        ("Sums.java", JAVA, "//") if is_java else ("sums.py", PYTHON, "#")
    )
    for folder in ("solution", "own"):
        write(work / folder / name, source)
    for folder in ("tests", "own"):
        write(work / folder / ("SumsTest.java" if is_java else "test_sums.py"), tests)
    for number in range(CLASS_SIZE):
        write(work / "class" / f"s{number}" / name, f"{source}{remark} {number}\n")
    run(
        [binary, "lab", "new", "lab", "--solution", "solution", "--tests", "tests"],
        work,
    )
    run([binary, "lab", "freeze", "lab", "copy"], work)

    def own() -> None:
        for command in commands:
            run(command, work / "own")

    def grade() -> None:
        shutil.rmtree(work / "out", ignore_errors=True)
        run(
            common.grade_command(
                binary, work / "class", str(work / "lab"), work / "out"
            )
        )
        common.expect_correct(common.results(work / "out"), CLASS_SIZE)

    check = partial(run, [binary, "check", "solution", "--lab", "./copy"], work)
    return common.in_turns([own, check, grade], 3)


def main() -> None:
    rows = [
        ["CPU s", "its own runner", "one `check`", f"each of a class of {CLASS_SIZE}"]
    ]
    with common.workspace(common.parser(__doc__).parse_args().bin) as (work, binary):
        for number, (name, framework) in enumerate(FRAMEWORKS.items()):
            print(name, file=sys.stderr)
            own, check, whole = costs(binary, work / str(number), *framework)
            rows.append(
                [
                    name,
                    *(
                        f"{cpu:.2f}"
                        for cpu in (own.cpu, check.cpu, whole.cpu / CLASS_SIZE)
                    ),
                ]
            )
    common.table(*rows)


main()
