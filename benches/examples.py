#!/usr/bin/env python3
"""Shows what one more right program costs a class, in each example lab and language. Needs Linux, JUnit and pytest."""

import os
import shutil
import statistics
import tomllib
from collections import defaultdict
from pathlib import Path

import common

# So many students come first, who pay for what is done once for a class.
EARLY = 4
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


def seconds(binary: str, work: Path, lab: str, programs: list[Path]) -> list[float]:
    """What each takes to grade. All runs on one core, so that this is its CPU time."""
    shutil.rmtree(work, ignore_errors=True)
    for number, program in enumerate(programs):
        copy = shutil.copytree(program, work / "class" / f"s{number:02}")
        # The same files would be graded only once.
        for source in [it for it in copy.rglob("*") if it.suffix in LANGUAGES]:
            source.write_bytes(source.read_bytes() + b"\n" * (number + 1))
    options = ["--lab", str(common.REPO / "examples" / lab), "--out", "out"]
    common.run([binary, "grade", "class", *options, "--jobs", "1"], work)
    graded = common.results(work / "out")
    common.expect_correct(graded, len(programs))
    return [result["timing"]["total_ms"] / 1000 for result in graded]


def main() -> None:
    labs = sorted(it.name for it in (common.REPO / "tests/corpus/general").iterdir())
    parser = common.parser(__doc__)
    parser.add_argument("labs", nargs="*", default=labs, help="default: all")
    args = parser.parse_args()

    rows = []
    with common.workspace(args.bin) as (work, binary):
        # The first run builds the JDK's archives.
        seconds(binary, work / "run", "till", right_programs("till")["Java"][:1])
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        for lab in args.labs:
            common.progress(lab)
            for language, programs in sorted(right_programs(lab).items()):
                if len(programs) == 1:
                    continue
                early, others = programs[:1] * EARLY, programs[1:]
                times = seconds(binary, work / "run", lab, early + others)
                one, each = times[0], statistics.mean(times[EARLY:])
                cells = [str(len(programs)), f"{one:.1f}", f"{each:.1f}"]
                rows.append([f"`{lab}`, {language}", *cells])
    heading = ["lab", "programs", "the first, CPU s", "each further one, CPU s"]
    common.table(heading, *rows)


if __name__ == "__main__":
    main()
