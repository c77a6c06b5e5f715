#!/usr/bin/env python3
"""Times right C programs with their memory checked, beside valgrind on the same runs. Needs valgrind."""

import json
import re
import shutil
from functools import partial
from pathlib import Path

import common
from common import run

CLASS_SIZE = 10
RUNS = 200
NIM = common.REPO / "benches/programs/nim.c"
TABLE = common.REPO / "examples/table"


def stones_in_c(lab: Path, is_checked: bool) -> Path:
    shutil.copytree(common.REPO / "scenarios/stones", lab)
    settings = (lab / "lab.toml").read_text()
    for key, value in [("languages", '["c"]'), ("runs", RUNS), ("process_runs", RUNS)]:
        settings = re.sub(rf"(?m)^{key} = .*", f"{key} = {value}", settings)
    memory = f"\n[memory]\nchecked = {json.dumps(is_checked)}\n"
    (lab / "lab.toml").write_text(settings + memory)
    return lab


def write_class(folder: Path, source: Path) -> Path:
    for number in range(CLASS_SIZE):
        own = folder / f"s{number}" / source.name
        own.parent.mkdir(parents=True)
        own.write_text(f"{source.read_text()}int unlike_the_others = {number};\n")
    return folder


def grade(binary: str, folder: Path, lab: Path) -> None:
    out = folder.with_name("out")
    shutil.rmtree(out, ignore_errors=True)
    run(common.grade_command(binary, folder, str(lab), out))
    results = common.results(out)
    common.expect_correct(results, CLASS_SIZE)
    if "memory-unchecked" in json.dumps(results):
        raise SystemExit("this machine has no sanitizers")
    common.progress(f"{lab.name}: {results[0]['runs']} runs")


def under_valgrind(binary: str, folder: Path, lab: Path) -> None:
    run(["cc", "-g", "-o", "nim", NIM.name], folder)
    command = ["--run", f"valgrind -q {folder}/nim", "--sandbox", "off"]
    options = ["--lab", str(lab), "--format", "json"]
    result = json.loads(run([binary, "check", str(folder), *command, *options]))
    common.expect_correct([result], 1)
    common.progress(f"valgrind: {result['runs']} runs")


def main() -> None:
    with common.workspace(common.parser(__doc__).parse_args().bin) as (work, binary):
        games = write_class(work / "games", NIM)
        tables = write_class(work / "tables", TABLE / "reference/table.c")
        checked = stones_in_c(work / "checked", is_checked=True)
        unchecked = stones_in_c(work / "unchecked", is_checked=False)
        jobs = {
            "`stones`, with sanitizers": partial(grade, binary, games, checked),
            "`stones`, unchecked": partial(grade, binary, games, unchecked),
            "`table`, with sanitizers": partial(grade, binary, tables, TABLE),
        }
        costs = zip(jobs, common.in_turns(list(jobs.values()), 3))
        rows = [[name, f"{cost.cpu / CLASS_SIZE:.2f}"] for name, cost in costs]
        peer = common.measure(partial(under_valgrind, binary, games / "s0", unchecked))
    rows.append(["`stones`, each run under valgrind", f"{peer.cpu:.2f}"])
    common.table(["a right C program", "CPU s"], *rows)


main()
