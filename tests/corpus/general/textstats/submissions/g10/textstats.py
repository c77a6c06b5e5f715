"""Text statistics, as TASK.md describes them."""


def split_up(text):
    one_line = text.replace("\r", " ").replace("\n", " ")
    parts = one_line.split(" ")
    parts = [part.strip(".,!?;:") for part in parts]
    while "" in parts:
        parts.remove("")
    return parts


def count_words(text: str) -> dict[str, int]:
    parts = split_up(text.lower())
    occurrences = {}
    for part in set(parts):
        occurrences[part] = parts.count(part)
    return occurrences


def mean_length(text: str) -> float:
    parts = split_up(text)
    if parts:
        return sum([len(part) for part in parts]) / len(parts)
    else:
        return 0.0


def drop_short(words: list[str], least: int) -> list[str]:
    kept = [string for string in words if len(string) >= least]
    return kept


def top_words(counts: dict[str, int], n: int) -> list[str]:
    pool = dict(counts)
    chosen = []
    for _ in range(n):
        if pool == {}:
            break
        highest = max(pool.values())
        tied = [word for word in pool if pool[word] == highest]
        chosen.append(min(tied))
        pool.pop(min(tied))
    return chosen
