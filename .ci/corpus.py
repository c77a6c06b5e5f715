#!/usr/bin/env python3
"""Shows that the Nim corpora in tests/corpus get the same results on busy cores, or on other JDKs.

Whether the results are right is for `cargo test corpus:: -- --include-ignored` to say.
"""

import argparse
import difflib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

REPO = Path(__file__).resolve().parent.parent
CORPORA = sorted(
    path.parent
    for lab in ("stones", "matches")
    for path in REPO.glob(f"tests/corpus/*/{lab}/labels.toml")
)

RANDOMNESS = re.compile(rb"Random|random\(|shuffle\(")
TIMING = re.compile(rb'"timing":\s*\{[^{}]*\}')
# Keeps a core busy for five minutes at most, and no longer than its parent lives.
BUSY_LOOP = """
import os, sys, time
end = time.monotonic() + 300
while time.monotonic() < end and os.getppid() == int(sys.argv[1]):
    sum(range(100_000))
"""

Result = dict[str, Any]


def title(corpus: Path) -> str:
    return f"{corpus.parent.name}/{corpus.name}"


def grade(binary: str, folder: Path, lab: str, seed: int, jdk: str = "") -> bytes:
    """The results.json of one `grade` into a new folder."""
    with tempfile.TemporaryDirectory() as out:
        options = ["--lab", lab, "--seed", str(seed), "--out", out]
        done = subprocess.run(
            [binary, "grade", str(folder), *options],
            env={**os.environ, "JAVA_HOME": jdk} if jdk else None,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode:
            sys.exit(f"grade exited {done.returncode}:\n{done.stdout}{done.stderr}")
        return Path(out, "results.json").read_bytes()


def by_id(results: bytes) -> dict[str, Result]:
    return {result["id"]: result for result in json.loads(results)["submissions"]}


def faults(result: Result) -> set[str]:
    codes = {f["code"] for f in result["findings"] if f["severity"] == "fault"}
    return {code for code in codes if not code.startswith("style-")}


@contextmanager
def cpu_load() -> Iterator[None]:
    command = [sys.executable, "-c", BUSY_LOOP, str(os.getpid())]
    loops = [subprocess.Popen(command) for _ in range(os.cpu_count() or 1)]
    try:
        yield
    finally:
        for loop in loops:
            loop.kill()
            loop.wait()


def repeat_under_load(binary: str, corpora: list[Path], seed: int, times: int) -> bool:
    """Compares gradings of one lab's random programs with one made without load."""
    lab = corpora[0].name
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for corpus in corpora:
            for submission in (corpus / "submissions").iterdir():
                sources = submission.rglob("*.java")
                if any(RANDOMNESS.search(file.read_bytes()) for file in sources):
                    name = f"{corpus.parent.name}-{submission.name}"
                    shutil.copytree(submission, folder / name)
        count = len(list(folder.iterdir()))
        idle = TIMING.sub(b"", grade(binary, folder, lab, seed))
        same = 0
        for _ in range(times):
            with cpu_load():
                loaded = TIMING.sub(b"", grade(binary, folder, lab, seed))
            same += loaded == idle
            if loaded != idle:
                old, new = (text.decode().splitlines() for text in (idle, loaded))
                diff = difflib.unified_diff(old, new, "idle", "loaded", lineterm="")
                print(*list(diff)[:40], sep="\n")
    print(
        f"{lab}, seed {seed}: {same}/{times} gradings of {count} random programs "
        "were identical under load",
        flush=True,
    )
    return same == times


def compare_jdks(binary: str, corpus: Path, seed: int, homes: list[str]) -> bool:
    """An older JDK may refuse a program. All that compile it must agree on it."""
    graded: dict[str, dict[str, Result]] = {}
    for home in homes:
        results = by_id(grade(binary, corpus / "submissions", corpus.name, seed, home))
        version = next(r["jdk"] for r in results.values() if r.get("jdk"))
        # nimgrade looks elsewhere when JAVA_HOME is of no use.
        javac = subprocess.check_output([f"{home}/bin/javac", "-version"], text=True)
        if not javac.startswith(f"javac {version.split('.')[0]}"):
            sys.exit(f"nimgrade used JDK {version}, not the one in {home}")
        graded[version] = results
    versions = sorted(graded, key=lambda v: [int(n) for n in re.findall(r"\d+", v)])

    names, agreed = sorted(graded[versions[-1]]), 0
    for name in names:
        verdicts: dict[str, tuple[object, ...]] = {}
        refused = []
        for version in versions:
            result = graded[version][name]
            if "compile-error" in faults(result) and not verdicts:
                refused.append(version)
                continue
            codes = {f["code"] for f in result["findings"] if f["severity"] == "fault"}
            verdicts[version] = (result["status"], result["score"], *sorted(codes))
        if refused and verdicts:
            print(f"  {name} does not compile on {', '.join(refused)}")
        if len(set(verdicts.values())) > 1:
            print(f"  {name} differs: {verdicts}")
        else:
            agreed += 1
    print(
        f"{title(corpus)}, seed {seed}: {agreed}/{len(names)} have the same faults "
        f"and score on JDK {', '.join(versions)}",
        flush=True,
    )
    return agreed == len(names)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bin", default=str(REPO / "target/release/nimgrade"))
    parser.add_argument("--seeds", type=int, nargs="+", default=[0], metavar="N")
    parser.add_argument(
        "--only", default="", metavar="TEXT", help="such as `fresh` or `fresh/stones`"
    )
    mode = parser.add_mutually_exclusive_group(required=True)
    mode.add_argument(
        "--load",
        type=int,
        nargs="?",
        const=20,
        metavar="TIMES",
        help="grade the random programs 20 times while every core is busy",
    )
    mode.add_argument("--jdks", nargs="+", metavar="HOME", help="compare these JDKs")
    args = parser.parse_args()
    if not Path(args.bin).is_file():
        parser.error(f"no binary at {args.bin}: build it first")
    corpora = [corpus for corpus in CORPORA if args.only in title(corpus)]
    if not corpora:
        parser.error(f"no corpus has `{args.only}` in its name")

    passed = []
    with tempfile.TemporaryDirectory() as work:
        os.environ["NIMGRADE_CACHE"] = str(Path(work, "cache"))
        binary = shutil.copy(args.bin, work)  # A rebuild must not change it halfway.
        for seed in args.seeds:
            if args.load:
                for lab in sorted({corpus.name for corpus in corpora}):
                    of_lab = [corpus for corpus in corpora if corpus.name == lab]
                    passed.append(repeat_under_load(binary, of_lab, seed, args.load))
            else:
                passed += [compare_jdks(binary, c, seed, args.jdks) for c in corpora]
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(main())
