#!/usr/bin/env python3
"""Times Python beside Java, and runs of C and C++ beside bare spawns. Needs Linux."""

import json
import os
import re
import shutil
from collections.abc import Callable
from functools import partial
from pathlib import Path

import common
from common import Cost, progress, run

PROGRAMS = common.REPO / "benches/programs"
# One game, as long as the exploration's are on average.
GAME = "5\n4\n" + "0\n1\n" * 2 + "1\n1\n" + "0\n"
MORE_RUNS = 1000
CLASS_SIZE = 20


def any_language_lab(folder: Path, runs: int) -> str:
    shutil.copytree(common.REPO / "scenarios/stones", folder)
    settings = (folder / "lab.toml").read_text()
    for key, value in [
        ("languages", '["java", "python", "c", "cpp"]'),
        ("runs", str(runs)),
    ]:
        settings = re.sub(rf"(?m)^{key} = .*", f"{key} = {value}", settings)
    (folder / "lab.toml").write_text(settings)
    return str(folder)


def check(binary: str, folder: Path, lab: str) -> int:
    """The number of runs."""
    options = ["--lab", lab, "--format", "json", "--sandbox", "require"]
    result = json.loads(run([binary, "check", str(folder), *options]))
    common.expect_correct([result], 1)
    return int(result["runs"])


def grade(binary: str, folder: Path, lab: str) -> list[common.Result]:
    out = folder.with_name(f"{folder.name}-out")
    shutil.rmtree(out, ignore_errors=True)
    run(common.grade_command(binary, folder, lab, out))
    return common.results(out)


def python_and_java(binary: str, work: Path, lab: str, repeat: int) -> None:
    common.write_class(work / "Java", "stones", CLASS_SIZE)
    for number in range(CLASS_SIZE):
        folder = work / "Python" / f"s{number:05}"
        folder.mkdir(parents=True)
        source = (PROGRAMS / "nim.py").read_text()
        (folder / "nim.py").write_text(source.replace("piles", f"piles_{number}"))
    names = ["Java", "Python"]
    runs = [check(binary, work / name / "s00000", lab) for name in names]

    def grade_all(name: str) -> None:
        common.expect_correct(grade(binary, work / name, lab), CLASS_SIZE)

    jobs: dict[str, list[Callable[[], object]]] = {
        "one `check`": [
            partial(check, binary, work / n / "s00000", lab) for n in names
        ],
        f"a class of {CLASS_SIZE}": [partial(grade_all, name) for name in names],
    }
    for title, rivals in jobs.items():
        costs = common.in_turns(rivals, repeat)
        labels = [f"{name}, {count} runs" for name, count in zip(names, runs)]
        common.report(title, dict(zip(labels, costs)))


def spawn_barely(program: str, typed: Path) -> None:
    streams: list[tuple[int, int, str, int, int]] = [
        (os.POSIX_SPAWN_OPEN, 0, str(typed), os.O_RDONLY, 0),
        (os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0),
    ]
    for _ in range(MORE_RUNS):
        os.waitpid(os.posix_spawn(program, [program], {}, file_actions=streams), 0)


def compiled_runs(binary: str, work: Path, labs: list[str], repeat: int) -> None:
    """A run's cost is what more of them add to a `check`, so it includes the referee's work."""
    typed = work / "game.txt"
    typed.write_text(GAME)
    source = (PROGRAMS / "nim.c").read_text()
    for name, compiler, file, text in [
        ("C", "cc", "nim.c", source),
        ("C++", "c++", "nim.cpp", f"#include <iostream>\n{source}"),
    ]:
        folder, program = work / name, str(work / f"bare-{compiler}")
        folder.mkdir()
        (folder / file).write_text(text)
        run([compiler, file, "-o", program], folder)
        few, many = (partial(check, binary, folder, lab) for lab in labs)
        added = many() - few()
        bare, short, long = common.in_turns(
            [partial(spawn_barely, program, typed), few, many], repeat
        )
        each = 1000 / added
        costs = {
            "bare spawns, with input from a file": Cost(
                bare.wall * 1000 / MORE_RUNS, bare.cpu * 1000 / MORE_RUNS
            ),
            "judged games": Cost(
                (long.wall - short.wall) * each, (long.cpu - short.cpu) * each
            ),
        }
        common.report(f"1,000 runs of {name}", costs)


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--repeat", type=int, default=3, help="timings per median")
    args = parser.parse_args()
    with common.workspace(args.bin) as (work, binary):
        labs = [
            any_language_lab(work / f"lab-{runs}", runs)
            for runs in (200, 200 + MORE_RUNS)
        ]
        progress("Python and Java")
        python_and_java(binary, work, labs[0], args.repeat)
        progress("C and C++")
        compiled_runs(binary, work, labs, args.repeat)


if __name__ == "__main__":
    main()
