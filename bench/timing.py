"""What the benchmarks behind docs/performance.md share."""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).parent
MODELS = HERE / "models"
ROUNDS = 3

Figures = dict[str, float]


@dataclass
class Table:
    columns: list[str]
    rows: list[list[str]] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)

    def add(self, *cells: str, holds: bool = True) -> None:
        print("  ".join(cells), "" if holds else "  MISSES ITS TARGET", flush=True)
        self.rows.append(list(cells))
        if not holds:
            self.missed.append(cells[0])

    def markdown(self) -> str:
        alignment = ["---", "---"] + ["--:"] * (len(self.columns) - 2)
        return "".join(f"| {' | '.join(row)} |\n" for row in [self.columns, alignment, *self.rows])


def figures(*command: object, environment: Mapping[str, str] | None = None) -> Figures:
    """The JSON line that a command prints, and its peak memory as `peak_bytes`."""
    words = [str(word) for word in command]
    process = subprocess.Popen(words, stdout=subprocess.PIPE, env={**os.environ, **(environment or {})})
    assert process.stdout is not None
    output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"failed: {' '.join(words)}")
    return {**json.loads(output), "peak_bytes": usage.ru_maxrss * 1024}


def bench(shoal: str, model: object, steps: int, seeds: int, params: str = "", *options: str) -> Figures:
    settings = [f"--set={param}" for param in params.split()]
    return figures(shoal, "bench", model, f"--steps={steps}", f"--seeds={seeds}", *settings, *options)


def whole_ms(run: Figures) -> float:
    return run["setup_ms"] + run["steps_ms"]


def in_turns(*sides: Callable[[], Figures]) -> list[tuple[Figures, ...]]:
    """Runs the sides one after another, for several rounds, so that a drifting machine slows them alike."""
    return [tuple(side() for side in sides) for _ in range(ROUNDS)]


def median_of(rounds: list[tuple[Figures, ...]], figure: Callable[..., float]) -> float:
    return statistics.median(figure(*sides) for sides in rounds)
