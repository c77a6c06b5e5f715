#!/usr/bin/env python3
"""Holds what the students' pages say against what the programs and the references do.

It grades every program of the corpora, and some mutants of each example's reference.
"""

import argparse
import html
import json
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

REPO = Path(__file__).resolve().parent.parent
NIM_LABS = ("stones", "matches")
MUTANTS = 6
WORD = re.compile(r"[^\W\d_]{2,}")
CARD = re.compile(r'<span class="tag fault">([\w-]+)</span>.*?</h2>', re.DOTALL)
COMMAND = re.compile(r"<code>nimgrade (check[^<]*--replay [^<]*)</code>")

Json = dict[str, Any]


@dataclass(frozen=True)
class Course:
    binary: str
    work: Path
    name: str
    takes_general: bool

    @property
    def folder(self) -> Path:
        return REPO / ("scenarios" if self.name in NIM_LABS else "examples") / self.name

    @property
    def lab(self) -> str:
        return self.name if self.name in NIM_LABS else str(self.work / "lab")

    def copy_lab(self) -> None:
        """Freezing writes into a lab, and its mutants may be in a language that it refuses."""
        settings = shutil.copytree(self.folder, self.work / "lab") / "lab.toml"
        if any(self.folder.glob("reference/*.py")):
            text = settings.read_text()
            settings.write_text(text.replace('= ["java"]', '= ["java", "python"]', 1))

    def run(self, *words: str | Path) -> subprocess.CompletedProcess[str]:
        command = [self.binary, *map(str, words)]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    def grade(self, submissions: str, lab: str | Path) -> dict[str, Json]:
        out = self.work / f"{submissions}-out"
        done = self.run("grade", self.work / submissions, "--lab", lab, "--out", out)
        if done.returncode:
            raise RuntimeError(done.stderr)
        results = json.loads((out / "results.json").read_text())["submissions"]
        return {result["id"]: result for result in results}

    def gather_class(self) -> None:
        for program in REPO.glob(f"tests/corpus/*/{self.name}/submissions/*"):
            corpus = program.parents[2].name
            if corpus != "general" or self.takes_general:
                shutil.copytree(
                    program, self.work / "class" / f"{corpus}-{program.name}"
                )
        if self.name not in NIM_LABS:
            self.copy_lab()
            mutants = self.work / "mutants"
            options = ["--most", str(MUTANTS), "--write", str(mutants)]
            self.run("lab", "mutate", self.lab, *options).check_returncode()
            shutil.copytree(mutants, self.work / "class", dirs_exist_ok=True)
            self.run("lab", "freeze", self.lab, self.work / "copy")

    def reference_words(self) -> set[str]:
        is_nim = self.name in NIM_LABS
        own = (
            REPO / "reference/java" / self.name if is_nim else self.folder / "reference"
        )
        log = self.run("check", own, "--lab", self.lab, "-vv").stderr
        files = [path for path in self.folder.rglob("*") if path.is_file()]
        texts = [log, *(path.read_text(errors="replace") for path in files)]
        return set(WORD.findall(re.sub(r"\\[nt]", " ", " ".join(texts))))


def faults(result: Json) -> list[Json]:
    return [found for found in result["findings"] if found["severity"] == "fault"]


def file_in(program: Path, name: str) -> Path:
    """A result names its files from the folder that holds the program."""
    return min(program.rglob(name), key=lambda path: len(path.parts))


def of_cards(result: Json, page: str) -> Iterator[str]:
    """The page opens with its first card, and the cards hold all that is lost."""
    opening, cards = re.search("<h2>Fix first: (.*?)</h2>", page), CARD.finditer(page)
    first = next(cards, None)
    if opening and not faults(result):
        yield "there is something to fix first, but no fault"
    if opening and first and "mended" not in result and first[1] not in opening[1]:
        yield f"it opens with `{opening[1]}`, but its first card is {first[1]}"
    if result["score"] is not None and all(
        it["checked"] for it in result["categories"]
    ):
        costs = sum(map(float, re.findall(r'cost">costs ([\d.]+) point', page)))
        if abs(result["max_score"] - result["score"] - costs) > 0.011:
            yield f"its cards cost {costs}, but it scores {result['score']}"


def of_scenarios(result: Json, page: str) -> Iterator[str]:
    """A scenario that is counted as right is not shown as failed."""
    count = re.search(r"<summary><b>(\d+) of (\d+) scenario", page)
    wrong = len(re.findall(r'class="tag (?:failed|not-reached|review)">[^<]*: ', page))
    if count and int(count[2]) != len(result["scenarios"]):
        yield f"it counts {count[2]} scenarios of {len(result['scenarios'])}"
    if count and int(count[1]) + wrong != int(count[2]):
        yield f"{count[1]} of {count[2]} scenarios are right, but {wrong} are shown as not"


def of_suspects(fault: Json, program: Path) -> Iterator[str]:
    """Each is the line that it says, and only the line of a crash has crashed."""
    suspects = fault.get("suspects", [])
    for suspect in suspects:
        source = file_in(program, suspect["file"])
        lines = source.read_text(errors="replace").splitlines()
        if not lines[suspect["line"] - 1].strip().startswith(suspect["source"][:20]):
            yield f"line {suspect['line']} is not `{suspect['source']}`"
        if "crashed" in suspect["reason"] and fault.get("line") != suspect["line"]:
            yield f"line {suspect['line']} is said to crash, where {fault.get('line')} did"
        if suspect.get("certain") and "fix" not in fault:
            yield f"line {suspect['line']} is certain without a tested fix"
    guesses = [it["line"] for it in suspects if not it.get("certain")]
    if fault["code"] == "crash" and fault.get("line") in guesses[1:]:
        yield "a guess comes before the line of the crash"


def of_expected(fault: Json, words: set[str], is_nim: bool) -> Iterator[str]:
    """An expected line is in the reference's words, and never an impossible board."""
    for line in fault.get("diff", []):
        spans = [span["text"] for span in line["spans"] if span["mark"] != "typed"]
        text = "".join(spans)
        is_foreign = not set(WORD.findall(text.removesuffix("…"))) <= words
        # An error message may quote a pile that does not exist.
        is_impossible = is_nim and re.search(r"-\d", text) and "any_words" not in line
        if line["side"] == "expected" and (is_foreign or is_impossible):
            yield f"the reference never prints `{text}`"


def of_commands(course: Course, page: str, program: Path) -> Iterator[str]:
    """Each runs in the students' copy, and shows the fault of its card."""
    for card in page.split("<section"):
        code = CARD.search(card)
        for command in COMMAND.findall(card):
            words = shlex.split(html.unescape(command))
            if course.name not in NIM_LABS:
                words += ["--lab", str(course.work / "copy")]
            done = course.run(*words, program, "--format", "json")
            shown = faults(json.loads(done.stdout)) if done.stdout else []
            if not code or code[1] not in {fault["code"] for fault in shown}:
                yield f"`{command}` does not show {code and code[1]}. {done.stderr}"


def make_fixes(result: Json, copy: Path) -> None:
    fixes = {
        (it["fix"]["file"], it["fix"]["line"]): it["fix"]
        for it in faults(result)
        if "fix" in it
    }
    for (name, number), fix in sorted(fixes.items(), reverse=True):
        lines, start = (
            file_in(copy, name).read_text(errors="replace").splitlines(),
            number - 1,
        )
        indentation = lines[start].rstrip().removesuffix(fix["before"][0])
        new = [indentation + line for line in fix["after"]]
        lines[start : start + len(fix["before"])] = new
        file_in(copy, name).write_text("\n".join(lines) + "\n")


def of_fixes(course: Course, results: dict[str, Json]) -> Iterator[str]:
    """With its fixes made, a program loses less for logic, and lacks the faults that they claim."""

    def logic(result: Json) -> list[Json]:
        return [it for it in faults(result) if not re.match("format|style", it["code"])]

    fixed = [
        name for name, it in results.items() if any("fix" in own for own in logic(it))
    ]
    for name in fixed:
        copy = shutil.copytree(
            course.work / "class" / name, course.work / "fixed" / name
        )
        make_fixes(results[name], copy)
    folder = course.folder if course.name in NIM_LABS else course.lab
    plain = shutil.copytree(Path(folder), course.work / "plain")
    (plain / "frozen.json").unlink(missing_ok=True)
    with (plain / "lab.toml").open("a") as file:
        file.write("\n[hints]\nsuspects = false\n")
    for name, after in course.grade("fixed", plain).items() if fixed else []:
        before = logic(results[name])
        left = [(it["code"], it.get("member")) for it in before if "fix" not in it]
        kept = [
            it["code"]
            for it in logic(after)
            if (it["code"], it.get("member")) not in left and not it.get("hidden")
        ]
        if kept or sum(it["cost"] for it in logic(after)) >= sum(
            it["cost"] for it in before
        ):
            yield f"{name}: its fixes leave {kept}, and a score of {after['score']}"


def untruths(course: Course) -> list[str]:
    course.gather_class()
    results, words = course.grade("class", course.lab), course.reference_words()

    def of_page(name: str) -> list[str]:
        result, program = results[name], course.work / "class" / name
        page = (course.work / "class-out/feedback" / f"{name}.html").read_text()
        found = [*of_cards(result, page), *of_scenarios(result, page)]
        found += of_commands(course, page, program)
        # Where students choose names, the reference's lines are shown with theirs.
        own = (
            set(WORD.findall(page))
            if "\nwords =" in (course.folder / "lab.toml").read_text()
            else set()
        )
        for fault in faults(result):
            found += of_suspects(fault, program)
            found += of_expected(fault, words | own, course.name in NIM_LABS)
        return [f"{name}: {untruth}" for untruth in found]

    with ThreadPoolExecutor(2) as pool:
        found = [untruth for page in pool.map(of_page, results) for untruth in page]
    found += of_fixes(course, results)
    count = sum(len(faults(result)) for result in results.values())
    print(
        f"{course.name}: {len(results)} pages with {count} faults",
        *found,
        sep="\n  ",
        flush=True,
    )
    return found if count else ["no page has a fault"]


def main() -> int:
    examples = [path.parent.name for path in sorted(REPO.glob("examples/*/reference"))]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", default=str(REPO / "target/debug/nimgrade"))
    parser.add_argument("--keep", type=Path, help="a folder that keeps the pages")
    parser.add_argument(
        "--general", action="store_true", help="add tests/corpus/general, which is slow"
    )
    parser.add_argument("labs", nargs="*", default=[*NIM_LABS, *examples])
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = args.keep or Path(scratch)
        found = [
            untruths(Course(args.bin, work / name, name, args.general))
            for name in args.labs
        ]
    return int(any(found))


if __name__ == "__main__":
    sys.exit(main())
