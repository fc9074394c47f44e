"""Stepping NumPy arrays."""

from typing import Any, Literal, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._checks import whole
from ._rules import rule_of

Scalar = TypeVar("Scalar", bound=np.generic)
Edges = Literal["dead", "wrap"]


def states_of(array: NDArray[Any], rule: _native.Rule) -> NDArray[np.uint8]:
    """Returns one byte for each cell, in C order. The result may share its memory with `array`."""
    if array.dtype.kind not in "biuf":
        raise TypeError(f"cells must be booleans, integers or floats, not {array.dtype}")
    if rule.states > 2 and array.dtype.kind != "b":
        is_whole = array.dtype.kind != "f" or (array == np.floor(array)).all()
        if array.size and not (is_whole and array.min() >= 0 and int(min(array.max(), 999)) < rule.states):
            raise ValueError(f"under {rule.text}, cells must be whole numbers from 0 to {rule.states - 1}")
        return np.ascontiguousarray(array, np.uint8)
    as_bytes = array if array.itemsize == 1 else array != 0
    return np.ascontiguousarray(as_bytes).view(np.uint8)


def two_dimensional(array: ArrayLike) -> NDArray[Any]:
    cells = np.asarray(array)
    if cells.ndim != 2:
        raise ValueError(f"the array must have two dimensions, not {cells.ndim}")
    return cells


@overload
def step(
    array: NDArray[Scalar], generations: int = 1, rule: str = "B3/S23", edges: Edges = "dead"
) -> NDArray[Scalar]: ...
@overload
def step(
    array: ArrayLike, generations: int = 1, rule: str = "B3/S23", edges: Edges = "dead"
) -> NDArray[Any]: ...
def step(array: ArrayLike, generations: int = 1, rule: str = "B3/S23", edges: Edges = "dead") -> NDArray[Any]:
    """Runs a two-dimensional array, and returns a new one of the same shape and dtype.

    Under a rule with two states, any cell that is not 0 is alive, and live cells come back as 1.
    Under one with more, the values are the states. Beyond the `edges` all is `"dead"`, or they
    `"wrap"` round to the opposite ones.
    """
    cells, generations, parsed = two_dimensional(array), whole("generations", generations), rule_of(rule)
    if edges not in ("dead", "wrap"):
        raise ValueError(f'edges must be "dead" or "wrap", not {edges!r}')
    if parsed.is_bounded:
        raise ValueError(f"the array is the grid, so give {parsed.text} without its own")
    most = {"b": 1, "i": 2 ** (8 * cells.itemsize - 1) - 1}.get(cells.dtype.kind, 255)
    if parsed.states - 1 > most:
        raise ValueError(f"{parsed.text} has {parsed.states} states, which {cells.dtype} cannot hold")
    states, after = states_of(cells, parsed), np.empty(cells.shape, np.uint8)
    if cells.size:
        _native.step(states, after, generations, parsed, edges == "wrap")
    return after.view(cells.dtype) if cells.itemsize == 1 else after.astype(cells.dtype)
