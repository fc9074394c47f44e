"""Films and pictures."""

import base64
import math
import os
import unicodedata
import warnings
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, Literal, TypedDict

from . import _native
from ._checks import rectangle, whole
from ._files import PathArgument, draft_folder, put_in_place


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
    camera: Literal["fit", "follow"]
    view: tuple[int, int, int, int]


DEFAULTS: dict[str, Any] = (
    {"frames": 300, "start": 0, "step": 1, "hold": 0, "size": (1280, 720), "fps": 30}
    | {"theme": "aurora", "title": ""}
    | dict.fromkeys(["speed", "accelerate", "max_size", "camera", "view"])
    | dict.fromkeys(["loop", "reverse", "grid", "age", "trails", "calm", "caption", "explain"], False)
)


@dataclass(frozen=True, repr=False)
class Animation:
    """A GIF, which a notebook shows."""

    gif: bytes

    def __repr__(self) -> str:
        return f"<Animation of {len(self.gif):,} bytes>"

    def _repr_html_(self) -> str:
        return f'<img alt="A Life pattern" src="data:image/gif;base64,{base64.b64encode(self.gif).decode()}">'


def checked(given: FilmOptions, format: str) -> SimpleNamespace:
    if unknown := given.keys() - DEFAULTS.keys():
        raise TypeError(f"a film has no option {min(unknown)!r}; there are {', '.join(sorted(DEFAULTS))}")
    options = SimpleNamespace(**DEFAULTS | ({"frames": 1} if format == "png" else {}) | given)
    for name, least, most in [("frames", 1, 216_000), ("fps", 1, 100 if format == "gif" else 240)]:
        whole(name, getattr(options, name), least, most)
    for name in ("start", "step"):
        whole(name, getattr(options, name))
    for name in ("speed", "accelerate", "hold", "max_size"):
        value = getattr(options, name)
        if value != DEFAULTS[name] and not 0 < value < math.inf:
            raise ValueError(f"{name} must be above 0, not {value}")
    if format == "png" and (options.frames > 1 or options.loop or options.hold):
        raise ValueError("a .png is one picture; for more, give a folder with a slash at its end")
    if options.max_size is not None and format != "mp4":
        raise ValueError("max_size is only for an .mp4")
    width, height = options.size
    options.size = [whole("each side of size", side, 1, 7680) for side in (width, height)]
    options.view = options.view and rectangle(options.view, least=1)
    options.title = unicodedata.normalize("NFC", options.title)
    return options


def render(cells: _native.Cells, path: PathArgument, given: FilmOptions) -> None:
    target = Path(path).resolve()
    is_folder = os.fspath(path).endswith(("/", os.sep)) or target.is_dir()
    format = "frames" if is_folder else Path(path).suffix[1:].lower()
    if not is_folder and format not in ("mp4", "gif", "png"):
        raise ValueError("the extension picks the format: .mp4, .gif or .png, or a slash for numbered PNGs")
    options = checked(given, format)
    with draft_folder(target) as folder:
        if format in ("mp4", "gif"):
            _, losses = _native.render(cells, format, folder / "film", options)
            put_in_place(folder / "film", target)
            if losses:
                warnings.warn(f"to keep the film within {options.max_size} MB, {losses}", stacklevel=3)
            return None
        count, _ = _native.render(cells, format, folder, options)
        if not is_folder:
            return put_in_place(folder / "0.png", target)
        target.mkdir(exist_ok=True)
        for index in range(count):
            (folder / f"{index}.png").replace(target / f"{index + 1:0{max(4, len(str(count)))}}.png")


def in_memory(cells: _native.Cells, format: str, given: FilmOptions) -> bytes:
    with TemporaryDirectory() as folder:
        render(cells, Path(folder, f"film.{format}"), given)
        return Path(folder, f"film.{format}").read_bytes()
