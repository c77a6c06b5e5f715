b = 0
while (w := input("> ").split())[0] != "quit":
    x = int(w[1]) * (1 if w[0] == "deposit" else -1)
    if b + x < 0:
        print("Insufficient funds")
    else:
        b += x
        print("Balance:", b)
print("Final balance:", b)
