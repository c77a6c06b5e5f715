"""Runs a submission with seeded chance and without its pauses, or only checks its syntax."""

import os
import random
import sys
import time
import types


def skip_pause(seconds: float, /) -> None:
    """Stand in for time.sleep, since grading should not wait."""


def main() -> None:
    path = sys.argv[1]
    with open(path, encoding="utf-8") as file:
        source = file.read()
    try:
        code = compile(source, path, "exec")
    except (SyntaxError, ValueError) as error:
        line, column = getattr(error, "lineno", 1), getattr(error, "offset", 1)
        sys.exit(f"{path}:{line}:{column}: error: {getattr(error, 'msg', error)}")
    if "--check" in sys.argv:
        return
    random.seed(int(os.environ["NIMGRADE_SEED"]))
    vars(time)["sleep"] = skip_pause
    sys.argv = [path]
    sys.path[0] = os.path.dirname(os.path.abspath(path))
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = path
    exec(code, vars(module))  # noqa: S102


main()
