"""Calls a student's functions and classes. library.rs is the other end."""

from __future__ import annotations

import importlib
import inspect
import itertools
import operator
import os
import random
import sys
import traceback
from typing import Any

import counting
import drawing
import loading
import wire  # type: ignore[import-not-found]

# isort: split
# Last, since it takes this folder off the path.
import start  # type: ignore[import-not-found]

MOST_ARGUMENTS = 12
MOST_FRAMES = 200
# As many as lie below a call here, so that they take nothing from its recursion.
OWN_FRAMES = 6
# Above those under which draws lean to one end.
FAIR_SEEDS = 1 << 40
# Below what a packet can hold.
LONGEST_ANSWER = 15 << 20


def arities(callee: Any, unbound: int) -> list[int]:
    """The numbers of arguments that it takes by position, beside `self`."""
    try:
        signature = inspect.signature(callee)
    except (TypeError, ValueError):
        return list(range(MOST_ARGUMENTS))

    keywords = [
        it.name for it in signature.parameters.values() if it.kind == it.KEYWORD_ONLY
    ]

    def takes(count: int) -> bool:
        try:
            signature.bind(*range(count + unbound), **dict.fromkeys(keywords))
        except TypeError:
            return False
        return True

    return list(filter(takes, range(MOST_ARGUMENTS)))


# Python answers `a != b` by `__eq__`, and `a > b` by `b < a`.
IMPLIED_OPERATORS = {
    "__eq__": "__ne__",
    "__lt__": "__gt__",
    "__gt__": "__lt__",
    "__le__": "__ge__",
    "__ge__": "__le__",
}


def outline_class(name: str, owner: type) -> list[object]:
    members = {
        key: value
        for base in reversed(owner.__mro__[:-1])
        for key, value in vars(base).items()
    }
    if "__repr__" in members:
        members.setdefault("__str__", members["__repr__"])
    methods = [
        [key, count, key not in vars(owner)]
        for key, value in members.items()
        if callable(getattr(owner, key, None))
        for count in arities(
            getattr(owner, key), int(not isinstance(value, (staticmethod, classmethod)))
        )
    ]
    methods += [
        [implied, 1, True]
        for written, implied in IMPLIED_OPERATORS.items()
        if written in members and implied not in members
    ]
    is_bare = "__init__" not in members and "__new__" not in members
    constructors = [0] if is_bare else arities(owner, 0)
    ancestors = [base.__name__ for base in owner.__mro__[1:]]
    return [name, methods, constructors, ancestors, inspect.isabstract(owner)]


def outline(name: str, owner: object) -> list[object]:
    """Its name, its methods and constructors with their numbers of arguments, its ancestors, and whether it is abstract."""
    if isinstance(owner, type):
        return outline_class(name, owner)
    functions = [
        (key, value)
        for key, value in vars(owner).items()
        if callable(value) and not isinstance(value, type)
    ]
    methods = [
        [key, count, False] for key, value in functions for count in arities(value, 0)
    ]
    return [name, methods, [], [], False]


def changeable_parts(whole: object) -> set[int]:
    """The identities of the lists, dictionaries and sets in it, itself included."""
    found: set[int] = set()
    waiting = [whole]
    while waiting:
        part = waiting.pop()
        if isinstance(part, (list, dict, set, tuple)) and id(part) not in found:
            found.update([] if isinstance(part, tuple) else [id(part)])
            waiting.extend(part.values() if isinstance(part, dict) else part)
    return found


def call_method(
    on: Any, name: str, arguments: list[object], named: dict[str, object]
) -> object:
    if name == "__iter__":
        # An object may be its own iterator, and only the items count.
        return list(itertools.islice(on, wire.MOST_YIELDED))
    result = getattr(on, name)(*arguments, **named)
    # The operator then asks the other side, as it does for any caller.
    if result is NotImplemented and hasattr(operator, name):
        return getattr(operator, name)(on, *arguments)
    return result


class Session:
    def __init__(
        self, seconds: float, most_output: int, paths: list[str], provided: list[str]
    ) -> None:
        self.seconds = seconds
        self.paths = paths
        self.provided = [name.removesuffix(".py") for name in provided]
        self.screen = loading.Screen(most_output)
        self.modules = loading.Modules([*paths, *provided], seconds / 2, self.screen)
        self.work = counting.Work()
        self.draws = drawing.Draws()
        self.begin_run = start.stand_in_for_chance_and_time()
        self.slots: dict[int, object] = {}
        # They are kept alive, so that no later result can have the identity of one.
        self.returned: dict[int, object] = {}

    def reset(self, seed: int, purpose: bytes) -> None:
        self.modules.rewriter = counting.Counting() if purpose == b"counting" else None
        if purpose == b"drawing":
            # Before the module is loaded, since it may import these functions by name.
            self.draws.stand_in()
        self.begin_run(seed + FAIR_SEEDS)
        self.slots.clear()
        self.returned.clear()
        self.connect()
        random.seed(seed)
        self.module = self.modules.load(self.paths[0])
        random.seed(seed)

    def connect(self) -> None:
        vars(sys).update(stdout=self.screen, stdin=loading.Keyboard())
        self.screen.take()

    def owners(self) -> dict[str, Any]:
        """The module, the lab's own modules, and the classes in any of them."""
        modules = {
            "": self.module,
            **{name: importlib.import_module(name) for name in self.provided},
        }
        own = [module.__name__ for module in self.modules.loaded]
        members = [
            member
            for module in reversed(self.modules.loaded)
            for member in vars(module).items()
        ]
        return {
            **modules,
            **{
                name: it
                for name, it in members
                if isinstance(it, type) and it.__module__ in own
            },
        }

    def invoke(self, request: list[Any]) -> object:
        action, class_name, name, _, on, _, given, keywords, result_method = request
        if action == "draws":
            return self.draws.begin(given)
        if action == "get":
            return getattr(on, name)
        if action == "set":
            setattr(on, name, *given)
            return None
        own = given[:-1] if result_method else given
        named = {key: it for key, it in zip(keywords, own) if key}
        arguments = own[: len(own) - len(named)]

        if action == "call on":
            result = call_method(on, name, arguments, named)
        else:
            owner: Any = self.owners()[class_name] if class_name else self.module
            callee = owner if action == "construct" else getattr(owner, name)
            result = callee(*arguments, **named)
        if not result_method:
            return result
        returned: Any = (
            result if result_method == "__call__" else getattr(result, result_method)
        )
        return [returned(*each) for each in given[-1]][-1]

    def observe(self, request: list[Any]) -> tuple[bytes, bool]:
        """The answer, and whether the call was cut short."""
        keep, arguments = request[5:7]
        self.connect()
        self.work.count = 0
        self.draws.call += 1
        try:
            with loading.cpu_limit(self.seconds):
                result = self.invoke(request)
                if keep is not None:
                    self.slots[keep] = result
                holder = self.holder(result, arguments)
                # An iterator does its work only when it is read.
                told = wire.encode([result, arguments, holder], self.slots)
                answer = [self.screen.take(), wire.Encoded(told), self.work.count]
                packet = wire.encode(answer, self.slots)
                if len(packet) > LONGEST_ANSWER:
                    raise MemoryError
                return packet, False
        except BaseException as error:  # noqa: BLE001
            is_cut_short = isinstance(error, loading.Interruption)
            answer = [self.screen.take(), is_cut_short, *self.describe(error)]
            return wire.encode(answer, {}), is_cut_short

    def holder(self, result: object, arguments: list[object]) -> str:
        if not isinstance(result, (list, dict, set)):
            return ""
        if any(argument is result for argument in arguments):
            return "argument"
        was_returned = id(result) in self.returned
        self.returned[id(result)] = result
        if was_returned:
            return "earlier"
        return "part" if changeable_parts(result) & changeable_parts(arguments) else ""

    def describe(self, error: BaseException) -> list[object]:
        if isinstance(error, NameError):
            missing = [
                failure
                for name, failure in self.modules.failures.items()
                if f"'{name}'" in str(error)
            ]
            error = missing[0] if missing else error
        frames = [
            (frame.f_code, line)
            for frame, line in traceback.walk_tb(error.__traceback__)
        ]
        try:
            message = str(error)
        except Exception:  # noqa: BLE001
            message = ""
        places = [
            [code.co_name, code.co_filename in self.paths and code.co_filename, line]
            for code, line in frames[: -MOST_FRAMES - 1 : -1]
        ]
        return [[base.__name__ for base in type(error).__mro__], message, places]


def main() -> None:
    divide = sys.argv.index("--")
    seconds, most_output, *paths = sys.argv[1:divide]
    provided = sys.argv[divide + 1 :]
    pipes = wire.Pipes()
    os.dup2(1, 2)
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_FRAMES)
    # The student's modules may have the same names as these.
    for ours in ("counting", "drawing", "handlers", "loading", "start", "wire"):
        del sys.modules[ours]
    sys.argv = paths[:1]
    sys.path[:0] = dict.fromkeys(
        os.path.abspath(os.path.dirname(path)) for path in [*paths, ""]
    )
    session = Session(float(seconds), int(most_output), paths, provided)

    pipes.send(b"N")
    for tag, packet in pipes:
        if tag == b"L":
            for request in wire.decode(packet, session.slots):
                answer, is_cut_short = session.observe(request)
                pipes.send(answer)
                if is_cut_short:
                    break
        else:
            seed, _, purpose = packet.partition(b" ")
            session.reset(int(seed), purpose)
            owners = session.owners().items() if tag == b"I" else ()
            pipes.send(wire.encode([outline(*owner) for owner in owners], {}))


main()
