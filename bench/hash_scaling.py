#!/usr/bin/env python3
"""Times a step of the example HASH project at 10,000 and at 100,000 agents, at one density.

Usage: hash_scaling.py SHOAL. A step's time is that of a longer run less that of a shorter one.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PROJECT = Path(__file__).parents[1] / "examples" / "hash-boids"
VOLUME_EACH = 20**3 / 300
MOST = 13.0
ROUNDS = 3


def step_seconds(shoal: str, population: int, steps: int) -> float:
    side = round((VOLUME_EACH * population) ** (1 / 3))
    settings = [f"--set=population={population}", *(f"--set=topology.{a}_bounds=[0,{side}]" for a in "xyz")]

    def seconds(frames: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            subprocess.run(
                [shoal, "hash", PROJECT, f"--steps={frames}", "--seed=1", f"--out={folder}", *settings],
                check=True,
            )
            return time.perf_counter() - start

    return (seconds(2 + steps) - seconds(2)) / steps


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    rounds = [
        (step_seconds(sys.argv[1], 10_000, 6), step_seconds(sys.argv[1], 100_000, 6)) for _ in range(ROUNDS)
    ]
    small, large = map(statistics.median, zip(*rounds, strict=True))
    ratio = statistics.median(many / few for few, many in rounds)
    print(f"a step takes {small * 1000:.0f} ms and {large * 1000:.0f} ms: {ratio:.1f} times as long")
    return 0 if ratio <= MOST else 1


if __name__ == "__main__":
    sys.exit(main())
