#!/usr/bin/env python3
"""Times a whole `school` step over the 7 nearest beside SciPy's cKDTree, which only builds and queries.

Usage: nearest.py SHOAL. Both sides use every core, and take turns so that they meet the same machine.
"""

import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

MODEL = Path(__file__).parent / "models" / "nearest.pet"
BIRDS = 200_000
SIDE = 200.0
CLUMPS = 20
CLUMP_SPREAD = 2.0
STEPS = 5
ROUNDS = 5
TARGET = 3.0


def positions(clumped: bool) -> NDArray[np.float64]:
    """The distribution that the model's setup draws from."""
    random = np.random.default_rng(1)
    if not clumped:
        return random.uniform(0, SIDE, (BIRDS, 3))
    centres = random.uniform(0, SIDE, (CLUMPS, 3))
    return (centres[random.integers(CLUMPS, size=BIRDS)] + random.normal(0, CLUMP_SPREAD, (BIRDS, 3))) % SIDE


def scipy_ms(points: NDArray[np.float64]) -> float:
    start = time.perf_counter()
    cKDTree(points, boxsize=SIDE).query(points, k=8, workers=-1)  # each point finds itself too
    return (time.perf_counter() - start) * 1000


def shoal_ms(shoal: str, clumped: bool) -> float:
    params = {"population": BIRDS, "side": SIDE, "clumps": CLUMPS if clumped else 0, "spread": CLUMP_SPREAD}
    settings = [f"--set={name}={value}" for name, value in params.items()]
    command = [shoal, "bench", str(MODEL), f"--steps={STEPS}", "--seeds=1", *settings]
    return float(json.loads(subprocess.check_output(command))["steps_ms"]) / STEPS


def main() -> int:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    ratios = []
    for name, clumped in (("uniform", False), ("clumped", True)):
        points = positions(clumped)
        rounds = [(scipy_ms(points), shoal_ms(sys.argv[1], clumped)) for _ in range(ROUNDS)]
        theirs, ours = (statistics.median(times) for times in zip(*rounds, strict=True))
        ratios.append(statistics.median(scipy / shoal for scipy, shoal in rounds))
        print(f"{name}: cKDTree {theirs:.0f} ms, Shoal {ours:.0f} ms: {ratios[-1]:.2f} times as fast")
    return 0 if min(ratios) >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
