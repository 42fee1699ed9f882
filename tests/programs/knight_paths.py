goal_x, goal_y = map(int, input().split())


def count(x: int, y: int) -> int:
    if not 0 <= x <= goal_x or y > goal_y:
        return 0
    if (x, y) == (goal_x, goal_y):
        return 1
    return count(x - 2, y + 1) + count(x + 2, y + 1) + count(x - 1, y + 2) + count(x + 1, y + 2)


print(count(0, 0))
