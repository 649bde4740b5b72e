"""Times whole processes in turn, for the measuring scripts."""

import os
import statistics
import subprocess
import time
from dataclasses import dataclass


@dataclass
class Usage:
    """What one or more commands took."""

    wall: float = 0.0
    cpu: float = 0.0
    peak_mib: float = 0.0


def measure(commands: list[list[str]], allowed: tuple[int, ...] = (0,)) -> Usage:
    """Run commands one after another and add up what they take."""
    total = Usage()
    for command in commands:
        began = time.perf_counter()
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in allowed:
            raise SystemExit(f"{' '.join(command)} ended with {process.returncode}")
        total.wall += time.perf_counter() - began
        total.cpu += usage.ru_utime + usage.ru_stime
        total.peak_mib = max(total.peak_mib, usage.ru_maxrss / 1024)
    return total


def interleave(rounds: int, *sides: list[list[str]]) -> list[Usage]:
    """Measure each side once in every round, and return each side's medians."""
    samples = [[measure(side) for side in sides] for _ in range(rounds)]
    return [
        Usage(
            statistics.median(u.wall for u in side),
            statistics.median(u.cpu for u in side),
            max(u.peak_mib for u in side),
        )
        for side in zip(*samples, strict=True)
    ]
