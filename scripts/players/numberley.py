#!/usr/bin/env python3
"""A starter player for Numberley. It plays one game, guessing the lowest number that still fits.

    puzzlelab run numberley --player 'python3 numberley.py'

It is an ordinary program: you can play against it yourself. Improve `choose`.
"""

import itertools


def choose(candidates: list[str]) -> str:
    """Return the next guess, given the secrets that are still possible."""
    return candidates[0]


def score(secret: str, guess: str) -> tuple[int, int]:
    """Return the digits in the right place, and those in the wrong place."""
    placed = sum(s == g for s, g in zip(secret, guess, strict=True))
    return placed, len(set(secret) & set(guess)) - placed


def main() -> None:
    candidates = ["".join(code) for code in itertools.permutations("0123456789", 4) if code[0] != "0"]
    while candidates:
        guess = choose(candidates)
        reply = input(f"Is it {guess}? Digits in the right place, and in the wrong place: ")
        placed, misplaced = map(int, reply.split())
        if placed == 4:
            return
        candidates = [c for c in candidates if score(c, guess) == (placed, misplaced)]
    print("No number fits those replies.")


if __name__ == "__main__":
    main()
