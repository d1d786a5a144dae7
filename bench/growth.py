#!/usr/bin/env python3
"""Looks for hidden quadratic costs: times a tick of each shipped model at ten times the agents and area.

Usage: scaling.py SHOAL [MODEL ...]. A tick includes the model's monitors, which `shoal run` reads each tick.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

GROWTH = 10
MOST = 13.0
ROUNDS = 3

# For each model: its ticks, and each param that sets its size, as (usual value, power of the growth).
SIZES: dict[str, tuple[int, dict[str, tuple[float, float]]]] = {
    "ants": (500, {"population": (125, 1), "reach": (35, 1 / 2)}),
    # Its world is of one size, so ten times the boids get a tenth of the area to look at.
    "boids": (100, {"population": (240, 1), "vision": (55, -1 / 2), "max-speed": (3, -1 / 2)}),
    # As shipped, each fish sees most of the school, so the rule itself is over all pairs. These see less.
    "couzin": (10, {"population": (10_000, 1), "start-size": (70, 1 / 3), "attraction": (2, 0)}),
    "fire": (100, {"side": (251, 1 / 2)}),
    "flocking": (100, {"population": (300, 1), "reach": (35, 1 / 2)}),
    "life": (1000, {"side": (128, 1 / 2)}),
    "murmuration": (20, {"population": (100_000, 1)}),
    "segregation": (8, {"side": (51, 1 / 2)}),
    "slime": (100, {"population": (15_000, 1), "side": (200, 1 / 2)}),
    "starlings": (100, {"population": (400, 1)}),
    "termites": (100, {"population": (400, 1), "side": (101, 1 / 2)}),
    "vicsek": (300, {"population": (400, 1), "side": (10, 1 / 2)}),
    "wolf-sheep": (300, {"first-sheep": (100, 1), "first-wolves": (50, 1), "side": (51, 1 / 2)}),
}


def scaled(value: float, power: float, growth: int) -> float:
    exact = float(value * growth**power)
    return round(exact) if exact > 10 else exact


def tick_ms(shoal: str, model: str, growth: int) -> tuple[float, float]:
    """The time of a step, and of a step with its row."""
    ticks, sizes = SIZES[model]
    settings = [f"--set={name}={scaled(value, power, growth)}" for name, (value, power) in sizes.items()]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "report.json")
        command = [shoal, "run", model, f"--steps={ticks}", "--seed=1", f"--report={path}", *settings]
        start = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        whole_ms = (time.perf_counter() - start) * 1000
        report = json.loads(path.read_text())
    running_ms = whole_ms - report["compile_ms"] - report["setup_ms"]
    return report["steps_ms"] / report["ticks"], running_ms / report["ticks"]


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    shoal, *models = sys.argv[1:]
    worst = 0.0
    for model in models or SIZES:
        rounds = [(tick_ms(shoal, model, 1), tick_ms(shoal, model, GROWTH)) for _ in range(ROUNDS)]
        step, with_row = (statistics.median(large[n] / small[n] for small, large in rounds) for n in (0, 1))
        print(f"{model:12} a step takes {step:4.1f} times as long; with its row, {with_row:4.1f}", flush=True)
        worst = max(worst, step, with_row)
    return 0 if worst <= MOST else 1


if __name__ == "__main__":
    sys.exit(main())
