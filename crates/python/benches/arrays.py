"""`lifelapse` beside the best plain NumPy, on tori of `uint8`.

NumPy adds up rolled copies of the whole batch, one axis at a time. Conversions are included.
"""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from typing import Any

import numpy as np
from numpy.typing import NDArray

import lifelapse as ll

Boards = NDArray[np.uint8]
Method = Callable[[Boards, int], NDArray[Any]]
ROUNDS = 7


def generations_of(boards: Boards, generations: int) -> Iterator[Boards]:
    yield boards
    for _ in range(generations):
        rows = boards + np.roll(boards, 1, -1) + np.roll(boards, -1, -1)
        total = rows + np.roll(rows, 1, -2) + np.roll(rows, -1, -2)
        boards = (((total - boards) | boards) == 3).view(np.uint8)
        yield boards


def last(boards: Boards, generations: int) -> Boards:
    for later in generations_of(boards, generations):
        boards = later
    return boards


def every(boards: Boards, generations: int) -> Boards:
    frames = np.empty((generations + 1, *boards.shape), np.uint8)
    for index, later in enumerate(generations_of(boards, generations)):
        frames[index] = later
    return frames


def counts(boards: Boards, generations: int) -> NDArray[Any]:
    return np.array([np.count_nonzero(later) for later in generations_of(boards, generations)])


#: Each row's function, its NumPy version, the array's shape, the generations and the target.
ROWS: list[tuple[Callable[..., NDArray[Any]], Method, tuple[int, ...], int, int]] = [
    (ll.step, last, (1000, 1000), 1, 5),
    (ll.step, last, (1000, 1000), 200, 100),
    (ll.step, last, (10_000, 32, 32), 1, 5),
    (ll.step, last, (10_000, 32, 32), 100, 80),
    (ll.trajectory, every, (256, 256), 1000, 5),
    (ll.trajectory, every, (1024, 1024), 200, 2),
    (ll.populations, counts, (256, 256), 5000, 30),
]


def soups(shape: tuple[int, ...]) -> Boards:
    return (np.random.default_rng(1).random(shape) < 0.35).astype(np.uint8)


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def main() -> None:
    print("| Function | Array | Generations | NumPy | Lifelapse | Times NumPy | Target |\n|" + " --- |" * 7)
    for ours, theirs, shape, generations, target in ROWS:
        boards = soups(shape)
        runs = partial(theirs, boards, generations), partial(ours, boards, generations, edges="wrap")
        if not np.array_equal(runs[0](), runs[1]()):
            raise SystemExit(f"{ours.__name__} gives other cells")
        rounds = [[1000 * seconds(run) for run in runs] for _ in range(ROUNDS)]
        slow, fast = map(median, zip(*rounds, strict=True))
        work = f"`{ours.__name__}` | {' × '.join(map(str, shape))} | {generations}"
        print(f"| {work} | {slow:.2f} | {fast:.2f} | **{slow / fast:.1f}** | {target} |")
    firsts = [float(subprocess.check_output([sys.executable, __file__, "first"])) for _ in range(ROUNDS)]
    print(
        f"\nThe second row, as a process's first call: {median(firsts):.2f}, and at most {max(firsts):.2f}."
    )


if __name__ == "__main__":
    if sys.argv[1:] == ["first"]:
        print(1000 * seconds(partial(ll.step, soups((1000, 1000)), 200, edges="wrap")))
    else:
        main()
