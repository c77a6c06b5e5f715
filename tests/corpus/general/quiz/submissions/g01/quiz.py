import random

def choose_level():
    while True:
        lv = input("Choose a level (1 or 2): ")
        if lv == "1" or lv == "2":
            return int(lv)
        print("Please type 1 or 2.")

def make_number(lv):
    if lv == 1:
        return random.randint(0, 9)
    return random.randint(10, 99)

def main():
    lv = choose_level()
    points = 0
    for q in range(5):
        x = make_number(lv)
        y = make_number(lv)
        text = f"Question {q + 1}: {x} + {y} = "
        if int(input(text)) == x + y:
            print("Right!")
            points += 1
        else:
            print("Not quite.")
            # two more chances
            for extra in range(2):
                if int(input(text)) == x + y:
                    print("Right!")
                    break
                print("Not quite.")
            else:
                print(f"The answer is {x + y}.")
    print(f"You scored {points} out of 5.")

if __name__ == "__main__":
    main()
