class NimGame:
    """One game of nim. Each stone is an "o" in a list."""

    def __init__(self):
        self.piles = {}
        for number in range(2):
            self.piles[number] = ["o"] * int(input("Stones for pile %d? " % number))

    def finished(self):
        return not self.piles[0] and not self.piles[1]

    def grab(self, number, amount):
        for _ in range(amount):
            self.piles[number].pop()

    def human(self):
        print()
        for number, pile in self.piles.items():
            print("Pile %d: %d" % (number, len(pile)))
        self.ask()

    def ask(self):
        number = int(input("Which pile? "))
        amount = int(input("How many stones? "))
        if amount in range(1, 4) and len(self.piles.get(number, [])) >= amount:
            self.grab(number, amount)
        else:
            print("Error: against the rules!")
            self.ask()

    def robot(self):
        number = 1 if len(self.piles[1]) >= len(self.piles[0]) else 0
        amount = len(self.piles[number][:3])
        self.grab(number, amount)
        print()
        print("I take %d from pile %d" % (amount, number))

    def play(self):
        order = [("human", self.human), ("robot", self.robot)]
        while True:
            for who, move in order:
                move()
                if self.finished():
                    return who


if __name__ == "__main__":
    results = []
    reply = 1
    while reply == 1:
        results.append(NimGame().play())
        print()
        print({"human": "You win.", "robot": "I win!"}[results[-1]])
        print()
        print("I've won %d, you've won %d." % (results.count("robot"), results.count("human")))
        reply = int(input("Play again (0=no, 1=yes)? "))
        print()
    print("Thanks for playing!")
