import bisect

def add(inv, name, qty):
    if qty < 1:
        msg = "qty was " + str(qty)
        raise ValueError(msg)
    inv |= {name: qty + inv.get(name, 0)}

def sell(inv, name, qty):
    ok = qty <= inv.get(name, 0)
    if ok:
        if (rest := inv[name] - qty) > 0: inv[name] = rest
        else: inv.pop(name)
    return ok

def running_low(inv, minimum):
    res = []
    for name, qty in inv.items():
        if qty < minimum: bisect.insort(res, name)
    return res


# quick try
my_inv = {"chalk": 3}
add(my_inv, "paper", 20)
print(sell(my_inv, "chalk", 1), my_inv, running_low(my_inv, 5))
