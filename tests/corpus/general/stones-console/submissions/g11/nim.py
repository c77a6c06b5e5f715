import random, time

def after(state, pile, k):
    # gives back the new piles, or raises if the move is no good
    x, y = state
    if pile == 0: x -= k
    elif pile == 1: y -= k
    else: raise ValueError("pick pile zero or pile one")
    if not 0 < k <= 3: raise ValueError("one to three stones only")
    if x < 0 or y < 0: raise ValueError("not enough stones there")
    return (x, y)

def your_go(state):
    print("\nPile 0: " + str(state[0]) + "\nPile 1: " + str(state[1]))
    while 1:
        try:
            print("Which pile? ", end="")
            pile = int(input())
            print("How many stones? ", end="")
            k = int(input())
            return after(state, pile, k)
        except ValueError as e:
            print("Error:", e)

def my_go(state):
    time.sleep(0.02)   # thinking...
    # every stone gets a ticket so bigger piles get picked more
    pile = random.choice([0]*state[0] + [1]*state[1])
    k = min(random.randrange(1,4), state[pile])
    print("\nI take", k, "from pile", pile)
    return after(state, pile, k)

def run():
    won = {my_go: 0, your_go: 0}
    while 1:
        state = tuple(int(input(f"Stones for pile {n}? ")) for n in "01")
        go = my_go
        while state != (0, 0):
            go = your_go if go == my_go else my_go
            state = go(state)
        won[go] += 1
        print("\nI win!\n" if go == my_go else "\nYou win.\n")
        print(f"I've won {won[my_go]}, you've won {won[your_go]}.")
        stop = int(input("Play again (0=no, 1=yes)? ")) != 1
        print()
        if stop: break
    print("Thanks for playing!")

run()
