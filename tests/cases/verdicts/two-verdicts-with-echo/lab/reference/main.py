n = int(input())
print(n, "is odd" if n % 2 else "is even")
