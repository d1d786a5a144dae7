#!/usr/bin/env python3
"""Times a sweep of 2,000 small runs on two threads, beside one thread, and beside the runs alone.

Usage: sweep.py SHOAL. The sweep takes no means, since `shoal bench` reads no monitors as it goes.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

MODEL = Path(__file__).parent / "models" / "flocking.pet"
RUNS = 2000
SIZE = [str(MODEL), "--steps=100", f"--seeds={RUNS}"]
ROUNDS = 3


def seconds(*command: str) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def one_round(shoal: str) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        sweep = [shoal, "sweep", *SIZE, "--burn-in=99", f"--out={folder}/rows.csv", "--force"]
        two, one = (seconds(*sweep, f"--threads={threads}") for threads in (2, 1))
    usual = json.loads(subprocess.check_output([shoal, "bench", *SIZE, "--threads=1"]))
    return two / one, one / (RUNS * (usual["setup_ms"] + usual["steps_ms"]) / 1000)


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    shared, overhead = map(
        statistics.median, zip(*(one_round(sys.argv[1]) for _ in range(ROUNDS)), strict=True)
    )
    print(f"two threads take {shared:.2f} of one's time, which is {overhead:.2f} of the runs' own")
    return 0 if shared <= 0.6 and overhead <= 1.2 else 1


if __name__ == "__main__":
    sys.exit(main())
