import os
import subprocess

import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LIFELAPSE_HOME", str(tmp_path / "home"))


@pytest.fixture
def program():
    """Runs the `lifelapse` that LIFELAPSE_PROGRAM names, or else the one on the path."""

    def run(arguments):
        command = [os.environ.get("LIFELAPSE_PROGRAM", "lifelapse"), *arguments.split()]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    return run
