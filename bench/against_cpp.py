"""Shoal beside the hand-tuned C++ of yardstick/."""

import functools
import subprocess
from dataclasses import dataclass
from pathlib import Path

from timing import HERE, MODELS, Figures, Table, bench, figures, in_turns, median_of, whole_ms


@dataclass
class Case:
    what: str
    steps: int
    seeds: int
    params: str = ""
    target: float = 1.25
    slack: float = 0.05  # between the two sides' outcomes, which shows that they did the same work


CASES = {
    "flock-100k": Case("100,000 birds, all at once", 100, 3),
    "flock-1m": Case("A million", 20, 3, "population=1000000 side=7071"),
    "flock-10m": Case("Ten million", 20, 1, "population=10000000 side=22361"),
    "flock-dense": Case("100,000 with nine times the neighbours", 100, 3, "vision=30", slack=0.08),
    "life": Case("Conway's rule on 2048 × 2048", 100, 3, target=2, slack=0.03),
    "flocking-small": Case("200 birds, in turns", 100, 101, slack=0.08),
    "flocking-large": Case("400 that see further", 100, 101, "population=400 side=150 vision=15", slack=0.1),
    "schelling-small": Case("1,000 people, in turns", 20, 101, target=4.5, slack=0.005),
    "schelling-large": Case(
        "8,000 people", 20, 101, "side=100 population=8000 reach=2 wanted=8", target=5.5, slack=0.005
    ),
    "wolfsheep-small": Case("Predators and prey on 25 × 25, in turns", 100, 101, target=2.5, slack=0.04),
    "wolfsheep-large": Case(
        "On 100 × 100",
        100,
        101,
        "side=100 first-sheep=1000 first-wolves=500 regrowth=10 sheep-births=0.4 wolf-births=0.2",
        target=2.5,
        slack=0.02,
    ),
}


@functools.cache
def yardstick() -> Path:
    program = HERE.parent / "build" / "yardstick"
    program.parent.mkdir(exist_ok=True)
    options = ["-std=c++20", "-O3", "-march=native", "-ffp-contract=off", "-fno-math-errno", "-fopenmp"]
    subprocess.run(["g++", *options, HERE / "yardstick" / "main.cpp", "-o", program], check=True)
    return program


def run_cpp(name: str, threads: int | None = None) -> Figures:
    return figures(yardstick(), name, environment={"OMP_NUM_THREADS": str(threads)} if threads else None)


def run_shoal(shoal: str, name: str, threads: int | None = None) -> Figures:
    case = CASES[name]
    model = MODELS / f"{name.split('-')[0]}.pet"
    options = [f"--threads={threads}"] if threads else []
    return bench(shoal, model, case.steps, case.seeds, case.params, *options)


def speed(shoal: str) -> Table:
    table = Table(["Case", "What", "Shoal, ms a step", "Time over the C++'s", "Target"])
    for name, case in CASES.items():
        rounds = in_turns(functools.partial(run_shoal, shoal, name), functools.partial(run_cpp, name))
        ratio = median_of(rounds, lambda ours, theirs: whole_ms(ours) / whole_ms(theirs))
        gap = median_of(rounds, lambda ours, theirs: abs(ours["outcome"] / theirs["outcome"] - 1))
        step_ms = median_of(rounds, lambda ours, _: ours["steps_ms"]) / case.steps
        holds = ratio <= case.target and gap <= case.slack
        table.add(f"`{name}`", case.what, f"{step_ms:.3g}", f"{ratio:.2f}", f"{case.target}", holds=holds)
    return table


def scale(shoal: str) -> Table:
    table = Table(["Case", "Figure", "Shoal", "The C++"])
    ours, theirs = (run["peak_bytes"] / 1e7 for run in (run_shoal(shoal, "flock-10m"), run_cpp("flock-10m")))
    table.add(
        "`flock-10m`", "Peak memory, in bytes a bird", f"{ours:.0f}", f"{theirs:.0f}", holds=ours <= 130
    )

    rounds = in_turns(
        *(functools.partial(run_shoal, shoal, "flock-1m", threads) for threads in (1, 2)),
        *(functools.partial(run_cpp, "flock-1m", threads) for threads in (1, 2)),
    )
    ours = median_of(rounds, lambda one, two, *_: one["steps_ms"] / two["steps_ms"])
    theirs = median_of(rounds, lambda _, __, one, two: one["steps_ms"] / two["steps_ms"])
    table.add(
        "`flock-1m`", "Speed-up from a second thread", f"{ours:.2f}", f"{theirs:.2f}", holds=ours >= theirs
    )
    return table
