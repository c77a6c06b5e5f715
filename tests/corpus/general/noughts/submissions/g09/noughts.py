# Noughts and crosses - tried the minimax thing from the extra lecture
from functools import lru_cache

def put(s, i, ch):
    return s[:i] + ch + s[i+1:]

def outcome(s):
    """1 if O won, -1 if X won, 0 for draw, None if still going"""
    for line in [s[:3], s[3:6], s[6:], s[::3], s[1::3], s[2::3], s[::4], s[2] + s[4] + s[6]]:
        if line == "OOO":
            return 1
        if line == "XXX":
            return -1
    if "." not in s:
        return 0

@lru_cache(maxsize=None)
def minimax(s, who):
    if outcome(s) != None:
        return outcome(s)
    vals = []
    for i in range(9):
        if s[i] == ".":
            vals.append(minimax(put(s, i, who), "X" if who == "O" else "O"))
    return max(vals) if who == "O" else min(vals)

def paint(s):
    print(" | ".join(s[:3]))
    print("---------")
    print(" | ".join(s[3:6]))
    print("---------")
    print(" | ".join(s[6:]))

state = "........."
print("You are X and I am O.")
paint(state)
while outcome(state) == None:
    typed = input("Your cell: ")
    if not typed.isnumeric() or int(typed) not in range(1, 10):
        print("'" + typed + "' is not a cell")
    elif state[int(typed) - 1] in "XO":
        print("cell is not empty")
    else:
        state = put(state, int(typed) - 1, "X")
        if outcome(state) == None:
            best, best_val = None, -2
            for i in range(9):
                if state[i] == ".":
                    v = minimax(put(state, i, "O"), "X")
                    if v > best_val:
                        best, best_val = i, v
            state = put(state, best, "O")
            print(f"I take cell {best + 1}.")
        paint(state)
print({1: "You lose!", -1: "You win!", 0: "It is a draw."}[outcome(state)])
