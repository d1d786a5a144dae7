"""Mesa's own boids and Schelling examples, unchanged, beside the same rules in Pets."""

import functools
import statistics
import time
from collections.abc import Callable
from typing import Any

from mesa.examples import BoidFlockers, Schelling
from timing import MODELS, Figures, Side, Table, bench, in_turns

SLACK = 0.2  # between the two sides' outcomes


def boids(population: int, side: int, seed: int) -> Any:
    return BoidFlockers(population_size=population, width=side, height=side, seed=seed)


def schelling(side: int, seed: int) -> Any:
    return Schelling(width=side, height=side, seed=seed)


def mean_neighbours(model: Any) -> float:
    return statistics.mean(len(boid.neighbors) for boid in model.agents)


def happy_share(model: Any) -> float:
    return float(model.happy / len(model.agents))


def run_mesa(make: Callable[[int], Any], outcome: Callable[[Any], float], steps: int, seeds: int) -> Figures:
    runs = []
    for seed in range(1, seeds + 1):
        start = time.perf_counter()
        model = make(seed)
        for _ in range(steps):
            model.step()
        runs.append(((time.perf_counter() - start) * 1000, outcome(model)))
    ms, outcomes = zip(*runs, strict=True)
    return {"setup_ms": 0, "steps_ms": statistics.median(ms), "outcome": statistics.median(outcomes)}


def speed(shoal: str) -> Table:
    table = Table(["Example", "Size", "Mesa, ms", "Shoal, ms", "Ratio"])

    def add(name: str, size: str, params: str, steps: int, mesa: Callable[[int], Figures]) -> None:
        model = MODELS / f"mesa-{name.lower()}.pet"
        ours = Side(lambda: bench(shoal, model, steps, 21, params, "--threads=1"))
        theirs = Side(lambda: mesa(steps))
        ratio = in_turns(theirs, ours, rounds=3)
        table.add(name, f"{size}, {steps} steps", *ratio.cells, holds=ours.agrees_with(theirs, SLACK))

    for population, side, steps, seeds in [(100, 100, 100, 3), (2500, 500, 10, 1)]:
        mesa = functools.partial(
            run_mesa, functools.partial(boids, population, side), mean_neighbours, seeds=seeds
        )
        add("Boids", f"{population:,} birds", f"population={population} side={side}", steps, mesa)
    for side, seeds in [(20, 5), (100, 1)]:
        mesa = functools.partial(run_mesa, functools.partial(schelling, side), happy_share, seeds=seeds)
        add("Schelling", f"{side} × {side}", f"side={side}", 20, mesa)
    return table
