from itertools import permutations

for digits in permutations("123456789"[:int(input())]):
    print("".join(digits))
