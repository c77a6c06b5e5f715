"""Compares two results of `check --format json`, or two results.json files: Linux's, then Windows's."""

import json
import sys
from typing import Any


def verdicts(path: str) -> dict[str, dict[str, Any]]:
    with open(path, encoding="utf-8") as file:
        results = json.load(file)
    return {
        result.get("id"): {
            "status": result["status"],
            "score": result["score"],
            "runner": result.get("runner"),
            "faults": sorted(
                {
                    finding["code"]
                    for finding in result["findings"]
                    if finding["severity"] == "fault"
                }
            ),
        }
        for result in results.get("submissions", [results])
    }


linux, windows = map(verdicts, sys.argv[1:])
names = sorted(linux.keys() | windows.keys())
different = [name for name in names if linux.get(name) != windows.get(name)]
for name in different:
    print(f"{name}\n  Linux:   {linux.get(name)}\n  Windows: {windows.get(name)}")
faults = sum(len(verdict["faults"]) for verdict in linux.values())
print(
    f"{len(names) - len(different)} of {len(names)} have Linux's status, score, runner and fault codes ({faults} in all)."
)
sys.exit(bool(different) or not names)
