def fill(placed: str, rest: str) -> None:
    if not rest:
        print(placed)
    for index, digit in enumerate(rest):
        fill(placed + digit, rest[:index] + rest[index + 1:])


fill("", "123456789"[:int(input())])
