n = int(input())
print("Share:", 60 / n if n else 0.0)
