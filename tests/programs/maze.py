rows, columns, obstacles = map(int, input().split())
start_row, start_column, finish_row, finish_column = map(int, input().split())
free = [[True] * (columns + 1) for _ in range(rows + 1)]
for _ in range(obstacles):
    wall_row, wall_column = map(int, input().split())
    free[wall_row][wall_column] = False


def count(row: int, column: int) -> int:
    if not (1 <= row <= rows and 1 <= column <= columns) or not free[row][column]:
        return 0
    if (row, column) == (finish_row, finish_column):
        return 1
    free[row][column] = False
    paths = sum(count(row + down, column + across) for down, across in [(0, -1), (-1, 0), (0, 1), (1, 0)])
    free[row][column] = True
    return paths


print(count(start_row, start_column))
