import random


class Question:
    count = 0

    def __init__(self, hard):
        Question.count += 1
        self.no = Question.count
        start = 10 if hard else 0
        stop = 100 if hard else 10
        self.left = random.randrange(start, stop)
        self.right = random.randrange(start, stop)
        self.given = []

    def solved(self):
        return self.left + self.right in self.given

    def run(self):
        while len(self.given) < 3 and not self.solved():
            print("Question {0}: {1} + {2} =".format(self.no, self.left, self.right), end=" ")
            self.given.append(int(input()))
            print("Right!" if self.solved() else "Not quite.")
        if not self.solved():
            print("The answer is {0}.".format(self.left + self.right))


while True:
    entry = input("Choose a level (1 or 2): ").strip()
    if entry in ["1", "2"]:
        break
    print("Level " + entry + " is not an option.")

good = []
while Question.count < 5:
    q = Question(entry == "2")
    q.run()
    if q.solved():
        good.append(q)
print("You scored", len(good), "out of 5.")
