#!/usr/bin/env python3
"""A starter bot for two buckets. It fills, pours and empties until the goal appears.

    puzzlelab run buckets --bot 'python3 buckets.py'
"""

import math
import sys


def solve(sizes: dict[str, int], goal: int, first: str) -> str:
    """Return the actions, the bucket with the goal and the litres in the other."""
    second = "two" if first == "one" else "one"
    if goal > max(sizes.values()) or goal % math.gcd(*sizes.values()):
        return "impossible"
    held, other, actions = 0, 0, 0  # the litres in the first bucket and the second
    while goal not in (held, other):
        if held == 0:
            held = sizes[first]
        elif sizes[second] == goal:
            other = goal
        elif other == sizes[second]:
            other = 0
        else:
            poured = min(held, sizes[second] - other)
            held, other = held - poured, other + poured
        actions += 1
    return f"{actions} {first} {other}" if held == goal else f"{actions} {second} {held}"


def main() -> None:
    for line in sys.stdin:
        match line.split():
            case ["buckets", one, two, goal, start]:
                print(solve({"one": int(one), "two": int(two)}, int(goal), start), flush=True)


if __name__ == "__main__":
    main()
