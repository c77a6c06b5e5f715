#!/usr/bin/env python3
"""Grades every mutant that `nimgrade lab mutate` makes of the Java model solutions.

A mutant survives if it has no fault beside those of style. survivors.toml must say why each
survivor is a correct program, and list nothing else. One that goes to review is counted apart.
"""

import re
import sys
import tomllib
from pathlib import Path

import common

LABS = ["stones", "matches"]
FEWEST_MUTANTS = 120

METHOD = re.compile(r" {4}\w[^=]* (\w+)\(.*\) \{")


def name_of(model: str, mutant: str) -> str:
    """The method and the changed line, which outlast a change of line numbers."""
    method = "class"
    for line, changed in zip(model.splitlines(), mutant.splitlines()):
        if header := METHOD.match(line):
            method = header[1]
        if line != changed:
            is_left_out = changed.strip() == ";"
            shown = f"/* {line.strip()} */" if is_left_out else changed.strip()
            return f"{method}: {shown}"
    raise ValueError("a mutant is the same as the model")


def grade(binary: str, work: Path, lab: str) -> dict[str, common.Result]:
    """The result of each mutant that compiles, by name."""
    model, mutants = common.model(lab), work / "class"
    common.submit(work / "model", model)
    options = ["--solution", str(work / "model"), "--most", "9999"]
    common.run([binary, "lab", "mutate", lab, *options, "--write", str(mutants)])
    by_name: dict[str, str] = {}
    for folder in sorted(mutants.iterdir()):
        name = name_of(model, (folder / "Nim.java").read_text())
        while name in by_name:
            name += " (again)"
        by_name[name] = folder.name

    common.submit(mutants / "model", model)
    common.progress(f"{lab}: grading {len(by_name)} mutants")
    common.run(common.grade_command(binary, mutants, lab, work / "out"))
    graded = {result["id"]: result for result in common.results(work / "out")}
    common.expect_correct([graded["model"]], 1)
    return {
        name: graded[folder]
        for name, folder in by_name.items()
        if "compile-error" not in common.faults(graded[folder])
    }


def is_accounted_for(result: common.Result) -> bool:
    """Whether the faults' costs and any open points are all that was lost."""
    earned = result.get("provisional_score", result["score"])
    costs = sum(finding.get("cost", 0) for finding in result["findings"])
    lost = costs + result.get("open_points", 0)
    return bool(abs(earned + lost - result["max_score"]) < 0.005)


def main() -> int:
    parser = common.parser(__doc__)
    parser.add_argument("--all", action="store_true", help="list killed mutants too")
    args = parser.parse_args()
    reasons = tomllib.loads(Path(__file__).with_name("survivors.toml").read_text())

    rows, problems, total = [], [], 0
    with common.workspace(args.bin) as (work, binary):
        for lab in LABS:
            graded, explained = grade(binary, work / lab, lab), reasons.get(lab, {})
            killed = review = survived = 0
            for name, result in graded.items():
                if not is_accounted_for(result):
                    problems.append(f"costs do not add up: {lab} {name}")
                if result["status"] != "graded":
                    review += 1
                    print(f"- review: {lab} `{name}`: {result.get('reason')}")
                    if name in explained:
                        problems.append(f"correct, yet in review: {lab} {name}")
                elif codes := common.faults(result):
                    killed += 1
                    verdict = f"{', '.join(sorted(codes))}; {result['score']} points"
                    if args.all:
                        print(f"- killed: {lab} `{name}`: {verdict}")
                    if name in explained:
                        problems.append(f"correct, yet accused: {lab} {name}")
                else:
                    survived += 1
                    print(f"- survived: {lab} `{name}`: {explained.get(name, '?')}")
                    if not explained.get(name):
                        problems.append(f"unexplained survivor: {lab} {name}")
            problems += [f"stale: {lab} {n}" for n in explained if n not in graded]
            rows.append([lab, *map(str, [len(graded), killed, review, survived])])
            total += len(graded)

    print()
    common.table(
        ["lab", "mutants that compile", "killed", "in review", "survived"], *rows
    )
    if total < FEWEST_MUTANTS:
        problems.append(f"only {total} mutants compile, of {FEWEST_MUTANTS} needed")
    for problem in problems:
        print(problem, file=sys.stderr)
    return int(bool(problems))


if __name__ == "__main__":
    sys.exit(main())
