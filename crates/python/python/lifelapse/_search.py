"""Soup search, in this process or on a Dask cluster."""

from __future__ import annotations

import secrets
import string
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from . import _native
from ._checks import PathArgument, whole
from ._pattern import Pattern
from ._rules import rule_of
from ._sources import parse

if TYPE_CHECKING:
    from distributed import Client

#: The least and the most soups in a shard, which is one Dask task. The most take about a minute.
SHARD_SOUPS = 1000, 1_000_000

#: Each worker thread gets several shards, so that a slow or lost worker delays little of the search.
SHARDS_PER_THREAD = 4

#: How long a search waits for a shard before it looks for new workers, in seconds.
WORKER_POLL = 1


class Haul:
    """The census of a soup search. Hauls of one rule and symmetry add up with `+`, unless they overlap."""

    __slots__ = ("_haul",)

    def __init__(self, text: str) -> None:
        """Parses a haul in apgsearch's text format, which `str(haul)` also writes."""
        self._haul = _native.Haul.read(text.encode())

    @staticmethod
    def _of(native: _native.Haul) -> Haul:
        haul = object.__new__(Haul)
        haul._haul = native
        return haul

    @staticmethod
    def read(path: PathArgument) -> Haul:
        """Reads a haul from a file that Lifelapse or apgsearch wrote."""
        return Haul._of(_native.Haul.read(_native.load(path)))

    def write(self, path: PathArgument) -> None:
        """Saves the haul in apgsearch's text format."""
        _native.save(path, str(self).encode())

    @property
    def root(self) -> str:
        """The soups' root, or the first of several. `samples`, `unresolved` and `soup` refer to it."""
        return self._haul.roots[0]

    @property
    def rule(self) -> str:
        """The rule under which the soups ran, in Golly's notation."""
        return self._haul.header[0]

    @property
    def symmetry(self) -> str:
        """The soups' symmetry, as Catagolue names it."""
        return self._haul.header[1]

    @property
    def soups(self) -> int:
        """The number of soups that were run."""
        return self._haul.header[2]

    @property
    def objects(self) -> int:
        """The number of objects that the soups left."""
        return self._haul.header[3]

    @property
    def census(self) -> dict[str, int]:
        """The count of each object by apgcode, the most common first."""
        return dict(self._haul.census)

    @property
    def samples(self) -> dict[str, list[int]]:
        """For each apgcode, the indices of the first ten soups that left that object."""
        root = self.root
        return {code: soups for code in self.census if (soups := self._haul.samples(root, code))}

    @property
    def unresolved(self) -> list[int]:
        """The indices of the soups that did not settle within the search's budget."""
        return self._haul.unresolved(self.root)

    def soup(self, index: int) -> Pattern:
        """Returns the soup that has this index."""
        return parse(self._haul.address(self.root, whole("index", index)))

    def __add__(self, other: Haul) -> Haul:
        return Haul._of(self._haul.merged(other._haul)) if isinstance(other, Haul) else NotImplemented

    def __radd__(self, other: int) -> Haul:
        return self if other == 0 else NotImplemented

    def __eq__(self, other: object) -> bool:
        return self._haul == other._haul if isinstance(other, Haul) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._haul.header)

    def __str__(self) -> str:
        return self._haul.text

    def __repr__(self) -> str:
        return f"<Haul of {self.soups:,} soups of {self.root} in {self.symmetry} under {self.rule}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Haul, (str(self),)


def search(
    *,
    soups: int,
    root: str | None = None,
    first: int = 0,
    rule: str = "B3/S23",
    symmetry: str = "C1",
    threads: int | None = None,
    client: Client | None = None,
) -> Haul:
    """Runs apgsearch's soups from number `first` on, and counts what they leave.

    With no `root`, a random one is made. The search uses `threads`, or else every core. With a Dask
    `client` it runs on that cluster instead. The haul is the same either way.
    """
    first = whole("first", first)
    end = first + whole("soups", soups, 0, 2**64 - 1 - first)
    if root is None:
        # `secrets` keeps no state, so forked processes do not all choose the same root.
        root = "k_" + "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(12))
    empty = Haul._of(_native.Haul(root, rule_of(rule), symmetry))
    if client is not None:
        return _on_cluster(empty, first, end, client)
    return _shard(empty, first, end, None if threads is None else min(whole("threads", threads, 1), 256))


def _shard(empty: Haul, first: int, end: int, threads: int | None) -> Haul:
    return Haul._of(empty._haul.searched(first, end, threads))


def _on_cluster(empty: Haul, first: int, end: int, client: Client) -> Haul:
    """Submits shards a few at a time, as others finish. Dask runs a shard again if its worker is lost."""
    from distributed import TimeoutError, wait

    total = empty
    unmerged: set[Any] = set()
    try:
        while first < end or unmerged:
            threads: dict[str, int] = client.nthreads()
            capacity = SHARDS_PER_THREAD * max(1, sum(threads.values()))
            while first < end and len(unmerged) < capacity:
                # More workers may still join, so shards start small and grow as the search goes on.
                size = max(SHARD_SOUPS[0], min(min(total.soups, end - first) // capacity, SHARD_SOUPS[1]))
                unmerged.add(client.submit(_shard, empty, first, min(first + size, end), 1, pure=False))
                first += size
            with suppress(TimeoutError):
                wait(list(unmerged), WORKER_POLL, "FIRST_COMPLETED")
            for finished in [future for future in unmerged if future.done()]:
                total += finished.result()
                unmerged.remove(finished)
    finally:
        client.cancel(list(unmerged))
    return total
