import re
from collections import Counter
def tally(s):
    return Counter(re.findall("\w+", s.casefold()))
