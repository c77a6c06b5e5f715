from collections import Counter

ERROR_TEXT = "invalid count"


def check_count(count):
    if count < 0:
        raise ValueError(ERROR_TEXT)


def add(stock, item, count):
    check_count(count)
    totals = Counter(stock)
    totals[item] += count
    stock[item] = totals[item]


def sell(stock, item, count):
    available = Counter(stock)[item]
    if available > count:
        stock[item] = available - count
        return True
    if available == count:
        del stock[item]
        return True
    return False


def running_low(stock, least):
    enough = set(k for k, v in stock.items() if v >= least)
    return sorted(set(stock) - enough)
