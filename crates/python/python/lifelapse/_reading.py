"""The options that say how a file is read."""

from typing import TypedDict

from ._checks import whole


class ReadOptions(TypedDict, total=False):
    """The reading flags of `lifelapse run`, by name. An option that is None is detected from the picture."""

    marks: bool
    invert: bool | None
    cell_pixels: int | None
    width: int | None
    dither: bool


DEFAULTS: ReadOptions = {"marks": True, "invert": None, "cell_pixels": None, "width": None, "dither": False}


def checked(given: ReadOptions) -> ReadOptions:
    if unknown := given.keys() - DEFAULTS.keys():
        raise TypeError(f"reading has no option {min(unknown)!r}; there are {', '.join(DEFAULTS)}")
    options = DEFAULTS | given
    for name, value in [("cell_pixels", options["cell_pixels"]), ("width", options["width"])]:
        if value is not None:
            whole(name, value, 1, 2**32 - 1)
    if options["cell_pixels"] is not None and (options["width"] is not None or options["dither"]):
        raise ValueError("cell_pixels is for a drawing of cells, and width and dither are for a photo")
    return options
