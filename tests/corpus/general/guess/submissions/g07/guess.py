import random as r

def hint(g, s):
    if g < s:
        print("Go higher")
    if g > s:
        print("Go lower")

def game():
    s = r.randrange(100) + 1
    guesses = []
    print("I have picked a number from 1 to 100.")
    while s not in guesses:
        g = int(input("Your guess: "))
        if 0 < g < 101:
            guesses.append(g)
            hint(g, s)
        else:
            print("Out of range!")
    if len(guesses) == 1:
        print("You found it in 1 try!")
    else:
        print("You found it in {} tries!".format(len(guesses)))
    return len(guesses)

res = [game()]
while input("Another game? ").startswith(("y", "Y")):
    print()
    res.append(game())
print()
print("Games played: {}".format(len(res)))
print("Total tries: {}".format(sum(res)))
print("Mean tries: {:.1f}".format(sum(res) / len(res)))
print("Best game: {}".format(min(res)))
