"""Rules, and finding the tables that they name."""

from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from . import _native
from ._files import PathArgument

T = TypeVar("T")

#: Where `.rule` files are looked for, after the folder of the file being read. Add your own.
rule_folders: list[PathArgument] = [
    ".",
    Path("~/.golly/Rules"),
    "/usr/local/share/golly/Rules",
    "/usr/share/golly/Rules",
]


def with_table(attempt: Callable[[_native.Rule | None], T], beside: Path | None = None) -> T:
    """Calls `attempt` with no table, and if it lacks one, again with that."""
    try:
        return attempt(None)
    except _native.MissingTableError as missing:
        cause, name = missing.args
    folders = [Path(folder).expanduser() for folder in ([beside] if beside else []) + rule_folders]
    for folder in folders:
        if (table := _native.Rule.find_table(name, folder)) is not None:
            return attempt(table)
    places = " or ".join(map(str, folders))
    raise ValueError(f"{cause}, and there is no {name}.rule in {places} that has a table")


def rule_of(text: str, *, marks: bool = True, beside: Path | None = None) -> _native.Rule:
    if not isinstance(text, str):
        raise TypeError(f'a rule is text such as "B3/S23", not {type(text).__name__}')
    return with_table(lambda table: _native.Rule(text, table, marks), beside)
