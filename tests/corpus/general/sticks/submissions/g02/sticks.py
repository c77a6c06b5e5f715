human = "Panda"
robot = "Sprocket"

while True:
    print("How many sticks (1-30)?")
    s = input()
    if s.isdigit() and int(s) >= 1 and int(s) <= 30:
        sticks = int(s)
        break
    print("That's not a good pile size")

while True:
    print("Who starts (" + human + ", " + robot + ")?")
    turn = input()
    if turn == human or turn == robot:
        break
    print("That's not one of the names")

while sticks > 0:
    print("|" * sticks)
    if turn == human:
        while True:
            print(human + ", how many do you take?")
            s = input()
            if s == "1" or s == "2" or s == "3":
                break
            print("That's not an allowed move")
        sticks = sticks - int(s)
        turn = robot
    else:
        if sticks % 4 == 0:
            n = 3
        elif sticks % 4 == 3:
            n = 2
        else:
            n = 1
        print(robot + " takes " + str(n) + ".")
        sticks = sticks - n
        turn = human

print(turn + " wins!")
