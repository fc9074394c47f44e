"""Tests that a long-lived process does not keep memory that it no longer needs."""

import subprocess
import sys

#: Each of these tables compiles to 256 KiB.
SCRIPT = r"""
import resource

import lifelapse as ll

TABLE = "n_states:4\nneighborhood:Moore\nsymmetries:none\n1,0,0,0,0,0,0,0,0,3"

def peak_after(numbers):
    for number in numbers:
        ll.parse(f"x = 1, y = 1, rule = Own{number}\nA!\n@RULE Own{number}\n@TABLE\n{TABLE}").advance(2)
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

print(peak_after(range(100)), peak_after(range(100, 1000)))
"""


def test_tables_that_are_no_longer_used_are_let_go():
    early, late = map(int, subprocess.check_output([sys.executable, "-c", SCRIPT]).split())
    assert late < 2 * early
