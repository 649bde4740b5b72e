#!/usr/bin/env python3
"""Measure how often the timing gate cries wolf, and how often it catches a slowdown.

The slowdown is planted in a second build, in which the bucket strategy `simulation`
solves one problem in four twice, which makes it about 30% slower. Another process
keeps a core busy throughout. Run it from the root of the repository.
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BUILD = ["go", "build", "-trimpath", "-ldflags=-funcalign=64"]  # as scripts/check-speed.sh builds
TABLE = Path("strategies/buckets/strategies.go")
SLOWED = """
type slowed struct {
    simulation
    calls int
}

func (s *slowed) Solve(ctx context.Context, p Problem) (Answer, error) {
    if s.calls++; s.calls%4 == 0 {
        _, _ = s.simulation.Solve(ctx, p)
    }
    return s.simulation.Solve(ctx, p)
}
"""


def build(folder: Path) -> tuple[Path, Path]:
    """Return the binary as it is, and the slowed one. The work tree is not touched."""
    source = TABLE.read_text().replace("new(simulation)", "new(slowed)")
    source = source.replace("package buckets", 'package buckets\nimport "context"')
    (folder / "slowed.go").write_text(source + SLOWED)
    overlay = folder / "overlay.json"
    overlay.write_text(json.dumps({"Replace": {str(TABLE): str(folder / "slowed.go")}}))
    same, slow = folder / "same", folder / "slow"
    subprocess.run([*BUILD, "-o", same, "./cmd/puzzlelab"], check=True)
    subprocess.run([*BUILD, "-overlay", overlay, "-o", slow, "./cmd/puzzlelab"], check=True)
    return same, slow


def check(new: Path, old: Path) -> tuple[list[str], float]:
    """Run the whole gate, and return the strategies that fail and the time taken."""
    began = time.perf_counter()
    done = subprocess.run([new, "check", "--against", old, "--format", "json"], stdout=subprocess.PIPE, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"check ended with {done.returncode}")
    failed = [f for f in json.loads(done.stdout)["findings"] if f["level"] == "fail"]
    took = time.perf_counter() - began
    print(f"{new.name}: {took:.0f} s", *(f"{f['strategy']} {f['message']}" for f in failed), file=sys.stderr)
    return [f["strategy"] for f in failed], took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--same", type=int, default=50, help="runs of a binary against itself")
    parser.add_argument("--slowed", type=int, default=20, help="runs of the slowed binary")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        same, slow = build(Path(folder))
        busy = subprocess.Popen([sys.executable, "-c", "while True: pass"])
        try:
            catches = [check(slow, same) for _ in range(args.slowed)]
            alarms = [check(same, same) for _ in range(args.same)]
        finally:
            busy.kill()
    times = [took for _, took in alarms + catches]
    print(f"false alarms: {sum(bool(failed) for failed, _ in alarms)} of {len(alarms)}")
    print(f"slowdown caught: {sum('simulation' in failed for failed, _ in catches)} of {len(catches)}")
    print(f"a check takes {statistics.median(times):.0f} s, and at most {max(times):.0f} s")


if __name__ == "__main__":
    main()
