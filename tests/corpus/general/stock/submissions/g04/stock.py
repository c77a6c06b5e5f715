def howMany(stock,item):
  if item in stock.keys():
    return stock[item]
  return 0

def add(stock,item,count):
  if count<1:
    raise ValueError
  stock.update({item:howMany(stock,item)+count})

def sell(stock,item,count):
  have=howMany(stock,item)
  if have<count:
    return False
  stock.update({item:have-count})
  if howMany(stock,item)==0:
    stock.pop(item)
  return True

def running_low(stock,least):
  result=[]
  for k in stock.keys():
    if howMany(stock,k)<=least:
      result=result+[k]
  return sorted(result)
