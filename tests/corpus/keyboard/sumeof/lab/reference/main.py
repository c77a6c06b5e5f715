import sys
print("Enter numbers:")
v = [int(x) for x in sys.stdin.read().split()]
print("Count:", len(v))
print("Sum:", sum(v))
