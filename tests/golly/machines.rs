//! What Lifelapse builds is run in Golly, and must do there what it is said to.

use std::fs;

use lifelapse_core::{Cell, Format, Options, Pattern, Snapshot, Universe};
use lifelapse_wonders::{adder::Adder, meta};

use super::Bench;

#[test]
#[ignore = "needs bgolly"]
fn collisions_leave_in_golly_what_they_are_said_to() {
    let bench = Bench::new();
    let ours = |arguments: &str| bench.run(env!("CARGO_BIN_EXE_lifelapse"), arguments);
    let json = |arguments| serde_json::from_str::<serde_json::Value>(&ours(arguments)).unwrap();
    let listed = json("collide --gliders 3 --json");
    let listed = listed["collisions"].as_array().unwrap();
    assert!(listed.len() > 71);
    for collision in listed {
        fs::write(bench.0.path().join("in.rle"), collision["rle"].as_str().unwrap()).unwrap();
        let (_, left) =
            bench.theirs("QuickLife", "in.rle", collision["generations"].as_u64().unwrap() as u32);
        fs::write(bench.0.path().join("left.rle"), format!("x = {left}")).unwrap();
        let left = json("identify left.rle --census --json");
        assert_eq!(left["census"], collision["census"], "{collision}");
        assert!(left["generation"].as_str().is_none_or(|it| it == "0"), "{collision}: {left}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn a_fleet_builds_its_words_in_golly() {
    let bench = Bench::new();
    let ours = |arguments: &str| bench.run(env!("CARGO_BIN_EXE_lifelapse"), arguments);
    let fleet: serde_json::Value =
        serde_json::from_str(&ours("build --text Golly -o fleet.rle --json")).unwrap();
    bench.save("--text Golly -g 0 -o words.lif");
    let generations = fleet["generations"].as_u64().unwrap();
    bench.run("bgolly", &format!("-a HashLife -q -q -m {generations} -o built.mc fleet.rle"));
    bench.save("built.mc -g 0 -o built.lif");
    let cells = |name: &str| {
        let text = fs::read_to_string(bench.0.path().join(name)).unwrap();
        let cell = |line: &str| {
            line.split_once(' ')
                .and_then(|(x, y)| Some((x.parse::<i64>().ok()?, y.parse::<i64>().ok()?)))
        };
        std::collections::BTreeSet::from_iter(text.lines().filter_map(cell))
    };
    let block = |(x, y): (i64, i64)| [0, 1, 2, 3].map(|at| (5 * x + at % 2, 5 * y + at / 2));
    assert_eq!(cells("built.lif"), cells("words.lif").into_iter().flat_map(block).collect());
    assert_eq!(fleet["blocks"], cells("words.lif").len());
}

#[test]
#[ignore = "needs bgolly"]
fn the_adder_adds_and_unit_cells_play_life_in_golly() {
    let (bench, adder) = (Bench::new(), Adder::get().unwrap());
    for numbers in (0..=255).map(|it| [it / 16, it % 16]) {
        let text = Pattern::from(adder.adding(numbers)).to_text(Format::MACROCELL).unwrap();
        fs::write(bench.0.path().join("adder.mc"), text).unwrap();
        bench.run(
            "bgolly",
            &format!("-a HashLife -q -q -i 4096 -m {} -o sum.mc adder.mc", Adder::DELAY),
        );
        let done = Pattern::read(&fs::read(bench.0.path().join("sum.mc")).unwrap(), None).unwrap();
        assert_eq!(
            adder.sum(&Universe::new(&done.snapshot, Options::default()).unwrap()),
            numbers[0] + numbers[1]
        );
    }

    let ours = |arguments: &str| bench.run(env!("CARGO_BIN_EXE_lifelapse"), arguments);
    let unit: serde_json::Value =
        serde_json::from_str(&ours("metafy glider -o meta.mc --json")).unwrap();
    let period = unit["period"].as_u64().unwrap();
    bench
        .run("bgolly", &format!("-a HashLife -q -q -i 8192 -m {} -o later.mc meta.mc", 4 * period));
    ours("metafy later.mc --read -o board.rle");
    assert_eq!(bench.ours("board.rle -g 0"), bench.ours("glider -g 4"));
}

#[test]
#[ignore = "needs bgolly"]
fn a_unit_cell_gets_all_18_cases_in_golly() {
    // The cases lie side by side, each in a square of three by three.
    let around = [(-1, -1), (1, 0), (-1, 1), (0, -1), (1, 1), (-1, 0), (1, -1), (0, 1)];
    let cases = (0..18).map(|case| {
        (Cell::new(3 * (case % 9) - 12, 3 * (case / 9) - 2), case >= 9, case as usize % 9)
    });
    let cells = cases.clone().flat_map(|(middle, is_alive, count)| {
        let offsets = around.into_iter().take(count).chain(is_alive.then_some((0, 0)));
        offsets.map(move |(x, y)| (middle.offset(x, y), 1))
    });
    let board = Snapshot::from_cells("B3/S23:P27,6".parse().unwrap(), cells).unwrap();
    let (bench, machine) = (Bench::new(), Pattern::from(meta::metafy(&board).unwrap()));
    fs::write(bench.0.path().join("cases.mc"), machine.to_text(Format::MACROCELL).unwrap())
        .unwrap();
    bench.run(
        "bgolly",
        &format!("-a HashLife -q -q -i 8192 -m {} -o next.mc cases.mc", meta::PERIOD),
    );
    let next = Pattern::read(&fs::read(bench.0.path().join("next.mc")).unwrap(), None).unwrap();
    let next = meta::read(&next.snapshot).unwrap();
    for (middle, is_alive, count) in cases {
        assert_eq!(
            next.state(middle) == 1,
            count == 3 || (is_alive && count == 2),
            "{is_alive}, {count}"
        );
    }
}
