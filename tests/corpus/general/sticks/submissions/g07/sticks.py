# canWin[n] is True if the player facing n sticks can force a win
canWin = [True]
for n in range(1, 31):
    canWin.append(any(not canWin[n - t] for t in (1, 2, 3) if t <= n))
#print(canWin)

def toNumber(text):
    for ch in text:
        if ch not in "0123456789":
            return 0
    return int(text)

print("How many sticks (1-30)?")
n = toNumber(input())
while not 1 <= n <= 30:
    print("No. 1 to 30.")
    print("How many sticks (1-30)?")
    n = toNumber(input())

print("Who starts (human, robot)?")
starter = input()
while starter != "human" and starter != "robot":
    print("No. Spell it exactly.")
    print("Who starts (human, robot)?")
    starter = input()

skipHuman = starter == "robot"
while True:
    if not skipHuman:
        print(n * "|")
        print("human, how many do you take?")
        t = toNumber(input())
        while t == 0 or t > 3 or t > n:
            print("No. Not allowed.")
            print("human, how many do you take?")
            t = toNumber(input())
        n -= t
        if n == 0:
            print("robot wins!")
            break
    skipHuman = False

    print(n * "|")
    t = min(3, n)
    for option in range(1, min(3, n) + 1):
        if not canWin[n - option]:
            t = option
    print("robot takes", t, end=".\n")
    n -= t
    if n == 0:
        print("human wins!")
        break
