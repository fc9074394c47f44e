"""Tests of collisions, Identify's figures, tours and machines, against published facts and the program."""

import json
import pickle
from pathlib import Path

import pytest

import lifelapse as ll

TOURED = '#C Prose.\n#C [[ LABEL 1 -3 16 "Here" ZOOM 16 GPS 10 T 10 X 3 Y 3 ]]\nx = 3, y = 3\nbo$2bo$3o!'


def test_collisions_are_the_programs_and_make_their_target(program):
    ship = ll.library("ship")
    found = ll.collisions(ship)
    listed = json.loads(program("collide ship --json"))["collisions"]
    assert found
    assert [(it.gliders, it.generations, it.census) for it in found] == [
        (it["gliders"], it["generations"], it["census"]) for it in listed
    ]
    for collision in found:
        assert collision.pattern.population == 15
        assert collision.pattern.advance(collision.generations).identify().apgcode == "xs6_356"
    assert ll.collisions(ship, gliders=2) == []


def test_collisions_refuse_what_is_no_object():
    with pytest.raises(TypeError, match="must be a Pattern"):
        ll.collisions("tub")
    with pytest.raises(ValueError, match="gliders"):
        ll.collisions(gliders=4)
    with pytest.raises(ValueError, match="still life"):
        ll.collisions(ll.library("R-pentomino"))


def test_the_pulsar_has_lifewikis_figures():
    it = ll.library("pulsar").identify()
    assert (round(it.heat, 1), it.rotor, it.stator, round(it.volatility, 2)) == (42.7, 64, 24, 0.73)
    assert (it.least_population, it.most_population) == (48, 72)


def test_a_script_stays_with_its_pattern_and_is_filmed(program):
    pattern = pickle.loads(pickle.dumps(ll.parse(TOURED)))
    assert list(pattern.comments) == ["Prose."]
    assert 'LABEL 1 -3 16 "Here"' in pattern.shift(50, 7).to_text()
    assert 'LABEL 0 -4 16 "Here"' in pattern.advance(4).to_text()
    pattern.write("toured.rle")
    pattern.render("ours.gif", camera="tour", size=(160, 120))
    program("render toured.rle --camera tour --size 160x120 -o theirs.gif")
    assert Path("ours.gif").read_bytes() == Path("theirs.gif").read_bytes()


def test_a_fleet_is_the_programs(program):
    fleet = ll.build(ll.library("pulsar"))
    figures = json.loads(program("build pulsar -o fleet.rle --json"))
    assert figures == {name: getattr(fleet, name) for name in ["gliders", "blocks", "pitch", "generations"]}
    assert fleet == ll.read("fleet.rle") == pickle.loads(pickle.dumps(fleet))
    assert fleet.advance(fleet.generations).census() == {"xs4_33": 48}
    with pytest.raises(ValueError, match="no live cells"):
        ll.build(ll.parse("x = 0, y = 0\n!"))
