import random


class Game:
    def __init__(self):
        self.user = "Pirate"
        self.bot = "Parrot"
        self.sticks = None
        self.current = None

    def setup(self):
        while self.sticks is None:
            reply = input("How many sticks (1-30)?\n")
            if reply.isdigit() and int(reply) in range(1, 31):
                self.sticks = int(reply)
            else:
                print("Arr, that be no proper pile.")
        while self.current is None:
            reply = input(f"Who starts ({self.user}, {self.bot})?\n")
            if reply in (self.user, self.bot):
                self.current = reply
            else:
                print("Arr, that be nobody aboard.")

    def user_turn(self):
        while True:
            reply = input(f"{self.user}, how many do you take?\n")
            if reply.isdigit() and 1 <= int(reply) <= 3 and int(reply) <= self.sticks:
                self.sticks -= int(reply)
                self.current = self.bot
                return
            print("Arr, ye can't take that.")

    def bot_turn(self):
        if self.sticks % 4 == 1:
            amount = random.randint(1, 3)
        else:
            amount = (self.sticks - 1) % 4
        print(f"{self.bot} takes {amount}.")
        self.sticks -= amount
        self.current = self.user


g = Game()
g.setup()
while g.sticks > 0:
    print("|" * g.sticks)
    if g.current == g.user:
        g.user_turn()
    else:
        g.bot_turn()
print(f"{g.current} wins!")
