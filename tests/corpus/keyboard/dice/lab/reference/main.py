import random
random.seed(int(input("Seed: ")))
n = int(input("Rolls: "))
r = [random.randint(1, 6) for _ in range(n)]
print("Rolled:", *r)
print("Total:", sum(r))
