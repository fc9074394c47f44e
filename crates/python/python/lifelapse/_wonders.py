"""Gliders that build a picture, and Life inside Life."""

from typing import TypeVar

from . import _native
from ._pattern import Pattern

Kind = TypeVar("Kind", bound=Pattern)


class Fleet(Pattern):
    """Gliders, and nothing else, that leave a picture in blocks. It is a `Pattern` with these figures."""

    __slots__ = ("blocks", "generations", "gliders", "pitch")

    gliders: int
    blocks: int
    #: The block of the cell (x, y) has its top-left cell at this multiple of x and y.
    pitch: int
    #: The generation from which only the blocks are left.
    generations: int


class Machine(Pattern):
    """A board of unit cells. It is a `Pattern` with these figures."""

    __slots__ = ("cell", "period")

    #: The width of a unit cell, and the generations that stand for one.
    cell: int
    period: int


def _with_figures(kind: type[Kind], cells: _native.Cells, script: str, figures: dict[str, int]) -> Kind:
    pattern = object.__new__(kind)
    for name, value in {"_cells": cells, "_notes": (None, None, (), script), **figures}.items():
        object.__setattr__(pattern, name, value)
    return pattern


def _cells_of(pattern: Pattern) -> _native.Cells:
    if not isinstance(pattern, Pattern):
        raise TypeError(f"expected a Pattern, not {type(pattern).__name__}")
    return pattern._cells


def build(picture: Pattern) -> Fleet:
    """Returns the gliders that leave a block for each live cell of `picture`, as `lifelapse build` does."""
    cells, script, blocks, pitch, generations = _native.build(_cells_of(picture))
    figures = {"gliders": 2 * blocks, "blocks": blocks, "pitch": pitch, "generations": generations}
    return _with_figures(Fleet, cells, script, figures)


def metafy(board: Pattern, *, read: bool = False) -> Pattern:
    """Returns the `Machine` in which each cell of `board` is a unit cell, as `lifelapse metafy` does.

    With `read`, it takes such a machine after a whole number of periods, and returns its board.
    """
    cells = _native.metafy(_cells_of(board), read)
    cell, period = _native.unit_cell()
    return Pattern._of(cells) if read else _with_figures(Machine, cells, "", {"cell": cell, "period": period})
