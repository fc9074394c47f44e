//! A puzzle's board: what it permits, what it shows, and how fast it runs.

use anyhow::Result;
use bevy::prelude::*;
use lifelapse_core::{About, Board, CellRect, Speed};
use lifelapse_puzzle::{Case, Check, Condition, Drawing, Puzzle};

use super::limits::Limits;
use crate::{
    board::{LiveBoard, Permissions},
    settings::Settings,
};

/// The longest that a try should take to watch, in seconds.
const TRY_SECONDS: f64 = 5.0;

/// The board for the case of this index, with `drawing` on it.
pub fn board_for(
    puzzle: &Puzzle,
    case: usize,
    drawing: &Drawing,
    settings: &Settings,
) -> Result<LiveBoard> {
    let case = &puzzle.cases[case];
    let about = About { name: Some(puzzle.title.clone()), ..default() };
    let board = Board::new(case.start(drawing)?, settings.options())?;
    let mut board = LiveBoard::new(board, about, settings);
    let limits = Limits { region: puzzle.region, budget: puzzle.budget, given: case.given.clone() };
    board.permissions = Permissions {
        filter: Some(Box::new(move |edits, universe| limits.allow(edits, universe))),
        is_edited_only_at_start: true,
        frame_for_parts: Some(puzzle.region),
        owner: Some("the puzzle"),
        ..default()
    };
    board.scene = Some(scene_of(puzzle));
    Ok(board)
}

/// The rectangle that holds the drawing region, the given cells and the marked places, with a
/// margin.
fn scene_of(puzzle: &Puzzle) -> CellRect {
    let checks = || puzzle.cases.iter().flat_map(|case| &case.checks);
    let given = puzzle.cases.iter().filter_map(|case| case.given.bounds());
    let marked = checks().filter_map(|check| check.within);
    let all = given.chain(marked).fold(puzzle.region, CellRect::union);
    let must_last = checks().any(|check| matches!(check.condition, Condition::Lasts(_)));
    all.with_margin(if must_last { 3 } else { 1 })
}

pub fn speed_for(cases: &[Case]) -> Speed {
    let length = |check: &Check| match check.condition {
        Condition::Lasts(generations) => generations,
        _ => check.generations[1] + check.time_to_show(),
    };
    let longest = cases.iter().flat_map(|case| &case.checks).map(length).max().unwrap_or(0);
    let mut stops = Speed::STOPS.into_iter().skip(1);
    stops.find(|stop| stop.per_second() * TRY_SECONDS >= longest as f64).unwrap_or(Speed::NORMAL)
}
