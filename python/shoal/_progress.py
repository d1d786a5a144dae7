"""A progress bar, for work that turns out to be long."""

import contextlib
import sys
from collections.abc import Callable, Iterator


@contextlib.contextmanager
def progress_bar(total: int, unit: str, wanted: bool | None) -> Iterator[Callable[[int], object]]:
    """Gives a function that adds to the count. By default, only a terminal or a notebook shows it."""
    if wanted is None:
        wanted = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    if not wanted:
        yield lambda _: None
        return
    from tqdm import tqdm

    with tqdm(total=total, unit=unit, delay=1, leave=False) as bar:
        yield bar.update
