//! Judging each drawing as it is made, and telling the result when a run gets as far as that.

use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::prelude::*;
use lifelapse_core::{Deadline, Replay, periodic::small_options};
use lifelapse_puzzle::{Condition, Judge, Puzzle};

use super::{Attempt, PUZZLE, Progress, PuzzleCommand};
use crate::{
    board::{
        LiveBoard,
        seek::SeekCommand,
        timer::{SimulationTimer, TimeCommand},
    },
    command::Perform,
    platform::Background,
    schedule::Stage,
    toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    let systems = (judge_drawing, tell_result).chain().run_if(in_state(PUZZLE));
    app.add_systems(Update, systems.before(Stage::Show));
}

/// Whether a right answer is better left running than stopped where it is seen to be right.
pub(super) fn runs_on(puzzle: &Puzzle) -> bool {
    let mut checks = puzzle.cases.iter().flat_map(|case| &case.checks);
    checks.any(|check| {
        check.time_to_show() > 0
            || check.generations[0] > 1 && !matches!(check.condition, Condition::Empty)
    })
}

fn judge_drawing(
    mut attempt: ResMut<Attempt>,
    board: Res<LiveBoard>,
    mut progress: ResMut<Progress>,
    mut toasts: ResMut<Toasts>,
) {
    let attempt = &mut *attempt;
    let mut judge = || -> Result<()> {
        if read_drawing(attempt, &board)? {
            attempt.judgement = None;
            attempt.is_told = false;
            attempt.is_case_chosen = false;
            let judge = Judge::new(Arc::clone(&attempt.puzzle), attempt.drawing.clone());
            Background::restart(&mut attempt.judging, judge)?;
            if !attempt.is_borrowed() {
                progress.note(&attempt.puzzle, &attempt.drawing, false)?;
            }
        }
        if let Some(judgement) = Background::collect(&mut attempt.judging) {
            attempt.judgement = Some(judgement?);
        }
        Ok(())
    };
    judge().context("the drawing cannot be judged").unwrap_or_else(|error| toasts.report(&error));
}

/// Reads the drawing from generation 0, and returns whether it needs judging. Undo may change the
/// drawing while the board is at a later generation.
fn read_drawing(attempt: &mut Attempt, board: &LiveBoard) -> Result<bool> {
    let start = board.timeline().moment_at(0);
    let before = attempt.drawn_at.replace(start);
    if before == Some(start) {
        return Ok(false);
    }
    let mut replay = Replay::new(board.history().clone(), small_options());
    let cells = replay.seek(start, Deadline::NEVER)?.context("it is forgotten")?.snapshot();
    let drawing = attempt.puzzle.drawing_in(&cells)?;
    attempt.borrowing.follow(&drawing, start);
    Ok(std::mem::replace(&mut attempt.drawing, drawing) != attempt.drawing || before.is_none())
}

fn tell_result(
    (mut attempt, mut progress): (ResMut<Attempt>, ResMut<Progress>),
    (board, timer): (Res<LiveBoard>, Res<SimulationTimer>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let attempt = &mut *attempt;
    let now = board.destination().generation();
    attempt.is_run_over &= now > 0;
    let has_begun = now > 0 || !timer.paused;
    let Some(judgement) = attempt.judgement.clone().filter(|_| has_begun && !attempt.is_run_over)
    else {
        return;
    };
    if !judgement.is_solved && judgement.case != attempt.case {
        // The board changes to the case that fails, since that is the one to watch.
        if !attempt.is_case_chosen && !timer.paused {
            commands.perform(PuzzleCommand::ShowCase(judgement.case));
            commands.perform(TimeCommand::TogglePause);
        }
        attempt.is_told |= now >= judgement.generation;
    } else if now >= judgement.generation {
        // A drawing that fails at generation 0 is stopped there once, and can be run after that.
        let was_told = std::mem::replace(&mut attempt.is_told, true);
        attempt.is_run_over = true;
        let stops = if judgement.is_solved {
            !runs_on(&attempt.puzzle)
        } else {
            judgement.generation > 0 || !was_told
        };
        if stops && !timer.paused {
            commands.perform(SeekCommand::GoTo(judgement.generation));
        }
        if judgement.is_solved && !attempt.is_borrowed() {
            let noted = progress.note(&attempt.puzzle, &attempt.drawing, true);
            noted.unwrap_or_else(|error| toasts.report(&error));
        }
    }
}
