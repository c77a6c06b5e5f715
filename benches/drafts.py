#!/usr/bin/env python3
"""Drafts a lab from each example's reference, and grades with it unedited.

A mutant counts as one that changes behaviour if the draft or the example's own lab catches it.
"""

import shutil
import sys
import time
import tomllib
from collections.abc import Sequence
from pathlib import Path

import common

CORPUS = common.REPO / "tests/corpus/labs"


def grade(binary: str, folder: Path, lab: Path, out: Path) -> list[common.Result]:
    """Without the search for suspect lines, which changes no verdict."""
    quick = shutil.copytree(lab, out.with_suffix(".lab"))
    with (quick / "lab.toml").open("a") as settings:
        settings.write("\n[hints]\nsuspects = false\n")
    common.run(common.grade_command(binary, folder, str(quick), out))
    return common.results(out)


def is_caught(result: common.Result) -> bool:
    return bool(common.faults(result) - {"format"}) or result["status"] == "review"


def draft(binary: str, example: Path, work: Path) -> float:
    """The seconds that it takes to write `work/lab`."""
    solution = shutil.copytree(example / "reference", work / "solution")
    for header in example.glob("*.h"):
        shutil.copy(header, solution)
    began = time.monotonic()
    common.run([binary, "lab", "new", "lab", "--solution", "solution"], cwd=work)
    seconds = time.monotonic() - began
    common.run([binary, "lab", "verify", "lab"], cwd=work)
    return seconds


def mutants(binary: str, example: Path, work: Path, most: int) -> tuple[int, int]:
    """Those that the draft catches, and those that change behaviour."""
    folder = work / "mutants"
    options = ["--most", str(most), "--write", str(folder)]
    common.run([binary, "lab", "mutate", "lab", *options], cwd=work)
    caught = 0
    for result in grade(binary, folder, work / "lab", work / "by-draft"):
        if is_caught(result):
            shutil.rmtree(folder / result["id"])
            caught += "compile-error" not in common.faults(result)
    if not any(folder.iterdir()):
        return caught, caught
    # The reference need not be in a language that the example's students use.
    own = shutil.copytree(example, work / "own")
    is_python = any((example / "reference").glob("*.py"))
    settings = (own / "lab.toml").read_text()
    if is_python and "python" not in tomllib.loads(settings)["languages"]:
        widened = settings.replace("languages = [", 'languages = ["python", ')
        (own / "lab.toml").write_text(widened)
    missed = sum(map(is_caught, grade(binary, folder, own, work / "by-example")))
    return caught, caught + missed


def corpus(binary: str, name: str, work: Path) -> tuple[int, int]:
    """The labelled programs that are judged right, and all of them."""
    if not (CORPUS / name).is_dir():
        return 0, 0
    labels = tomllib.loads((CORPUS / name / "labels.toml").read_text())
    graded = grade(binary, CORPUS / name / "submissions", work / "lab", work / "out")
    right = sum(
        result["status"] == "graded"
        and is_caught(result) == (labels[result["id"]]["verdict"] == "faulty")
        for result in graded
    )
    return right, len(graded)


def shares(figures: Sequence[int]) -> list[str]:
    return [f"{part} of {whole}" for part, whole in zip(figures[::2], figures[1::2])]


def main() -> int:
    parser = common.parser(__doc__)
    parser.add_argument("--most", type=int, default=20, help="mutants of each")
    parser.add_argument("examples", nargs="*", help="all, if none is named")
    args = parser.parse_args()
    rows = [["example", "draft, s", "mutants caught", "programs judged right"]]
    totals = [0, 0, 0, 0]
    with common.workspace(args.bin) as (work, binary):
        for reference in sorted(common.REPO.glob("examples/*/reference")):
            example, own = reference.parent, work / reference.parent.name
            if args.examples and example.name not in args.examples:
                continue
            seconds = draft(binary, example, own)
            counts = mutants(binary, example, own, args.most)
            figures = counts + corpus(binary, example.name, own)
            totals = [a + b for a, b in zip(totals, figures)]
            rows.append([example.name, f"{seconds:.0f}", *shares(figures)])
            common.progress(", ".join(rows[-1]))
    common.table(*rows, ["all", "", *shares(totals)])
    return 0


if __name__ == "__main__":
    sys.exit(main())
