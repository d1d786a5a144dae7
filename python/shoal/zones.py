"""The fields of a breed of zones."""

from .agents import Agents


class Zones(Agents):
    """Fields as NumPy arrays, which are indexed [zy, zx] from the bottom left, as those of patches are.

    `zx`, `zy`, `px`, `py`, `x`, `y` and `size` can be read, but not changed.
    """

    @property
    def _is_breed(self) -> bool:
        return False

    @property
    def _has_position(self) -> bool:
        return True

    @property
    def _shape(self) -> tuple[int, ...]:
        with self._lock:
            return tuple(int(self._run.field(self._table, place)[-1]) + 1 for place in ("zy", "zx"))
