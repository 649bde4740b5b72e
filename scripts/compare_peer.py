#!/usr/bin/env python3
"""Print puzzlelab's CPU time beside that of mmstrat, the peer, as ratios."""

import argparse

from timing import interleave

GREEDY = "run numberley --strategy minimax,expected-size,entropy,most-parts --count 1"
PEER_GREEDY = ["minmax", "minavg", "entropy", "parts"]
LARGE = "--rules mastermind --length 5 --digits 1-8"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer", help="the path of an mmstrat binary")
    parser.add_argument("--lab", default="bin/puzzlelab")
    parser.add_argument("--quick", action="store_true", help="skip the exact searches")
    args = parser.parse_args()

    def lab(flags: str) -> list[list[str]]:
        return [[args.lab, *flags.split(), "--threads", "1"]]

    def peer(rules: str, strategies: list[str]) -> list[list[str]]:
        return [[args.peer, "-S", "-r", rules, "-s", name] for name in strategies]

    jobs = [
        ("greedy, bulls and cows", 21, f"{GREEDY} --rules bulls-and-cows", "bc", PEER_GREEDY),
        ("greedy, 5 places, 8 colours", 3, f"{GREEDY} {LARGE}", "lg", PEER_GREEDY),
        ("optimal, 7 colours", 3, "optimize --rules mastermind --digits 1-7", "p4c7r", ["optimal"]),
        ("optimal, bulls and cows", 1, "optimize --rules bulls-and-cows", "bc", ["optimal"]),
    ]
    for name, rounds, flags, rules, strategies in jobs[: 2 if args.quick else None]:
        ours, theirs = interleave(rounds, lab(flags), peer(rules, strategies))
        print(
            f"{name}: {ours.cpu:.3f} s against {theirs.cpu:.3f} s, "
            f"{theirs.cpu / ours.cpu:.1f} times as fast (rounds: {rounds})",
            flush=True,
        )


if __name__ == "__main__":
    main()
