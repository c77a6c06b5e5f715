############################
#   SHOP STOCK PROGRAM     #
############################

def add(stock, item, count):
    if count < 1:
        raise ValueError("You must add something!")
    stock[item] = count + (stock[item] if item in stock else 0)
    return None


def clean_up(stock):
    # gets rid of everything that is sold out
    for item in list(stock):
        if stock[item] == 0:
            stock.pop(item)


def sell(stock, item, count):
    in_shop = stock.get(item, 0)
    enough = in_shop > count
    if enough:
        stock[item] = in_shop - count
        clean_up(stock)
    return enough


def running_low(stock, least):
    shopping_list = []
    for item in stock:
        missing = least - stock[item]
        if missing > 0:
            shopping_list += [item]
    shopping_list = sorted(shopping_list)
    return shopping_list
