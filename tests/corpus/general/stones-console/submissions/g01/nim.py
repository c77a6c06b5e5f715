# nim game
me = 0
you = 0
play = 1
while play == 1:
    a = int(input("Stones for pile 0? "))
    b = int(input("Stones for pile 1? "))
    winner = ""
    while winner == "":
        print()
        print("Pile 0:", a)
        print("Pile 1:", b)
        moved = False
        while moved == False:
            p = int(input("Which pile? "))
            n = int(input("How many stones? "))
            if p == 0 and n > 0 and n < 4 and n <= a:
                a = a - n
                moved = True
            elif p == 1 and n > 0 and n < 4 and n <= b:
                b = b - n
                moved = True
            else:
                print("Error: you can't do that")
        print()
        if a == 0 and b == 0:
            winner = "you"
        else:
            # not very smart but it works
            if a > 0:
                a = a - 1
                print("I take 1 from pile 0")
            else:
                b = b - 1
                print("I take 1 from pile 1")
            if a == 0 and b == 0:
                winner = "me"
                print()
    if winner == "me":
        me = me + 1
        print("I win!")
    else:
        you = you + 1
        print("You win.")
    print()
    print("I've won " + str(me) + ", you've won " + str(you) + ".")
    play = int(input("Play again (0=no, 1=yes)? "))
    print()
print("Thanks for playing!")
