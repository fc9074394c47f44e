"""Stepping NumPy arrays."""

import math
from typing import Any, Literal, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._checks import whole
from ._rules import rule_of

Scalar = TypeVar("Scalar", bound=np.generic)
Edges = Literal["dead", "wrap"]

#: By default, an array that is made from a smaller one or from a pattern takes at most a gibibyte.
MAX_ARRAY_BYTES = 2**30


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


def empty(shape: tuple[int, ...], dtype: type[Scalar], max_bytes: int, itemsize: int = 1) -> NDArray[Scalar]:
    """Makes room for a result, which will take `itemsize` bytes for each item once it is converted."""
    size = math.prod(shape) * max(itemsize, np.dtype(dtype).itemsize)
    if size > whole("max_bytes", max_bytes):
        raise _native.LimitError(f"the result would take {size:,} bytes; raise max_bytes to allow that")
    return np.empty(shape, dtype)


def run_of(
    cells: NDArray[Any], generations: int, rule: str, edges: Edges
) -> tuple[NDArray[np.uint8], int, _native.Rule, bool]:
    """Checks the arguments that the stepping functions share, and converts them for the native module."""
    if cells.ndim < 2:
        raise ValueError(f"the array must have at least two dimensions, not {cells.ndim}")
    generations, parsed = whole("generations", generations), rule_of(rule)
    if edges not in ("dead", "wrap"):
        raise ValueError(f'edges must be "dead" or "wrap", not {edges!r}')
    if parsed.is_bounded:
        raise ValueError(f"the array is the grid, so give {parsed.text} without its own")
    most = {"b": 1, "i": 2 ** (8 * cells.itemsize - 1) - 1}.get(cells.dtype.kind, 255)
    if parsed.states - 1 > most:
        raise ValueError(f"{parsed.text} has {parsed.states} states, which {cells.dtype} cannot hold")
    boards = states_of(cells, parsed).reshape(math.prod(cells.shape[:-2]), *cells.shape[-2:])
    return boards, generations, parsed, edges == "wrap"


def like(cells: NDArray[Any], states: NDArray[np.uint8]) -> NDArray[Any]:
    return states.view(cells.dtype) if cells.itemsize == 1 else states.astype(cells.dtype)


@overload
def step(
    array: NDArray[Scalar], generations: int = 1, rule: str = "B3/S23", edges: Edges = "dead"
) -> NDArray[Scalar]: ...
@overload
def step(
    array: ArrayLike, generations: int = 1, rule: str = "B3/S23", edges: Edges = "dead"
) -> NDArray[Any]: ...
def step(array: ArrayLike, generations: int = 1, rule: str = "B3/S23", edges: Edges = "dead") -> NDArray[Any]:
    """Runs an array, and returns a new one of the same shape and dtype.

    The last two axes are a board's rows and columns, and any before them make a batch of boards.

    Under a rule with two states, any cell that is not 0 is alive, and live cells come back as 1.
    Under one with more, the values are the states. Beyond the `edges` all is `"dead"`, or they
    `"wrap"` round to the opposite ones.
    """
    cells = np.asarray(array)
    run, last = run_of(cells, generations, rule, edges), np.empty(cells.shape, np.uint8)
    if cells.size:
        _native.step(run, last)
    return like(cells, last)


def trajectory(
    array: ArrayLike,
    generations: int = 1,
    rule: str = "B3/S23",
    edges: Edges = "dead",
    *,
    max_bytes: int = MAX_ARRAY_BYTES,
) -> NDArray[Any]:
    """Runs an array as `step` does, and returns every generation from 0, along a new first axis.

    Raises LimitError if the result would take more than `max_bytes`.
    """
    cells = np.asarray(array)
    run = run_of(cells, generations, rule, edges)
    every = empty((run[1] + 1, *cells.shape), np.uint8, max_bytes, cells.itemsize)
    if cells.size:
        _native.trajectory(run, every)
    return like(cells, every)


def populations(
    array: ArrayLike,
    generations: int = 1,
    rule: str = "B3/S23",
    edges: Edges = "dead",
    *,
    max_bytes: int = MAX_ARRAY_BYTES,
) -> NDArray[np.int64]:
    """Runs an array as `step` does, and returns each board's population in every generation from 0.

    The first axis is the generation, and the others are the batch's. No boards are kept. Raises LimitError
    if the result would take more than `max_bytes`.
    """
    cells = np.asarray(array)
    run = run_of(cells, generations, rule, edges)
    counts = empty((*cells.shape[:-2], run[1] + 1), np.int64, max_bytes)
    if cells.size:
        _native.populations(run, counts)
    else:
        counts.fill(0)
    return np.moveaxis(counts, -1, 0)
