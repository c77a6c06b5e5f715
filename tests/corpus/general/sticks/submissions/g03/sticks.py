import random

names = ["Captain", "Toaster"]
BAD_FOR_THEM = [1, 5, 9, 13, 17, 21, 25, 29]

def ask(q, allowed, complaint):
    a = input(q + "\n")
    while a not in allowed:
        print(complaint)
        a = input(q + "\n")
    return a

def upto(n):
    return [str(i) for i in range(1, n + 1)]

def person(pile):
    return int(ask(f"{names[0]}, how many do you take?", upto(len(pile[:3])), "Illegal move!"))

def machine(pile):
    moves = [m for m in (1, 2, 3) if m <= len(pile)]
    good = [m for m in moves if len(pile) - m in BAD_FOR_THEM]
    m = random.choice(good or moves)
    print(f"{names[1]} takes {m}.")
    return m

pile = "|" * int(ask("How many sticks (1-30)?", upto(30), "Between 1 and 30 please."))
who = names.index(ask(f"Who starts ({', '.join(names)})?", names, "Never heard of them."))
while pile != "":
    print(pile)
    pile = pile[[person, machine][who](pile):]
    who = 1 - who
print(names[who], "wins!")
