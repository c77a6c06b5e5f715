import sys
def get():
    try:
        n = int(input("Score: "))
        if n not in range(101):
            raise ValueError
        return n
    except ValueError:
        print("Invalid score.")
        get()
n = get()
for low, g in ((90, "A"), (80, "B"), (70, "C"), (0, "F")):
    if n >= low:
        print("Grade:", g)
        sys.exit()
