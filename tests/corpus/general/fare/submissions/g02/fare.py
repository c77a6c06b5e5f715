# river shuttle fare calculator

age = int(input("Age: "))
while age < 0 or age > 120:
    print("Invalid age, try again")
    age = int(input("Age: "))

km = float(input("Distance in km: "))
while km <= 0 or km > 80:
    print("Invalid distance, try again")
    km = float(input("Distance in km: "))

rp = input("River pass (y/n): ").lower()
while rp != "y" and rp != "n":
    print("Invalid answer, try again")
    rp = input("River pass (y/n): ").lower()

day = int(input("Day (1-7): "))
while day < 1 or day > 7:
    print("Invalid day, try again")
    day = int(input("Day (1-7): "))

# start price
if km <= 5:
    cost = 2.4
elif km <= 25:
    cost = 1.5 + 0.4*km
else:
    cost = 7 + 0.2*km

# discounts
p = 0
if age >= 5 and age <= 17:
    p = p + 50
if age >= 66:
    p = p + 30
if rp == "y":
    p = p + 20
if (day == 6 or day == 7) and rp == "y":
    p = p + 10
if (day == 6 or day == 7) and rp == "n":
    p = p + 20
if p > 70:
    p = 70

cost = cost - cost*p/100
# limits
if cost > 18:
    cost = 18
if cost < 1:
    cost = 1
if age < 5:
    cost = 0

print("Fare: %.2f" % cost)
