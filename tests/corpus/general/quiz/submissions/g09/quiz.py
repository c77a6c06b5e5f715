from random import randrange

def level():
    l = input("Choose a level (1 or 2): ")
    if l in {"1", "2"}:
        return l
    print("Not a level.")
    return level()

def quiz(offset, spread):
    tally = 0
    for k in range(5):
        nums = [offset + randrange(spread), offset + randrange(spread)]
        for t in (1, 2, 3):
            r = input("Question {}: {} + {} = ".format(k + 1, *nums))
            if int(r) - nums[0] == nums[1]:
                tally += 1
                print("Right!")
                break
            elif t < 3:
                print("Not quite.")
            else:
                print("Not quite.\nThe answer is {}.".format(sum(nums)))
    return tally

if level() == "1":
    s = quiz(0, 10)
else:
    s = quiz(10, 90)
print("You Scored", s, "out of 5")
