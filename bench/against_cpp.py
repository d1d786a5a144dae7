"""Shoal beside the C++ of yardstick/."""

import functools
import subprocess
from dataclasses import dataclass
from pathlib import Path

from timing import HERE, MODELS, Figures, Side, Table, bench, figures, in_turns


@dataclass
class Case:
    what: str
    steps: int
    seeds: int = 3
    params: str = ""
    target: float = 2  # the most time, as a multiple of the C++'s
    slack: float = 0.05  # between the two sides' outcomes


LARGE_FLOCK = "population=400 side=150 vision=15"
LARGE_TOWN = "side=100 population=8000 reach=2 wanted=8"
LARGE_PASTURE = "side=100 first-sheep=1000 first-wolves=500 regrowth=10 sheep-births=0.4 wolf-births=0.2"

TUNED = {
    "flock-100k": Case("100,000 birds, all at once", 100, target=0.7),
    "flock-1m": Case("A million", 20, 3, "population=1000000 side=7071", target=0.7),
    "flock-10m": Case("Ten million", 20, 1, "population=10000000 side=22361", target=0.7),
    "flock-dense": Case(
        "100,000 with nine times the neighbours", 100, 3, "vision=30", target=0.7, slack=0.08
    ),
    "life": Case("Conway's rule on 2048 × 2048", 100, target=1.5, slack=0.03),
    "flocking-small": Case("200 birds, in turns", 100, 101, target=0.9, slack=0.08),
    "flocking-large": Case("400 that see further", 100, 101, LARGE_FLOCK, target=0.9, slack=0.1),
    "schelling-small": Case("1,000 people, in turns", 20, 101, target=2.5, slack=0.005),
    "schelling-large": Case("8,000 people", 20, 101, LARGE_TOWN, target=2.25, slack=0.005),
    "wolfsheep-small": Case("Predators and prey on 25 × 25, in turns", 100, 101, target=1.75, slack=0.04),
    "wolfsheep-large": Case("On 100 × 100", 100, 101, LARGE_PASTURE, target=1.75, slack=0.02),
}

EVERYDAY = {
    "ising": Case("Spins flip, one at a time", 20, target=1.5, slack=0.01),
    "rebellion": Case("Citizens and police count one another", 15),
    "grazing": Case("Grazers move to the best patch in sight", 50, target=1.5, slack=0.01),
    "voter": Case("A random patch copies a neighbour", 100),
    "kawasaki": Case("Neighbouring patches swap their spins", 50),
    "moran": Case("One birth and one death at a time", 20),
    "packing": Case("Discs are placed where there is room", 20),
    "forest": Case("Fire spreads from patch to patch", 100),
    "fur": Case("Patches count patches at two ranges", 20),
    "outbreak": Case("Walkers infect those on their patch", 100),
    "wealth": Case("Walkers give to another on their patch", 50),
    "gossip": Case("A block for each neighbour, within a block", 20),
    "foraging": Case("Foragers take the nearest food", 30),
    "market": Case("Buyers pick from a kept set of sellers", 50),
    "households": Case("People find others by a shared number", 30),
    "culture": Case("Patches copy a trait from a neighbour's array", 50, target=1.5, slack=0.01),
    "sandpile": Case("Avalanches run from a list of unstable patches", 20_000),
    "history": Case("Traders keep their last eight prices", 100),
    "naming": Case("Speakers and hearers trim their lists of words", 30),
    "genes": Case("Cells copy the genes of a parent drawn by fitness", 50),
    "friends": Case("People count the smokers in a list of friends", 30),
}

NETWORKS = {
    "contagion": Case("An illness over four million links, all at once", 100, target=1.25, slack=0.01),
    "opinions-100k": Case("100,000 voters copy a neighbour, in turns", 100, slack=0.02),
    "opinions-1m": Case("A million voters", 20, 3, "population=1000000", slack=0.02),
}

CASES = TUNED | EVERYDAY | NETWORKS


@functools.cache
def yardstick() -> Path:
    program = HERE.parent / "build" / "yardstick"
    program.parent.mkdir(exist_ok=True)
    options = ["-std=c++20", "-O3", "-march=native", "-ffp-contract=off", "-fno-math-errno", "-fopenmp"]
    subprocess.run(["g++", *options, HERE / "yardstick" / "main.cpp", "-o", program], check=True)
    return program


def run_cpp(name: str, threads: int | None = None) -> Figures:
    return figures(yardstick(), name, environment={"OMP_NUM_THREADS": str(threads)} if threads else None)


def run_shoal(shoal: str, name: str, *options: str) -> Figures:
    """Cases whose names differ only after a hyphen have one model."""
    case = CASES[name]
    model = MODELS / f"{name.split('-')[0]}.pet"
    return bench(shoal, model, case.steps, case.seeds, case.params, *options)


def speed(cases: dict[str, Case], shoal: str) -> Table:
    table = Table(["Case", "What", "Shoal, ms", "C++, ms", "Ratio"])
    for name, case in cases.items():
        ours = Side(functools.partial(run_shoal, shoal, name))
        theirs = Side(functools.partial(run_cpp, name))
        ratio = in_turns(ours, theirs)
        holds = ratio.value <= case.target and ours.agrees_with(theirs, case.slack)
        table.add(f"`{name}`", case.what, *ratio.cells, holds=holds)
    return table


def memory(shoal: str) -> Table:
    table = Table(["Case", "Shoal, bytes a bird", "C++, bytes a bird"], labels=1)
    ours, theirs = (run["peak_bytes"] / 1e7 for run in (run_shoal(shoal, "flock-10m"), run_cpp("flock-10m")))
    table.add("`flock-10m`", f"{ours:.0f}", f"{theirs:.0f}", holds=ours <= 130)
    return table


def link_memory(shoal: str) -> Table:
    def peak_bytes(people: int) -> float:
        return bench(shoal, MODELS / "contagion.pet", 10, 1, f"population={people}")["peak_bytes"]

    table = Table(["Case", "Peak, MB", "With 100 people, MB", "Bytes a link"], labels=1)
    large, small = peak_bytes(1_000_000), peak_bytes(100)
    each = (large - small) / 4e6
    table.add("`contagion`", f"{large / 1e6:.0f}", f"{small / 1e6:.0f}", f"{each:.0f}", holds=each <= 64)
    return table
