# I started with a class before I saw that we need functions,
# so the functions at the bottom just use it

class Shelf:
    def __init__(self, goods):
        self.goods = goods

    def amount(self, name):
        return self.goods[name] if name in self.goods else 0

    def deliver(self, name, number):
        if number <= 0:
            raise ValueError("A delivery can't be empty")
        self.goods[name] = self.amount(name) + number

    def take(self, name, number):
        if number > self.amount(name):
            return False
        self.goods[name] -= number
        if self.amount(name) < 1:
            self.goods.pop(name)
        return True

    def under(self, number):
        for name in sorted(self.goods.keys()):
            if self.amount(name) < number:
                yield name


def add(stock, item, count):
    Shelf(stock).deliver(item, count)

def sell(stock, item, count):
    return Shelf(stock).take(item, count)

def running_low(stock, least):
    return list(Shelf(stock).under(least))
