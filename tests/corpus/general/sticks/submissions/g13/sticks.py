import re
from itertools import cycle

YOU, AI = "Hedgehog", "Cog"


def get(question, test):
    """ask until test says its fine"""
    while True:
        print(question)
        answer = input().strip()
        if test(answer):
            return answer
        print(f"Sorry, {answer} won't work here.")


def whole(text, most):
    return re.fullmatch(r"\d+", text) is not None and 1 <= int(text) <= most


def main():
    heap = ["|"] * int(get("How many sticks (1-30)?", lambda a: whole(a, 30)))
    first = get(f"Who starts ({YOU}, {AI})?", lambda a: a in (YOU, AI))
    previous = 1

    for player in cycle([YOU, AI] if first == YOU else [AI, YOU]):
        if not heap:
            print(player, "wins!")
            return
        print(*heap, sep="")
        if player == YOU:
            count = int(get(YOU + ", how many do you take?", lambda a: whole(a, min(3, len(heap)))))
            previous = count
        else:
            count = len(heap[1:]) % 4
            if count == 0:      # losing anyway so just copy
                count = min(previous, len(heap))
            print(f"{AI} takes {count}.")
        for _ in range(count):
            heap.pop()


main()
