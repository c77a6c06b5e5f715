import random

def new_sum():
    global a, b
    if mode == "1":
        a, b = random.randint(0, 9), random.randint(0, 9)
    if mode == "2":
        a, b = random.randint(10, 99), random.randint(10, 99)

mode = ""
while True:
    mode = input("Choose a level (1 or 2): ")
    if mode == "1": break
    if mode == "2": break
    print("You have to enter 1 or 2!!")

qnum = 1
score = 0
mistakes = 0
new_sum()

# main loop
while qnum < 6:
    user = int(input(f"Question {qnum}: {a} + {b} = "))
    if user == a + b:
        print("Right!")
        score += 1
        qnum += 1
        new_sum()
    else:
        print("Not quite.")
        mistakes += 1
        if mistakes >= 3:
            print(f"The answer is {a+b}.")
            mistakes = 0
            qnum += 1
            new_sum()

print(f"You scored {score} out of 5.")
