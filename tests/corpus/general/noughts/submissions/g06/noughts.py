import itertools
import sys

# in a magic square every line adds to 15 (saw this in maths)
MAGIC = {1: 2, 2: 7, 3: 6, 4: 9, 5: 5, 6: 1, 7: 4, 8: 3, 9: 8}
xs = set()
os_ = set()

def symbol(n):
    return "X" if n in xs else "O" if n in os_ else "."

def board():
    print("""{} | {} | {}
---------
{} | {} | {}
---------
{} | {} | {}""".format(*map(symbol, range(1, 10))))

def got15(taken):
    for trio in itertools.combinations(taken, 3):
        if sum(MAGIC[t] for t in trio) == 15:
            return True
    return False

def left():
    return set(MAGIC) - xs - os_

def finish(msg):
    board()
    print(msg)
    sys.exit(0)

def get_cell():
    e = input("Your cell: ")
    if e.isdecimal() and int(e) in left():
        return int(e)
    print("No good, choose an empty cell from 1-9.")
    return get_cell()

print("You are X and I am O.")
for go in range(5):
    board()
    xs.add(get_cell())
    if got15(xs): finish("You win!")
    if not left(): finish("It is a draw.")
    me = max(left())
    os_.add(me)
    print("I take cell ", me, ".", sep="")
    if got15(os_): finish("You lose!")
