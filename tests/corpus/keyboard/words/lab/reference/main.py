w = input("Text: ").lower().split()
for k in sorted(set(w)):
    print(f"{k:<8}{w.count(k)}")
