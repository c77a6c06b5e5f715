# lab 5

def count_words(text):
  tally = {}
  for bit in text.lower().split():
    good = [i for i in range(len(bit)) if bit[i] not in ".,!?;:"]
    if good:
      word = bit[good[0]:good[-1]+1]
      tally[word] = tally.get(word,0)+1
  return tally

def mean_length(text):
  tally = count_words(text)
  if not tally: return 0.0
  return sum(len(w)*c for w,c in tally.items())/sum(tally.values())

def drop_short(words,least):
  copy = words[:]
  # backwards so deleting doesnt mess up the index
  for i in range(len(copy)-1,-1,-1):
    if len(copy[i])<least: del copy[i]
  return copy

def top_words(counts,n):
  # your place = how many words are ahead of you
  places = [None]*len(counts)
  for me in counts:
    ahead = 0
    for other in counts:
      if counts[other]>counts[me] or counts[other]==counts[me] and other<me:
        ahead += 1
    places[ahead] = me
  return places[:n]

assert count_words("Rain, rain... go away!") == {'rain': 2, 'go': 1, 'away': 1}
assert mean_length("Rain, rain... go away!") == 3.5
print("all good")
