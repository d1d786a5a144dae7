"""The ways in which Shoal says no."""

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
