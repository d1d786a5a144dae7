"""Fits the `tank` model to tracked fish, and draws the curves of both. docs/fitting.md walks through it.

python fit_tank.py fish.csv --centre 60 62.5 --radius 65 --out fit.png
"""

import argparse
import os
from concurrent.futures import ThreadPoolExecutor

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from numpy.typing import NDArray
from scipy.optimize import differential_evolution
from scipy.stats import qmc

import shoal

MODEL = shoal.Model.load("tank")
MIDDLE, RADIUS = 50, 45  # of the model's tank
WORLD = shoal.Topology([(MIDDLE - RADIUS, MIDDLE + RADIUS)] * 2)
FITTED = ["sight", "repulsion", "alignment", "attraction", "speed", "caution"]
BURN_IN = 300  # ticks, in which the model's fish forget the real frame that they start from
MOST_FRAMES = 100
SEED = 1

Curves = dict[str, "pd.Series[float]"]
Floats = NDArray[np.float64]
Point = dict[str, float]


def in_model_units(tracks: shoal.Tracks, centre: tuple[float, float], radius: float) -> shoal.Tracks:
    """Makes the real tank the model's, and each recorded frame a tick."""
    table = tracks.to_frame()[["frame", "id", "x", "y"]]
    table[["x", "y"]] = (table[["x", "y"]] - np.array(centre)) * RADIUS / radius + MIDDLE
    table["frame"] = np.searchsorted(tracks.frames, table["frame"])
    return shoal.Tracks.from_frame(table, topology=WORLD).between(0, MOST_FRAMES - 1)


def curves_of(tracks: shoal.Tracks) -> Curves:
    table = tracks.to_frame()
    speeds = pd.Series(np.hypot(table["velocity.x"], table["velocity.y"]))
    lags = np.unique(np.geomspace(1, len(tracks.frames) * 0.8, 12).round())
    return {
        "g": shoal.pair_correlation(tracks, np.linspace(0, 10, 26), WORLD),
        "C": shoal.velocity_correlation(tracks, np.linspace(0, 80, 21)),
        "speed": speeds.quantile(np.linspace(0.05, 0.95, 19)),
        "msd": shoal.msd(tracks, lags),
    }


def misfit(made: Curves, real: Curves) -> float:
    """The sum of the curves' mean squared errors, each against the size of the real curve."""
    errors = [
        ((made[name] - real[name]) ** 2).mean() / (real[name] ** 2).mean() for name in ("g", "C", "speed")
    ]
    # Displacements span orders of magnitude, so they are compared as ratios of distances.
    errors.append((np.log(made["msd"] / real["msd"]) ** 2).mean() / 4)
    return float(np.nan_to_num(np.sum(errors), nan=1e9))


class Trial:
    """Runs of the model that start from the first real frame."""

    def __init__(self, real: shoal.Tracks) -> None:
        self.real = real
        # A fish in the corner of a real tank would be shut outside the model's round wall.
        self.start = real.at(0)
        outwards = self.start[["x", "y"]] - MIDDLE
        pull = np.minimum(1, 0.99 * RADIUS / np.hypot(outwards["x"], outwards["y"]))
        self.start[["x", "y"]] = MIDDLE + outwards.mul(pull, axis=0)

    def monitor_errors(self, design: pd.DataFrame) -> "pd.Series[float]":
        """A sweep is the quick test of many points, but it sees only the monitors."""
        runs = shoal.sweep(
            MODEL,
            design=design,
            params={"radius": RADIUS},
            load={"fish": self.start},
            burn_in=BURN_IN,
            steps=BURN_IN + len(self.real.frames),
            seed=SEED,
            same_seeds=True,
        )
        mill_error = runs["mill_mean"] - shoal.milling(self.real).mean()
        order_error = runs["order_mean"] - shoal.polarization(self.real).mean()
        return mill_error**2 + order_error**2

    def tracks(self, point: Point, seed: int = SEED) -> shoal.Tracks:
        params = point | {"radius": RADIUS}
        sim = shoal.Simulation(MODEL, seed, params, load={"fish": self.start}, threads=1)
        sim.step(BURN_IN)
        return sim.record(len(self.real.frames) - 1, progress=False)


def fit(real: shoal.Tracks, names: list[str], points: int, rounds: int) -> tuple[Point, Point]:
    """Gives the point whose curves fit best, and the one that the monitors alone would have chosen."""
    trial, target = Trial(real), curves_of(real)
    bounds = [MODEL.ranges[name] for name in names]

    def named(values: Floats) -> Point:
        return dict(zip(names, values.tolist(), strict=True))

    def misfit_at(values: Floats) -> float:
        return misfit(curves_of(trial.tracks(named(values))), target)

    sample = qmc.scale(qmc.Sobol(len(names), rng=SEED).random(points), *np.transpose(bounds))
    by_monitors = sample[trial.monitor_errors(pd.DataFrame(sample, columns=names)).argsort()]
    likely = by_monitors[: points // 2]

    # Simulations and measures release the GIL, so threads use every core.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        by_curves = likely[np.argsort(list(pool.map(misfit_at, likely)))]
        result = differential_evolution(
            misfit_at,
            bounds,
            init=by_curves[: 8 * len(names)],
            maxiter=rounds,
            recombination=0.9,
            polish=False,  # that needs gradients, which a chaotic model does not have
            updating="deferred",
            workers=pool.map,
            rng=SEED,
        )
    return named(result.x), named(by_monitors[0])


def draw_school(axes: Axes, tracks: shoal.Tracks, title: str, color: str) -> None:
    fish = tracks.at(tracks.frames[len(tracks.frames) // 2]).dropna(subset="velocity.x")
    angles = np.arctan2(fish["velocity.y"], fish["velocity.x"])
    arrows = fish["x"], fish["y"], np.cos(angles), np.sin(angles)
    axes.quiver(*arrows, color=color, scale=32, width=0.003, headwidth=3.5, pivot="middle")
    axes.add_patch(Circle((MIDDLE, MIDDLE), RADIUS, fill=False, color="0.7"))
    axes.set(title=title, aspect="equal", xlim=(2, 98), ylim=(2, 98))
    axes.set_axis_off()


def draw(real: shoal.Tracks, best: Point, by_monitors: Point, path: str) -> None:
    """The model is run with fresh seeds, so that the figure does not flatter the fit."""
    trial = Trial(real)
    fitted = [trial.tracks(best, SEED + n) for n in range(1, 6)]
    figure, grid = plt.subplots(2, 3, figsize=(11, 7), layout="constrained", gridspec_kw={"hspace": 0.08})
    panels = dict(zip(["real", "g", "C", "model", "speed", "msd"], grid.flat, strict=True))
    draw_school(panels["real"], real, "Tracked fish", "black")
    draw_school(panels["model"], fitted[0], "Fitted model", "tab:blue")

    runs = [curves_of(each) for each in fitted]
    rough = curves_of(trial.tracks(by_monitors, SEED + 1))
    for name, curve in curves_of(real).items():
        axes, made = panels[name], pd.concat([run[name] for run in runs], axis=1)
        axes.plot(curve, "o", color="black", markersize=3.5, label="Tracked fish", zorder=3)
        axes.plot(
            made.mean(axis=1), color="tab:blue", label="Fitted to the curves, with the range of five seeds"
        )
        axes.fill_between(
            made.index, made.min(axis=1), made.max(axis=1), color="tab:blue", alpha=0.2, linewidth=0
        )
        axes.plot(rough[name], "--", color="tab:orange", label="Fitted to milling and polarization alone")
        axes.spines[["top", "right"]].set_visible(False)
    panels["g"].set(title="Pair correlation", xlabel="distance", ylabel="g(r)")
    panels["C"].set(title="Velocity correlation", xlabel="distance", ylabel="C(r)")
    panels["speed"].set(title="Speeds", xlabel="share of fish that are slower", ylabel="distance per tick")
    panels["msd"].set(title="Mean squared displacement", xlabel="lag, in ticks", xscale="log", yscale="log")
    figure.legend(
        *panels["g"].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False
    )
    figure.savefig(path, dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Fit the `tank` model to the tracks of fish in a round tank."
    )
    parser.add_argument("tracks", help="a table of tracks, with evenly spaced frames")
    parser.add_argument(
        "--centre", type=float, nargs=2, required=True, help="of the tank, in the file's units"
    )
    parser.add_argument("--radius", type=float, required=True, help="of the tank, in the file's units")
    parser.add_argument(
        "--fit", nargs="+", default=FITTED, choices=list(MODEL.ranges)[2:], help="the params to fit"
    )
    parser.add_argument("--points", type=int, default=512, help="of the design; a power of 2")
    parser.add_argument("--rounds", type=int, default=25, help="of the optimiser")
    parser.add_argument("--out", default="fit.png", help="the figure")
    options = parser.parse_args()

    real = in_model_units(shoal.Tracks.read(options.tracks), options.centre, options.radius)
    best, by_monitors = fit(real, options.fit, options.points, options.rounds)
    for name, value in best.items():
        print(f"{name} = {value:.3g}")
    draw(real, best, by_monitors, options.out)


if __name__ == "__main__":
    main()
