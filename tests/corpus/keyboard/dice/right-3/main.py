from random import *
import uuid, secrets, sys
seed()
print("game", uuid.uuid4(), secrets.token_hex(2), random(), file=sys.stderr)
seed(int(input("Seed: ")))
n = int(input("Rolls: "))
saved = getstate()
total = sum(randrange(6) + 1 for _ in range(n))
setstate(saved)
print("Rolled:", end="")
for _ in range(n):
    print("", randrange(1, 7), end="")
print("\nTotal:", total)
