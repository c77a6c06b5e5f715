"""Text statistics, as TASK.md describes them."""
from collections import defaultdict
import statistics


def count_words(text: str) -> dict[str, int]:
    seen = defaultdict(int)
    for line in text.splitlines():
        for chunk in line.split():
            chunk = chunk.strip("!,.:;?")
            if chunk == "":
                pass
            else:
                seen[chunk.casefold()] += 1
    return dict(seen)


def mean_length(text: str) -> float:
    numbers = []
    for word, times in count_words(text).items():
        numbers.extend([len(word)] * times)
    if len(numbers) < 1:
        return 0.0
    return statistics.fmean(numbers)


def drop_short(words: list[str], least: int) -> list[str]:
    new_list = []
    for s in words:
        if len(s) > least - 1:
            new_list = new_list + [s]
    return new_list


def top_words(counts: dict[str, int], n: int) -> list[str]:
    # step 1: count -> all the words with that count
    groups = defaultdict(list)
    for word in counts:
        groups[counts[word]].append(word)

    # step 2: biggest group first
    best = []
    for level in range(max(groups, default=0), 0, -1):
        group = groups[level]
        while group:
            if len(best) == n:
                return best
            first = min(group)
            group.remove(first)
            best.append(first)
    return best


sample = "One fish, two fish; red fish... blue fish!"
print("counts:", count_words(sample))
print("mean:  ", mean_length(sample))
print("top 3: ", top_words(count_words(sample), 3))
