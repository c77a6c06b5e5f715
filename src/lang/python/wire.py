"""Packets and values, to and from nimgrade. lang/wire/ is the other end."""

from __future__ import annotations

import enum
import io
import os
import struct
from collections import deque
from collections.abc import Iterator, Mapping, MappingView
from itertools import islice
from typing import Any

HEAD = struct.Struct(">cI")
# A list may hold itself. The list of a packet's own parts counts too.
DEEPEST = 9
# An iterator may never end.
MOST_YIELDED = 1000
WIDEST = 2**63
COLLECTIONS = {b"L": list, b"U": tuple, b"S": set}
Slots = dict[int, object]


class Encoded(bytes):
    """A value that is ready for the wire."""


class Pipes:
    """Takes the pipes out of the program's reach."""

    def __init__(self) -> None:
        self.requests = os.fdopen(os.dup(0), "rb")
        self.answers = os.fdopen(os.dup(1), "wb")
        for pipe in range(2):
            os.dup2(os.open(os.devnull, os.O_RDWR), pipe)

    def __iter__(self) -> Iterator[tuple[bytes, bytes]]:
        while head := self.requests.read(HEAD.size):
            tag, length = HEAD.unpack(head)
            yield tag, self.requests.read(length)

    def send(self, packet: bytes) -> None:
        self.answers.write(HEAD.pack(b"V", len(packet)) + packet)
        self.answers.flush()


def decode(packet: bytes, slots: Slots) -> Iterator[Any]:
    """Each value is read only when it is asked for, by when its objects are in their slots."""
    stream = io.BytesIO(packet)
    while stream.tell() < len(packet):
        yield read(stream, slots)


def read(stream: io.BytesIO, slots: Slots) -> Any:
    tag = stream.read(1)
    if tag in b"NO":
        return None
    if tag in b"BR":
        (byte,) = stream.read(1)
        return bool(byte) if tag == b"B" else slots.get(byte)
    if tag in b"IF":
        return struct.unpack(">q" if tag == b"I" else ">d", stream.read(8))[0]
    count = int.from_bytes(stream.read(4), "big")
    if tag == b"T":
        return stream.read(count).decode()
    if tag == b"C":
        return eval(stream.read(count).decode(), {})
    if tag == b"M":
        return {read(stream, slots): read(stream, slots) for _ in range(count)}
    return COLLECTIONS[tag]([read(stream, slots) for _ in range(count)])


def text(tag: bytes, value: str) -> bytes:
    encoded = value.encode(errors="replace")
    return HEAD.pack(tag, len(encoded)) + encoded


def encode(value: object, slots: Slots, depth: int = 0) -> bytes:
    if value is None:
        return b"N"
    if isinstance(value, Encoded):
        return value
    if isinstance(value, enum.Enum):
        return text(b"T", value.name)
    if isinstance(value, str):
        return text(b"T", value)
    if isinstance(value, bool):
        return b"B" + bytes([value])
    if isinstance(value, int):
        is_narrow = -WIDEST <= value < WIDEST
        return struct.pack(">cq", b"I", value) if is_narrow else text(b"W", hex(value))
    if isinstance(value, float):
        return struct.pack(">cd", b"F", value)
    for slot, known in slots.items():
        if known is value:
            return b"R" + bytes([slot])
    if isinstance(value, Mapping) and depth < DEEPEST:
        parts = [encode(it, slots, depth + 1) for pair in value.items() for it in pair]
        return HEAD.pack(b"M", len(parts) // 2) + b"".join(parts)
    if isinstance(value, (list, deque, tuple, set, frozenset)) and depth < DEEPEST:
        is_set = isinstance(value, (set, frozenset))
        tag = b"U" if isinstance(value, tuple) else b"S" if is_set else b"L"
        parts = [encode(item, slots, depth + 1) for item in value]
        return HEAD.pack(tag, len(parts)) + b"".join(parts)

    if isinstance(value, (Iterator, MappingView, range)) and depth < DEEPEST:
        return encode(list(islice(value, MOST_YIELDED)), slots, depth)  # type: ignore[arg-type]

    module = type(value).__module__
    is_plain = isinstance(value, (bytes, complex))
    if is_plain or module in ("decimal", "fractions", "datetime"):
        return text(b"W", repr(value))
    return b"O"
