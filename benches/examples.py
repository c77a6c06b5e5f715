#!/usr/bin/env python3
"""Shows what one more right program costs a class, in each example lab and language. Needs Linux, JUnit and pytest."""

import shutil
import tomllib
from collections import defaultdict
from functools import partial
from pathlib import Path

import common

LANGUAGES = {".java": "Java", ".py": "Python", ".c": "C", ".cpp": "C++"}


def right_programs(lab: str) -> dict[str, list[Path]]:
    """By language. They are written apart, so they share no more than a real class does."""
    found = defaultdict(list)
    for file in sorted(common.REPO.glob(f"tests/corpus/*/{lab}/labels.toml")):
        for name, label in tomllib.loads(file.read_text()).items():
            folder = file.parent / "submissions" / name
            source = next(it for it in folder.rglob("*") if it.suffix in LANGUAGES)
            if label["verdict"] == "correct":
                found[LANGUAGES[source.suffix]].append(folder)
    return found


def cpu_seconds(binary: str, work: Path, lab: str, programs: list[Path]) -> float:
    shutil.rmtree(work, ignore_errors=True)
    for number, program in enumerate(programs):
        shutil.copytree(program, work / "class" / f"s{number:02}")
    folder = str(common.REPO / "examples" / lab)
    command = common.grade_command(binary, work / "class", folder, work / "out")
    cost = common.measure(partial(common.run, command))
    common.expect_correct(common.results(work / "out"), len(programs))
    return cost.cpu


def main() -> None:
    labs = sorted(it.name for it in (common.REPO / "tests/corpus/general").iterdir())
    parser = common.parser(__doc__)
    parser.add_argument("labs", nargs="*", default=labs, help="default: all")
    args = parser.parse_args()

    rows = []
    with common.workspace(args.bin) as (work, binary):
        # The first run builds the JDK's archives.
        cpu_seconds(binary, work / "run", "card", right_programs("card")["Java"][:1])
        for lab in args.labs:
            common.progress(lab)
            for language, programs in sorted(right_programs(lab).items()):
                if len(programs) == 1:
                    continue
                # What is done once for a class is in both, and so drops out.
                one = cpu_seconds(binary, work / "run", lab, programs[:1])
                whole = cpu_seconds(binary, work / "run", lab, programs)
                each = (whole - one) / (len(programs) - 1)
                cells = [str(len(programs)), f"{one:.1f}", f"{each:.1f}"]
                rows.append([f"`{lab}`, {language}", *cells])
    heading = ["lab", "programs", "the first, CPU s", "each further one, CPU s"]
    common.table(heading, *rows)


if __name__ == "__main__":
    main()
