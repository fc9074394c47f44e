"""Conway's Game of Life and its relatives.

`step` runs NumPy arrays, a `Pattern` is a value on the infinite board, and `search` runs soups.
"""

from importlib.metadata import version

from ._arrays import populations, step, trajectory
from ._films import Animation
from ._native import LimitError
from ._pattern import Identity, Pattern
from ._rules import rule_folders
from ._search import Haul, search
from ._sources import library, library_names, parse, read, soup
from ._wonders import Fleet, Machine, build, metafy
from ._workbench import Collision, collisions

__version__ = version("lifelapse")

__all__ = [
    "Animation",
    "Collision",
    "Fleet",
    "Haul",
    "Identity",
    "LimitError",
    "Machine",
    "Pattern",
    "build",
    "collisions",
    "library",
    "library_names",
    "metafy",
    "parse",
    "populations",
    "read",
    "rule_folders",
    "search",
    "soup",
    "step",
    "trajectory",
]
