print("Backwards:", int(input()[::-1]))
