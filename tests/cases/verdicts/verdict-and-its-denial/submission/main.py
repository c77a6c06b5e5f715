if int(input()) in (1, 4, 9):
    print("Square", end="")
print("Not Square")
