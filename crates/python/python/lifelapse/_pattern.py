"""The `Pattern` class, which is an immutable set of cells on the infinite board."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _films, _native
from ._arrays import MAX_ARRAY_BYTES, empty, states_of, two_dimensional
from ._checks import REACH, PathArgument, place, rectangle, whole
from ._reading import DEFAULTS
from ._rules import rule_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: The most generations that `identify` and `census` can be asked to try.
MAX_LIMIT = 2**27

Kind = Literal["still_life", "oscillator", "spaceship", "gun", "linear_growth", "dies", "settles", "unknown"]

#: A pattern's name, author and comments, and the script of its labels and tour.
Notes = tuple[str | None, str | None, Sequence[str], str]
NO_NOTES: Notes = None, None, (), ""


@dataclass(frozen=True)
class Identity:
    """The result of `Pattern.identify`. A field that does not apply to the pattern's kind is None."""

    kind: Kind
    #: The period in generations. For `linear_growth` and `settles`, it is the period of the population.
    period: int | None
    #: How many cells the pattern moves in one period, to the right and down.
    shift: tuple[int, int] | None
    #: A spaceship's speed, such as `c/4 diagonal`.
    speed: str | None
    apgcode: str | None
    #: The pattern's name, if the library has it.
    name: str | None
    #: The generation at which the pattern dies or settles.
    generation: int | None = None
    #: The average number of cells that change in a generation.
    heat: float | None = field(default=None, compare=False)
    #: The number of cells that ever change, and of live cells that never do.
    rotor: int | None = field(default=None, compare=False)
    stator: int | None = field(default=None, compare=False)
    #: The rotor's share of the rotor and the stator together.
    volatility: float | None = field(default=None, compare=False)
    #: The range of the population, over one period or until the pattern has settled.
    least_population: int | None = field(default=None, compare=False)
    most_population: int | None = field(default=None, compare=False)


class Pattern:
    """Cells on the infinite board, with a rule and a generation count. A pattern is immutable.

    x grows to the right and y downward. Two patterns are equal if they have the same rule and the
    same cells in the same places, whatever their generations and names.

    On a bounded grid, cells that are put beyond a joined edge come in from the other side. An
    operation that would lose a cell raises LimitError.
    """

    __slots__ = ("_cells", "_notes")
    _cells: _native.Cells
    _notes: Notes

    def __init__(
        self,
        array: ArrayLike | None = None,
        rule: str = "B3/S23",
        *,
        x: int | None = None,
        y: int | None = None,
    ) -> None:
        """Makes a pattern from an array indexed `[y, x]`, whose values mean what they do in `step`.

        The array's top-left cell goes to (`x`, `y`). That is (0, 0) by default, but an array that would
        then run off a bounded grid is centred on the grid.
        """
        if isinstance(array, str | bytes):
            raise TypeError("a Pattern is made from an array; parse() reads text, and read() a file")
        parsed = rule_of(rule)
        states = states_of(two_dimensional(np.zeros((0, 0)) if array is None else array), parsed)
        left, top = place(0 if x is None else x, 0 if y is None else y)
        corner = None if x is None else left, None if y is None else top
        object.__setattr__(self, "_cells", _native.Cells.from_array(states, corner, parsed))
        object.__setattr__(self, "_notes", NO_NOTES)

    @staticmethod
    def _of(cells: _native.Cells, notes: Notes = NO_NOTES) -> Pattern:
        pattern = object.__new__(Pattern)
        object.__setattr__(pattern, "_cells", cells)
        object.__setattr__(pattern, "_notes", notes)
        return pattern

    @staticmethod
    def from_cells(cells: ArrayLike | Iterable[Sequence[int]], rule: str = "B3/S23") -> Pattern:
        """Makes a pattern from rows of (x, y) or (x, y, state). Of two rows for one cell, the first wins."""
        if isinstance(cells, Pattern):
            raise TypeError("that is a Pattern already; its cells() are the rows")
        parsed, rows = rule_of(rule), np.asarray(list(cells) if isinstance(cells, Set | Iterator) else cells)
        if rows.size == 0:
            return Pattern(rule=rule)
        if rows.ndim != 2 or rows.shape[1] not in (2, 3) or rows.dtype.kind not in "iu":
            raise ValueError("cells must be rows of whole numbers: (x, y) or (x, y, state)")
        if int(rows.min()) < -REACH or int(rows.max()) > REACH:
            raise _native.LimitError("a cell is beyond the edge of the universe, 2^61 cells from the centre")
        states = states_of(rows[:, 2] if rows.shape[1] == 3 else np.ones(len(rows), bool), parsed)
        states = np.minimum(states, 1) if parsed.states == 2 else states
        places = np.ascontiguousarray(rows[:, :2], np.int64)
        return Pattern._of(_native.Cells.from_list(places, states, parsed))

    @property
    def name(self) -> str | None:
        """The name from the pattern's file. Like the author and comments, it survives running and editing."""
        return self._notes[0]

    @property
    def author(self) -> str | None:
        """The author from the pattern's file, which often includes a date."""
        return self._notes[1]

    @property
    def comments(self) -> list[str]:
        """The comment lines from the pattern's file, without its script of labels."""
        return list(self._notes[2])

    @property
    def rule(self) -> str:
        """The pattern's rule, in Golly's notation."""
        return self._cells.rule.text

    @property
    def generation(self) -> int:
        """The generation that the pattern has reached."""
        return self._cells.generation

    @property
    def population(self) -> int:
        """The number of cells that are not empty. Under a History rule, only live cells count."""
        return self._cells.population

    @property
    def bounds(self) -> tuple[int, int, int, int] | None:
        """The bounding box as (x, y, width, height), or None if the pattern is empty."""
        return self._cells.bounds

    def state(self, x: int, y: int) -> int:
        """Returns the state of one cell, which is 0 if the cell is empty."""
        return self._cells.state(*place(x, y))

    def advance(self, generations: int = 1) -> Pattern:
        """Returns the pattern so many generations later. With HashLife, even 2**40 is often quick."""
        return Pattern._of(self._cells.advance(whole("generations", generations)), self._notes)

    def populations(self, generations: int, *, max_bytes: int = MAX_ARRAY_BYTES) -> NDArray[np.int64]:
        """Returns the population now, and after each of so many generations."""
        counts = empty((whole("generations", generations) + 1,), np.int64, max_bytes)
        self._cells.populations(counts)
        return counts

    def with_rule(self, rule: str) -> Pattern:
        """Returns the same cells under another rule, without any whose state that rule lacks."""
        return Pattern._of(self._cells.with_rule(rule_of(rule)), self._notes)

    def crop(self, x: int, y: int, width: int, height: int) -> Pattern:
        """Returns the cells inside a rectangle, at their original positions."""
        return Pattern._of(self._cells.crop(rectangle((x, y, width, height))), self._notes)

    def shift(self, dx: int, dy: int) -> Pattern:
        """Returns the pattern moved `dx` cells to the right and `dy` cells down."""
        name, author, comments, script = self._notes
        notes = name, author, comments, _native.moved_script(script, *place(dx, dy))
        return Pattern._of(self._cells.shift(*place(dx, dy)), notes)

    def rotate(self, turns: int = 1) -> Pattern:
        """Returns the pattern turned clockwise about its middle by quarter turns, or sixths on hexagons."""
        return Pattern._of(self._cells.rotate(whole("turns", turns, -REACH, REACH)), self._notes)

    def flip_x(self) -> Pattern:
        """Returns the pattern mirrored from left to right, in the same place."""
        return Pattern._of(self._cells.flip(True), self._notes)

    def flip_y(self) -> Pattern:
        """Returns the pattern mirrored from top to bottom, in the same place."""
        return Pattern._of(self._cells.flip(False), self._notes)

    def _combine(self, other: object, *, adds: bool, cancels: bool) -> Pattern:
        if not isinstance(other, Pattern):
            return NotImplemented  # type: ignore[no-any-return]
        if other.rule != self.rule:
            raise ValueError(f"the rules differ: {self.rule} and {other.rule}; with_rule() changes one")
        return Pattern._of(self._cells.combine(other._cells, adds, cancels))

    def __or__(self, other: Pattern) -> Pattern:
        """Returns the cells of either pattern. Where both have a cell, the state in `other` wins."""
        return self._combine(other, adds=True, cancels=False)

    def __xor__(self, other: Pattern) -> Pattern:
        """Returns the cells that are in exactly one of the two patterns."""
        return self._combine(other, adds=False, cancels=True)

    def __sub__(self, other: Pattern) -> Pattern:
        """Returns this pattern's cells that are not in `other`."""
        return self._combine(other, adds=True, cancels=True)

    def __and__(self, other: Pattern) -> Pattern:
        """Returns this pattern's cells that are also in `other`."""
        return self - (self - other) if isinstance(other, Pattern) else NotImplemented

    def objects(self, generations: int = 120) -> list[Pattern]:
        """Splits the pattern into parts that neither touch nor interact for so many generations."""
        return [Pattern._of(part) for part in self._cells.split(whole("generations", generations))]

    def find(self, part: Pattern, *, alone: bool = True) -> list[tuple[int, int]]:
        """Returns the top-left (x, y) of each copy of `part` that has the same orientation and phase.

        With `alone`, a copy counts only if no other cell touches it.
        """
        if not isinstance(part, Pattern):
            raise TypeError(f"part must be a Pattern, not {type(part).__name__}")
        return self._cells.find(part._cells, alone)

    def _analyse(self, *, with_census: bool, limit: int | None) -> dict[str, Any]:
        return self._cells.identify(
            with_census, None if limit is None else whole("limit", limit, 1, MAX_LIMIT)
        )

    def identify(self, *, limit: int | None = None) -> Identity:
        """Runs the pattern to find out what it is, such as an oscillator or a spaceship.

        With a `limit`, it tries that many generations before it gives up, however long they take.
        """
        return Identity(**self._analyse(with_census=False, limit=limit))

    def census(self, *, limit: int | None = None) -> dict[str, int]:
        """Runs the pattern until it settles, and counts its objects by apgcode, the most common first.

        Objects that do not last by themselves are counted under "other". Raises ValueError if the pattern
        does not settle. `limit` is that of `identify`.
        """
        found = self._analyse(with_census=True, limit=limit)
        if "census" not in found:
            raise ValueError(f"there is no census, since it was not seen to settle: it is {found['kind']!r}")
        return {apgcode or "other": count for apgcode, count in found["census"]}

    def to_numpy(
        self, bounds: tuple[int, int, int, int] | None = None, *, max_cells: int = MAX_ARRAY_BYTES
    ) -> NDArray[np.uint8]:
        """Returns the states within `bounds`, or the pattern's own bounds, as an array indexed `[y, x]`.

        Raises LimitError if the array would have more than `max_cells` cells.
        """
        x, y, width, height = rectangle(bounds or self.bounds or (0, 0, 0, 0))
        if width * height > max_cells:
            raise _native.LimitError(f"an array of {width:,} × {height:,} is too large; crop the pattern")
        states = np.zeros((height, width), np.uint8)
        if states.size:
            (self.crop(x, y, width, height) if bounds else self)._cells.write_array((x, y), states)
        return states

    def cells(self, *, states: bool = False) -> NDArray[np.int64]:
        """Returns a row of (x, y) for each cell in reading order, or of (x, y, state) with `states`."""
        return self._cells.to_list().reshape(-1, 3)[:, : 3 if states else 2]

    def to_text(self, format: Literal["rle", "cells", "lif", "mc"] = "rle") -> str:
        """Returns the pattern as RLE, plaintext, Life 1.06 or macrocell, and warns of anything lost."""
        content, warning = _native.write(self._cells, self._notes, f".{format}".removesuffix(".gz"))
        if warning:
            warnings.warn(warning, stacklevel=2)
        return content.decode()

    def write(self, path: PathArgument) -> None:
        """Saves the pattern as .rle, .cells, .lif or .mc, optionally .gz, and warns of anything lost."""
        content, warning = _native.write(self._cells, self._notes, Path(path).name)
        _native.save(path, content)
        if warning:
            warnings.warn(f"{path}: {warning}", stacklevel=2)

    def render(self, path: PathArgument, **options: Unpack[_films.FilmOptions]) -> None:
        """Films the pattern as an .mp4, a .gif, one .png, or numbered PNGs if `path` ends in a slash.

        The options are the flags of `lifelapse render`, such as `frames=300, size=(640, 360), trails=True`.
        """
        _films.render(self._cells, self._notes[3], path, options)

    def animate(self, **options: Unpack[_films.FilmOptions]) -> _films.Animation:
        """Returns a small GIF for a notebook to show. The options are those of `render`."""
        small: _films.FilmOptions = {"frames": 100, "size": (480, 360), "fps": 15, "grid": True}
        return _films.Animation(_films.in_memory(self._cells, self._notes[3], "gif", small | options))

    def _repr_png_(self) -> bytes:
        return _films.in_memory(self._cells, self._notes[3], "png", {"size": (480, 360), "grid": True})

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Pattern is not stored as an array, so it must be copied")
        return self.to_numpy().astype(dtype or np.uint8, copy=False)

    def __repr__(self) -> str:
        return f"<Pattern of {self.population:,} cells under {self.rule}, at generation {self.generation:,}>"

    def __bool__(self) -> bool:
        return self.bounds is not None

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pattern):
            return NotImplemented
        return self._cells.with_generation(0) == other._cells.with_generation(0)

    def __hash__(self) -> int:
        return hash(self._cells.with_generation(0))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Pattern never changes")

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (_native.write(self._cells, NO_NOTES, None)[0], self._notes)


def _unpickle(text: bytes, notes: Notes = NO_NOTES) -> Pattern:
    """Stored pickles name this function, so it must stay where it is."""
    (cells, _), _ = _native.read(text, None, (), DEFAULTS)
    return Pattern._of(cells, notes)
