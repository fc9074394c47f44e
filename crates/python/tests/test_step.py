"""Tests that compare `step` with the NumPy loop that it replaces."""

from pathlib import Path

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


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("shape", [(1, 1), (3, 4), (7, 30), (9, 9)])
def test_an_array_smaller_than_twice_the_range(shape, edges):
    boards = [random(shape, 4) | (shape == (1, 1))]
    for _ in range(4):
        count = counts(boards[-1], edges, 5) + boards[-1]
        boards.append(np.where(boards[-1], (count >= 2) & (count <= 60), (count >= 3) & (count <= 40)))
    rule = "R5,C2,M1,S2..60,B3..40,NM"
    assert np.array_equal(ll.step(boards[0], 4, rule, edges), boards[-1])
    assert np.array_equal(ll.trajectory(boards[0], 4, rule, edges), boards)
    assert np.array_equal(ll.populations(boards[0], 4, rule, edges), np.sum(boards, (1, 2)))


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize(
    "shape", [(20, 30), (1, 5, 6), (3, 0, 4), (0, 4, 4), (2, 67, 32, 32), (3, 130, 1100)]
)
def test_a_batch_with_its_trajectory_and_populations(shape, edges):
    batch = random(shape).astype(np.int16)
    expected = np.zeros((6, *shape), np.int16)
    for index in np.ndindex(shape[:-2] if batch.size else 0):
        for generation in range(6):
            expected[(generation, *index)] = naive(batch[index], generation, edges)
    results = ll.step(batch, 5, edges=edges), ll.trajectory(batch, 5, edges=edges)
    assert [result.dtype for result in results] == [np.int16] * 2
    assert np.array_equal(results[0], expected[-1])
    assert np.array_equal(results[1], expected)
    assert np.array_equal(ll.populations(batch, 5, edges=edges), expected.sum((-2, -1)))


def test_a_result_that_is_too_large_is_refused():
    board = np.zeros((100, 100))
    for too_much in (ll.trajectory, ll.populations):
        with pytest.raises(ll.LimitError, match="max_bytes"):
            too_much(board, 2**62)
    with pytest.raises(ll.LimitError, match="240,000 bytes"):
        ll.trajectory(board, 2, max_bytes=239_999)


def test_a_table_that_is_edited_is_read_again():
    for state in (1, 2):
        table = f"n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,{state}\n"
        Path("Falls.rule").write_text(f"@RULE Falls\n@TABLE\n{table}")
        assert [ll.step([[1], [0]], 1, "Falls").tolist() for _ in range(2)] == [[[1], [state]]] * 2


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
    ],
)
def test_a_fault_is_named(error, words, arguments):
    with pytest.raises(error, match=words):
        ll.step(*arguments)
