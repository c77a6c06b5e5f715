from decimal import Decimal as D

BANDS = [(D("5"), D("2.40"), D("0")),
         (D("25"), D("1.50"), D("0.40")),
         (D("80"), D("7.00"), D("0.20"))]

# (pass, weekend) : percent
EXTRA = {(False, False): 0, (False, True): 20, (True, False): 20, (True, True): 30}


def get_whole(question, allowed):
    while True:
        value = int(input(question))
        if value in allowed:
            return value
        print("Sorry,", value, "is not allowed.")


def get_distance():
    while True:
        value = D(input("Distance in km: "))
        if 0 < value <= 80:
            return value
        print("Sorry, we go up to 80 km.")


def get_pass():
    while True:
        value = input("River pass (y/n): ").strip().upper()
        if value in ["Y", "N"]:
            return value == "Y"
        print("Sorry, I did not understand.")


def calculate(age, km, river_pass, day):
    """returns the fare"""
    if age < 5:
        return D(0)
    for limit, fixed, per_km in BANDS:
        if km <= limit:
            start = min(fixed + per_km * km, D(18))
            break
    percent = EXTRA[river_pass, day in (6, 7)]
    percent += 50 if age < 18 else 30 if age > 65 else 0
    return max(D(1), start - start * min(70, percent) / 100)


def main():
    result = calculate(get_whole("Age: ", range(121)), get_distance(),
                       get_pass(), get_whole("Day (1-7): ", range(1, 8)))
    print("Fare:", result.quantize(D("0.01")))


if __name__ == "__main__":
    main()
