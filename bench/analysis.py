"""The Python package's reading and measuring of tracks, beside pandas and SciPy."""

import functools
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.spatial import cKDTree
from timing import Table, in_turns, timed

import shoal

ANIMALS = 200_000
PAIRS_TARGET = 3.0
FRAMES, FISH = 5000, 1000
READING_TARGET = 2.0


@dataclass
class Dialect:
    separator: str = ","
    decimal_mark: str = "."
    line_end: str = "\n"
    encoding: str = "utf-8"

    def write(self, rows: pd.DataFrame, path: Path) -> None:
        rows.to_csv(
            path,
            index=False,
            sep=self.separator,
            decimal=self.decimal_mark,
            lineterminator=self.line_end,
            encoding=self.encoding,
        )

    def read(self, path: Path) -> pd.DataFrame:
        return pd.read_csv(path, sep=self.separator, decimal=self.decimal_mark)


def pairs(_command: str) -> Table:
    table = Table(["World", "Bins", "SciPy, ms", "Shoal, ms", "Ratio"])
    for dimensions, wraps, reach, bins in ((2, False, 5, 25), (2, True, 20, 20), (3, True, 5, 25)):
        side = ANIMALS ** (1 / dimensions)
        positions = np.random.default_rng(1).uniform(0, side, (ANIMALS, dimensions))
        edges = np.linspace(0, reach, bins + 1)
        tree = cKDTree(positions, boxsize=side if wraps else None)
        world = shoal.Topology([(0, side)] * dimensions, "wrap" if wraps else "clamp")
        ratio = in_turns(
            timed(functools.partial(tree.count_neighbors, cumulative=False), tree, edges),
            timed(shoal.pair_correlation, positions, edges, world),
        )
        name = f"{dimensions}D {'torus' if wraps else 'box'}"
        table.add(name, f"{bins}, out to {reach}", *ratio.cells, holds=ratio.value >= PAIRS_TARGET)
    return table


def reading(_command: str) -> Table:
    places = np.random.default_rng(1).uniform(0, 100, (FRAMES * FISH, 2))
    frames, ids = np.divmod(np.arange(FRAMES * FISH), FISH)
    tidy = pd.DataFrame({"frame": frames, "id": ids, "x": places[:, 0], "y": places[:, 1]})
    plain = Dialect()
    sheet = Dialect(separator=";", decimal_mark=",", line_end="\r\n", encoding="utf-8-sig")
    files = {
        "Three decimals, by frame": (tidy.round(3), plain),
        "Every digit, by animal": (tidy.sort_values(["id", "frame"]), plain),
        "Names for ids": (tidy.round(3).assign(id="fish-" + tidy["id"].astype(str)), plain),
        "Semicolons, decimal commas, CRLF and a BOM": (tidy.round(3), sheet),
    }
    table = Table(["The file has", "MB", "Shoal, ms", "pandas, ms", "Ratio"], labels=1)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "tracks.csv")
        for name, (rows, dialect) in files.items():
            dialect.write(rows, path)
            ratio = in_turns(timed(shoal.Tracks.read, path), timed(dialect.read, path))
            megabytes = path.stat().st_size / 1e6
            table.add(name, f"{megabytes:.0f}", *ratio.cells, holds=ratio.value <= READING_TARGET)
    return table
