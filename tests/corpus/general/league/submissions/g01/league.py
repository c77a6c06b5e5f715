import sys
import csv

def new_team():
    return {"w": 0, "d": 0, "l": 0, "for": 0, "against": 0}

def points(t):
    return t["w"] * 3 + t["d"]

def diff(t):
    return t["for"] - t["against"]

if len(sys.argv) != 3:
    print("Usage: python3 league.py results table")
    sys.exit(1)

try:
    f = open(sys.argv[1], newline="")
except FileNotFoundError:
    print("Could not find", sys.argv[1])
    sys.exit(1)

league = {}
n = 0
for row in csv.DictReader(f):
    n += 1
    h = league.setdefault(row["home"], new_team())
    a = league.setdefault(row["away"], new_team())
    x, y = int(row["home_goals"]), int(row["away_goals"])
    h["for"] += x; h["against"] += y
    a["for"] += y; a["against"] += x
    if x > y:
        h["w"] += 1; a["l"] += 1
    elif y > x:
        a["w"] += 1; h["l"] += 1
    else:
        a["d"] += 1; h["d"] += 1
f.close()

names = sorted(league)
names.sort(key=lambda k: (points(league[k]), diff(league[k])), reverse=True)

with open(sys.argv[2], "w", newline="") as f:
    w = csv.writer(f, lineterminator="\n")
    w.writerow(["pos", "team", "played", "won", "drawn", "lost", "diff", "points"])
    for i in range(len(names)):
        t = league[names[i]]
        w.writerow([i + 1, names[i], t["w"] + t["d"] + t["l"], t["w"], t["d"], t["l"], diff(t), points(t)])

names.append("none")
print("Matches: %d, teams: %d, leader: %s" % (n, len(league), names[0]))
