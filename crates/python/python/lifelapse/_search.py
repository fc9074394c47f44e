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

#: A shard has from the first to the second of these many soups, which is up to about a minute's work.
SHARD_SOUPS = 1000, 1_000_000

#: So that a slow or lost worker holds little up.
SHARDS_PER_THREAD = 4

#: How long a search waits for a shard before it looks for new workers, in seconds.
WORKER_POLL = 1


class Haul:
    """What some soups left. Hauls of one rule and symmetry add up with `+`, unless they overlap."""

    __slots__ = ("_haul",)

    def __init__(self, text: str) -> None:
        """From apgsearch's text, which `str` gives back."""
        self._haul = _native.Haul.read(text.encode())

    @staticmethod
    def _of(native: _native.Haul) -> Haul:
        haul = object.__new__(Haul)
        haul._haul = native
        return haul

    @staticmethod
    def read(path: PathArgument) -> Haul:
        """From a file of Lifelapse's or of apgsearch's."""
        return Haul._of(_native.Haul.read(_native.load(path)))

    def write(self, path: PathArgument) -> None:
        """Saves it as apgsearch's text."""
        _native.save(path, str(self).encode())

    @property
    def root(self) -> str:
        """Of several, the first. `samples`, `unresolved` and `soup` are of this one."""
        return self._haul.roots[0]

    @property
    def rule(self) -> str:
        """As Golly spells it."""
        return self._haul.header[0]

    @property
    def symmetry(self) -> str:
        """As Catagolue names it."""
        return self._haul.header[1]

    @property
    def soups(self) -> int:
        """How many were run."""
        return self._haul.header[2]

    @property
    def objects(self) -> int:
        """How many they left."""
        return self._haul.header[3]

    @property
    def census(self) -> dict[str, int]:
        """From each apgcode to its count, the most common first."""
        return dict(self._haul.census)

    @property
    def samples(self) -> dict[str, list[int]]:
        """From each apgcode to the indices of the first ten soups that left it."""
        root = self.root
        return {code: soups for code in self.census if (soups := self._haul.samples(root, code))}

    @property
    def unresolved(self) -> list[int]:
        """The indices of the soups that went past their budget."""
        return self._haul.unresolved(self.root)

    def soup(self, index: int) -> Pattern:
        """The soup of this index."""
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

    With no `root`, a random one is made. It uses `threads`, or else every core. With a Dask `client`
    it runs on that cluster, a shard to each thread there. The haul is the same either way.
    """
    first = whole("first", first)
    end = first + whole("soups", soups, 0, 2**64 - 1 - first)
    if root is None:
        root = "k_" + "".join(secrets.choice(string.ascii_letters + string.digits) for _ in range(12))
    empty = Haul._of(_native.Haul(root, rule_of(rule), symmetry))
    if client is not None:
        return _on_cluster(empty, first, end, client)
    return _shard(empty, first, end, None if threads is None else min(whole("threads", threads, 1), 256))


def _shard(empty: Haul, first: int, end: int, threads: int | None) -> Haul:
    return Haul._of(empty._haul.searched(first, end, threads))


def _on_cluster(empty: Haul, first: int, end: int, client: Client) -> Haul:
    """Dask runs a shard again if its worker is lost. Shards are sent a few at a time, as others finish."""
    from distributed import TimeoutError, wait

    total = empty
    unmerged: set[Any] = set()
    try:
        while first < end or unmerged:
            threads: dict[str, int] = client.nthreads()
            capacity = SHARDS_PER_THREAD * max(1, sum(threads.values()))
            while first < end and len(unmerged) < capacity:
                # Workers may still be on their way, so shards start small and grow with what has been done.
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
