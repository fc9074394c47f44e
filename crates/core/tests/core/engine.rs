//! Stepping and editing, against the naive reference.

use std::{num::NonZeroUsize, time::Duration};

use lifelapse_core::{
    Cell, CellRect, Deadline, LimitError, Options, Rule, Snapshot, Soup, Universe, rle,
};
use proptest::{collection::vec, prelude::*};

use crate::{
    naive::{Naive, NaiveRule, boards, cell_set, clumps},
    seeded,
};

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_generation_matches(mut naive in boards()) {
        let mut universe = naive.universe();
        for _ in 0..24 {
            naive.step(1);
            universe.advance(1, Deadline::NEVER).unwrap();
            naive.assert_matches(&universe);
        }
    }

    #[test]
    fn edits_wake_what_they_touch(
        mut naive in boards(),
        actions in vec((0..7u64, clumps(), 1..40usize, any::<bool>()), 1..8),
    ) {
        let mut universe = naive.universe();
        for (generations, mut cells, keep, alive) in actions {
            cells.truncate(keep);
            naive.set_cells(&cells, alive);
            universe.set_cells(&cells, alive).unwrap();
            prop_assert_eq!(universe.is_alive(cells[0]), naive.cells.contains(&cells[0]));
            naive.step(generations);
            universe.advance(generations, Deadline::NEVER).unwrap();
            naive.assert_matches(&universe);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// Long enough for parts to fall asleep, be hit by gliders, and be freed.
    #[test]
    fn long_runs_of_life_match(clumps in vec(clumps(), 1..5)) {
        let mut naive = Naive::new(NaiveRule::life(), clumps.concat());
        let mut universe = naive.universe();
        for generations in [301, 200, 199] {
            naive.step(generations);
            universe.advance(generations, Deadline::NEVER).unwrap();
            naive.assert_matches(&universe);
        }
    }
}

fn with_threads(threads: usize) -> Options {
    let mut options = Options::default();
    options.threads = NonZeroUsize::new(threads);
    options
}

/// A small clump on each of 4,900 tile corners: more tiles than one batch, with few cells.
fn scattered() -> Naive {
    let area = CellRect::around(Cell::default(), 4, 4);
    let clump = |seed: i64| {
        let cells = cell_set(&Soup::new(area, 0.5, seed as u64).cook(Rule::LIFE).unwrap());
        let (left, top) = ((seed % 70 - 35) * 64, (seed / 70 - 35) * 64);
        cells.into_iter().map(move |cell| Cell::new(cell.x + left, cell.y + top))
    };
    Naive::new(NaiveRule::life(), (0..4900).flat_map(clump))
}

#[test]
fn threads_do_not_change_the_result() {
    let mut naive = scattered();
    let start = naive.snapshot();
    naive.step(6);
    for threads in [1, 2, 5] {
        let mut universe = Universe::new(&start, with_threads(threads)).unwrap();
        universe.advance(6, Deadline::NEVER).unwrap();
        naive.assert_matches(&universe);
    }
}

#[test]
fn an_interrupted_generation_is_invisible_and_survives_an_edit() {
    for threads in [1, 2] {
        let mut naive = scattered();
        let mut universe = Universe::new(&naive.snapshot(), with_threads(threads)).unwrap();
        let at_once = Deadline::after(Duration::ZERO);
        for round in 0..3 {
            assert_eq!(universe.advance(1, at_once), Ok(0));
            naive.assert_matches(&universe);

            let stroke: Vec<Cell> =
                (-2200..2200).map(|x| Cell::new(x, -2176 + 64 * round)).collect();
            naive.set_cells(&stroke, round != 1);
            universe.set_cells(&stroke, round != 1).unwrap();
            while universe.advance(1, at_once) == Ok(0) {}
            naive.step(1);
            naive.assert_matches(&universe);
        }
    }
}

#[test]
fn the_edge_of_the_world_stops_a_glider_and_keeps_it() {
    let edge = CellRect::WORLD.right;
    let glider = format!("#CXRLE Pos={},0\nbo$2bo$3o!", edge - 20);
    let mut naive =
        Naive::new(NaiveRule::life(), rle::read(glider.as_bytes(), None).unwrap().snapshot.cells());
    let mut universe = naive.universe();
    for _ in 0..2 {
        assert_eq!(universe.advance(1000, Deadline::NEVER), Err(LimitError::Coordinates));
    }
    assert_eq!(universe.snapshot().bounds().unwrap().right, edge);
    naive.step(universe.generation());
    naive.assert_matches(&universe);
}

#[test]
fn running_out_of_memory_keeps_the_last_whole_generation() {
    let mut options = Options::default();
    options.memory_mebibytes = 1;
    let start = Snapshot::from_cells("B1/S012345678".parse().unwrap(), [Cell::default()]).unwrap();
    let mut limited = Universe::new(&start, options).unwrap();
    assert_eq!(limited.advance(5000, Deadline::NEVER), Err(LimitError::Memory { mebibytes: 1 }));

    let mut free = Universe::new(&start, Options::default()).unwrap();
    free.advance(limited.generation(), Deadline::NEVER).unwrap();
    assert!(limited.generation() > 500);
    assert_eq!(limited.snapshot(), free.snapshot());
}

#[test]
fn the_generation_count_stops_at_its_limit() {
    let blinker = rle::read(b"3o!", None).unwrap().snapshot;
    let mut universe = Universe::new(&blinker, Options::default()).unwrap();
    assert_eq!(universe.advance(u64::MAX, Deadline::NEVER), Ok(u64::MAX));
    assert_eq!(universe.snapshot().bounds().unwrap().height(), 3);
    assert_eq!(universe.advance(1, Deadline::NEVER), Err(LimitError::Generations));
}
