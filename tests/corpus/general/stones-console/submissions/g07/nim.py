import random

# Lab 5 - Nim
# last stone wins

wins_computer = 0
wins_player = 0


def get_move(board):
    ok = False
    while not ok:
        row = int(input('Which pile? '))
        take = int(input('How many stones? '))
        if row < 0 or row > 1:
            print('Error: pile has to be 0 or 1')
        elif take < 1 or take > 3:
            print('Error: take 1, 2 or 3')
        elif take > board[row]:
            print('Error: there are not that many')
        else:
            ok = True
    return row, take


def pick_move(board):
    not_empty = [i for i in (0, 1) if board[i] != 0]
    row = random.choice(not_empty)
    take = random.randint(1, board[row])
    print(f'\nI take {take} from pile {row}')
    return row, take


def main():
    global wins_computer, wins_player
    board = [int(input('Stones for pile 0? ')), int(input('Stones for pile 1? '))]
    last = 'C'
    while any(board):
        if last == 'C':
            print(f'\nPile 0: {board[0]}')
            print(f'Pile 1: {board[1]}')
            row, take = get_move(board)
            last = 'P'
        else:
            row, take = pick_move(board)
            last = 'C'
        board[row] = board[row] - take

    if last == 'C':
        wins_computer += 1
        print('\nI win!')
    else:
        wins_player += 1
        print('\nYou win.')
    print(f"\nI've won {wins_computer}, you've won {wins_player}.")

    if int(input('Play again (0=no, 1=yes)? ')) == 1:
        print()
        main()
    else:
        print('\nThanks for playing!')


main()
