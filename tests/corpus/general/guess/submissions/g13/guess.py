from random import shuffle


class GuessingGame:
    def __init__(self):
        self.played = 0
        self.total = 0
        self.best = float("inf")

    def pick(self):
        hat = [i + 1 for i in range(100)]
        shuffle(hat)
        return hat.pop()

    def read(self):
        while True:
            try:
                n = int(input("Your guess: "))
                if n > 100 or n <= 0:
                    raise ValueError
                return n
            except ValueError:
                print("Sorry, I can't accept that.")

    def play(self):
        mine = self.pick()
        # print("DEBUG", mine)
        print("I have picked a number from 1 to 100.")
        misses = 0
        while (n := self.read()) != mine:
            misses += 1
            print("Go", "lower." if n > mine else "higher.")
        print("You found it in", misses + 1, "tries!" if misses else "try!")
        self.played += 1
        self.total += misses + 1
        self.best = min(self.best, misses + 1)

    def __str__(self):
        return ("Games played: " + str(self.played) + "\n"
                + "Total tries: " + str(self.total) + "\n"
                + "Mean tries: " + str(round(self.total / self.played, 1)) + "\n"
                + "Best game: " + str(self.best))


game = GuessingGame()
go = "Y"
while go == "Y":
    game.play()
    go = input("Another game? ").strip().upper()[0]
    print()
print(game)
