PUNCT = '.,!?;:'


def tokens(text):
    for raw in text.split():
        token = raw.strip(PUNCT)
        if token:
            yield token


def count_words(text):
    freq = {}
    for token in tokens(text):
        key = token.lower()
        try:
            freq[key] += 1
        except KeyError:
            freq[key] = 1
    return freq


def mean_length(text):
    lengths = list(map(len, tokens(text)))
    return sum(lengths) / max(len(lengths), 1)


def drop_short(words, least):
    result = words
    too_short = [w for w in words if len(w) < least]
    for w in too_short:
        result.remove(w)
    return result


def goes_before(a, b, counts):
    if counts[a] != counts[b]:
        return counts[a] > counts[b]
    return a < b


def top_words(counts, n):
    line = []
    for word in counts:
        pos = 0
        while pos < len(line) and goes_before(line[pos], word, counts):
            pos += 1
        line.insert(pos, word)
    return line[:n]
