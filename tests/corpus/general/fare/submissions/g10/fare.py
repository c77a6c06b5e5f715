"""
Shuttle fare
asks 4 questions then prints the fare
"""

def askAge():
    a = int(input("Age: "))
    if a < 0 or a > 120:
        print("That can't be right.")
        return askAge()
    return a

def askDistance():
    d = float(input("Distance in km: "))
    if d <= 0 or d > 80.0:
        print("That can't be right.")
        return askDistance()
    return d

def askPass():
    p = input("River pass (y/n): ")
    if p == "y" or p == "Y":
        return True
    if p == "n" or p == "N":
        return False
    print("That can't be right.")
    return askPass()

def askDay():
    n = int(input("Day (1-7): "))
    if n < 1 or n > 7:
        print("That can't be right.")
        n = int(input("Day (1-7): "))
    return n

def getFare(a, d, p, n):
    if a < 5:
        return 0.0
    start = 2.40
    if 5 < d <= 25:
        start = 1.50 + 0.40 * d
    if d > 25:
        start = 7.00 + 0.20 * d
    start = min(start, 18)
    off = 20 if p else 0
    if n >= 6:
        off = 30 if p else 20
    if a <= 17:
        off += 50
    if a >= 66:
        off += 30
    return max(start * (100 - min(off, 70)) / 100, 1)

a = askAge()
d = askDistance()
p = askPass()
n = askDay()
print(f"Fare: {getFare(a,d,p,n):.2f}")
