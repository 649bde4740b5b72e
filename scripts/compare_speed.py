#!/usr/bin/env python3
"""Print puzzlelab's CPU time beside that of an earlier release and of mmstrat, the peer.

Every job runs on one thread, with the programs taking turns. Nothing else may run meanwhile.
"""

import argparse
import os
import shutil
import tempfile
from dataclasses import dataclass

from timing import interleave, measure

GREEDY = "run numberley --strategy minimax,expected-size,entropy,most-parts --count 1"
PEER_GREEDY = ("minmax", "minavg", "entropy", "parts")


def mastermind(places: int, colours: int) -> str:
    return f"--rules mastermind --length {places} --digits 1-{colours:x}"


LARGE = mastermind(5, 8)


@dataclass
class Job:
    """One comparison. The peer takes part if it has rules for it."""

    group: str
    name: str
    rounds: int
    flags: str
    peer_rules: str = ""
    peer_strategies: tuple[str, ...] = ("optimal",)


JOBS = [
    Job("greedy", "greedy, bulls and cows", 41, f"{GREEDY} --rules bulls-and-cows", "bc", PEER_GREEDY),
    Job("greedy", "greedy, MM(5,8)", 3, f"{GREEDY} {LARGE}", "lg", PEER_GREEDY),
    Job("search", "optimum, MM(4,7)", 1, f"optimize {mastermind(4, 7)}", "p4c7r"),
    Job("search", "optimum, Numberley", 3, "optimize"),
    Job("search", "optimum, MM(4,9)", 3, f"optimize {mastermind(4, 9)}"),
    Job("long", "optimum, MM(4,10)", 1, f"optimize {mastermind(4, 10)}"),
    Job("long", "optimum, MM(5,6)", 1, f"optimize {mastermind(5, 6)}"),
    Job("purego", "purego greedy, bulls and cows", 11, f"{GREEDY} --rules bulls-and-cows", "bc", PEER_GREEDY),
    Job("purego", "purego greedy, MM(5,8)", 1, f"{GREEDY} {LARGE}", "lg", PEER_GREEDY),
    Job("purego", "purego optimum, MM(4,7)", 1, f"optimize {mastermind(4, 7)}", "p4c7r"),
]


def command(lab: str, flags: str) -> list[str]:
    return [lab, *flags.split(), "--threads", "1"]


def compare(job: Job, lab: str, release: str | None, peer: str | None) -> None:
    others = {}
    if release:
        others["the release"] = [command(release, job.flags)]
    if peer and job.peer_rules:
        others["the peer"] = [[peer, "-S", "-r", job.peer_rules, "-s", name] for name in job.peer_strategies]
    ours, *theirs = interleave(job.rounds, [command(lab, job.flags)], *others.values())
    line = f"{job.name}: {ours.cpu:.3f} s, {ours.peak_mib:.0f} MiB"
    for name, usage in zip(others, theirs, strict=True):
        line += f"; {name} {usage.cpu:.3f} s, {usage.cpu / ours.cpu:.2f} times as long"
    print(f"{line} (rounds: {job.rounds})", flush=True)


def shards(lab: str, shared: bool, count: int = 8) -> None:
    """Compare shards, run one after another, with a single search before and after them."""
    search = f"optimize {mastermind(4, 9)}"
    single = measure([command(lab, search)]).cpu
    with tempfile.TemporaryDirectory() as top:
        gathered, times = os.path.join(top, "all"), []
        for index in range(1, count + 1):
            state = gathered if shared else os.path.join(top, str(index))
            times.append(measure([[*command(lab, f"{search} --shard {index}/{count}"), "--state", state]]).cpu)
            if not shared:
                shutil.copytree(state, gathered, dirs_exist_ok=True)
        last = measure([[*command(lab, search), "--state", gathered]]).cpu
    single = (single + measure([command(lab, search)]).cpu) / 2
    print(
        f"{count} shards of MM(4,9) in {'one folder' if shared else 'a folder each'}, beside {single:.2f} s: "
        f"the longest {max(times) / single:.2f}, together {sum(times) / single:.2f}, the last run {last / single:.2f}",
        flush=True,
    )


def main() -> None:
    groups = ["greedy", "search", "shards", "purego", "long"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lab", default="bin/puzzlelab")
    parser.add_argument("--release", help="the path of an earlier puzzlelab")
    parser.add_argument("--peer", help="the path of an mmstrat binary")
    parser.add_argument("--purego", nargs=2, metavar=("LAB", "RELEASE"), help="the two, built with -tags purego")
    parser.add_argument("--only", nargs="+", choices=groups, default=groups, help="the long jobs take half an hour")
    args = parser.parse_args()

    for job in (job for job in JOBS if job.group in args.only):
        if job.group != "purego":
            compare(job, args.lab, args.release, args.peer)
        elif args.purego:
            compare(job, args.purego[0], args.purego[1], args.peer)
    if "shards" in args.only:
        for shared in (True, False) * 3:
            shards(args.lab, shared)


if __name__ == "__main__":
    main()
