"""Text statistics, as TASK.md describes them."""


def noPunctuation(text):
    for p in ".,!?;:":
        text = text.replace(p, "")
    return text


def count_words(text: str) -> dict[str, int]:
    wordCount = dict()
    for word in noPunctuation(text).lower().split():
        if word not in wordCount:
            wordCount[word] = 0
        wordCount[word] += 1
    return wordCount


def mean_length(text: str) -> float:
    allWords = noPunctuation(text).split()
    average = 0.0
    if len(allWords) > 0:
        for word in allWords:
            average += len(word)
        average /= len(allWords)
    return average


def drop_short(words: list[str], least: int) -> list[str]:
    longWords = []
    for word in words:
        if len(word) < least:
            continue
        longWords.append(word)
    return longWords


def top_words(counts: dict[str, int], n: int) -> list[str]:
    # bubble sort
    order = list(counts.items())
    swapped = True
    while swapped:
        swapped = False
        for i in range(len(order) - 1):
            wordA, countA = order[i]
            wordB, countB = order[i + 1]
            if countA < countB or (countA == countB and wordA > wordB):
                order[i], order[i + 1] = order[i + 1], order[i]
                swapped = True
    topList = []
    for pair in order[0:n]:
        topList.append(pair[0])
    return topList
