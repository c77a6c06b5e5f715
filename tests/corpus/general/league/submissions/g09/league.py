import sys

def load(path):
    data = []
    with open(path) as fh:
        next(fh)
        for ln in fh:
            a, b, x, y = ln.split(',')
            data.append((a, int(x), int(y)))
            data.append((b, int(y), int(x)))
    return data

def tally(data):
    t = {}
    for who, f, a in data:
        p, w, d, l, gd, pts, gf = t.get(who, (0,) * 7)
        if f > a:
            w += 1
            pts += 3
        elif f < a:
            l += 1
        else:
            d += 1
            pts += 1
        t[who] = (p + 1, w, d, l, gd + f - a, pts, gf + f)
    return t

try:
    prog, src, dest = sys.argv
    data = load(src)
except ValueError:
    print('Please give exactly two file names')
    sys.exit(2)
except OSError:
    print('Problem reading the results')
    sys.exit(3)

t = tally(data)
ranking = sorted(t.items(), key=lambda e: (-e[1][5], -e[1][4], -e[1][6], e[0]))
top = 'none'
with open(dest, 'w') as fh:
    fh.write('pos,team,played,won,drawn,lost,diff,points\n')
    for n, (who, nums) in enumerate(ranking, start=1):
        if n == 1:
            top = who
        fh.write(', '.join([str(n), who] + [str(v) for v in nums[:6]]) + '\n')
print('Matches: ' + str(len(data) // 2) + ', teams: ' + str(len(t)) + ', leader: ' + top)
