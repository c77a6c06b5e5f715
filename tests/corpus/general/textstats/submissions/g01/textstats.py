"""Text statistics, as TASK.md describes them."""

MARKS = [".", ",", "!", "?", ";", ":"]


def trim(piece):
    while len(piece) > 0 and piece[0] in MARKS:
        piece = piece[1:]
    while len(piece) > 0 and piece[-1] in MARKS:
        piece = piece[:-1]
    return piece


def get_words(text):
    found = []
    current = ""
    for ch in text + " ":   # extra space so the last word gets finished
        if ch.isspace():
            current = trim(current)
            if current != "":
                found.append(current)
            current = ""
        else:
            current = current + ch
    return found


def count_words(text: str) -> dict[str, int]:
    d = {}
    for w in get_words(text):
        w = w.lower()
        if w in d:
            d[w] = d[w] + 1
        else:
            d[w] = 1
    return d


def mean_length(text: str) -> float:
    letters = 0
    number = 0
    for w in get_words(text):
        letters = letters + len(w)
        number = number + 1
    if number == 0:
        return 0.0
    return letters / number


def drop_short(words: list[str], least: int) -> list[str]:
    keep = []
    for i in range(len(words)):
        if not len(words[i]) < least:
            keep.append(words[i])
    return keep


def top_words(counts: dict[str, int], n: int) -> list[str]:
    w = list(counts.keys())
    for i in range(len(w)):
        best = i
        for j in range(i + 1, len(w)):
            if counts[w[j]] > counts[w[best]]:
                best = j
            elif counts[w[j]] == counts[w[best]] and w[j] < w[best]:
                best = j
        temp = w[i]
        w[i] = w[best]
        w[best] = temp
    return w[:n]
