"""What a second thread gains, within one run and across the runs of a sweep."""

import functools
import tempfile
from collections.abc import Callable

from against_cpp import run_cpp, run_shoal
from timing import MODELS, Table, bench, in_turns, wall_ms, whole_ms

SWEEP_RUNS = 2000
SWEEP_STEPS = 100


def sweep_ms(shoal: str, threads: int, burn_in: int = SWEEP_STEPS - 1) -> float:
    size = [f"--steps={SWEEP_STEPS}", f"--seeds={SWEEP_RUNS}", f"--burn-in={burn_in}", f"--threads={threads}"]
    with tempfile.TemporaryDirectory() as folder:
        return wall_ms(shoal, "sweep", MODELS / "flocking.pet", *size, f"--out={folder}/rows.csv")


def gains(shoal: str) -> Table:
    table = Table(["Case", "What", "One thread, ms", "Two, ms", "Ratio"])

    def add(name: str, what: str, least: float, ms: Callable[[int], float]) -> None:
        ratio = in_turns(functools.partial(ms, 1), functools.partial(ms, 2))
        table.add(name, what, *ratio.cells, holds=ratio.value >= least)

    def crowd_ms(threads: int) -> float:
        return bench(shoal, MODELS / "crowd.pet", 20, 3, "", f"--threads={threads}")["steps_ms"]

    def flock_ms(threads: int) -> float:
        return run_shoal(shoal, "flock-1m", f"--threads={threads}")["steps_ms"]

    add("`crowd`", "A million cells that move, die and divide", 1.85, crowd_ms)
    add("`flock-1m`", "A million birds", 1.85, flock_ms)
    add("`flock-1m`", "The same in the tuned C++", 0, lambda n: run_cpp("flock-1m", n)["steps_ms"])
    add("Sweep", f"{SWEEP_RUNS:,} runs of `flocking-small`", 1.67, functools.partial(sweep_ms, shoal))
    return table


def sweeps(shoal: str) -> Table:
    table = Table(["Monitors are read", "The sweep, ms", "Its runs alone, ms", "Ratio"], labels=1)

    def runs_ms() -> float:
        return SWEEP_RUNS * whole_ms(run_shoal(shoal, "flocking-small", "--threads=1"))

    at_end = in_turns(functools.partial(sweep_ms, shoal, 1), runs_ms, rounds=3)
    table.add("At the end", *at_end.cells, holds=at_end.value <= 1.2)
    each_tick = in_turns(functools.partial(sweep_ms, shoal, 1, burn_in=0), runs_ms, rounds=3)
    table.add("At every tick", *each_tick.cells)
    return table
