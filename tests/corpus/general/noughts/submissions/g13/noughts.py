import random
spaces=['.' for i in range(9)]
turn='X'
last=0
gameOver=False

def drawIt():
  for i in range(9):
    if i in [2,5]:
      print(spaces[i])
      print('---------')
    elif i==8:
      print(spaces[i])
    else:
      print(spaces[i],end=' | ')

print('You are X and I am O.')
drawIt()
while not gameOver:
  if turn=='X':
    valid=False
    while valid==False:
      print('Your cell: ',end='')
      ans=input()
      if ans in ['1','2','3','4','5','6','7','8','9']:
        last=int(ans)-1
        if spaces[last]=='.':
          valid=True
        else:
          print('Oops! Taken already.')
      else:
        print('Oops! Not a cell.')
  else:
    # stay close to the player to annoy them
    near=[i for i in range(9) if spaces[i]=='.' and abs(i//3-last//3)<=1 and abs(i%3-last%3)<=1]
    if len(near)==0:
      near=[spaces.index('.')]
    last=random.choice(near)
    print('I take cell',str(last+1)+'.')
  spaces[last]=turn

  # only the lines through the last move can have changed
  row=last-last%3
  col=last%3
  win=spaces[row]==spaces[row+1]==spaces[row+2] or spaces[col]==spaces[col+3]==spaces[col+6]
  if spaces[4]==turn and (spaces[0]==spaces[8]==turn or spaces[2]==spaces[6]==turn):
    win=True
  gameOver=win or '.' not in spaces
  if gameOver or turn=='O':
    drawIt()
  if win and turn=='X':
    print('You win!')
  elif win:
    print('You lose!')
  elif gameOver:
    print('It is a draw.')
  turn='O' if turn=='X' else 'X'
