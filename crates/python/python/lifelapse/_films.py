"""Making films and pictures of patterns."""

import base64
import warnings
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, TypedDict

from . import _native
from ._checks import PathArgument, rectangle


class FilmOptions(TypedDict, total=False):
    """The flags of `lifelapse render`, under the same names."""

    frames: int
    start: int
    step: int
    speed: float
    accelerate: float
    loop: bool
    reverse: bool
    hold: float
    size: tuple[int, int]
    fps: int
    max_size: float
    theme: str
    grid: bool
    age: bool
    trails: bool
    calm: bool
    caption: bool
    title: str
    explain: bool
    camera: Literal["fit", "follow", "tour"]
    view: tuple[int, int, int, int]


@dataclass(frozen=True, repr=False)
class Animation:
    """An animated GIF, which a notebook shows when it is a cell's result."""

    gif: bytes

    def __repr__(self) -> str:
        return f"<Animation of {len(self.gif):,} bytes>"

    def _repr_html_(self) -> str:
        return f'<img alt="A Life pattern" src="data:image/gif;base64,{base64.b64encode(self.gif).decode()}">'


def render(cells: _native.Cells, script: str, path: PathArgument, options: FilmOptions) -> None:
    names = FilmOptions.__optional_keys__
    if unknown := options.keys() - names:
        raise TypeError(f"a film has no option {min(unknown)!r}; there are {', '.join(sorted(names))}")
    if view := options.get("view"):
        options = options | {"view": rectangle(view, least=1)}
    for warning in _native.render(cells, script, path, options):
        warnings.warn(warning, stacklevel=3)


def in_memory(cells: _native.Cells, script: str, format: str, given: FilmOptions) -> bytes:
    with TemporaryDirectory() as folder:
        render(cells, script, Path(folder, f"film.{format}"), given)
        return Path(folder, f"film.{format}").read_bytes()
