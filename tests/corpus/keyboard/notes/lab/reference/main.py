print("Notes (blank line ends):")
v = list(iter(input, ""))
for i, s in enumerate(v, 1):
    print(f"{i}. {s}")
print("Saved", len(v))
