"""Tests that the game, the command line and Python read the same cells from a file."""

import os
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
import tomllib
from PIL import Image

import lifelapse as ll

GLIDER = np.array([[0, 1, 0], [0, 0, 1], [1, 1, 1]], np.uint8)
BORDERED = np.pad(GLIDER, 2)
ENLARGED = np.kron(BORDERED, np.ones((10, 10), np.uint8))

#: Each file's content, and the rule and the states that it holds.
FILES = {
    "light-on-dark.png": (255 * BORDERED, "B3/S23", GLIDER),
    "enlarged.png": (255 - 255 * ENLARGED, "B3/S23", GLIDER),
    "both.pgm": (255 * ENLARGED, "B3/S23", GLIDER),
    "zeros-and-ones.png": (BORDERED, "B3/S23", GLIDER),
    "marked.rle": ("x = 5, y = 1, rule = LifeHistory\nABCDF!", "LifeHistory", [[1, 2, 3, 4, 6]]),
}


@pytest.fixture(scope="module")
def display():
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.kill()


def board_of_the_game(name, display):
    """Opens the file in a window, closes that, and gives the board that it stored."""
    variables = os.environ | {"DISPLAY": display, "WAYLAND_DISPLAY": "", "LIFELAPSE_HOME": "home"}
    command = [os.environ.get("LIFELAPSE_PROGRAM", "lifelapse"), name, "--paused"]
    with Path("log").open("w") as log, subprocess.Popen(command, env=variables, stderr=log) as game:
        # The game saves on a signal only after its first few frames. Four handled keys prove those.
        while Path("log").read_text().count("Copied") < 4:
            assert game.poll() is None
            subprocess.run(["xdotool", "search", "--name", "Lifelapse", "windowfocus"], env=variables)
            subprocess.run(["xdotool", "key", "ctrl+c"], env=variables)
            time.sleep(0.5)
        game.send_signal(signal.SIGINT)
    (board,) = Path("home/boards").iterdir()
    return tomllib.loads(board.read_text())["cells"]["present"]


@pytest.mark.parametrize("name", FILES)
def test_every_door_reads_the_same_cells(name, program, display):
    content, rule, states = FILES[name]
    if isinstance(content, str):
        Path(name).write_text(content)
    else:
        Image.fromarray(content).save(name)
    pattern = ll.read(name)
    assert pattern.rule == rule
    assert np.array_equal(pattern.to_numpy(), states)
    assert ll.parse(program(f"run {name} -g 0 -o -")) == pattern
    assert ll.parse(board_of_the_game(name, display)) == pattern


def test_options_give_the_other_readings():
    Image.fromarray(255 * ENLARGED).save("a.png")
    assert ll.read("a.png", invert=False, cell_pixels=1).population == 70 * 70 - 500
    assert ll.read("a.png", invert=True, width=14).population == 20
    with pytest.warns(UserWarning, match="marks were dropped"):
        assert ll.parse("x = 3, y = 1, rule = LifeHistory\nABC!", marks=False) == ll.parse("obo!")
    with pytest.raises(ValueError, match="cell_pixels"):
        ll.read("a.png", cell_pixels=0)
