"""Two-pile Nim, in which the computer may make any legal move."""

import random

MAX_TAKE = 3


def user_move(piles: list[int]) -> None:
    while True:
        pile = int(input("Which pile? "))
        count = int(input("How many stones? "))
        if pile in (0, 1) and 1 <= count <= min(MAX_TAKE, piles[pile]):
            piles[pile] -= count
            return
        print("Error: that move is not allowed.")


def computer_move(piles: list[int]) -> None:
    moves = [
        (pile, count)
        for pile in (0, 1)
        for count in range(1, min(MAX_TAKE, piles[pile]) + 1)
    ]
    pile, count = random.choice(moves)
    piles[pile] -= count
    print(f"\nI take {count} from pile {pile}")


def computer_wins_game() -> bool:
    piles = [int(input(f"Stones for pile {pile}? ")) for pile in (0, 1)]
    while True:
        print(f"\nPile 0: {piles[0]}\nPile 1: {piles[1]}")
        user_move(piles)
        if sum(piles) == 0:
            return False
        computer_move(piles)
        if sum(piles) == 0:
            return True


def main() -> None:
    computer_wins = user_wins = 0
    again = True
    while again:
        if computer_wins_game():
            print("\nI win!")
            computer_wins += 1
        else:
            print("\nYou win.")
            user_wins += 1
        print(f"\nI've won {computer_wins}, you've won {user_wins}.")
        again = int(input("Play again (0=no, 1=yes)? ")) == 1
        print()
    print("Thanks for playing!")


main()
