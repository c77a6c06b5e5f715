print("Backwards:", input()[::-1])
