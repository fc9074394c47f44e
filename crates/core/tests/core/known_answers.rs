//! Tests against the published lifespans and populations of well-known patterns.

use lifelapse_core::{Cell, Deadline, Options, Universe};

use crate::{GUN, cells_of};

fn after(pattern: &str, generations: u64) -> Universe {
    let mut universe = Universe::new(&cells_of(pattern), Options::default()).unwrap();
    assert_eq!(universe.advance(generations, Deadline::NEVER), Ok(generations));
    universe
}

const R_PENTOMINO: &str = "b2o$2o$bo!";
const ACORN: &str = "bo$3bo$2o2b3o!";
const DIEHARD: &str = "6bo$2o$bo3b3o!";

#[test]
fn r_pentomino() {
    assert_eq!(after(R_PENTOMINO, 1103).population(), 116);
}

#[test]
fn acorn() {
    assert_eq!(after(ACORN, 5206).population(), 633);
}

#[test]
fn diehard() {
    assert_ne!(after(DIEHARD, 129).population(), 0);
    assert_eq!(after(DIEHARD, 130).population(), 0);
}

#[test]
fn a_glider_moves_one_cell_diagonally_in_four_generations() {
    let cells = |generations| after("2o$obo$o!", generations).snapshot().cells().unwrap();
    let moved = cells(0)
        .into_iter()
        .map(|(cell, state)| (Cell::new(cell.x - (1 << 58), cell.y - (1 << 58)), state));
    assert_eq!(cells(1 << 60), moved.collect::<Vec<_>>());
}

/// Returns the generation from which a pattern's population repeats, and its period.
fn settles(pattern: &str, limit: u64) -> Option<(u64, u64)> {
    crate::analysis::watch(&cells_of(pattern), limit)
        .map(|(since, settled)| (since, settled.period))
}

#[test]
fn methuselahs_settle_at_their_lifespans() {
    assert_eq!(settles(R_PENTOMINO, 9000), Some((1103, 1)));
    assert_eq!(settles(ACORN, 9000), Some((5206, 1)));
    assert_eq!(settles(DIEHARD, 9000), Some((130, 1)));
}

#[test]
fn a_pentadecathlon_settles_with_period_15_and_a_replicator_never() {
    assert_eq!(settles("2bo4bo$2ob4ob2o$2bo4bo!", 2000), Some((0, 15)));
    assert_eq!(settles("x=5,y=5,rule=HighLife\n2b3o$bo2bo$o3bo$o2bo$3o!", 5000), None);
}

#[test]
fn the_gosper_gun_makes_a_glider_every_30_generations_for_ever() {
    assert_eq!(after(GUN, 30_000_000_000_000).population(), 36 + 5_000_000_000_000);
}

#[test]
fn a_replicator_makes_nine_copies_for_each_one_in_its_age_in_binary() {
    let universe = after(
        "x = 1, y = 1, rule = B1357/S02468\no!",
        1 << 50 | 1 << 40 | 1 << 30 | 1 << 20 | 1 << 10,
    );
    assert_eq!(universe.population(), 9u128.pow(5));
}
