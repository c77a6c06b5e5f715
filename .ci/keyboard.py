#!/usr/bin/env python3
"""Holds the hosts against plain `java`, `python3`, `cc` and `c++`, on the programs of tests/corpus/keyboard.

Each program must get the verdict of its label, which is that of a plain run. It is then graded against
itself as a plain command. There the host must show no difference, even one that confirmation would clear.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

REPO = Path(__file__).resolve().parent.parent
CORPUS = REPO / "tests/corpus/keyboard"
# Their standard error holds what differs from one plain run to the next.
UNREPEATABLE = ["dice/right-3", "primes/right-1", "primes/right-3"]
# A plain command has neither a temporary folder nor permissions to change.
NEEDS_A_STAND_IN = ["notes/right-3", "notes/right-4"]
# At a terminal, and not under `<`, input() drops the last character of a line with no line break.
READS_AS_FROM_A_FILE = ["words/right-2"]
# They print stack traces, in which a host has frames of its own.
SHOWS_THE_HOST = ["grades/right-1", "grades/right-2"]


def check(binary: str, program: Path, lab: Path) -> tuple[set[str], str]:
    """The codes of its faults, or else its status; and the log."""
    command = [binary, "check", str(program), "--lab", str(lab), "--format", "json"]
    done = subprocess.run([*command, "-v"], capture_output=True, text=True, check=False)
    result = json.loads(done.stdout)
    if result["status"] != "graded":
        return {f"{result['status']}: {result['reason']}"}, done.stderr
    faults = [found for found in result["findings"] if found["severity"] == "fault"]
    return {fault["code"] for fault in faults}, done.stderr


def build(folder: Path) -> str:
    """Builds a program as its student would, and gives the command that runs it."""

    def files(ending: str) -> list[str]:
        return [str(path.relative_to(folder)) for path in folder.rglob(f"*{ending}")]

    def run(*command: str) -> None:
        subprocess.run(command, cwd=folder, capture_output=True, check=True)

    if files(".py"):
        return "python3 main.py"
    if files(".java"):
        run("javac", "-encoding", "UTF-8", "-d", "out", *files(".java"))
        main = next((folder / "out").rglob("Main.class")).relative_to(folder / "out")
        return f"java -Xmx96m -cp out {'.'.join(main.with_suffix('').parts)}"
    if files(".c"):
        run("cc", "-std=gnu17", "-fpermissive", *files(".c"), "-lm", "-pthread")
    else:
        run("c++", "-std=gnu++17", *files(".cpp"), "-pthread")
    return "./a.out"


def problem(binary: str, program: Path) -> str | None:
    name, lab = program.relative_to(CORPUS).as_posix(), program.with_name("lab")
    codes, _ = check(binary, program, lab)
    is_right = program.name.startswith("right")
    if is_right != (codes <= {"format"}) or any(":" in code for code in codes):
        return f"{name}: {sorted(codes)}"
    apart = UNREPEATABLE + NEEDS_A_STAND_IN + READS_AS_FROM_A_FILE + SHOWS_THE_HOST
    if not is_right or name in apart:
        return None

    with tempfile.TemporaryDirectory() as folder:
        own = shutil.copytree(lab, Path(folder, "lab"))
        shutil.rmtree(own / "reference")
        command = build(shutil.copytree(program, own / "reference"))
        table = f"[console]\ncompare = 'exact'\ncommand = '{command}'"
        settings = (own / "lab.toml").read_text().replace("[console]", table)
        (own / "lab.toml").write_text(settings)
        codes, log = check(binary, program, own)
    if codes or "in a plain process" in log:
        return f"{name} differs from its plain run: {sorted(codes)}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", default=str(REPO / "target/debug/nimgrade"))
    binary = parser.parse_args().bin
    programs = sorted(CORPUS.glob("*/*-[0-9]"))
    with ThreadPoolExecutor(2) as pool:
        found = [
            it for it in pool.map(lambda one: problem(binary, one), programs) if it
        ]
    print(*found, f"{len(programs) - len(found)} of {len(programs)} agree", sep="\n")
    return int(bool(found) or not programs)


if __name__ == "__main__":
    sys.exit(main())
