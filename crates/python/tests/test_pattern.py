"""Tests that compare `Pattern` with published facts, with sets of cells, and with the program."""

import copy
import io
import os
import pickle
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import lifelapse as ll

GLIDER = ll.parse("bo$2bo$3o!")
R_PENTOMINO = ll.parse("b2o$2o$bo!")


def cells_of(pattern):
    return set(map(tuple, pattern.cells().tolist()))


def test_the_r_pentomino_s_published_end():
    end = R_PENTOMINO.advance(2**40)
    assert (end.population, end.generation, R_PENTOMINO.generation) == (116, 2**40, 0)
    identity = R_PENTOMINO.identify()
    assert (identity.kind, identity.generation, identity.name) == ("settles", 1103, "R-pentomino")
    census = {"xs4_33": 8, "xq4_153": 6, "xp2_7": 4, "xs6_696": 4, "xs5_253": 1, "xs6_356": 1, "xs7_2596": 1}
    assert R_PENTOMINO.census() == census
    parts = end.objects()
    assert (len(parts), set().union(*map(cells_of, parts))) == (25, cells_of(end))
    assert len(end.find(ll.parse("2o$2o!"))) == 8


def test_it_is_a_value():
    moved = GLIDER.advance(4).shift(-1, -1)
    assert (moved, hash(moved)) == (GLIDER, hash(GLIDER))
    assert GLIDER not in (GLIDER.shift(1, 0), GLIDER.with_rule("B36/S23"), 5)
    assert GLIDER.identify() == ll.Identity("spaceship", 4, (1, 1), "c/4 diagonal", "xq4_153", "Glider")
    assert (ll.Pattern().bounds, bool(ll.Pattern()), ll.Pattern().to_numpy().shape) == (None, False, (0, 0))
    with pytest.raises(AttributeError):
        GLIDER.population = 1


@pytest.mark.parametrize(
    "rule",
    [
        "B3/S23",
        "B0124/S0",
        "345/2/4",
        "B2/S34H",
        "Bosco",
        "LifeHistory",
        "WireWorld",
        "Codd",
        "B3/S23:T40,30",
    ],
)
def test_every_family_pickles_and_comes_back_from_arrays_and_lists(rule):
    pattern = ll.soup(30, 20, seed=3, density=0.5, rule=rule).shift(-1, 2).advance(3)
    assert pattern
    for again in (pickle.loads(pickle.dumps(pattern)), copy.deepcopy(pattern)):
        assert (again, again.generation, again.advance(5)) == (pattern, 3, pattern.advance(5))
    x, y, _, _ = pattern.bounds
    assert ll.Pattern(pattern.to_numpy(), rule, x=x, y=y) == pattern
    assert ll.Pattern.from_cells(pattern.cells(states=True), rule) == pattern
    assert pickle.loads(pickle.dumps(ll.Pattern(rule=rule))) == ll.Pattern(rule=rule)


def test_it_combines_crops_and_turns_as_sets_and_arrays_do():
    one, other = ll.soup(150, 90, seed=1), ll.soup(100, 100, seed=2).shift(37, -5)
    a, b = cells_of(one), cells_of(other)
    assert list(map(cells_of, [one | other, one & other, one ^ other, one - other])) == [
        a | b,
        a & b,
        a ^ b,
        a - b,
    ]
    assert cells_of(one.crop(-3, 4, 70, 9)) == {(x, y) for x, y in a if -3 <= x < 67 and 4 <= y < 13}
    assert ll.Pattern.from_cells(a) == ll.Pattern.from_cells(iter(a)) == one
    array = one.to_numpy()
    turned = [one.rotate(), one.rotate(-1), one.rotate(2), one.flip_x(), one.flip_y()]
    expected = [np.rot90(array, -1), np.rot90(array), np.rot90(array, 2), array[:, ::-1], array[::-1]]
    assert all(np.array_equal(it.to_numpy(), wanted) for it, wanted in zip(turned, expected, strict=True))
    assert cells_of(ll.Pattern([[0, 0, 1], [0, 0, 0]])) == {(2, 0)}
    with pytest.raises(ValueError, match="rules differ"):
        one | other.with_rule("B36/S23")
    with pytest.raises(TypeError):
        one & 3


def test_populations_and_arrays():
    counts = R_PENTOMINO.populations(1200)
    # The R-pentomino is known to peak at 319 cells in generation 821, and to end with 116.
    assert (len(counts), counts[0], counts.argmax(), counts.max(), counts[1103]) == (1201, 5, 821, 319, 116)
    assert np.asarray(GLIDER).tolist() == [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
    assert np.asarray(GLIDER, bool).dtype == bool
    with pytest.raises(TypeError, match="already"):
        ll.Pattern.from_cells(GLIDER)


def test_identify_takes_a_limit():
    assert [R_PENTOMINO.identify(limit=limit).kind for limit in (100, 5000)] == ["unknown", "settles"]


def test_objects_and_find():
    bi_block_and_pulsar = ll.parse("2ob2o$2ob2o!") | ll.library("pulsar").shift(0, 40)
    assert [part.population for part in bi_block_and_pulsar.objects()] == [4, 4, 48]
    board = GLIDER.shift(10, -7) | GLIDER.shift(2**50, 0) | GLIDER.flip_x() | ll.parse("o!").shift(13, -5)
    assert board.find(GLIDER) == [(2**50, 0)]
    assert board.find(GLIDER.shift(9, 9), alone=False) == [(10, -7), (2**50, 0)]


def test_a_huge_pattern_stays_a_tree():
    gun = ll.library("Gosper glider gun")
    huge = gun.advance(30 * 2**35)
    assert huge.population == gun.population + 5 * 2**35
    assert (huge.shift(5, 7) - huge.shift(5, 7)).population == 0
    assert pickle.loads(pickle.dumps(huge)) == huge
    assert np.array_equal(huge.to_numpy(gun.bounds), gun.to_numpy())
    for too_much in (huge.to_numpy, huge.cells, huge.objects, lambda: huge.write("huge.rle")):
        with pytest.raises(ll.LimitError, match="too large"):
            too_much()
    assert not list(Path().iterdir())
    with pytest.raises(ValueError, match="not seen to settle"):
        gun.census()


@pytest.mark.parametrize("name", ["a.rle", "a.cells", "a.lif", "a.mc", "a.rle.gz"])
def test_files_are_the_program_s(name, program):
    program(f"run --soup 40x30 --seed 5 -g 0 -o {name}")
    soup = ll.soup(40, 30, seed=5)
    assert np.array_equal(ll.read(name).to_numpy(), soup.to_numpy())
    at_origin = ll.Pattern(soup.to_numpy())
    at_origin.write(Path(name))
    assert ll.read(name) == at_origin


def test_what_goes_wrong_with_files_is_told():
    with pytest.warns(UserWarning, match="rule"):
        GLIDER.with_rule("B36/S23").write("a.cells")
    Path("bad.rle").write_text("x = 3, y = 3\nbo$2b%o!")
    with pytest.raises(ValueError, match=r"bad\.rle: line 2, column 6"):
        ll.read("bad.rle")
    with pytest.raises(FileNotFoundError):
        ll.read("absent.rle")
    with pytest.raises(FileNotFoundError, match=r"absent/a\.rle"):
        GLIDER.write("absent/a.rle")
    os.mkfifo("pipe.rle")
    with pytest.raises(ValueError, match="pipe, not a file"):
        GLIDER.write("pipe.rle")
    with pytest.raises(ValueError, match="formats"):
        GLIDER.write("a.txt")
    with pytest.raises(ValueError, match="did you mean 'Pulsar'"):
        ll.library("pulser")


def test_a_table_is_found_beside_its_pattern():
    Path("own").mkdir()
    table = (
        "@RULE Fall\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n1,0,0,0,0,0\n"
    )
    Path("own/Fall.rule").write_text("@RULE Fall\n@COLORS\n1 255 0 0\n")
    Path("own/Fall.table").write_text(table, "utf-16")
    Path("own/drop.rle").write_text("x = 1, y = 1, rule = Fall\no!")
    drop = ll.read("own/drop.rle")
    assert (drop.advance(2**30) | drop).cells().tolist() == [[0, 0], [0, 2**30]]


def test_a_table_is_found_in_rule_folders_and_then_among_the_game_s_own(program):
    def put_table(folder, state):
        Path(folder).mkdir(parents=True)
        table = f"n_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,{state}\n"
        Path(folder, "Mine.rule").write_text(f"@RULE Mine\n@TABLE\n{table}")

    with pytest.raises(ValueError, match=r"no Mine\.rule in \. or .*rules"):
        ll.Pattern([[1]], "Mine")
    put_table("home/rules", 2)
    Path("a.rle").write_text("x = 1, y = 1, rule = Mine\nA!")
    assert ll.read("a.rle").advance() == ll.parse(program("run a.rle -g 1 -o -"))
    assert ll.Pattern([[1]], "Mine").advance().state(0, 0) == 2
    put_table("mine", 0)
    ll.rule_folders.append("mine")
    try:
        assert not ll.Pattern([[1]], "Mine").advance()
    finally:
        ll.rule_folders.pop()


@pytest.mark.parametrize(
    ("name", "file", "flags", "options"),
    [
        (
            "acorn",
            "a.mp4",
            "--frames 20 --step 9 --trails --caption",
            {"frames": 20, "step": 9, "trails": True, "caption": True},
        ),
        (
            "gosper-glider-gun",
            "a.gif",
            "--loop --theme ember --grid",
            {"loop": True, "theme": "ember", "grid": True},
        ),
        (
            "acorn",
            "a.gif",
            "--frames 9 --accelerate 2 --reverse --hold 1",
            {"frames": 9, "accelerate": 2, "reverse": True, "hold": 1},
        ),
        (
            "glider",
            "a.png",
            "--start 3 --view -2,-2,9,9 --title Hi",
            {"start": 3, "view": (-2, -2, 9, 9), "title": "Hi"},
        ),
        ("acorn", "a.mp4", "--start 500 --max-size 0.05", {"start": 500, "max_size": 0.05}),
        ("lwss", "a/", "--frames 3", {"frames": 3}),
    ],
)
@pytest.mark.filterwarnings("ignore:to keep the film")
def test_films_are_the_program_s(name, file, flags, options, program):
    Path("ours").mkdir()
    Path("its").mkdir()
    program(f"render {name} -o its/{file} --size 200x120 {flags}")
    ll.library(name).render(f"ours/{file}", size=(200, 120), **options)
    ours, its = ({it.name: it.read_bytes() for it in Path(top).rglob("*.*")} for top in ("ours", "its"))
    assert ours
    assert ours == its


def test_a_film_has_the_program_s_defaults_and_warnings(program):
    program("render glider -o its.png")
    ll.library("glider").render("ours.png")
    assert Path("ours.png").read_bytes() == Path("its.png").read_bytes()
    GLIDER.render("frames/", frames=np.int64(3), size=(20, 20))
    with pytest.warns(UserWarning, match=r"0003\.png and any after it are left"):
        GLIDER.render(Path("frames"), frames=2, size=(20, 20))


def test_a_film_that_fails_leaves_the_old_one():
    Path("a.gif").write_text("old")
    faults = [
        ({"loop": True}, "oscillator"),
        ({"theme": "no"}, "aurora"),
        ({"frames": 0}, "frames"),
        ({"max_size": 1}, "mp4"),
        ({"colour": 1}, "colour"),
        ({"start": -1}, "start"),
        ({"step": 1.5}, "step"),
        ({"speed": float("nan")}, "speed"),
        ({"fps": 0}, "fps"),
        ({"fps": 101}, "at most 100"),
        ({"size": (9, 9999)}, "7,680"),
        ({"camera": "pan"}, "follow"),
        ({"camera": "tour"}, "no tour"),
        ({"view": (0, 0, 0, 5)}, "width"),
    ]
    for options, words in faults:
        with pytest.raises((ValueError, TypeError), match=words):
            R_PENTOMINO.render("a.gif", **options)
    assert [(it.name, it.read_text()) for it in Path().iterdir()] == [("a.gif", "old")]


def test_a_notebook_gets_a_picture_and_an_animation():
    for pattern, colours in [(GLIDER, 2), (ll.Pattern(), 1), (ll.library("breeder").advance(2**30), 2)]:
        assert len(Image.open(io.BytesIO(pattern._repr_png_())).convert("RGB").getcolors(2**24)) >= colours
    animation = GLIDER.animate(frames=8)
    assert Image.open(io.BytesIO(animation.gif)).n_frames == 8
    assert animation._repr_html_().startswith("<img ")


@pytest.mark.parametrize("shape", [(32, 32), (31, 7), (1, 32)])
def test_an_array_as_large_as_its_grid_keeps_every_cell(shape):
    array = np.random.default_rng(1).integers(2, size=shape)
    array[0, 0] = array[-1, -1] = 1
    height, width = shape
    for topology in "TPK":
        twist = "*" if topology == "K" else ""
        pattern = ll.Pattern(array, f"B3/S23:{topology}{width}{twist},{height}")
        assert np.array_equal(pattern.to_numpy(), array)


def test_on_a_torus_it_moves_as_an_array_rolls_and_a_wall_is_an_error():
    array, grid = np.random.default_rng(2).integers(2, size=(10, 16)), (-8, -5, 16, 10)
    torus = ll.Pattern(array, "B3/S23:T16,10")
    for dx, dy in [(1, 0), (-3, 7), (1000, -(2**40))]:
        assert np.array_equal(torus.shift(dx, dy).to_numpy(grid), np.roll(array, (dy % 10, dx), (0, 1)))
    assert np.array_equal(torus.advance(3).to_numpy(grid), ll.step(array, 3, edges="wrap"))
    for loses_cells in [
        torus.rotate,
        lambda: torus.with_rule("B3/S23:T8,8"),
        lambda: torus.with_rule("B3/S23:P16,10").shift(1, 0),
        lambda: ll.Pattern(array, "B3/S23:T15,10"),
        lambda: ll.Pattern.from_cells([(9, 0)], "B3/S23:P16,10"),
    ]:
        with pytest.raises(ll.LimitError, match="fit"):
            loses_cells()


def test_a_name_an_author_and_comments_stay():
    pattern = ll.parse("#N Mine\n#O Jürgen\n#C One\n#C Two\nbo$2bo$3o!").advance(4).shift(1, 1).rotate()
    pattern.write("a.mc")
    for again in (pattern, pickle.loads(pickle.dumps(pattern)), ll.read("a.mc"), ll.parse(pattern.to_text())):
        assert (again.name, again.author, again.comments) == ("Mine", "Jürgen", ["One", "Two"])
    assert (ll.library("glider").name, GLIDER.name, GLIDER.comments) == ("Glider", None, [])


@pytest.mark.parametrize(
    ("text", "words"),
    [(b"x = 3, y = 1\n3o!\nand\nx = 2, y = 2\n2o$2o!", "more than one"), (b"#O J\xfcrgen\n3o!", "Latin-1")],
)
def test_every_warning_of_the_reader_is_passed_on(text, words):
    with pytest.warns(UserWarning, match=words):
        assert ll.parse(text).population == 3


def test_a_film_says_what_its_limit_cost():
    with pytest.warns(UserWarning, match=r"within 0\.3 MB, \d+ of its 30 pictures"):
        ll.soup(640, 360).render(
            "a.mp4", frames=30, size=(640, 360), view=(-320, -180, 640, 360), max_size=0.3
        )
