#!/usr/bin/env python3
"""A starter bot for the Tower of Hanoi. It puts the disks in place, largest first.

    puzzlelab run hanoi --bot 'python3 hanoi.py'

That is shortest for a tower on three pegs. Try it with --pegs 4 or --pairs, and improve it.
"""

import sys
from collections.abc import Iterator


def place(position: list[str], disk: int, target: str) -> Iterator[str]:
    """Yield the moves that take a disk to a peg. Disk 0 is the smallest."""
    source = position[disk]
    if source != target:
        spare = next(peg for peg in "ABC" if peg not in (source, target))
        for smaller in reversed(range(disk)):
            yield from place(position, smaller, spare)
        position[disk] = target
        yield source + target


def solve(start: str, goal: str) -> Iterator[str]:
    """Yield the moves between two positions: each disk's peg, smallest disk first."""
    position = list(start)
    for disk in reversed(range(len(goal))):
        yield from place(position, disk, goal[disk])


def main() -> None:
    for line in sys.stdin:
        match line.split():
            case ["hanoi", _disks, _pegs, start, goal]:
                print(" ".join(solve(start, goal)), flush=True)


if __name__ == "__main__":
    main()
