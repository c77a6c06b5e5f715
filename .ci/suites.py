#!/usr/bin/env python3
"""Tests [suite] with JUnit 4 and 5, pytest and gradescope-utils. `.ci/run` installs them."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
NIMGRADE = os.environ.get("NIMGRADE", str(ROOT / "target/debug/nimgrade"))
SHAPES, STOCK = ROOT / "examples/shapes", ROOT / "examples/stock"

OLD_JUNIT = """package shop;
import static org.junit.Assert.*;
import org.junit.*;
public class TillTest {
    private final Till till = new Till();
    private int both() { return till.twice(1) + till.next(1); }
    @Test public void twice() { assertEquals(4, till.twice(2)); }
    @Test public void next() { assertEquals(3, till.next(2)); }
    @Test public void together() { assertEquals(4, both()); }
    @Test(expected = Throwable.class) public void refuses() { till.next(-1); }
}
"""
TILL = """package shop;
public class Till {
    public int twice(int n) { return 2 * n; }
    public int next(int n) { if (n < 0) throw new IllegalArgumentException(); return n + 1; }
}
"""
WEIGHTED = """import unittest
from gradescope_utils.autograder_utils.decorators import partial_credit, visibility, weight
from gradescope_utils.autograder_utils.files import check_submitted_files
import marks
class Marks(unittest.TestCase):
    @weight(6)
    def test_one(self):
        self.assertEqual(check_submitted_files(["marks.py"]), [])
        self.assertEqual(marks.same(1), 1)
    @partial_credit(4)
    def test_part(self, set_score=None):
        set_score(sum(marks.same(it) == it for it in range(4)))
    @weight(10)
    @visibility("after_published")
    def test_private(self):
        self.assertEqual(marks.same(7319), 7319)
    def test_free(self):
        self.assertEqual(marks.same(9), 9)
"""

UNTIDY_TEST = """
import os, sys, n

def test_mine():
    assert not hasattr(sys, "seen") and not os.path.exists("seen")
    sys.seen = open("seen", "w")
    if n.N == 2:
        os._exit(0)
    for _ in range(10**9 if n.N == 4 else 0):
        pass
    assert n.N != 5
"""


def write(path: str, text: str) -> None:
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text)


def run(*args: object) -> str:
    done = subprocess.run(
        [NIMGRADE, *map(str, args)], capture_output=True, text=True, check=False
    )
    assert done.returncode in (0, 1) and "PROBLEM" not in done.stdout, done
    return done.stdout


def check(lab: object, solution: object, file: str, old: str, new: str) -> Any:
    """The result of the solution with one change."""
    shutil.rmtree("work", ignore_errors=True)
    shutil.copytree(str(solution), "work")
    text = Path("work", file).read_text()
    assert old in text
    write(f"work/{file}", text.replace(old, new))
    return json.loads(run("check", "work", "--lab", lab, "--format", "json"))


def expect(result: Any, *failed: str) -> None:
    names = [it["name"] for it in result["scenarios"] if it["outcome"] != "passed"]
    found = sorted(name.split(".")[-1] for name in names)
    assert found == sorted(failed), json.dumps(result, indent=1)


def junit_5() -> None:
    def changed(old: str, new: str) -> Any:
        return check(SHAPES, SHAPES / "reference", "Rectangle.java", old, new)

    run("lab", "verify", SHAPES)
    assert changed("a side", "each side")["score"] == 100
    expect(changed("perimeter", "perimetre"), "perimeter")
    wrong = changed("2 * (width + height)", "2 * width + height")
    expect(wrong, "perimeter")
    assert "2 * width" in wrong["findings"][0]["suspects"][0]["source"], wrong
    area = "return width * height;"
    loop = "for (long i = 0; width == 2 && i < 1e11; i++) { Math.sin(i); }"
    for way in (loop, "if (width == 2) System.exit(0);"):
        expect(changed(area, way + area), "area[1]")
    hidden = check(
        SHAPES,
        SHAPES / "reference",
        "Shape.java",
        "Double.compare(area(),",
        "(int) (area() -",
    )
    expect(hidden, "hidden test 1")
    assert "secret" not in json.dumps(hidden)
    assert changed("return 2 * (width + height);", "return 2 * (width + height)")[
        "mended"
    ]


def junit_4() -> None:
    till = "src/main/java/shop/Till.java"
    write(f"maven/{till}", TILL)
    write("maven/src/test/java/shop/TillTest.java", OLD_JUNIT)
    write("maven/pom.xml", "<project/>")
    run("lab", "new", "till", "--solution", "maven", "--tests", "maven")
    run("lab", "verify", "till")
    run("lab", "freeze", "till", "copy")
    for lab in ("./till", "./copy"):
        expect(
            check(lab, "maven", till, "next(", "nxt("), "next", "together", "refuses"
        )
    exits = "if (n == 2) System.exit(0); return 2 * n;"
    expect(check("./till", "maven", till, "return 2 * n;", exits), "twice")


def with_pytest() -> None:
    run("lab", "verify", STOCK)
    shutil.copytree(STOCK / "reference", "own")
    write(
        "own/test_mine.py",
        (STOCK / "tests/test_stock.py").read_text() + "# Mine.\nX = 1\n",
    )
    write("own/conftest.py", "import os\nos._exit(0)\n")
    write("own/pytest.ini", "[pytest]\naddopts = -k nothing\n")
    assert check(STOCK, "own", "stock.py", "a count", "each count")["score"] == 100
    wrong = check(STOCK, "own", "stock.py", "count < least", "count <= least")
    expect(wrong, "test_running_low")
    assert "'tea'" in wrong["findings"][0]["message"], wrong
    expect(
        check(STOCK, "own", "stock.py", "def running_low", "def low"),
        "test_running_low",
    )
    hangs = "for _ in range(10**9): pass\n        return False"
    expect(
        check(STOCK, "own", "stock.py", "return False", hangs), "test_sell[6-False-5]"
    )


def own_tests_on_one_runner() -> None:
    """Each faulty version gets a fresh fork, whatever the tests did on the one before."""
    rubric = "[[rubric]]\nname = 'own'\npoints = 100\nchecks = { own-tests = 1 }\n"
    write(
        "forks/lab.toml",
        f"version = 1\nname = 'forks'\nlanguages = ['python']\n[suite]\n{rubric}",
    )
    write("forks/tests/test_n.py", "import n\ndef test_n():\n    assert n.N == 0\n")
    write("forks/reference/n.py", "N = 0\n")
    for number in range(1, 7):
        write(f"forks/faulty/n{number}/n.py", f"N = {number}\n")
    write("mine/test_mine.py", UNTIDY_TEST)
    result = json.loads(run("check", "mine", "--lab", "./forks", "--format", "json"))
    message = result["findings"][0]["message"]
    assert "3 of 6" in message, message
    assert all(missed in message for missed in ("n1", "n3", "n6")), message


def weights() -> None:
    write("solution/marks.py", "def same(number):\n    return number\n")
    write("tests/test_marks.py", WEIGHTED)
    run("lab", "new", "marks", "--solution", "solution", "--tests", "tests")
    result = check(
        "./marks", "solution", "marks.py", "return number", "return min(number, 2)"
    )
    assert (result["score"], result["max_score"]) == (9, 20), result
    assert "7319" not in json.dumps(result) and "private" not in json.dumps(result)


for test in (junit_5, junit_4, with_pytest, own_tests_on_one_runner, weights):
    if test.__name__ in sys.argv[1:] or len(sys.argv) == 1:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            test()
            os.chdir(ROOT)
        print("ok", test.__name__)
