"""Looks for hidden quadratic costs, by timing a tick at two sizes."""

import functools
import re
import tempfile
from pathlib import Path

from timing import HERE, Ratio, Table, bench, in_turns, wall_ms, whole_ms

SMALL, LARGE = 8_000, 64_000
MOST_FOR_A_RULE = 20  # linear is 8, and quadratic 64

GROWTH = 10
MOST_FOR_A_MODEL = 13
MOST_FOR_HUBS = 15

HASH_PROJECT = HERE.parent / "examples" / "hash-boids"
HASH_VOLUME_EACH = 20**3 / 300

# For each model: its ticks, and each param that sets its size, as (usual value, power of the growth).
SIZES: dict[str, tuple[int, dict[str, tuple[float, float]]]] = {
    "ants": (500, {"population": (125, 1), "reach": (35, 1 / 2)}),
    # Its world is of one size, so ten times the boids get a tenth of the area to look at.
    "boids": (100, {"population": (240, 1), "vision": (55, -1 / 2), "max-speed": (3, -1 / 2)}),
    # As shipped, each fish sees most of the school, so the rule itself is over all pairs. These see less.
    "couzin": (10, {"population": (10_000, 1), "start-size": (70, 1 / 3), "attraction": (2, 0)}),
    "culture": (100, {"side": (20, 1 / 2)}),
    "el-farol": (300, {"forecasts": (10, 1)}),
    "epidemic": (10, {"population": (10_000, 1), "first-cases": (10, 1)}),
    # Its floor is of one size, and ends up ten times as crowded.
    "evacuation": (30, {"population": (120, 1)}),
    "fire": (100, {"side": (251, 1 / 2)}),
    "flocking": (100, {"population": (300, 1), "reach": (35, 1 / 2)}),
    "leaders": (50, {"population": (1000, 1)}),
    "life": (1000, {"side": (128, 1 / 2)}),
    "metric-free": (100, {"population": (400, 1), "side": (10, 1 / 2)}),
    "murmuration": (20, {"population": (100_000, 1)}),
    "sandpile": (300, {"rain": (10, 1), "side": (101, 1 / 2)}),
    "segregation": (8, {"side": (51, 1 / 2)}),
    "slime": (100, {"population": (15_000, 1), "side": (200, 1 / 2)}),
    "small-world": (5, {"population": (1000, 1)}),
    "starlings": (100, {"population": (400, 1)}),
    # Its world is of one size too.
    "tank": (100, {"population": (250, 1), "sight": (8, -1 / 2)}),
    "termites": (100, {"population": (400, 1), "side": (101, 1 / 2)}),
    "vicsek": (300, {"population": (400, 1), "side": (10, 1 / 2)}),
    "wealth": (300, {"population": (1000, 1)}),
    "wolf-sheep": (300, {"first-sheep": (100, 1), "first-wolves": (50, 1), "side": (51, 1 / 2)}),
}


def rule_ms(shoal: str, model: Path, n: int) -> float:
    return bench(shoal, model, 1, 5, f"n={n}", "--threads=1")["steps_ms"]


def rules(shoal: str) -> Table:
    table = Table(["Rule", f"{LARGE:,} birds, ms", f"{SMALL:,} birds, ms", "Ratio"], labels=1)
    common, *named = re.split(r"^=== (.*)\n", (HERE / "ordinary.rules").read_text(), flags=re.MULTILINE)
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder, "rule.pet")
        for name, rule in zip(named[::2], named[1::2], strict=True):
            model.write_text(common + rule)
            tick_ms = functools.partial(rule_ms, shoal, model)
            ratio = in_turns(functools.partial(tick_ms, LARGE), functools.partial(tick_ms, SMALL))
            table.add(name.replace("-", " ").capitalize(), *ratio.cells, holds=ratio.value <= MOST_FOR_A_RULE)
    return table


def scaled(value: float, power: float, growth: int) -> float:
    exact = float(value * growth**power)
    return round(exact) if exact > 10 else exact


def model_ms(shoal: str, model: str, growth: int) -> float:
    ticks, sizes = SIZES[model]
    params = " ".join(f"{name}={scaled(value, power, growth)}" for name, (value, power) in sizes.items())
    return bench(shoal, model, ticks, 1, params)["steps_ms"] / ticks


def hubs_ms(shoal: str, population: int) -> float:
    return whole_ms(bench(shoal, "hubs", 400, 3, f"population={population} duration=400"))


def hubs(shoal: str) -> Table:
    table = Table(["People", "Ten times as many, ms", "That many, ms", "Ratio"], labels=1)
    for size in (10_000, 100_000):
        run_ms = functools.partial(hubs_ms, shoal)
        ratio = in_turns(functools.partial(run_ms, GROWTH * size), functools.partial(run_ms, size))
        table.add(f"{size:,}", *ratio.cells, holds=ratio.value <= MOST_FOR_HUBS)
    return table


def hash_ms(shoal: str, population: int) -> float:
    """A step's time is that of a longer run less that of a shorter one."""
    side = round((HASH_VOLUME_EACH * population) ** (1 / 3))
    settings = [f"--set=population={population}", *(f"--set=topology.{a}_bounds=[0,{side}]" for a in "xyz")]

    def run_ms(steps: int) -> float:
        with tempfile.TemporaryDirectory() as folder:
            return wall_ms(
                shoal, "hash", HASH_PROJECT, f"--steps={steps}", "--seed=1", f"--out={folder}", *settings
            )

    return (run_ms(8) - run_ms(2)) / 6


def models(shoal: str) -> Table:
    table = Table(["Model", "Ten times the size, ms", "The smaller size, ms", "Ratio"], labels=1)

    def add(name: str, ratio: Ratio) -> None:
        table.add(name, *ratio.cells, holds=ratio.value <= MOST_FOR_A_MODEL)

    for model in SIZES:
        tick_ms = functools.partial(model_ms, shoal, model)
        add(
            f"`{model}`",
            in_turns(functools.partial(tick_ms, GROWTH), functools.partial(tick_ms, 1), rounds=3),
        )
    add(
        "HASH boids, from 10,000",
        in_turns(lambda: hash_ms(shoal, 100_000), lambda: hash_ms(shoal, 10_000), rounds=3),
    )
    return table
