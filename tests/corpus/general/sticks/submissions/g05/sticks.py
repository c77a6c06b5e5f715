# last stick game

USER_NAME = "Fox"
BOT_NAME = "Circuit"


def read_int(message, low, high):
    print(message)
    try:
        value = int(input())
    except ValueError:
        print("That was not a whole number.")
        return read_int(message, low, high)
    if value < low or value > high:
        print("That number is out of range.")
        return read_int(message, low, high)
    return value


def read_starter():
    print("Who starts (%s, %s)?" % (USER_NAME, BOT_NAME))
    name = input()
    if name not in [USER_NAME, BOT_NAME]:
        print("Pick one of the two.")
        return read_starter()
    return name


def best_move(count):
    # try to leave 1, 5, 9 ...
    for k in range(1, 3):
        if k < count and (count - k) % 4 == 1:
            return k
    return 1


def play(count, current):
    if count == 0:
        print("%s wins!" % current)
        return
    print("|" * count)
    if current == BOT_NAME:
        k = best_move(count)
        print("%s takes %d." % (BOT_NAME, k))
        play(count - k, USER_NAME)
    else:
        k = read_int("%s, how many do you take?" % USER_NAME, 1, min(count, 3))
        play(count - k, BOT_NAME)


size = read_int("How many sticks (1-30)?", 1, 30)
play(size, read_starter())
