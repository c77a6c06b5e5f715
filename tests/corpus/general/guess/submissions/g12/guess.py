"""
Number guessing lab
"""
import random
import statistics

LOW = 1
HIGH = 100

def is_yes(text):
    return "y" in text.lower()

def play_round():
    number = random.randint(LOW, HIGH)
    print(f"I have picked a number from {LOW} to {HIGH}.")
    count = 0
    attempt = None
    while attempt != number:
        attempt = int(input("Your guess: "))
        if attempt < LOW or attempt > HIGH:
            print(f"Your guess has to be between {LOW} and {HIGH}.")
        else:
            count += 1
            if attempt > number:
                print("Go lower.")
            elif attempt < number:
                print("Go higher.")
    return count

def summary(counts):
    print("Games played:", len(counts))
    print("Total tries:", sum(counts))
    print("Mean tries:", "%.1f" % statistics.mean(counts))
    print("Best game:", sorted(counts)[0])

if __name__ == "__main__":
    counts = []
    done = False
    while not done:
        counts.append(play_round())
        if counts[-1] == 1:
            print("You found it in 1 try!")
        else:
            print(f"You found it in {counts[-1]} tries!")
        done = not is_yes(input("Another game? "))
        print()
    summary(counts)
