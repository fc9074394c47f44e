"""Tests that an endless call releases the GIL, and stops at the Ctrl+C that another thread sends."""

import signal
import threading
from pathlib import Path

import pytest

import lifelapse as ll

SEEDS = ll.soup(500, 500, rule="B2/S")

CALLS = {
    "step": lambda: ll.step(SEEDS.to_numpy(), 2**50, "B2/S", "wrap"),
    "step with B0": lambda: ll.step(SEEDS.to_numpy(), 2**50, "B02/S"),
    "a batch": lambda: ll.step([SEEDS.to_numpy()[:40, :40]] * 900, 2**50, "B2/S", "wrap"),
    "populations": lambda: ll.populations(SEEDS.to_numpy(), 10**8, "B2/S", "wrap"),
    "a pattern's populations": lambda: SEEDS.populations(10**8),
    "advance": lambda: SEEDS.with_rule("B2/S:T600,600").advance(2**50),
    "objects": lambda: ll.library("glider").objects(2**50),
    "render": lambda: SEEDS.render("a.mp4", frames=200_000),
    "search": lambda: ll.search(soups=2**50),
}


@pytest.mark.parametrize("name", CALLS)
def test_ctrl_c(name):
    # A shell starts background jobs with Ctrl+C ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        CALLS[name]()
    assert not list(Path().iterdir())
