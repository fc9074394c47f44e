//! Tests of HashLife on streams of spaceships that pass each other, against the tile engine, which
//! knows nothing of streams.

use std::time::Duration;

use lifelapse_core::{Cell, Deadline, Engine, Options, Snapshot, Universe};
use proptest::{collection::vec, prelude::*, sample::select};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::cells_of;

/// A glider that goes down and to the right, and a lightweight spaceship that goes to the right,
/// each with the direction in which a stream of them lies.
const SHIPS: [(&str, [i64; 2]); 2] = [("bo$2bo$3o!", [1, 1]), ("o2bo$4bo$o3bo$b4o!", [1, 0])];

/// Streams of about `length` cells, with ships at random places and in random phases. Each lane is
/// given as its distance from the one before, and whether it is travelled backward.
fn streams(ship: usize, lanes: &[(i64, bool)], length: i64, seed: u64) -> Vec<Cell> {
    let (text, [right, down]) = SHIPS[ship];
    let phases = [0, 1, 2, 3].map(|phase| cells_of(text).advanced(phase).unwrap().cells().unwrap());
    let (mut random, mut cells, mut lane) = (Xoshiro256PlusPlus::seed_from_u64(seed), vec![], 0);
    for &(gap, is_backward) in lanes {
        let (sign, mut along) = (if is_backward { -1 } else { 1 }, -length / 2);
        lane += gap;
        while along < length / 2 {
            let place = |&(cell, _): &(Cell, u8)| {
                Cell::new(sign * cell.x + along * right, sign * cell.y + along * down + lane)
            };
            cells.extend(phases[random.random_range(0..4)].iter().map(place));
            along += random.random_range(14..90);
        }
    }
    cells
}

fn board(rule: &str, cells: impl IntoIterator<Item = Cell>) -> Snapshot {
    Snapshot::from_cells(rule.parse().unwrap(), cells.into_iter().map(|cell| (cell, 1))).unwrap()
}

fn run(start: &Snapshot, generations: u64, engine: Engine, mebibytes: u64) -> Snapshot {
    let mut options = Options::default();
    (options.engine, options.memory_mebibytes) = (engine, mebibytes);
    let mut universe = Universe::new(start, options).unwrap();
    while universe.generation() < generations {
        let deadline = Deadline::after(Duration::from_micros(200));
        universe.advance(generations - universe.generation(), deadline).unwrap();
    }
    universe.snapshot()
}

proptest! {
    #![proptest_config(super::seeded(120))]

    /// The nearest lanes are close enough for their ships to collide, and the others only just miss.
    #[test]
    fn passing_streams_run_as_on_tiles(
        ship in 0..2_usize,
        lanes in vec((prop_oneof![5..14_i64, 9..14_i64, 14..700_i64], any::<bool>()), 2..5),
        debris in vec((-900..900_i64, -200..200_i64, select(&["2o$2o!", "3o!", "b2o$2o$bo!"][..])), 0..3),
        [is_mirrored, is_transposed] in any::<[bool; 2]>(),
        rule in select(&["B3/S23", "B36/S23", "B3/S23-a4i"][..]),
        generations in select(&[256, 1024, 1303, 2048][..]),
        mebibytes in select(&[4, 512][..]),
        seed: u64,
    ) {
        let mut cells = streams(ship, &lanes, 2500, seed);
        for (x, y, text) in debris {
            let y = y + x * SHIPS[ship].1[1];
            cells.extend(cells_of(text).cells().unwrap().iter().map(|it| it.0.offset(x, y)));
        }
        let turned = cells.into_iter().map(|Cell { x, y }| {
            let x = if is_mirrored { -x } else { x };
            if is_transposed { Cell::new(y, x) } else { Cell::new(x, y) }
        });
        let start = board(rule, turned);
        let expected = run(&start, generations, Engine::Tiles, 512);
        prop_assert!(run(&start, generations, Engine::HashLife, mebibytes) == expected);
    }
}

/// Stepped together, each of these pairs of streams would make thousands of millions of different
/// squares, which no test could wait for.
#[test]
fn long_streams_pass_each_other_unchanged() {
    const GENERATIONS: i64 = 1 << 19;
    for (ship, [right, down]) in [(0, [1, 1]), (1, [2, 0])] {
        let [forward, backward] =
            [(0, false), (16, true)].map(|lane| streams(ship, &[lane], 1 << 19, lane.0 as u64));
        let both = |distance: i64| {
            let moved = |cells: &[Cell], by: i64| {
                Vec::from_iter(cells.iter().map(|cell| cell.offset(by * right, by * down)))
            };
            board("B3/S23", [moved(&forward, distance), moved(&backward, -distance)].concat())
        };
        let end = both(0).advanced(GENERATIONS as u64).unwrap();
        assert!(end.with_generation(0) == both(GENERATIONS / 4));
    }
}
