"""Reading the CSV of a sweep's results, with every bit of each number."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def _exact_floats(pandas_version: str) -> dict[str, Any]:
    """From 3.1 on, pandas reads floats exactly without this option, and warns if it is given."""
    major, minor = pandas_version.split(".")[:2]
    return {"float_precision": "round_trip"} if (int(major), int(minor)) < (3, 1) else {}


def read_table(text: bytes, text_columns: Iterable[str] = ()) -> pd.DataFrame:
    import pandas as pd  # which is slow to load, and which the command never needs

    # An enum may have a value such as `nan` or `inf`, so only an empty cell is missing.
    table: pd.DataFrame = pd.read_csv(
        io.BytesIO(text),
        dtype=dict.fromkeys(text_columns, str),
        keep_default_na=False,
        na_values=[""],
        low_memory=False,
        **_exact_floats(pd.__version__),
    )
    # Above 2**53 every float is whole, so being whole does not make a number a count.
    integers = table.select_dtypes("int64")
    too_large = [name for name, values in integers.items() if values.abs().max() > 2**53]
    return table.astype(dict.fromkeys(too_large, float))
