import os, sys, signal, platform
signal.signal(signal.SIGINT, lambda *a: sys.exit())
os.system("cls" if platform.system() == "Windows" else "clear")
print("1) Add  2) Show  0) Quit")
n = 0
try:
    for c in iter(lambda: input("Choice: "), "0"):
        if c == "1":
            n += 1; print("Added")
        elif c == "2": print("Counter:", n)
        else: print("Unknown option")
except (EOFError, KeyboardInterrupt):
    pass
finally:
    print("Bye", flush=True)
    os._exit(0)
