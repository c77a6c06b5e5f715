import random

NUMBERS = list(range(1, 101))


def ask(answer, so_far):
    '''keeps asking, gives back how many tries it took'''
    x = int(input('Your guess: '))
    if x not in NUMBERS:
        print('%d is not between 1 and 100, try again' % x)
        return ask(answer, so_far)
    if x == answer:
        return so_far + 1
    if answer > x:
        print('Go higher.')
    else:
        print('Go lower.')
    return ask(answer, so_far + 1)


def main():
    history = []
    while True:
        print('I have picked a number from 1 to 100.')
        t = ask(random.choice(NUMBERS), 0)
        if t > 1:
            print('You found it in %d tries!' % t)
        else:
            print('You found it in 1 try!')
        history = history + [t]
        more = input('Another game? ')
        print()
        if more[:1].upper() != 'Y':
            break
    history.sort()
    total = 0
    for h in history:
        total += h
    print('Games played: %d\nTotal tries: %d' % (len(history), total))
    print('Mean tries: %.1f' % (total / len(history)))
    print('Best game: %d' % history[0])


main()
