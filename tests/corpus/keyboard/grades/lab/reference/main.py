while True:
    s = input("Score: ")
    if s.isdigit() and int(s) <= 100:
        break
    print("Invalid score.")
n = int(s)
print("Grade:", "A" if n >= 90 else "B" if n >= 80 else "C" if n >= 70 else "F")
