"""Tests that compare `step` with the NumPy loop that it replaces."""

import numpy as np
import pytest

import lifelapse as ll


def counts(alive, edges, reach=1):
    padded = np.pad(alive.astype(int), reach, "wrap" if edges == "wrap" else "constant")
    height, width = alive.shape
    side = range(2 * reach + 1)
    return sum(padded[y : y + height, x : x + width] for y in side for x in side) - alive


def naive(board, generations, edges="dead", born=(3,), stays=(2, 3)):
    alive = board != 0
    for _ in range(generations):
        count = counts(alive, edges)
        alive = np.where(alive, np.isin(count, stays), np.isin(count, born))
    return alive


def random(shape, seed=1):
    return np.random.default_rng(seed).random(shape) < 0.4


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("shape", [(1, 1), (1, 70), (70, 1), (2, 3), (6, 32), (7, 33), (50, 64), (300, 1100)])
def test_any_size(shape, edges):
    board = random(shape)
    for generations in (0, 1, 2, 45, 120):
        assert np.array_equal(ll.step(board, generations, edges=edges), naive(board, generations, edges))


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_a_long_run(edges):
    board = random((21, 30))
    assert np.array_equal(ll.step(board, 2500, edges=edges), naive(board, 2500, edges))


def test_a_glider_comes_round_a_torus_however_often():
    board = ll.library("glider").to_numpy((-3, -3, 16, 16))
    assert np.array_equal(ll.step(board, 2**40, edges="wrap"), board)


@pytest.mark.parametrize("dtype", ["?", "u1", "i1", ">i2", "u4", "i8", "f2", "f4", ">f8"])
def test_any_dtype_and_stride(dtype):
    whole = (random((40, 60)) * 7).astype(dtype)
    row = np.broadcast_to(whole[0], (9, 60))
    for board in (whole, whole.T, whole[::-2, 3::3], np.asfortranarray(whole), row, whole[:0]):
        before = board.copy()
        after = ll.step(board, 3)
        assert (after.dtype, after.shape) == (board.dtype, board.shape)
        assert np.array_equal(after, naive(board, 3) if board.size else board)
        assert np.array_equal(board, before)
        assert not np.shares_memory(after, board)


def test_values_that_a_byte_would_lose_are_alive():
    for value in (256, -1, 0.5):
        assert ll.step([[0, value, 0]] * 3).tolist() == [[0, 0, 0], [1, 1, 1], [0, 0, 0]]


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize(("born", "stays"), [("36", "23"), ("2", ""), ("0124", "0"), ("0123478", "01234678")])
def test_other_counts(born, stays, edges):
    board = random((30, 45))
    for generations in (1, 7):
        expected = naive(board, generations, edges, list(map(int, born)), list(map(int, stays)))
        assert np.array_equal(ll.step(board, generations, f"B{born}/S{stays}", edges), expected)


@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_more_states_and_a_longer_range(edges):
    start = board = np.random.default_rng(2).integers(0, 3, (20, 25))
    for _ in range(10):
        board = np.select([board == 1, (board == 0) & (counts(board == 1, edges) == 2)], [2, 1])
    assert np.array_equal(ll.step(start, 10, "/2/3", edges), board)

    start = random((30, 40))
    count = counts(start, edges, 5) + start
    bosco = np.where(start, (count >= 34) & (count <= 58), (count >= 34) & (count <= 45))
    assert np.array_equal(ll.step(start, 1, "Bosco", edges), bosco)


@pytest.mark.parametrize(
    ("error", "words", "arguments"),
    [
        (ValueError, "two dimensions", [np.zeros(3)]),
        (TypeError, "complex", [np.zeros((3, 3), complex)]),
        (TypeError, "booleans", [[["a"]]]),
        (ValueError, "generations", [[[1]], -1]),
        (TypeError, "generations", [[[1]], 1.5]),
        (ValueError, "B9", [[[1]], 1, "B9/S"]),
        (ValueError, "no NoSuch.rule", [[[1]], 1, "NoSuch"]),
        (ValueError, "the array is the grid", [[[1]], 1, "B3/S23:T5,5"]),
        (ValueError, "edges", [[[1]], 1, "B3/S23", "mirror"]),
        (ValueError, "0 to 2", [[[3]], 1, "/2/3"]),
        (ValueError, "0 to 2", [[[np.nan]], 1, "/2/3"]),
        (ValueError, "bool cannot hold", [[[True]], 1, "/2/3"]),
        (ValueError, "B0", [np.zeros((6, 6)), 1, "R2,C2,S0-24,B0-3"]),
        (ValueError, "B0", [np.zeros((6, 6)), 1, "R2,C2,S1-3,B0-3"]),
        (ValueError, "twice", [[[1]], 1, "Bosco"]),
    ],
)
def test_a_fault_is_named(error, words, arguments):
    with pytest.raises(error, match=words):
        ll.step(*arguments)
