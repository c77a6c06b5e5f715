'''Shop stock functions.
Easier to ask forgiveness than permission (lecture 6)'''


def add(stock, item, count):
    if count < 1:
        raise ValueError('cannot add %d of %s' % (count, item))
    try:
        stock[item] += count
    except KeyError:
        stock[item] = count


def sell(stock, item, count):
    try:
        remaining = stock[item] - count
    except KeyError:
        return False
    if remaining > 0:
        stock[item] = remaining
    elif remaining == 0:
        del stock[item]
    return remaining >= 0


def running_low(stock, least):
    names = []
    for name, amount in stock.items():
        if amount >= least:
            continue
        i = 0
        while i < len(names) and names[i] < name:
            i += 1
        names.insert(i, name)
    return names
