import random as rnd

QUESTIONS = 5
MAX_TRIES = 3


def operands(level):
    """Two random numbers for the level."""
    limits = [(0, 9), (10, 99)][level - 1]
    return rnd.randint(*limits), rnd.randint(*limits)


level = 0
while level == 0:
    raw = input('Choose a level (1 or 2): ')
    if raw == '1':
        level = 1
    elif raw == '2':
        level = 2
    else:
        print('Error: the level has to be 1 or 2')

result = 0
for n in range(1, QUESTIONS + 1):
    first, second = operands(level)
    used = 0
    ok = False
    while not ok and used < MAX_TRIES:
        ok = int(input(f'Question {n}: {first} + {second} = ')) == first + second
        used += 1
        if ok:
            result += 1
            print('Right!')
        else:
            print('Not quite.')
    if used == MAX_TRIES:
        print(f'The answer is {first + second}.')

print(f'You scored {result} out of {QUESTIONS}.')
