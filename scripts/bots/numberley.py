#!/usr/bin/env python3
"""A starter bot for Numberley. It guesses the lowest number that still fits.

    puzzlelab run numberley --bot 'python3 numberley.py'

Improve `choose`. Print nothing but answers: debug on sys.stderr, or after a #.
"""

import itertools
import sys
from functools import cache

Rules = tuple[int, str, bool, bool]  # length, digits, repeats, leading zero
History = tuple[str, ...]  # guess, reply, guess, reply, ...


def choose(candidates: list[str]) -> str:
    """Return the next guess, given the secrets that are still possible."""
    return candidates[0]


def score(secret: str, guess: str) -> str:
    """Return the reply: digits in common, then how many of those are in place."""
    common = sum(min(secret.count(d), guess.count(d)) for d in set(guess))
    placed = sum(s == g for s, g in zip(secret, guess, strict=True))
    return f"{common}-{placed}"


@cache
def candidates_after(rules: Rules, history: History) -> list[str]:
    """Return the secrets that fit a history, in ascending order."""
    if history:
        guess, reply = history[-2:]
        return [c for c in candidates_after(rules, history[:-2]) if score(c, guess) == reply]
    length, digits, repeats, leading_zero = rules
    codes = itertools.product(digits, repeat=length) if repeats else itertools.permutations(digits, length)
    return ["".join(code) for code in codes if leading_zero or code[0] != "0"]


def main() -> None:
    rules: Rules = (4, "0123456789", False, False)
    for line in sys.stdin:
        match line.split():
            case ["rules", *settings]:
                s = dict(setting.split("=", 1) for setting in settings)
                rules = (int(s["length"]), s["digits"], s["repeats"] == "yes", s["leading-zero"] == "yes")
            case ["guess", *history]:
                print(choose(candidates_after(rules, tuple(history))), flush=True)


if __name__ == "__main__":
    main()
