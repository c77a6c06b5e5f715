"""Gives a reference the draws that the grader chooses, and notes all that it makes."""

from __future__ import annotations

import random
import sys
from collections.abc import Sequence
from typing import TypeVar

Thing = TypeVar("Thing")


class Draws:
    def __init__(self) -> None:
        self.given: list[int] = []
        self.made: list[list[object]] = []
        self.call = 0

    def begin(self, options: list[int]) -> list[list[object]]:
        """Gives the draws so far."""
        made, self.made, self.given, self.call = self.made, [], options[::-1], -1
        return made

    def draw(self, least: int | None, options: int) -> int:
        # An option that was chosen for another draw may be too large for this one.
        option = self.given.pop() % options if self.given else fair_draw(options)
        frame = sys._getframe()
        while frame.f_back and frame.f_code.co_filename == __file__:
            frame = frame.f_back
        # Two draws may share a line.
        self.made.append(
            [self.call, least, options, f"{frame.f_lineno}:{frame.f_lasti}", option]
        )
        return option

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        numbers = range(start) if stop is None else range(start, stop, step)
        return numbers[self.draw(numbers.start if step == 1 else None, len(numbers))]

    def choice(self, things: Sequence[Thing]) -> Thing:
        return things[self.draw(None, len(things))] if things else things[0]

    def stand_in(self) -> None:
        vars(random).update(
            randint=lambda a, b: self.randrange(a, b + 1),
            randrange=self.randrange,
            choice=self.choice,
        )


fair_draw = random.randrange
