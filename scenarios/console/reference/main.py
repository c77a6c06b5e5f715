"""Replace this file with your own reference program."""

side = int(input("Side? "))
while side < 1:
    print("Error: a side is at least 1.")
    side = int(input("Side? "))
print(f"Area: {side * side}")
