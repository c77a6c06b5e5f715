def add(stock, item, count):
	if (count >= 1):
		if (stock.get(item) == None):
			stock[item] = count
		else:
			stock[item] += count
	else:
		raise ValueError("count too small")

def sell(stock, item, count):
	if (stock.get(item) == None or stock.get(item) < count):
		#print("not enough", item)
		return False
	left = stock[item] - count
	if (left != 0):
		stock[item] = left
	else:
		del stock[item]
	return True

def running_low(stock, least):
	lowItems = list()
	for (item, count) in stock.items():
		if (count < least):
			lowItems.append(item)
	sorted(lowItems)
	return lowItems
