grid = [[".", ".", "."], [".", ".", "."], [".", ".", "."]]

def show():
    for r in range(3):
        print(grid[r][0], "|", grid[r][1], "|", grid[r][2])
        if r < 2:
            print("-" * 9)

def three(p):
    for i in range(3):
        if grid[i] == [p, p, p]:
            return True
        if [grid[0][i], grid[1][i], grid[2][i]] == [p, p, p]:
            return True
    if grid[1][1] != p:
        return False
    return (grid[0][0] == p and grid[2][2] == p) or (grid[0][2] == p and grid[2][0] == p)

def computer():
    for r in range(3):
        for c in range(3):
            if grid[r][c] == ".":
                grid[r][c] = "O"
                return r * 3 + c + 1

print("You are X and I am O.")
show()
moves = 0
result = ""
while result == "":
    try:
        n = int(input("Your cell: "))
    except ValueError:
        print("Numbers only please.")
        continue
    if n < 1 or n > 9:
        print("Pick from 1 to 9.")
        continue
    row, col = divmod(n - 1, 3)
    if grid[row][col] != ".":
        print("Somebody is already there.")
        continue
    grid[row][col] = "X"
    moves += 1
    if three("X"):
        result = "You win!"
    elif moves == 5:
        result = "It is a draw."
    else:
        print("I take cell " + str(computer()) + ".")
        if three("O"):
            result = "You lose!"
    show()
print(result)
