P1='Walrus'
P2='Beep'
def num(q,top):
  while 1:
    print(q)
    x=input()
    if x.isnumeric() and 0<int(x)<=top: return int(x)
    print('nope, try again')

total=num('How many sticks (1-30)?',30)
order=[]
while not order:
  print('Who starts ({}, {})?'.format(P1,P2))
  x=input()
  if x==P1: order=[P1,P2]
  elif x==P2: order=[P2,P1]
  else: print('nope, wrong name')

gone=0
while gone<total:
  rest=total-gone
  print(''.join(['|' for i in range(rest)]))
  if order[0]==P1:
    gone+=num(P1+' how many do you take?',3 if rest>3 else rest)
  else:
    b=[3,1,1,2][rest%4]
    print(P2,'takes',b)
    gone+=b
  order.reverse()
print(order[0]+' wins!')
