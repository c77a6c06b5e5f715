import random

# tic tac toe
WINS = ["123", "456", "789", "147", "258", "369", "159"]
board = {}
for k in "123456789":
    board[k] = "."

def display():
    print(board["1"] + " | " + board["2"] + " | " + board["3"])
    print("---------")
    print(board["4"] + " | " + board["5"] + " | " + board["6"])
    print("---------")
    print(board["7"] + " | " + board["8"] + " | " + board["9"])

def winner():
    for w in WINS:
        s = board[w[0]] + board[w[1]] + board[w[2]]
        if s == "XXX" or s == "OOO":
            return s[0]
    return None

free = list("123456789")
print("You are X and I am O.")
display()
while winner() is None and len(free) > 0:
    choice = input("Your cell: ")
    while choice not in free:
        print("That is not a free cell.")
        choice = input("Your cell: ")
    free.remove(choice)
    board[choice] = "X"
    if winner() is None and len(free) > 0:
        random.shuffle(free)
        c = free.pop()
        board[c] = "O"
        print(f"I take cell {c}.")
    display()

if winner() == "X":
    print("You win!")
elif winner() == "O":
    print("You lose!")
else:
    print("It is a draw.")
