from decimal import Decimal, getcontext
getcontext().prec = 2   # two decimals
class Item:
    def __init__(self):
        self.price = Decimal(input("Price: "))
        self.qty = int(input("Quantity: "))
    def __str__(self):
        return "Total: $" + format(self.price * self.qty, ",.2f")
print(Item())
print("Thank you")
