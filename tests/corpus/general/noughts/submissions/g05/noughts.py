from random import randint

def print_board(b):
    rows = []
    for i in (0, 3, 6):
        rows.append("%s | %s | %s" % tuple(b[i:i+3]))
    print(rows[0], rows[1], rows[2], sep="\n---------\n")

def check(b, m):
    want = [m] * 3
    return want in (b[0:3], b[3:6], b[6:9], b[0::3], b[1::3], b[2::3], b[0::4], b[2:7:2])

def player_move(b):
    ok = False
    while not ok:
        txt = input("Your cell: ")
        if not txt.isdigit():
            print("Invalid input")
        elif int(txt) > 9:
            print("Invalid cell")
        elif b[int(txt) - 1] != ".":
            print("Already taken")
        else:
            b[int(txt) - 1] = "X"
            ok = True

def cpu_move(b):
    empty = [i for i in range(9) if b[i] == "."]
    spot = empty[randint(0, len(empty) - 1)]
    b[spot] = "O"
    print("I take cell %d." % (spot + 1))

def main():
    b = list("." * 9)
    print("You are X and I am O.")
    while True:
        print_board(b)
        if check(b, "O"):
            return "You lose!"
        player_move(b)
        if check(b, "X"):
            print_board(b)
            return "You win!"
        if b.count(".") == 0:
            print_board(b)
            return "It is a draw."
        cpu_move(b)

print(main())
