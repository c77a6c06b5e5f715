"""stock.py - needs python 3.10 because of match"""


def add(stock: dict, item: str, count: int):
    match stock.get(item):
        case _ if count < 1:
            raise ValueError("count < 1")
        case None:
            stock[item] = count
        case there:
            stock[item] = there + count


def sell(stock: dict, item: str, count: int):
    match stock.get(item):
        case None:
            return False
        case there if there < count:
            return False
        case there if there == count:
            del stock[item]
        case there:
            stock[item] = there - count
    return True


def bubble(words):
    for end in range(len(words) - 1, 0, -1):
        for j in range(end):
            if words[j] > words[j + 1]:
                words[j], words[j + 1] = words[j + 1], words[j]
    return words


def running_low(stock: dict, least: int):
    return bubble([item for item in stock if not stock[item] >= least])
