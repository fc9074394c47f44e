//! Opening a puzzle, and what the player can ask for in one.

use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::prelude::*;
use lifelapse_core::{About, Blend, Clip, Edit, Speed};
use lifelapse_puzzle::{Drawing, Puzzle, chapters};

use super::{
    Attempt, PUZZLE, Progress,
    boards::{board_for, speed_for},
    borrowing::Borrowing,
    sharing, trying,
};
use crate::{
    board::{
        LiveBoard,
        seek::{SeekAsked, SeekCommand},
        timer::SimulationTimer,
    },
    command::{Perform, handled_by},
    editing::EditCommand,
    export::ExportDialogCommand,
    open_boards::OpenBoard,
    settings::Settings,
    toasts::Toasts,
    ui::PanelCommand,
    view::ViewCommand,
};

/// Start a puzzle on a board of its own.
#[derive(Clone, Debug, PartialEq)]
pub enum OpenPuzzle {
    /// The first puzzle of the tour.
    First,
    /// This puzzle, perhaps with someone else's answer drawn.
    This(Arc<Puzzle>, Option<Drawing>),
}

handled_by!(OpenPuzzle, open);

/// These commands do nothing outside a puzzle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PuzzleCommand {
    ClearDrawing,
    ShowCase(usize),
    /// Pick up one of the puzzle's parts, by its index.
    PickUpPart(usize),
    ShowHint,
    ShowAnswer,
    /// Draw the player's best answer again.
    ShowBest,
    Film,
    CopyLink,
}

handled_by!(PuzzleCommand, on_command);

fn open(
    In(command): In<OpenPuzzle>,
    (mut progress, settings): (ResMut<Progress>, Res<Settings>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let (puzzle, answer) = match command {
        OpenPuzzle::First => (chapters()[0].puzzles[0].clone(), None),
        OpenPuzzle::This(puzzle, answer) => (puzzle, answer),
    };
    let answer = answer.filter(|answer| puzzle.fault_in(answer).is_none());
    let drawing = answer.clone().unwrap_or_else(|| progress.drawing(&puzzle));
    let board = match board_for(&puzzle, 0, &drawing, &settings) {
        Ok(board) => board,
        Err(error) => return toasts.report(&error),
    };
    let mut borrowing = Borrowing::default();
    answer.inspect(|answer| borrowing.lend(answer, board.moment()));
    OpenBoard::new(PUZZLE, board, speed_for(&puzzle.cases)).show(&mut commands);
    progress.note_open(Some(&puzzle));
    commands.insert_resource(Attempt::new(puzzle, drawing, borrowing));
    commands.perform(PanelCommand::ShowModePanel(true));
    commands.perform(ViewCommand::Fit);
}

fn on_command(
    In(command): In<PuzzleCommand>,
    (attempt, progress, settings): (Option<ResMut<Attempt>>, Res<Progress>, Res<Settings>),
    (mut board, mut timer): (ResMut<LiveBoard>, ResMut<SimulationTimer>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let Some(mut attempt) = attempt else { return };
    let puzzle = Arc::clone(&attempt.puzzle);
    let outcome = match command {
        PuzzleCommand::ClearDrawing => redraw(&attempt, &Drawing::new(), &mut board, &mut commands),
        PuzzleCommand::ShowCase(case) if case >= puzzle.cases.len() => return,
        // Only the cells change, so that the view, the speed and a selected part stay as they are.
        PuzzleCommand::ShowCase(case) => {
            board_for(&puzzle, case, &attempt.drawing, &settings).map(|mut new| {
                attempt.case = case;
                attempt.is_case_chosen = true;
                board.swap(&mut new, &mut toasts);
                timer.pause();
                commands.trigger(SeekAsked);
            })
        }
        PuzzleCommand::PickUpPart(index) => {
            pick_up_part(index, &attempt, &mut board, &mut commands)
        }
        PuzzleCommand::ShowHint => return attempt.has_hint = true,
        PuzzleCommand::ShowAnswer => {
            let Some(answer) = &puzzle.answer else { return };
            let before = board.timeline().moment_at(0);
            let outcome = redraw(&attempt, answer, &mut board, &mut commands);
            // If the player has drawn this very answer already, nothing changes and it stays theirs.
            let start = board.timeline().moment_at(0);
            if start != before {
                attempt.borrowing.lend(answer, start);
            }
            outcome
        }
        PuzzleCommand::ShowBest => {
            let Some(best) = progress.best_answer(&puzzle) else { return };
            redraw(&attempt, &best, &mut board, &mut commands)
        }
        PuzzleCommand::Film => return propose_film(&attempt, timer.speed, &mut commands),
        PuzzleCommand::CopyLink => return sharing::copy_link(&attempt, &mut toasts, &mut commands),
    };
    outcome.unwrap_or_else(|error| toasts.report(&error));
}

fn propose_film(attempt: &Attempt, speed: Speed, commands: &mut Commands) {
    let Some(result) = attempt.result() else { return };
    // An answer that runs on gets three more seconds, to show what it has come to.
    let extra =
        if trying::runs_on(&attempt.puzzle) { (3.0 * speed.per_second()) as u64 } else { 0 };
    let (last, title) = ((result.generation + extra).max(1), attempt.puzzle.title.clone());
    commands.perform(ExportDialogCommand::Propose { first: 0, last, speed, title });
}

fn pick_up_part(
    index: usize,
    attempt: &Attempt,
    board: &mut LiveBoard,
    commands: &mut Commands,
) -> Result<()> {
    let part = attempt.puzzle.parts.get(index).context("there is no such part")?;
    let cells = part.pattern(Some(board.universe().rule()))?.snapshot;
    if attempt.drawing.len() as u128 + cells.population() > attempt.puzzle.budget as u128 {
        redraw(attempt, &Drawing::new(), board, commands)?;
    }
    commands.perform(EditCommand::PickUp(cells, About::default()));
    Ok(())
}

/// Puts `drawing` in place of the player's, as one step to undo.
fn redraw(
    attempt: &Attempt,
    drawing: &Drawing,
    board: &mut LiveBoard,
    commands: &mut Commands,
) -> Result<()> {
    commands.perform(SeekCommand::GoToStart);
    commands.perform(EditCommand::Deselect);
    board.rewind_at_once()?;
    let wanted = attempt.puzzle.cases[attempt.case].start(drawing)?;
    if wanted != board.universe().snapshot() {
        let clip = Clip::cut(&wanted, attempt.puzzle.region)?;
        board.edit(vec![Edit::Paste(clip, Blend::Overwrite)])?;
    }
    Ok(())
}
