def add(shop, thing, n):
    if n < 1: raise ValueError("need at least one")
    if not thing in shop: shop[thing] = 0
    shop[thing] += n

def can_sell(shop, thing, n):
    return thing in shop and n <= shop[thing]

def sell(shop, thing, n):
    if can_sell(shop, thing, n) == False:
        return False
    for _ in range(n):
        shop[thing] -= 1
    if not shop[thing]:
        del shop[thing]
    return True

def running_low(shop, limit):
    todo = {t for t in shop if shop[t] < limit}
    out = []
    while todo:
        out.append(min(todo))
        todo.remove(out[-1])
    return out

def show(shop):
    for t in shop:
        print(t.ljust(10), "#" * shop[t])

if __name__ == "__main__":
    demo = {}
    add(demo, "buns", 6)
    add(demo, "cake", 2)
    sell(demo, "buns", 1)
    show(demo)
    print("order:", running_low(demo, 3))
