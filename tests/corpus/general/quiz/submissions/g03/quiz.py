from random import choice

POOLS = {"1": range(10), "2": range(10, 100)}

def attempt(label, pair, lives):
    if lives == 0:
        print("The answer is %d." % sum(pair))
        return 0
    said = input("Question %d: %d + %d = " % (label, pair[0], pair[1]))
    if int(said) != sum(pair):
        print("Not quite.")
        return attempt(label, pair, lives - 1)
    print("Right!")
    return 1

pool = None
while pool is None:
    pool = POOLS.get(input("Choose a level (1 or 2): "))
    if pool is None:
        print("Hmm, I don't know that level.")

paper = [(choice(pool), choice(pool)) for _ in range(5)]
marks = [attempt(i, p, 3) for i, p in enumerate(paper, 1)]
print("You scored %d out of %d." % (sum(marks), len(marks)))
