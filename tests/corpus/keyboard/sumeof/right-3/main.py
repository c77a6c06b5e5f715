import fileinput, atexit
nums = []
@atexit.register
def report():
    print("Count: {}".format(len(nums)))
    print("Sum: {}".format(sum(nums)))

print("Enter numbers:")
with fileinput.input() as f:
    for line in f:
        nums += map(int, line.split())
