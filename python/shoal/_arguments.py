"""Taking what callers give, and refusing what cannot be meant."""

import math
import numbers
import secrets
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Floats = NDArray[np.float64]
ParamValue = float | bool | str


def _with_mask(name: str, given: ArrayLike) -> tuple[Floats, NDArray[np.bool_]]:
    """The values, and which of them are masked. Plain `asarray` would use the values that a mask hides."""
    try:
        masked = np.ma.asarray(given, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"`{name}` must be an array of numbers: {error}") from None
    return np.asarray(masked.data), np.ma.getmaskarray(masked)


def _refuse_any(flaws: NDArray[np.bool_], message: str) -> None:
    if flaws.any():
        raise InputError(f"{message} at {np.argwhere(np.atleast_1d(flaws))[0].tolist()}")


def refuse_masked(name: str, mask: NDArray[np.bool_]) -> None:
    _refuse_any(mask, f"`{name}` needs every value, but is masked")


def floats(name: str, given: ArrayLike) -> Floats:
    values, mask = _with_mask(name, given)
    refuse_masked(name, mask)
    return values


def with_gaps(name: str, given: ArrayLike) -> Floats:
    """The values, with NaN for those that are masked."""
    values, mask = _with_mask(name, given)
    return np.where(mask, np.nan, values)


def finite(name: str, given: ArrayLike) -> Floats:
    values = floats(name, given)
    _refuse_any(~np.isfinite(values), f"`{name}` must be finite, but is not")
    return values


def points(name: str, given: ArrayLike, *, width: int | None = None) -> Floats:
    values = finite(name, given)
    if values.shape == (0,):
        values = values.reshape(0, width or 2)
    if values.ndim != 2 or values.shape[1] not in ((width,) if width else (2, 3)):
        raise InputError(f"`{name}` must have the shape (n, {width or '2 or 3'}), not {values.shape}")
    return values


def masked_points(
    name: str, given: ArrayLike, *, width: int | None = None
) -> tuple[Floats, NDArray[np.bool_]]:
    """Every row, and which of them have nothing masked. The others hold no useful values."""
    values, mask = _with_mask(name, given)
    rows = points(name, np.where(mask, 0.0, values), width=width)
    return rows, np.asarray(~mask.reshape(rows.shape).any(axis=1))


def present_points(name: str, given: ArrayLike, *, width: int | None = None) -> Floats:
    """The rows that have nothing masked."""
    rows, is_present = masked_points(name, given, width=width)
    return rows[is_present]


def check_pairs(positions: Floats, velocities: Floats) -> None:
    if len(velocities) != len(positions):
        raise InputError(f"there are {len(positions)} positions, but {len(velocities)} velocities")


def in_3d(values: Floats) -> Floats:
    """As the engine takes points."""
    padded = np.zeros((len(values), 3))
    padded[:, : values.shape[1]] = values
    return padded


def whole(name: str, given: float, least: int = 0, most: int = 2**62) -> int:
    if not (isinstance(given, numbers.Real) and least <= given <= most and given == int(given)):
        limit = f"{least} or more" if most >= 2**62 else f"from {least} to {most}"
        raise InputError(f"`{name}` must be a whole number, {limit}, not {given!r}")
    return int(given)


def finite_number(name: str, given: object) -> float:
    if isinstance(given, bool) or not (isinstance(given, numbers.Real) and math.isfinite(given)):
        raise InputError(f"`{name}` must be a finite number, not {given!r}")
    return float(given)


def positive(name: str, given: object) -> float:
    if (number := finite_number(name, given)) <= 0:
        raise InputError(f"`{name}` must be more than 0, not {given}")
    return number


def radius_of(name: str, given: float) -> float:
    if not float(given) >= 0:
        raise InputError(f"`{name}` must be 0 or more, not {given}")
    return float(given)


def seed_of(given: int | None) -> int:
    return secrets.randbits(32) if given is None else whole("seed", given, 0, 2**64 - 1)


def param_value(name: str, given: object) -> ParamValue:
    if isinstance(given, bool | np.bool_):
        return bool(given)
    if isinstance(given, numbers.Real):
        return float(given)
    if not isinstance(given, str):
        raise InputError(f"the param `{name}` must be a number, a boolean or an enum's value, not {given!r}")
    return str(given)


def by_name(argument: str, given: Mapping[str, object] | None) -> Mapping[str, object]:
    if given is None:
        return {}
    if not (isinstance(given, Mapping) and all(isinstance(name, str) for name in given)):
        raise InputError(f"`{argument}` must be a dict whose keys are the names of params, not {given!r}")
    return given


def param_values(given: Mapping[str, object] | None) -> dict[str, ParamValue]:
    return {name: param_value(name, value) for name, value in by_name("params", given).items()}
