import random
gamesPlayed=0
totalTries=0
bestGame=None
playing=True
while playing==True:
  myNumber=random.randint(1,100)
  print("I have picked a number from 1 to 100.")
  found=False
  tries=0
  while found==False:
    userGuess=int(input("Your guess: "))
    tries=tries+1
    if userGuess>100:
      print("Too big, the most is 100.")
    elif userGuess<1:
      print("Too small, the least is 1.")
    elif userGuess<myNumber:
      print("Go higher.")
    elif userGuess>myNumber:
      print("Go lower.")
    else:
      found=True
  if tries==1:
    print("You found it in 1 try!")
  else:
    print("You found it in "+str(tries)+" tries!")
  #update stats
  gamesPlayed=gamesPlayed+1
  totalTries=totalTries+tries
  if bestGame==None or tries<bestGame:
    bestGame=tries
  a=input("Another game? ")
  print()
  if a[0]!="y" and a[0]!="Y":
    playing=False
print("Games played: "+str(gamesPlayed))
print("Total tries: "+str(totalTries))
print("Mean tries: "+format(totalTries/gamesPlayed,".1f"))
print("Best game: "+str(bestGame))
