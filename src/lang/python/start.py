"""Gives a submission seeded chance and spares it its pauses. As a script, it checks the syntax of files."""

from __future__ import annotations

import sys

# The folder of this file may hold a student's own random.py, which must not be taken for the library's.
sys.path.pop(0)

import _random
import _thread
import os
import random
import time
import types
from collections.abc import Callable

DAY = 86_400
# A run starts early enough to end on the same day.
LATEST_START = 22 * 3600
# As Invocation::LEANING_SEEDS.
LEANING_SEEDS = 10_000_000


class Clock:
    """Time that passes when the program sleeps or looks, so that grading never waits."""

    def __init__(self) -> None:
        self.real_time, self.real_monotonic = time.time, time.monotonic
        self.now = self.midnight = self.share_of_day = 0.0
        # These two variables are described in lang/forks.rs.
        self.is_real = "NIMGRADE_REAL_TIME" in os.environ
        self.real_pauses = int(os.environ.get("NIMGRADE_REAL_PAUSES", "0")) / 1000
        self.first_pause: float | None = None
        self.skipped = 0.0
        self.first_thread = _thread.get_ident()
        self.really_sleep = time.sleep

    def begin(self, share_of_day: float) -> None:
        self.now, self.share_of_day = self.real_time(), share_of_day
        self.midnight = self.now - self.now % DAY
        if not self.is_real:
            self.now = self.midnight + share_of_day * LATEST_START

    def sleep(self, seconds: float, /) -> None:
        self.first_pause = self.first_pause or self.real_monotonic()
        left = max(0, self.first_pause + self.real_pauses - self.real_monotonic())
        made = min(seconds, left) if isinstance(seconds, (int, float)) else seconds
        # The real one also refuses what is no length of time.
        if made != 0:
            self.really_sleep(made)
        if _thread.get_ident() != self.first_thread:
            self.wait_in_background(seconds - made)
            return
        self.now += seconds
        self.skipped += seconds - made

    def without_date(self, seed: float | str | bytes) -> float | str | bytes:
        """A seed that was taken from the clock then follows the run's own, on every day."""
        if isinstance(seed, (int, float)) and 0 <= seed - self.midnight < 2 * DAY:
            return round(seed - self.midnight, 4) + self.share_of_day
        return seed

    def wait_in_background(self, seconds: float) -> None:
        """Wait until the time has passed, or until the main thread does nothing but wait for other threads."""
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline and not self.is_awaited():
            self.really_sleep(0.002)

    def is_awaited(self) -> bool:
        threading = sys.modules.get("threading")
        frame = sys._current_frames().get(self.first_thread)
        if threading is None or frame is None or threading.current_thread().daemon:
            return False
        return bool(frame.f_code.co_filename == threading.__file__)

    def time(self) -> float:
        self.now += 0.000_137
        return self.now

    def ahead_of(self, real: Callable[[], float]) -> Callable[[], float]:
        return lambda: real() + self.skipped


def lean(chance: random.Random, *, high: bool) -> None:
    """Give most draws their lowest or highest value. The others let a loop that draws again come to an end."""
    fair_below, fair_share = vars(random.Random)["_randbelow"], random.random

    def below(self: random.Random, bound: int) -> int:
        return (
            (bound - 1) * high
            if chance.random() < 0.75
            else int(fair_below(self, bound))
        )

    def share() -> float:
        return (1 - 1e-6 if high else 1e-6) if chance.random() < 0.75 else fair_share()

    setattr(random.Random, "_randbelow", below)  # noqa: B010
    vars(random)["random"] = vars(random)["_inst"].random = share


def stand_in_for_chance_and_time() -> Callable[[int], None]:
    """Return what gives a run its seed. It does little, since a fork pays for each page that it touches."""
    shared, chance, clock = vars(random)["_inst"], random.Random(0), Clock()
    if locks := os.environ.get("NIMGRADE_LOCKS"):
        exec(compiled(locks), {"__name__": "nimgrade_locks"})  # noqa: S102
    reseed, reseed_quickly = random.Random.seed, _random.Random.seed

    def seeded(
        self: random.Random, a: float | str | bytes | None = None, version: int = 2
    ) -> None:
        reseed(
            self,
            chance.getrandbits(64) if a is None else clock.without_date(a),
            version,
        )

    setattr(random.Random, "seed", seeded)  # noqa: B010
    vars(random)["seed"] = types.MethodType(seeded, shared)
    vars(time).update(
        sleep=clock.sleep,
        time=clock.time,
        time_ns=lambda: int(clock.time() * 1e9),
        monotonic=clock.ahead_of(time.monotonic),
        perf_counter=clock.ahead_of(time.perf_counter),
    )

    def begin(seed: int) -> None:
        reseed_quickly(shared, seed)
        reseed_quickly(chance, seed + 1)
        if seed // LEANING_SEEDS in (1, 2):
            lean(chance, high=seed // LEANING_SEEDS == 2)
        clock.begin(chance.random())

    return begin


def compiled(path: str) -> types.CodeType:
    with open(path, encoding="utf-8") as file:
        source = file.read()
    try:
        return compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        line, column = getattr(error, "lineno", 1), getattr(error, "offset", 1)
        message = getattr(error, "msg", str(error)) or "it is nested too deeply"
        sys.exit(f"{path}:{line}:{column}: error: {message}")


def add_folders(path: str) -> None:
    """An editor also puts the project's own folder on the path."""
    folders = path.split("/")[:-1]
    sys.path[:0] = [
        os.path.abspath("/".join(folders[:depth]))
        for depth in range(len(folders), 0, -1)
    ]
    sys.path += [
        os.path.abspath(folder) for folder in os.environ["NIMGRADE_FOLDERS"].split("\n")
    ]


def allow_for_own_frames() -> None:
    """Leave the program as deep a recursion as it has when it is started by itself."""
    frame: types.FrameType | None = sys._getframe(1)
    while frame:
        sys.setrecursionlimit(sys.getrecursionlimit() + 1)
        frame = frame.f_back


def prepare(code: types.CodeType) -> Callable[[int, list[str]], None]:
    """Do all that a host's runs have in common."""
    path = code.co_filename
    begin = stand_in_for_chance_and_time()
    add_folders(path)
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = os.path.abspath(path)

    def run(seed: int, arguments: list[str]) -> None:
        begin(seed)
        allow_for_own_frames()
        sys.argv = [path, *arguments]
        exec(code, vars(module))  # noqa: S102

    return run


if __name__ == "__main__":
    for checked in sys.argv[1:]:
        compiled(checked)
elif __name__ == "sitecustomize":
    # Python loads it under this name, and then runs the program as it would for the student.
    stand_in_for_chance_and_time()(int(os.environ["NIMGRADE_SEED"]))
    add_folders(sys.argv[0])
    # On descriptor 0 of a terminal, input() drops the last character of a line that has no line break.
    sys.stdin = os.fdopen(os.dup(0), encoding="utf-8", errors="surrogateescape")
