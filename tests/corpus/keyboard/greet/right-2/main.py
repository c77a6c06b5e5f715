import sys, os
def ask(p):
    sys.stdout.write(p)
    sys.stdout.flush()
    return sys.stdin.buffer.readline().decode("utf-8").strip()
name = ask("Name: ")
if not name:
    name = "stranger"
age = eval(ask("Age: "))
sys.stdin.close()
os.write(1, ("Hello, %s!\n" % name).encode())
print("Next year you will be ", age + 1, ".", sep="", flush=True)
quit()
