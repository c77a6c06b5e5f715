from stock import add,sell,running_low

def test1():
  d={}
  add(d,'apple',4)
  add(d,'apple',4)
  assert d['apple']==8

def test2():
  d={'apple':4}
  assert sell(d,'apple',9)==False
  assert sell(d,'apple',4)==True
  assert len(d)==0

def test3():
  assert running_low({'plum':1,'apple':20,'fig':2},5)==['fig','plum']
