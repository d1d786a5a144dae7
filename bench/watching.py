"""What plots and labels cost a run that nobody watches."""

import tempfile
from pathlib import Path

from timing import MODELS, Table, bench, in_turns, whole_ms

TARGET = 1.05
CASES = {
    "flock": ("birds", "population=1000000 side=7071", 20),
    "contagion": ("people", "population=1000000", 20),
}
SHOWN = """
plots:
  spread: bars(list {breed} report (x), 0, 1000, 100)
  cloud: dots(list {breed} report (x), list {breed} report (y))
view:
  {breed}:
    label: id
    line-to: nearest {breed}
"""


def unwatched(shoal: str) -> Table:
    table = Table(["Model", "With them, ms", "Without, ms", "Ratio"], labels=1)
    with tempfile.TemporaryDirectory() as folder:
        for name in CASES:
            add_case(table, shoal, name, Path(folder) / f"{name}.pet")
    return table


def add_case(table: Table, shoal: str, name: str, shown: Path) -> None:
    breed, params, steps = CASES[name]
    plain = MODELS / f"{name}.pet"
    shown.write_text(plain.read_text() + SHOWN.format(breed=breed))
    ratio = in_turns(
        lambda: whole_ms(bench(shoal, shown, steps, 1, params)),
        lambda: whole_ms(bench(shoal, plain, steps, 1, params)),
        rounds=11,
    )
    table.add(f"`{name}`", *ratio.cells, holds=ratio.value <= TARGET)
