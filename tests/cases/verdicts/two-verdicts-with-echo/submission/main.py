n = int(input())
if n % 2:
    print(n, "is odd", end=" and ")
print("is even" if n % 2 else f"{n} is even")
