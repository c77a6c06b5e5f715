# Lab 4 find my number
from random import randrange

def get_guess():
    n = int(input("Your guess: "))
    while n < 1 or n > 100:
        print("Only 1 to 100 is allowed")
        n = int(input("Your guess: "))
    return n

scores = []
reply = "y"
while reply[0] in "yY":
    target = randrange(1, 100)
    print("I have picked a number from 1 to 100.")
    n = get_guess()
    turns = 1
    while n != target:
        print("Go higher." if n < target else "Go lower.")
        n = get_guess()
        turns += 1
    word = "tries"
    if turns == 1: word = "try"
    print("You found it in", turns, word + "!")
    scores.append(turns)
    reply = input("Another game? ")
    print("")

print("Games played:", len(scores))
print("Total tries:", sum(scores))
print("Mean tries:", round(sum(scores)/len(scores), 1))
print("Best game:", min(scores))
