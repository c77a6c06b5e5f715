import re

def wordlist(text):
    out = []
    for s in re.split(r"\s+", text):
        s = re.sub(r"^[.,!?;:]+", "", s)
        s = re.sub(r"[.,!?;:]+$", "", s)
        if s: out.append(s)
    return out

def count_words(text):
    c = {}
    for s in wordlist(text):
        c[s.lower()] = 1 + (c[s.lower()] if s.lower() in c else 0)
    return c

def mean_length(text):
    L = wordlist(text)
    if len(L) == 0: return 0.0
    t = 0
    for s in L: t += len(s)
    # return round(t / len(L), 2)
    return t / len(L)

def drop_short(words, least):
    return [words[i] for i in range(len(words)) if len(words[i]) >= least]

def top_words(counts, n):
    # minus so that min gives the biggest count
    pairs = [[-counts[s], s] for s in counts]
    ans = []
    while len(pairs) > 0:
        m = min(pairs)
        pairs.remove(m)
        ans.append(m[1])
        if len(ans) == n:
            break
    return ans
