"""Tests that run the manual's examples and the example program."""

import doctest
import re
import runpy
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def test_the_manual():
    manual = (PACKAGE / "../../docs/python.md").read_text("utf-8")
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", manual, re.DOTALL))
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, "manual", None, 0)
    )
    assert (results.failed, results.attempted) == (0, manual.count(">>> "))


def test_the_example(capsys):
    runpy.run_path(PACKAGE / "examples/density.py")
    # Ash settles toward 2.9% of the board, from most starts.
    left = float(re.search(r"40% alive at first, ([\d.]+)%", capsys.readouterr().out)[1])
    assert 2.7 < left < 4.5
