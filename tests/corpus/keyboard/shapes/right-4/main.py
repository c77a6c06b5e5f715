import pickle, tempfile, warnings
from enum import Enum
from typing import NamedTuple
class Cell(Enum):
    BRICK = "#"
class Box(NamedTuple):
    w: int
    h: int
with tempfile.TemporaryFile() as f:
    pickle.dump(Box(int(input("Width: ")), int(input("Height: "))), f)
    f.seek(0)
    b = pickle.load(f)
if b.w == b.h:
    warnings.warn("that is a square")
print("Box:\ndrawing...")
print("\033[F\033[2K", end="")
print("\n".join([" ".join(Cell.BRICK.value * b.w)] * b.h))
print(f"Area: {b.w * b.h}")
