import random

def number():
    ones = random.randint(0,9)
    if difficulty == "1":
        return ones
    tens = random.randint(1,9)
    return tens*10 + ones

def check(prompt, real):
    x = int(input(prompt))
    if x == real:
        print ("Right!")
        return True
    else:
        print ("Not quite.")
        return False

difficulty = input ("Choose a level (1 or 2): ")
while not (difficulty == "1" or difficulty == "2"):
    print ("Try again, 1 is easy and 2 is hard")
    difficulty = input ("Choose a level (1 or 2): ")

score = 5   # take one off for each miss
for i in ["1","2","3","4","5"]:
    A = number()
    B = number()
    p = "Question " + i + ": " + str(A) + " + " + str(B) + " = "
    if check(p, A+B) == False:
        if check(p, A+B) == False:
            if check(p, A+B) == False:
                print ("The answer is " + str(A+B) + ".")
                score -= 1

print ("You scored " + str(score) + " out of 5.")
