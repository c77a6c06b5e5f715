from sys import argv
from pathlib import Path

if len(argv) < 3:
    print("Not enough arguments!")
    exit(1)
if len(argv) > 3:
    print("Too many arguments!")
    exit(1)
if not Path(argv[1]).is_file():
    print("No results file!")
    exit(1)

games = [l.split(",") for l in Path(argv[1]).read_text().splitlines()[1:]]
everyone = set([g[0] for g in games] + [g[1] for g in games])

rows = []
for club in everyone:
    # scores from this clubs point of view
    mine = [(int(g[2]), int(g[3])) for g in games if g[0] == club]
    mine += [(int(g[3]), int(g[2])) for g in games if g[1] == club]
    W = len([1 for s in mine if s[0] > s[1]])
    L = len([1 for s in mine if s[0] < s[1]])
    D = len(mine) - W - L
    GF = sum(s[0] for s in mine)
    GA = sum(s[1] for s in mine)
    # minus so the biggest comes first
    rows.append([-(3*W + D), GA - GF, -GF, club, len(mine), W, D, L])
rows.sort()

text = "pos,team,played,won,drawn,lost,diff,points\n"
place = 0
for r in rows:
    place += 1
    text += f"{place},{r[3]},{r[4]},{r[5]},{r[6]},{r[7]},{-r[1]},{-r[0]}\n"
Path(argv[2]).write_text(text)

if rows == []:
    print("Matches: 0, teams: 0, leader: none")
else:
    print(f"Matches: {len(games)}, teams: {place}, leader: {rows[0][3]}")
