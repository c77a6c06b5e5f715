print("1) Add  2) Show  0) Quit")
n = 0
while True:
    try:
        c = input("Choice: ")
    except EOFError:
        break
    if c == "0":
        break
    n += c == "1"
    print({"1": "Added", "2": f"Counter: {n}"}.get(c, "Unknown option"))
print("Bye")
