"""Text statistics, as TASK.md describes them."""

def is_mark(c):
	return c == "." or c == "," or c == "!" or c == "?" or c == ";" or c == ":"

def cut_front(piece):
	for i, c in enumerate(piece):
		if not is_mark(c):
			return piece[i:]
	return ""

def make_list(text):
	the_words = []
	for piece in text.split():
		# cut the front, turn it round, cut again, turn it back
		piece = cut_front(cut_front(piece)[::-1])[::-1]
		if piece:
			the_words.append(piece)
	return the_words

def count_words(text: str) -> dict[str, int]:
	names = []
	totals = []
	for word in make_list(text.lower()):
		if word in names:
			totals[names.index(word)] += 1
		else:
			names.append(word)
			totals.append(1)
	return dict(zip(names, totals))

def mean_length(text: str) -> float:
	the_words = make_list(text)
	mean = 0.0
	for word in the_words:
		mean += len(word) / len(the_words)
	return mean

def drop_short(words: list[str], least: int) -> list[str]:
	flags = [len(word) >= least for word in words]
	return [word for word, flag in zip(words, flags) if flag]

def my_sort(things, key):
	for i in range(1, len(things)):
		moving = things[i]
		j = i
		while j > 0 and key(things[j-1]) > key(moving):
			things[j] = things[j-1]
			j = j - 1
		things[j] = moving

def top_words(counts: dict[str, int], n: int) -> list[str]:
	sorted_words = [*counts]
	my_sort(sorted_words, str)                        # a to z first
	my_sort(sorted_words, lambda word: -counts[word]) # then by count
	if n < len(sorted_words):
		del sorted_words[n:]
	return sorted_words
