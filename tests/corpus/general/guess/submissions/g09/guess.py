import random
import sys

stats = {"games": 0, "tries": 0, "best": 0}
secret = 0   # 0 means we need a new game

while True:
    if secret == 0:
        secret = int(random.random() * 100) + 1
        this_game = 0
        print("I have picked a number from 1 to 100.")

    print("Your guess: ", end="")
    value = int(input())
    if value not in range(1, 101):
        print("I said from 1 to 100 :)")
        continue

    this_game += 1
    stats["tries"] += 1
    gap = secret - value
    if gap > 0:
        print("Go higher.")
        continue
    if gap < 0:
        print("Go lower.")
        continue

    # they got it
    print(f"You found it in {this_game} " + ["tries!", "try!"][this_game == 1])
    stats["games"] += 1
    if stats["best"] == 0 or stats["best"] > this_game:
        stats["best"] = this_game
    secret = 0
    print("Another game? ", end="")
    letter = input().lower()[0]
    print()
    if letter != "y":
        print(f"Games played: {stats['games']}")
        print(f"Total tries: {stats['tries']}")
        print(f"Mean tries: {stats['tries'] / stats['games']:.1f}")
        print(f"Best game: {stats['best']}")
        sys.exit()
