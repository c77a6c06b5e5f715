from random import randint

def show(stones):
  print("")
  for i in range(len(stones)):
    print("Pile {}: {}".format(i, stones[i]))

def allowed(stones, which, many):
  try:
    have = stones[which]
  except IndexError:
    return False
  return many in [1,2,3] and many <= have

def game():
  stones = []
  stones.append(int(input("Stones for pile 0? ")))
  stones.append(int(input("Stones for pile 1? ")))
  while True:
    show(stones)
    which = int(input("Which pile? "))
    many = int(input("How many stones? "))
    while not allowed(stones, which, many):
      print("Error: not a valid move, try again")
      which = int(input("Which pile? "))
      many = int(input("How many stones? "))
    stones[which] -= many
    if stones == [0,0]:
      print("\nYou win.")
      return 1
    which = stones.index(max(stones))
    many = randint(1, min(3, stones[which]))
    stones[which] -= many
    print("\nI take {} from pile {}".format(many, which))
    if stones == [0,0]:
      print("\nI win!")
      return 0

score = [0,0] # computer, player
while True:
  score[game()] += 1
  print("\nI've won {}, you've won {}.".format(score[0], score[1]))
  ans = input("Play again (0=no, 1=yes)? ")
  print("")
  if ans.strip() != "1":
    break
print("Thanks for playing!")
