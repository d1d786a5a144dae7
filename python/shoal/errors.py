"""The ways in which Shoal says no, or advises against something."""

import inspect
import warnings
from collections.abc import Sequence
from typing import NamedTuple


class Diagnostic(NamedTuple):
    """One problem at one place in a model. Lines and columns count from 1."""

    file: str
    line: int
    column: int
    length: int
    message: str
    hint: str


class Error(Exception):
    """The base of Shoal's errors. `diagnostics` has the places in the model, if any."""

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


class InputError(Error, ValueError):
    """A bad argument, param or file."""


class CompileError(InputError):
    """A model that does not compile."""


class RunError(Error):
    """A model that went wrong as it ran. The message names the tick and the agent."""


class ModelWarning(UserWarning):
    """Something in a model, or done to one, that is allowed but is probably not what was meant.

    `diagnostics` has the places in the model, if any.
    """

    def __init__(self, message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
        super().__init__(message)
        self.diagnostics = list(diagnostics)


def warn(message: str, diagnostics: Sequence[Diagnostic] = ()) -> None:
    """Issues a ModelWarning at the line that called into this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(ModelWarning(message, diagnostics), stacklevel=level)
