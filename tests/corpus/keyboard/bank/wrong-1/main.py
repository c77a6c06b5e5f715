import sys
balance = 0
while True:
    w = input("> ").split()
    if w[0] == "quit":
        sys.exit("Final balance: " + str(balance))
    if w[0] == "deposit":
        balance += int(w[1])
    elif int(w[1]) < balance:
        balance -= int(w[1])
    else:
        print("Insufficient funds")
        continue
    print("Balance:", balance)
