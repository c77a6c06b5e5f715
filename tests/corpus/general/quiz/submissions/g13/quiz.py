# Week 5 - adding quiz
# level 1 = one digit, level 2 = two digits
from random import *

def getRange():
    choices = ["1", "2"]
    pick = input("Choose a level (1 or 2): ")
    while choices.count(pick) == 0:
        print("There is no such level")
        pick = input("Choose a level (1 or 2): ")
    if pick == "2":
        return list(range(10, 100))
    return list(range(0, 10))

def askQuestion(n, numbers):
    p = choice(numbers)
    q = choice(numbers)
    attemptNo = 1
    while True:
        print("Question", str(n) + ":", p, "+", q, "= ", end="")
        if int(input()) == p + q:
            print("Right!")
            return True
        elif attemptNo == 3:
            print("The answer is", str(p + q) + ".")
            return False
        else:
            print("Not quite.")
            attemptNo += 1

numbers = getRange()
outcomes = []
for n in range(1, 6):
    outcomes.append(askQuestion(n, numbers))
print("You scored", outcomes.count(True), "out of 5.")
