"""The shipped models: whether they are as quick as the benchmark's, and how long they take to compile."""

import statistics
import subprocess
import tempfile
from pathlib import Path

from against_cpp import CASES, run_shoal
from timing import ROUNDS, Table, bench, in_turns

# Each has a million agents. The birds start with the 6.3 neighbours of flock-1m's, and the boids fly a
# tenth of their sight in a tick, as those do.
SHAPES = [
    ("boids", "Cone, steering verbs and noise", "population=1e6 vision=1.0733 max-speed=0.107", 3),
    ("flocking", "Headings, as `step together:`", "population=1e6 reach=1767", 3),
    ("slime", "On 1024 × 1024 patches", "population=1e6 side=1024", 2),
]


def shapes(shoal: str) -> Table:
    table = Table(["Model", "What", "Its step, ms", "`flock-1m`'s, ms", "Ratio"])
    steps = CASES["flock-1m"].steps

    def add(model: Path, what: str, params: str, target: float) -> None:
        ratio = in_turns(
            lambda: bench(shoal, model, steps, 1, params)["steps_ms"] / steps,
            lambda: run_shoal(shoal, "flock-1m")["steps_ms"] / steps,
            rounds=3,
        )
        table.add(f"`{model.stem}`", what, *ratio.cells, holds=ratio.value <= target)

    with tempfile.TemporaryDirectory() as folder:
        for name, what, params, target in SHAPES:
            source = subprocess.check_output([shoal, "models", name], text=True)
            model = Path(folder, f"{name}.pet")
            model.write_text(source.replace("\nstep:", "\nstep together:") if name == "flocking" else source)
            add(model, what, params, target)
    return table


def model_names(shoal: str) -> list[str]:
    return [line.split()[0] for line in subprocess.check_output([shoal, "models"], text=True).splitlines()]


def compiling(shoal: str) -> Table:
    names = model_names(shoal)
    times = sorted(
        (statistics.median(bench(shoal, name, 0, 1)["compile_ms"] for _ in range(ROUNDS)), name)
        for name in names
    )
    table = Table([f"Of {len(names)} models", "Model", "ms"])
    for rank, (ms, name) in [
        ("Quickest", times[0]),
        ("Median", times[len(times) // 2]),
        ("Slowest", times[-1]),
    ]:
        table.add(rank, f"`{name}`", f"{ms:.0f}", holds=ms < 500)
    return table
