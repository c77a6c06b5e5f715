import sys
import os.path

teams = []   # each one is [name, played, won, drawn, lost, diff, points, goals]

def getTeam(name):
    for t in teams:
        if t[0] == name:
            return t
    t = [name, 0, 0, 0, 0, 0, 0, 0]
    teams.append(t)
    return t

def win(winner, loser):
    winner[2] += 1
    winner[6] += 3
    loser[4] += 1

if len(sys.argv) == 3 and os.path.exists(sys.argv[1]):
    infile = open(sys.argv[1], "r")
    infile.readline()
    matchCount = 0
    for line in infile:
        parts = line.rstrip().split(",")
        home = getTeam(parts[0])
        away = getTeam(parts[1])
        matchCount += 1
        home[1] += 1
        away[1] += 1
        home[7] += int(parts[2])
        away[7] += int(parts[3])
        home[5] += int(parts[2]) - int(parts[3])
        away[5] += int(parts[3]) - int(parts[2])
        if parts[2] > parts[3]:
            win(home, away)
        elif parts[2] < parts[3]:
            win(away, home)
        else:
            for t in [home, away]:
                t[3] += 1
                t[6] += 1
    infile.close()

    teams.sort(key=lambda t: (-t[6], -t[5], -t[7], t[0]))
    outfile = open(sys.argv[2], "w")
    outfile.write("pos,team,played,won,drawn,lost,diff,points\n")
    for i in range(0, len(teams)):
        outfile.write(str(i + 1))
        for j in range(7):
            outfile.write("," + str(teams[i][j]))
        outfile.write("\n")
    outfile.close()
    if matchCount > 0:
        first = teams[0][0]
    else:
        first = "none"
    print("Matches:", str(matchCount) + ", teams:", str(len(teams)) + ", leader:", first)
else:
    print("Something is wrong with the file names you gave.")
    sys.exit(1)
