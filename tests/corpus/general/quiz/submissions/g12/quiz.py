import math
import random
import time

random.seed(time.time())

def rand_between(lo, hi):
	return math.floor(random.random() * (hi - lo + 1)) + lo

def questions(lo, hi):
	for i in range(1, 6):
		u = rand_between(lo, hi)
		v = rand_between(lo, hi)
		yield "Question %s: %s + %s = " % (i, u, v), u + v

bounds = ()
while not bounds:
	match input("Choose a level (1 or 2): "):
		case "1":
			bounds = (0, 9)
		case "2":
			bounds = (10, 99)
		case _:
			print("Unknown level, try again.")

earned = 0
for text, solution in questions(bounds[0], bounds[1]):
	chances = 3
	while chances > 0 and int(input(text)) != solution:
		print("Not quite.")
		chances -= 1
	if chances:
		print("Right!")
		earned += 1
	else:
		print("The answer is ", solution, ".", sep="")
	# print(earned)
print("You scored %s out of 5." % earned)
