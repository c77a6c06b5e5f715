n = int(input("Limit: "))
s = [False, False] + [True] * (n - 1)
for i in range(2, n + 1):
    if s[i]:
        for j in range(i * i, n + 1, i):
            s[j] = False
print("Result")
print("Primes:", sum(s))
