"""Parsing rules, and the folders in which their tables are found."""

from collections.abc import Iterator
from pathlib import Path

from . import _native
from ._checks import PathArgument

#: The folders that are searched for `.rule` files, to which you can add your own. They come after the
#: folder of the file that is being read, and before the game's own rules and an installed Golly's.
rule_folders: list[PathArgument] = ["."]


def table_folders(beside: Path | None = None) -> Iterator[Path]:
    """Yields the folder `beside` a pattern's file, if there is one, and then `rule_folders`."""
    for folder in ([beside] if beside else []) + rule_folders:
        yield Path(folder).expanduser()


def rule_of(text: str, *, marks: bool = True, beside: Path | None = None) -> _native.Rule:
    if not isinstance(text, str):
        raise TypeError(f'a rule is text such as "B3/S23", not {type(text).__name__}')
    return _native.Rule(text, marks, table_folders(beside))
