def add(stock, item, count):
    """put more on the shelf"""
    if not count >= 1:
        raise ValueError("bad count")
    stock.setdefault(item, 0)
    stock[item] += count


def sell(stock, item, count):
    """take some off the shelf, says if it worked"""
    if item in stock and stock[item] >= count:
        stock[item] -= count
        return True
    return False


def running_low(stock, least):
    """what we have to order"""
    return [name for name in sorted(stock) if stock[name] < least]
