from random import Random, random
from time import sleep
from dataclasses import dataclass
@dataclass
class Die:
    rng: Random
    def roll(self):
        sleep(random() / 20)
        return self.rng.choice(range(1, 7))
die = Die(Random(int(input("Seed: "))))
rolls = [die.roll() for i in range(int(input("Rolls: ")))]
print("Rolled: " + " ".join(map(str, rolls)))
print("Total:", sum(rolls))
