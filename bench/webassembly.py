"""The WebAssembly build, under Node, beside the native one."""

from collections.abc import Callable
from pathlib import Path

import shipped
from against_cpp import run_shoal
from timing import Ratio, Table, in_turns, wall_ms, whole_ms

MOST_RATIO = 2.5
EDITS = 8
# Those with at most 100,000 agents.
SMALL = [
    "flock-100k",
    "flock-dense",
    "flocking-small",
    "flocking-large",
    "schelling-small",
    "schelling-large",
    "wolfsheep-small",
    "wolfsheep-large",
    "rebellion",
    "grazing",
    "culture",
    "sandpile",
    "opinions-100k",
]


def both_ways(time_of: Callable[[str, str], float], shoal: str, name: str) -> Ratio:
    wasm = str(Path(shoal).with_name("shoal-wasm"))
    return in_turns(lambda: time_of(wasm, name), lambda: time_of(shoal, name), rounds=3)


def run_ms(program: str, name: str) -> float:
    return whole_ms(run_shoal(program, name, "--threads=1", "--lanes=1"))


def edit_ms(program: str, name: str) -> float:
    """The time to compile a model once more, without that of starting the program."""
    return (wall_ms(program, "check", *[name] * (1 + EDITS)) - wall_ms(program, "check", name)) / EDITS


def speed(shoal: str) -> Table:
    table = Table(["Case", "WebAssembly, ms", "Native, ms", "Ratio"], labels=1)
    for name in SMALL:
        ratio = both_ways(run_ms, shoal, name)
        table.add(f"`{name}`", *ratio.cells, holds=ratio.value <= MOST_RATIO)
    return table


def compiling(shoal: str) -> Table:
    ratios = {name: both_ways(edit_ms, shoal, name) for name in shipped.model_names(shoal)}
    names = sorted(ratios, key=lambda name: ratios[name].value)
    table = Table([f"Of {len(names)} ratios", "Model", "WebAssembly, ms", "Native, ms", "Ratio"])
    for rank, name in [("Least", names[0]), ("Median", names[len(names) // 2]), ("Greatest", names[-1])]:
        table.add(rank, f"`{name}`", *ratios[name].cells, holds=ratios[name].value <= 1)
    return table
