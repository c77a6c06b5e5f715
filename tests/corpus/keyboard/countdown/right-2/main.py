import threading, time
def tick(k):
    if k == 0:
        print("Liftoff!")
        return
    print(k)
    threading.Timer(0.1, tick, [k - 1]).start()
n = int(input("Start: "))
print("Counting down")
for c in "|/-\\":
    print(c, end="\r", flush=True)
    time.sleep(0.05)
tick(n)
