#!/usr/bin/env python3
"""Shows how the time and memory of `grade`, and of the same command again, grow with the size of the class. Needs Linux."""

import re
import shutil
from functools import partial
from pathlib import Path

import common

REGRADES = 3
LIGHT_SCENARIOS = {
    "stones": ["figure-1-1", "overdraw-pile-0"],
    "matches": ["valid-moves", "game-overdraw"],
}


def light_lab(lab: str, folder: Path) -> str:
    """A copy of the lab with two scenarios and no generated runs."""
    original = common.REPO / "scenarios" / lab
    folder.mkdir()
    for name in LIGHT_SCENARIOS[lab]:
        shutil.copy(original / f"{name}.toml", folder)
    settings = (original / "lab.toml").read_text()
    (folder / "lab.toml").write_text(re.sub(r"(?m)^runs = \d+", "runs = 0", settings))
    return str(folder)


def grade(binary: str, work: Path, lab: str, count: int) -> tuple[common.Cost, float]:
    """The cost of grading `work/class`, and the grader's peak memory in MB."""
    command = common.grade_command(binary, work / "class", lab, work / "out")
    peaks = []
    cost = common.measure(
        lambda: peaks.append(common.peak(command, common.high_water_mb))
    )
    common.expect_correct(common.results(work / "out"), count)
    return cost, peaks[0]


def report(
    title: str, sizes: list[int], measured: list[tuple[common.Cost, float]]
) -> None:
    smallest = measured[0][0]
    common.table(
        [title, "wall s", "CPU s", "wall ratio", "nimgrade's peak RSS, MB"],
        *(
            [str(count), f"{cost.wall:.1f}", f"{cost.cpu:.1f}"]
            + [f"{cost.wall / smallest.wall:.1f}", f"{peak:.0f}"]
            for count, (cost, peak) in zip(sizes, measured)
        ),
    )


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--lab", choices=sorted(LIGHT_SCENARIOS), default="stones")
    parser.add_argument("--light", action="store_true", help=light_lab.__doc__)
    parser.add_argument(
        "--sizes", type=int, nargs="+", default=[300, 3000], help="default: 300 3000"
    )
    args = parser.parse_args()

    with common.workspace(args.bin) as (work, binary):
        lab = light_lab(args.lab, work / "lab") if args.light else args.lab
        common.write_class(work / "warm/class", args.lab, 1)
        grade(binary, work / "warm", lab, 1)
        first, again = [], []
        for index, count in enumerate(args.sizes):
            common.progress(f"grading {count} submissions")
            common.write_class(work / str(index) / "class", args.lab, count)
            regrade = partial(grade, binary, work / str(index), lab, count)
            first.append(regrade())
            regrades = [regrade() for _ in range(REGRADES)]
            cost = common.median([cost for cost, _ in regrades])
            again.append((cost, max(peak for _, peak in regrades)))
            shutil.rmtree(work / str(index))
        sample = common.results(work / "warm/out")[0]

    print(f"{common.machine(sample)}; {args.lab}, {sample['runs']} runs each.\n")
    report("graded", args.sizes, first)
    report(f"regraded, median of {REGRADES}", args.sizes, again)


if __name__ == "__main__":
    main()
