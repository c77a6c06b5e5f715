#Nim assignment
#computer takes 2 if it can otherwise 1

def gameOver(first, second):
    if first == 0 or second == 0:
        return True
    else:
        return False

def checkMove(first, second, pileNum, stoneNum):
    if stoneNum >= 1 and stoneNum <= 3:
        if pileNum == 0:
            return stoneNum <= first
        if pileNum == 1:
            return stoneNum <= second
    return False

compTotal = 0
userTotal = 0
answer = "1"
while (answer == "1"):
    first = int(input("Stones for pile 0? "))
    second = int(input("Stones for pile 1? "))
    turn = 0
    done = False
    while (not done):
        turn = turn + 1
        if (turn % 2 == 1):
            print("\nPile 0:", first, "\nPile 1:", second)
            pileNum = int(input("Which pile? "))
            stoneNum = int(input("How many stones? "))
            while (checkMove(first, second, pileNum, stoneNum) == False):
                print("Error: Move not possible.")
                pileNum = int(input("Which pile? "))
                stoneNum = int(input("How many stones? "))
        else:
            pileNum = 0
            if second > first:
                pileNum = 1
            stoneNum = 2
            if not checkMove(first, second, pileNum, 2):
                stoneNum = 1
            print("\nI take", stoneNum, "from pile", pileNum)
        if pileNum == 0:
            first -= stoneNum
        else:
            second -= stoneNum
        done = gameOver(first, second)
    if (turn % 2 == 1):
        print("\nYou win.")
        userTotal += 1
    else:
        print("\nI win!")
        compTotal += 1
    print("\nI've won " + str(compTotal) + ", you've won " + str(userTotal) + ".")
    answer = input("Play again (0=no, 1=yes)? ").strip()
    print()
print("Thanks for playing!")
