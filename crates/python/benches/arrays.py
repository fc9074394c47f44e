"""`lifelapse.step` beside NumPy, SciPy's convolution and lifelib, on a 1000 × 1000 soup.

Each is given the same `uint8` array and gives one back, so conversions are included.
"""

import timeit
from collections.abc import Callable
from functools import partial
from typing import Any

import lifelib
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

import lifelapse as ll

Board = NDArray[np.uint8]
TARGETS = {1: 5, 200: 100}
RUNS = 11


def with_slices(board: Board, generations: int) -> Board:
    padded = np.pad(board, 1)
    for _ in range(generations):
        top, middle, bottom = padded[:-2], padded[1:-1], padded[2:]
        count = (
            top[:, :-2] + top[:, 1:-1] + top[:, 2:] + middle[:, :-2] + middle[:, 2:]
            + bottom[:, :-2] + bottom[:, 1:-1] + bottom[:, 2:]
        )  # fmt: skip
        middle[:, 1:-1] = (count == 3) | ((count == 2) & (middle[:, 1:-1] == 1))
    return padded[1:-1, 1:-1]


def with_convolution(board: Board, generations: int) -> Board:
    ring = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], np.uint8)
    for _ in range(generations):
        count = ndimage.convolve(board, ring, mode="constant")
        board = ((count == 3) | ((count == 2) & (board == 1))).astype(np.uint8)
    return board


def with_lifelib(session: Any) -> Callable[[Board, int], Board]:  # noqa: ANN401
    """lifelib has no edges, so its cells differ near the array's. Each run starts with an empty cache."""

    def run(board: Board, generations: int) -> Board:
        pattern = session.lifetree(n_layers=1).pattern()
        places = np.argwhere(board)[:, ::-1].copy()
        pattern[places] = np.ones(len(places), np.uint64)
        x, y = pattern[generations].coords().T
        inside = (x >= 0) & (x < board.shape[1]) & (y >= 0) & (y < board.shape[0])
        after = np.zeros_like(board)
        after[y[inside], x[inside]] = 1
        return after

    return run


def main() -> None:
    board = (np.random.default_rng(1).random((1000, 1000)) < 0.35).astype(np.uint8)
    methods: dict[str, Callable[[Board, int], Board]] = {
        "Lifelapse": ll.step,
        "NumPy": with_slices,
        "SciPy": with_convolution,
        "lifelib": with_lifelib(lifelib.load_rules("b3s23")),
    }
    print("| Generations | " + " | ".join(methods) + " | Times NumPy | Target |\n|" + " --- |" * 7)
    for generations, target in TARGETS.items():
        expected, times = with_slices(board, generations), {}
        for name, method in methods.items():
            run = partial(method, board, generations)
            inner = slice(generations, -generations) if name == "lifelib" else slice(None)
            if not np.array_equal(run()[inner, inner], expected[inner, inner]):
                raise SystemExit(f"{name} gives other cells")
            times[name] = float(np.median(timeit.repeat(run, number=1, repeat=RUNS)))
        cells = " | ".join(f"{1000 * seconds:.2f}" for seconds in times.values())
        print(f"| {generations} | {cells} | **{times['NumPy'] / times['Lifelapse']:.1f}** | {target} |")


if __name__ == "__main__":
    main()
