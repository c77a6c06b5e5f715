n = int(input("n: "))
print(f"Sum 1..{n} = {n * (n + 1) // 2}")
