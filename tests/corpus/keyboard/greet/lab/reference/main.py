name = input("Name: ").strip() or "stranger"
age = int(input("Age: "))
print(f"Hello, {name}!")
print(f"Next year you will be {age + 1}.")
