class Ticket:
    def __init__(self):
        self.amount = 0
        self.percent = 0

    def read(self, text, kind, low, high):
        answer = None
        while answer is None:
            try:
                answer = kind(input(text + ": "))
                if answer < low or answer > high:
                    raise ValueError
            except ValueError:
                print("Not valid. It has to be from", low, "to", high)
                answer = None
        return answer

    def fill_in(self):
        self.age = self.read("Age", int, 0, 120)
        self.km = self.read("Distance in km", float, 0.1, 80.0)
        self.member = None
        while self.member is None:
            self.member = {"y": True, "n": False}.get(input("River pass (y/n): ").lower())
            if self.member is None:
                print("Not valid. It has to be y or n")
        self.day = self.read("Day (1-7)", int, 1, 7)

    def step1(self):
        if self.km <= 5.0:
            self.amount = 240
        elif self.km <= 25.0:
            self.amount = 150 + 40 * self.km
        else:
            self.amount = 700 + 20 * self.km

    def step2(self):
        if self.amount > 1800:
            self.amount = 1800

    def step3(self):
        for applies, size in [(4 < self.age < 18, 50), (self.age > 65, 30), (self.member, 20),
                              (self.day > 5 and self.member, 10), (self.day > 5 and not self.member, 20)]:
            if applies:
                self.percent = min(70, self.percent + size)

    def step4(self):
        self.amount = round(self.amount * (1 - self.percent / 100))
        if self.amount < 100:
            self.amount = 100

    def step5(self):
        if self.age < 5:
            self.amount = 0


t = Ticket()
t.fill_in()
t.step1()
t.step2()
t.step3()
t.step4()
t.step5()
# print(t.percent)
print("Fare: " + format(t.amount / 100, ".2f"))
