# Lab 9: dictionaries
# add / sell / running_low

def add(stock, item, count):
    # no zero or minus numbers
    if count < 1:
        raise ValueError("Count has to be 1 or more")
    old = 0
    for key in stock:
        if key == item:
            old = stock[key]
    stock[item] = old + count


def sell(stock, item, count):
    success = False
    if item in stock:
        stock[item] = stock[item] - count
        if stock[item] >= 0:
            success = True
        # sold out
        if stock[item] == 0:
            del stock[item]
    return success


def running_low(stock, least):
    pairs = list(stock.items())
    pairs.sort()
    answer = []
    for i in range(len(pairs)):
        if pairs[i][1] < least:
            answer.append(pairs[i][0])
    return answer
