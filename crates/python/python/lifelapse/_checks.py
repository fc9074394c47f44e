"""Checking arguments, so that an error names the one at fault."""

import operator
import os
from typing import SupportsIndex

PathArgument = str | os.PathLike[str]

#: Every cell is within this many cells of the origin along each axis.
REACH = 2**61


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = 2**64 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}") from None
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least:,} to {most:,}, not {number:,}")
    return number


def place(x: SupportsIndex, y: SupportsIndex) -> tuple[int, int]:
    return whole("x", x, -2 * REACH, 2 * REACH), whole("y", y, -2 * REACH, 2 * REACH)


def rectangle(bounds: tuple[int, int, int, int], least: int = 0) -> tuple[int, int, int, int]:
    x, y, width, height = bounds
    return *place(x, y), whole("width", width, least, 2 * REACH), whole("height", height, least, 2 * REACH)
