import re
from collections import Counter

# starts and ends with something that is not a mark or a space
WORD = re.compile(r"[^\s.,!?;:](?:\S*[^\s.,!?;:])?")


def count_words(text):
    """Return how often each word occurs."""
    return dict(Counter(WORD.findall(text.lower())))


def mean_length(text):
    """Return the average word length."""
    sizes = [m.end() - m.start() for m in WORD.finditer(text)]
    try:
        return sum(sizes) / len(sizes)
    except ZeroDivisionError:
        return 0.0


def drop_short(words, least):
    """Return the words that are long enough."""
    return [w for w in words if least <= len(w)]


def quick(items):
    # we may not use sorted() or .sort() so this is quicksort
    if len(items) < 2:
        return items
    pivot, *others = items
    return quick([x for x in others if x < pivot]) + [pivot] + quick([x for x in others if x > pivot])


def top_words(counts, n):
    """Return the n most common words."""
    ranking = quick([(-c, w) for w, c in counts.items()])
    return [w for _, w in ranking[:n]]


if __name__ == "__main__":
    line = input("Type a sentence: ")
    print(count_words(line))
    print("mean", mean_length(line))
