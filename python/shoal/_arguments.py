"""Taking what callers give, and refusing what cannot be meant."""

import numbers
import secrets
from collections.abc import Mapping

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError

Floats = NDArray[np.float64]
ParamValue = float | bool | str


def finite(name: str, given: ArrayLike) -> Floats:
    try:
        values = np.asarray(given, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise InputError(f"`{name}` must be an array of numbers: {error}") from None
    if not np.isfinite(values).all():
        place = np.argwhere(~np.isfinite(np.atleast_1d(values)))[0].tolist()
        raise InputError(f"`{name}` must be finite, but is not at {place}")
    return values


def points(name: str, given: ArrayLike, *, width: int | None = None) -> Floats:
    values = finite(name, given)
    if values.shape == (0,):
        values = values.reshape(0, width or 2)
    if values.ndim != 2 or values.shape[1] not in ((width,) if width else (2, 3)):
        raise InputError(f"`{name}` must have the shape (n, {width or '2 or 3'}), not {values.shape}")
    return values


def velocities_for(positions: Floats, given: ArrayLike) -> Floats:
    velocities = points("velocities", given, width=positions.shape[1])
    if len(velocities) != len(positions):
        raise InputError(f"there are {len(positions)} positions, but {len(velocities)} velocities")
    return velocities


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


def param_values(given: Mapping[str, object] | None) -> dict[str, ParamValue]:
    return {name: param_value(name, value) for name, value in (given or {}).items()}
