def clean(text):
    lst = []
    for x in text.split():
        x = x.lstrip('.,!?;:').rstrip('.,!?;:')
        if len(x) != 0:
            lst.append(x.lower())
    return lst

def count_words(text):
    lst = clean(text)
    return {x: lst.count(x) for x in lst}

def mean_length(text):
    lst = clean(text)
    if lst == []:
        return 0.0
    return len(''.join(lst)) / len(lst)

def drop_short(words, least):
    return list(filter(lambda x: len(x) >= least, words))

def top_words(counts, n):
    remaining = counts.copy()
    winners = []
    for i in range(min(n, len(counts))):
        biggest = max(remaining, key=remaining.get)
        winners.append(biggest)
        del remaining[biggest]
    return winners

print(count_words("the cat and the hat"))
print(top_words({'a': 1, 'b': 5, 'c': 3}, 2))
