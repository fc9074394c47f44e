"""The functions that make a pattern from a file, from text, from the library or at random."""

from __future__ import annotations

import warnings
from pathlib import Path
from typing import TYPE_CHECKING

from . import _native
from ._checks import PathArgument, whole
from ._pattern import Pattern
from ._reading import ReadOptions, checked
from ._rules import rule_of, table_folders

if TYPE_CHECKING:
    from typing_extensions import Unpack


def read(path: PathArgument, rule: str | None = None, **options: Unpack[ReadOptions]) -> Pattern:
    """Reads a pattern file of any format, or a picture, as the game does.

    `rule` replaces the file's own. The options are the flags of `lifelapse run` that say how to read:
    `marks`, `invert`, `cell_pixels`, `width` and `dither`.
    """
    content = _native.load(path)
    try:
        return _read(content, rule, options, Path(path).parent)
    except ValueError as error:
        raise type(error)(f"{path}: {error}") from None


def parse(text: str | bytes, rule: str | None = None, **options: Unpack[ReadOptions]) -> Pattern:
    """Works as `read` does, on text: RLE, a drawing, an apgcode, a soup's address, or a forum post."""
    return _read(text.encode() if isinstance(text, str) else text, rule, options, None)


def _read(content: bytes, rule: str | None, options: ReadOptions, folder: Path | None) -> Pattern:
    reading = checked(options)
    parsed = None if rule is None else rule_of(rule, marks=reading["marks"], beside=folder)
    parts, doubts = _native.read(content, parsed, table_folders(folder), reading)
    for doubt in doubts:
        warnings.warn(doubt, stacklevel=3)
    return Pattern._of(*parts)


def library(name: str) -> Pattern:
    """Returns the famous pattern called `name`, ignoring case and punctuation."""
    return Pattern._of(*_native.from_library(name))


def library_names() -> list[str]:
    """Returns the names of all the patterns that `library` knows."""
    return _native.library_names()


def soup(width: int, height: int, seed: int = 0, density: float = 0.35, rule: str = "B3/S23") -> Pattern:
    """Returns a random rectangle centred on the origin, the same one as `lifelapse run --soup` makes."""
    size = whole("width", width, 1, 2**32 - 1), whole("height", height, 1, 2**32 - 1)
    if not 0 <= density <= 1:
        raise ValueError(f"density must be from 0 to 1, not {density}")
    return Pattern._of(_native.Cells.soup(size, density, whole("seed", seed), rule_of(rule)))
