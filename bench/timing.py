"""What the benchmarks behind docs/performance.md share."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).parent
MODELS = HERE / "models"
ROUNDS = 5

Figures = dict[str, float]


@dataclass
class Table:
    columns: list[str]
    labels: int = 2  # the columns of words, which come before those of numbers
    rows: list[list[str]] = field(default_factory=list)
    missed: list[str] = field(default_factory=list)

    def add(self, *cells: str, holds: bool = True) -> None:
        print("  ".join(cells), "" if holds else "  MISSES ITS TARGET", flush=True)
        self.rows.append(list(cells))
        if not holds:
            self.missed.append(cells[0])

    def markdown(self) -> str:
        alignment = ["---"] * self.labels + ["--:"] * (len(self.columns) - self.labels)
        return "".join(f"| {' | '.join(row)} |\n" for row in [self.columns, alignment, *self.rows])


def rounded(number: float) -> float:
    return float(f"{number:.3g}")


def shown(number: float) -> str:
    return f"{rounded(number):,.0f}" if rounded(number) >= 100 else f"{number:#.3g}"


@dataclass
class Ratio:
    """Of two times. It is worked out from them as they are shown, so that a reader gets the same."""

    top: float
    bottom: float

    @property
    def value(self) -> float:
        return rounded(self.top) / rounded(self.bottom)

    @property
    def cells(self) -> list[str]:
        quotient = shown(self.value) if self.value >= 1 else f"{self.value:.2f}"
        return [shown(self.top), shown(self.bottom), quotient]


def figures(*command: object, environment: Mapping[str, str] | None = None) -> Figures:
    """The JSON line that a command prints, and its peak memory as `peak_bytes`."""
    words = [str(word) for word in command]
    with tempfile.NamedTemporaryFile() as peak_kib:
        # Linux starts a child's peak at its parent's, so GNU time, which is small, must be the parent.
        measured = ["time", "--format=%M", f"--output={peak_kib.name}", *words]
        done = subprocess.run(measured, stdout=subprocess.PIPE, env={**os.environ, **(environment or {})})
        if done.returncode != 0:
            sys.exit(f"failed: {' '.join(words)}")
        return {**json.loads(done.stdout), "peak_bytes": int(peak_kib.read()) * 1024}


def bench(shoal: str, model: object, steps: int, seeds: int, params: str = "", *options: str) -> Figures:
    settings = [f"--set={param}" for param in params.split()]
    return figures(shoal, "bench", model, f"--steps={steps}", f"--seeds={seeds}", *settings, *options)


def whole_ms(run: Figures) -> float:
    return run["setup_ms"] + run["steps_ms"]


def timed(work: Callable[..., object], *arguments: object, **options: object) -> Callable[[], float]:
    """A function that does the work, and gives the time that it took."""

    def milliseconds() -> float:
        start = time.perf_counter()
        work(*arguments, **options)
        return (time.perf_counter() - start) * 1000

    return milliseconds


def wall_ms(*command: object) -> float:
    return timed(subprocess.run, [str(word) for word in command], check=True, capture_output=True)()


def in_turns(top: Callable[[], float], bottom: Callable[[], float], rounds: int = ROUNDS) -> Ratio:
    """The round whose ratio is the median. The sides take turns, so that a drifting machine slows both."""
    ratios = sorted((Ratio(top(), bottom()) for _ in range(rounds)), key=lambda ratio: ratio.value)
    return ratios[rounds // 2]


class Side:
    """Times runs of a model, and keeps their outcome, which shows that two sides did the same work."""

    def __init__(self, run: Callable[[], Figures]) -> None:
        self.run = run
        self.outcome = 0.0

    def __call__(self) -> float:
        run = self.run()
        self.outcome = run["outcome"]
        return whole_ms(run)

    def agrees_with(self, other: "Side", slack: float) -> bool:
        return abs(self.outcome / other.outcome - 1) <= slack
