Cell = tuple[int, int]
land = [input().split() for _ in range(3)]


def count(row: int, column: int, path: list[Cell]) -> int:
    if not (0 <= row < 3 and 0 <= column < 3) or land[row][column] == "0" or (row, column) in path:
        return 0
    if (row, column) == (2, 2):
        return 1
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    return sum(count(row + down, column + across, path + [(row, column)]) for down, across in steps)


print(count(0, 0, []))
