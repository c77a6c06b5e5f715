class Board:
    def __init__(self):
        self.c = [None] + ["."] * 9

    def free(self):
        return [n for n in (5, 2, 4, 6, 8, 1, 3, 7, 9) if self.c[n] == "."]

    def won(self, p):
        c = self.c
        if c[1] == c[2] == c[3] == p: return True
        if c[4] == c[5] == c[6] == p: return True
        if c[7] == c[8] == c[9] == p: return True
        if c[1] == c[4] == c[7] == p: return True
        if c[2] == c[5] == c[8] == p: return True
        if c[3] == c[6] == c[9] == p: return True
        if c[1] == c[5] == c[9] == p: return True
        if c[3] == c[5] == c[7] == p: return True
        return False

    def __str__(self):
        c = self.c
        return f"{c[1]} | {c[2]} | {c[3]}\n---------\n{c[4]} | {c[5]} | {c[6]}\n---------\n{c[7]} | {c[8]} | {c[9]}"


bd = Board()
print("You are X and I am O.")
print(bd)
running = True
while running:
    # my go
    pos = input("Your cell: ")
    if not (pos.isdigit() and int(pos) in bd.free()):
        print("Sorry you cannot have that cell")
        continue
    bd.c[int(pos)] = "X"

    # computers go
    if bd.free():
        pos = bd.free()[0]
        bd.c[pos] = "O"
        print("I take cell {}.".format(pos))
    print(bd)

    running = False
    if bd.won("X"):
        print("You win!")
    elif bd.won("O"):
        print("You lose!")
    elif not bd.free():
        print("It is a draw.")
    else:
        running = True
