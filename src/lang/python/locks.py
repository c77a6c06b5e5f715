"""Gives `multiprocessing` locks made of pipes. Its own are files in /dev/shm, which the sandbox does not open."""

from __future__ import annotations

import _thread
import multiprocessing
import os
import select
import sys
import time

REENTRANT = 0


class SemLock:
    """The pipe holds a byte for each time that it can still be taken."""

    # No more than any pipe holds.
    SEM_VALUE_MAX = 4096

    def __init__(self, kind: int, value: int, maxvalue: int, *_: object) -> None:
        self.kind, self.maxvalue, self.name = kind, maxvalue, None
        self.handle, self.inlet = os.pipe()
        os.set_blocking(self.handle, False)
        os.write(self.inlet, bytes(value))
        self.depth = self.owner = 0

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        deadline = None if timeout is None else time.monotonic() + timeout
        while not (self.kind == REENTRANT and self._is_mine()) and not self.take():
            left = None if deadline is None else deadline - time.monotonic()
            if not block or (left is not None and left <= 0):
                return False
            select.select([self.handle], [], [], left)
        self.depth, self.owner = self.depth + 1, _thread.get_ident()
        return True

    def take(self) -> bool:
        try:
            return bool(os.read(self.handle, 1))
        except BlockingIOError:
            return False

    def release(self) -> None:
        self.depth -= 1
        if self.kind != REENTRANT or self.depth == 0:
            os.write(self.inlet, b"\0")

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *_: object) -> None:
        self.release()

    def _is_mine(self) -> bool:
        return self.depth > 0 and self.owner == _thread.get_ident()

    def _count(self) -> int:
        return self.depth

    def _is_zero(self) -> bool:
        return not select.select([self.handle], [], [], 0)[0]

    def _after_fork(self) -> None:
        self.depth = 0


if sys.platform == "linux":
    vars(__import__("_multiprocessing"))["SemLock"] = SemLock
    # Only a fork inherits the pipes.
    default = vars(multiprocessing.context._default_context)
    default["_default_context"] = multiprocessing.get_context("fork")
