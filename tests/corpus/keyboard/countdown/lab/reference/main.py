n = int(input("Start: "))
print("Counting down")
for i in range(n, 0, -1):
    print(i)
print("Liftoff!")
