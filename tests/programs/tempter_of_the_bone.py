Cell = tuple[int, int]


def escapes(dog: Cell, door: Cell, floor: set[Cell], left: int) -> bool:
    if dog == door or left == 0:
        return dog == door and left == 0
    for step in [(dog[0], dog[1] - 1), (dog[0] - 1, dog[1]), (dog[0], dog[1] + 1), (dog[0] + 1, dog[1])]:
        if step in floor and escapes(step, door, floor - {step}, left - 1):
            return True
    return False


while True:
    rows, columns, seconds = map(int, input().split())
    if rows == 0:
        break
    cells = {(row, column): letter for row in range(rows) for column, letter in enumerate(input())}
    places = {letter: cell for cell, letter in cells.items()}
    start, finish = places["S"], places["D"]
    ground = {cell for cell, letter in cells.items() if letter in ".D"}
    possible = (sum(start) + sum(finish) + seconds) % 2 == 0 and len(ground) >= seconds
    print("YES" if possible and escapes(start, finish, ground, seconds) else "NO")
