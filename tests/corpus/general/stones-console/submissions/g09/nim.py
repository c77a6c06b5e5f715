import random
import sys

def askInt(words):
	return int(input(words + "? "))

def legal(p, n):
	if p != 0 and p != 1:
		return False
	if n < 1 or n > 3:
		return False
	return heaps[p] >= n

def ending(computerWon):
	if computerWon:
		tally["cpu"] += 1
		print("I win!")
	else:
		tally["user"] += 1
		print("You win.")
	print("I've won ", tally["cpu"], ", you've won ", tally["user"], ".", sep="")
	if askInt("Play again (0=no, 1=yes)") != 1:
		print("Thanks for playing!")
		sys.exit()

tally = {"cpu": 0, "user": 0}
heaps = [0, 0]

while True:
	if sum(heaps) == 0: # new game
		heaps[0] = askInt("Stones for pile 0")
		heaps[1] = askInt("Stones for pile 1")
	print("Pile 0:", heaps[0])
	print("Pile 1:", heaps[1])
	while True:
		p = askInt("Which pile")
		n = askInt("How many stones")
		if legal(p, n): break
		print("Error: that move is not allowed.")
	heaps[p] -= n
	if sum(heaps) == 0:
		ending(False)
		continue
	options = [[0,1],[0,2],[0,3],[1,1],[1,2],[1,3]]
	random.shuffle(options)
	for p, n in options:
		if legal(p, n): break
	heaps[p] -= n
	print("I take", n, "from pile", str(p) + ".")
	if sum(heaps) == 0:
		ending(True)
