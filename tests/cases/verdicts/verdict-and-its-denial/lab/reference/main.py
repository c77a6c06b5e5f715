print("Square" if int(input()) in (1, 4, 9) else "Not Square")
