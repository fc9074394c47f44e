"""Finding the collisions of gliders that make an object."""

from dataclasses import dataclass

from . import _native
from ._checks import whole
from ._pattern import Pattern


@dataclass(frozen=True)
class Collision:
    """Gliders that collide, and can have come from any distance."""

    #: The gliders, a little before they meet.
    pattern: Pattern
    gliders: int
    #: The generation from which only the result is left.
    generations: int
    #: The objects of the result, counted by apgcode.
    census: dict[str, int]

    @property
    def rle(self) -> str:
        """The gliders as RLE."""
        return self.pattern.to_text()


def collisions(target: Pattern | None = None, gliders: int | None = None) -> list[Collision]:
    """Returns the collisions that leave `target` and nothing else, as `lifelapse collide` does.

    They have at most this many `gliders`, 2 or 3, and those with the fewest come first. With no target,
    the default is all 71 collisions of two gliders.
    """
    if target is not None and not isinstance(target, Pattern):
        raise TypeError(f"target must be a Pattern, such as library('tub'), not {type(target).__name__}")
    most = 2 + (target is not None) if gliders is None else whole("gliders", gliders, 2, 3)
    found = _native.collisions(None if target is None else target._cells, most == 3)
    return [
        Collision(Pattern._of(cells), count, generations, {code or "other": n for code, n in census})
        for cells, count, generations, census in found
    ]
