# practising recursion for the exam

def peel(s):
    if s.startswith(tuple(".,!?;:")):
        return peel(s[1:])
    if s.endswith(tuple(".,!?;:")):
        return peel(s[:-1])
    return s


def all_words(text):
    return [w for w in map(peel, text.split()) if w != ""]


def count_words(text):
    ws = all_words(text.lower())
    table = dict.fromkeys(ws, 0)
    for w in ws:
        table[w] += 1
    return table


def total_len(ws):
    return 0 if not ws else len(ws[0]) + total_len(ws[1:])


def mean_length(text):
    ws = all_words(text)
    return float(total_len(ws)) / len(ws) if len(ws) else 0.0


def drop_short(words, least):
    if len(words) == 0:
        return []
    head = [words[0]] if len(words[0]) >= least else []
    return head + drop_short(words[1:], least)


def merge(a, b):
    if not a or not b:
        return a + b
    (wa, ca), (wb, cb) = a[0], b[0]
    if (cb, wa) < (ca, wb):
        return [a[0]] + merge(a[1:], b)
    return [b[0]] + merge(a, b[1:])


def merge_sort(pairs):
    if len(pairs) <= 1:
        return pairs
    mid = len(pairs) // 2
    return merge(merge_sort(pairs[:mid]), merge_sort(pairs[mid:]))


def top_words(counts, n):
    return [p[0] for p in merge_sort(list(counts.items()))][:n]
