w = int(input("Width: "))
h = int(input("Height: "))
print("Box:")
for _ in range(h):
    print(" ".join("#" * w))
print("Area:", w * h)
