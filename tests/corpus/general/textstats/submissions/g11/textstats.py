class Word:
    def __init__(self, text, times):
        self.text = text
        self.times = times

    def __lt__(self, other):
        # "less" means nearer the top
        if self.times == other.times:
            return self.text < other.text
        return self.times > other.times


def core(piece):
    start = 0
    stop = len(piece)
    while start < stop and piece[start] in ".,!?;:":
        start += 1
    while stop > start and piece[stop - 1] in ".,!?;:":
        stop -= 1
    return piece[start:stop]


def count_words(text):
    book = {}
    for piece in text.split():
        book.setdefault(core(piece).lower(), 0)
        book[core(piece).lower()] += 1
    book.pop("", None)  # pieces that were only marks
    return book


def mean_length(text):
    chars = n = 0
    for piece in text.split():
        chars += len(core(piece))
        n += core(piece) != ""
    return chars / n if n > 0 else 0.0


def drop_short(words, least):
    survivors = list()
    for entry in words:
        if len(entry) == least or len(entry) > least:
            survivors.append(entry)
    return survivors


def top_words(counts, n):
    board = []
    for text, times in counts.items():
        board.append(Word(text, times))
        k = len(board) - 1
        while k > 0 and board[k] < board[k - 1]:
            board[k - 1], board[k] = board[k], board[k - 1]
            k -= 1
        if len(board) > n:
            board.pop()
    return [entry.text for entry in board]


def main():
    text = input("Text? ")
    choice = input("1 = count, 2 = mean, 3 = top five: ")
    if choice == "1":
        print(count_words(text))
    elif choice == "2":
        print(mean_length(text))
    else:
        print(top_words(count_words(text), 5))


if __name__ == "__main__":
    main()
