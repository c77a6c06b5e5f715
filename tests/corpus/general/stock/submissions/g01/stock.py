# stock lab

def add(stock, item, count):
    if count <= 0:
        raise ValueError("count must be positive")
    if item in stock:
        stock[item] = stock[item] + count
    else:
        stock[item] = count

def sell(stock, item, count):
    if item not in stock:
        return False
    if count > stock[item]:
        return False
    elif count == stock[item]:
        stock.pop(item)
        return True
    else:
        stock[item] = stock[item] - count
        return True

def running_low(stock, least):
    low = []
    for item in stock:
        if stock[item] < least:
            low.append(item)
    low.sort()
    return low
