#Text stats lab
#part 1
def count_words(text):
    dictionary={}
    pieces=text.lower().split()
    for p in pieces:
        p=p.strip(".,!?;:")
        if p!="" and p in dictionary:
            dictionary[p]+=1
        elif p!="":
            dictionary[p]=1
    return dictionary
#part 2
def mean_length(text):
    pieces=text.split()
    if len(pieces)==0:
        return 0.0
    total=0
    amount=0
    for p in pieces:
        size=len(p.strip(".,!?;:"))
        if size>0:
            total+=size
            amount+=1
    return total/amount
#part 3
def drop_short(words,least):
    words2=[]
    i=0
    while i<len(words):
        if len(words[i])>=least:
            words2.append(words[i])
        i+=1
    return words2
#part 4
def top_words(counts,n):
    top=[]
    while len(top)<n and len(top)<len(counts):
        bestword=None
        bestcount=0
        for w in counts:
            if w in top:
                continue
            if counts[w]>bestcount or (counts[w]==bestcount and w<bestword):
                bestword=w
                bestcount=counts[w]
        top.append(bestword)
    return top
