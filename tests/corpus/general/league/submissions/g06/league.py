import sys, os


class Side:
    def __init__(self, name):
        self.name = name
        self.results = ""
        self.goals = 0
        self.let_in = 0

    def add(self, us, them):
        self.goals += us
        self.let_in += them
        if us == them:
            self.results += "D"
        elif us > them:
            self.results += "W"
        else:
            self.results += "L"

    def rank(self):
        return (self.results.count("W") * 3 + self.results.count("D"), self.goals - self.let_in, self.goals)

    def __lt__(self, other):
        if self.rank() == other.rank():
            return self.name < other.name
        return self.rank() > other.rank()


def main():
    if len(sys.argv) != 3:
        sys.exit("usage: league.py IN OUT")
    if not os.path.isfile(sys.argv[1]):
        sys.exit("that file doesn't exist")
    sides = {}
    lines = open(sys.argv[1]).readlines()
    del lines[0]
    for line in lines:
        one, two, g1, g2 = line.strip().split(",")
        for n in one, two:
            if n not in sides:
                sides[n] = Side(n)
        sides[one].add(int(g1), int(g2))
        sides[two].add(int(g2), int(g1))

    table = sorted(sides.values())
    out = open(sys.argv[2], "w")
    out.write("pos,team,played,won,drawn,lost,diff,points\n")
    for i, s in enumerate(table):
        r = s.results
        print(i + 1, s.name, len(r), r.count("W"), r.count("D"), r.count("L"), s.rank()[1], s.rank()[0], sep=",", file=out)
    out.close()
    leader = table[0].name
    print("Matches: {}, teams: {}, leader: {}".format(len(lines), len(table), leader))

main()
