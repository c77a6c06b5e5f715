"""Imported by a probed copy of a submission. lang/probe/ writes the calls, and reads the marks."""

import sys
from collections.abc import Iterable, Iterator

FULL_TANK = 20_000
FUEL_PER_MARK = 2
LONGEST_VALUE = 24


class NimgradeProbe:
    choice = 0
    fuel = FULL_TANK
    tests = 0

    @classmethod
    def choose(cls, choice: int) -> None:
        cls.choice, cls.fuel, cls.tests = choice, FULL_TANK, 0


def turn(fuel: int = 1) -> bool:
    NimgradeProbe.fuel -= fuel
    if NimgradeProbe.fuel < 0:
        sys.stdout.write("\x1b_px0\x1b\\")
        sys.exit()
    return True


def each(items: "Iterable[object]") -> "Iterator[object]":
    """A list can grow while a loop goes through it."""
    for item in items:
        turn()
        yield item


def mark(text: str) -> None:
    turn(FUEL_PER_MARK)
    sys.stdout.write(f"\x1b_p{text}\x1b\\")


def on(edit: int) -> bool:
    return NimgradeProbe.choice == edit


def at(site: int) -> int:
    mark(f"a{site}")
    return site


def test(site: int, outcome: object) -> bool:
    """The choice is the number of the one test that is to come out the other way."""
    NimgradeProbe.tests += 1
    taken = bool(outcome) != (NimgradeProbe.tests == NimgradeProbe.choice)
    mark(f"{'t' if taken else 'f'}{site}")
    return taken


def see(label: int, value: object) -> object:
    """Never calls the student's own __repr__, which could change something."""
    is_short = type(value) is int and value.bit_length() < 64
    is_plain = is_short or value is None or type(value) in (bool, float, str)
    if is_plain and len(repr(value)) <= LONGEST_VALUE:
        mark(f"v{label}={value!r}")
    return value


try:
    with open("nimgrade-choice", "rb") as file:
        NimgradeProbe.choose(int(file.read()))
except OSError:
    NimgradeProbe.choose(0)
