//! Playing a puzzle, on a board of its own.

mod boards;
mod progress;
mod trying;

use std::sync::Arc;

use anyhow::{Context, Result};
use bevy::prelude::*;
use lifelapse_core::{About, Blend, Clip, Edit, Moment};
use lifelapse_puzzle::{Drawing, Judge, Judgement, Puzzle};

pub use self::progress::Progress;
use crate::{
    board::{LiveBoard, timer::SimulationTimer},
    command::{BoardCommand, EditCommand, ExportCommand, FileCommand, PuzzleCommand, TimeCommand},
    files::link::{self, SharedPuzzle},
    platform::Background,
    toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    app.add_plugins((boards::plugin, progress::plugin, trying::plugin));
    app.init_resource::<Playing>()
        .add_observer(on_command)
        .add_observer(on_board_command)
        .add_observer(share);
}

#[derive(Resource, Default, Deref)]
pub struct Playing(Option<Attempt>);

pub struct Attempt {
    pub puzzle: Arc<Puzzle>,
    /// The case that is on the board, and whether the player chose it for this drawing.
    pub case: usize,
    is_case_chosen: bool,
    pub drawing: Drawing,
    /// The start of the timeline that the drawing was read from.
    drawn_at: Option<Moment>,
    /// Answers that were shown to the player, and so are not theirs.
    borrowed: Vec<Drawing>,
    judging: Option<Background<Judge>>,
    judgement: Option<Judgement>,
    /// Whether a run has got as far as the judgement: any run of this drawing, and the latest.
    is_told: bool,
    is_run_over: bool,
    pub has_hint: bool,
}

impl Attempt {
    fn new(puzzle: Arc<Puzzle>, drawing: Drawing, borrowed: Vec<Drawing>) -> Self {
        let (case, drawn_at, judging, judgement) = Default::default();
        let [is_case_chosen, is_told, is_run_over, has_hint] = [false; 4];
        Self {
            puzzle,
            case,
            is_case_chosen,
            drawing,
            drawn_at,
            borrowed,
            judging,
            judgement,
            is_told,
            is_run_over,
            has_hint,
        }
    }

    /// How the drawing did, once the player has seen it run.
    pub fn result(&self) -> Option<&Judgement> {
        self.judgement.as_ref().filter(|_| self.is_told)
    }

    pub fn is_solved(&self) -> bool {
        self.result().is_some_and(|result| result.is_solved)
    }

    pub fn is_borrowed(&self) -> bool {
        self.borrowed.contains(&self.drawing)
    }

    pub fn is_judging(&self) -> bool {
        self.judging.is_some()
    }
}

fn on_command(
    command: On<PuzzleCommand>,
    (mut playing, progress): (ResMut<Playing>, Res<Progress>),
    (mut board, timer): (ResMut<LiveBoard>, Res<SimulationTimer>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let Some(attempt) = &mut playing.0 else { return };
    let puzzle = Arc::clone(&attempt.puzzle);
    let outcome = match *command {
        PuzzleCommand::ShowHint => return attempt.has_hint = true,
        PuzzleCommand::ShowAnswer if let Some(answer) = &puzzle.answer => {
            attempt.borrowed.push(answer.clone());
            redraw(attempt, answer, &mut board, &mut commands)
        }
        PuzzleCommand::ShowBest if let Some(best) = progress.best_answer(&puzzle) => {
            redraw(attempt, &best, &mut board, &mut commands)
        }
        PuzzleCommand::PickUpPart(index) => pick_up_part(index, attempt, &mut board, &mut commands),
        PuzzleCommand::Film if let Some(result) = attempt.result() => {
            // Some seconds more, to see what it has come to.
            let last = result.generation
                + if trying::runs_on(&puzzle) {
                    (3.0 * timer.speed.per_second()) as u64
                } else {
                    0
                };
            return commands.trigger(ExportCommand::Propose {
                first: 0,
                last: last.max(1),
                speed: timer.speed,
                title: puzzle.title.clone(),
            });
        }
        _ => return,
    };
    outcome.unwrap_or_else(|error| toasts.report(&error));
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
    commands.trigger(EditCommand::PickUp(cells, About::default()));
    Ok(())
}

/// Puts `drawing` in place of the player's, as one step to undo.
fn redraw(
    attempt: &Attempt,
    drawing: &Drawing,
    board: &mut LiveBoard,
    commands: &mut Commands,
) -> Result<()> {
    commands.trigger(TimeCommand::GoToStart);
    commands.trigger(EditCommand::Deselect);
    board.seek(0);
    board.travel(lifelapse_core::Deadline::NEVER)?;
    board.jumps += 1;
    let wanted = attempt.puzzle.cases[attempt.case].start(drawing)?;
    if wanted != board.universe().snapshot() {
        board.edit(vec![Edit::Paste(
            Clip::cut(&wanted, attempt.puzzle.region)?,
            Blend::Overwrite,
        )])?;
    }
    Ok(())
}

/// C clears only the drawing, and R goes back to it.
fn on_board_command(
    command: On<BoardCommand>,
    (playing, mut board): (Res<Playing>, ResMut<LiveBoard>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    match (*command, &playing.0) {
        (BoardCommand::Randomize, Some(_)) => commands.trigger(TimeCommand::GoToStart),
        (BoardCommand::Clear, Some(attempt)) => {
            redraw(attempt, &Drawing::new(), &mut board, &mut commands)
                .unwrap_or_else(|error| toasts.report(&error))
        }
        _ => {}
    }
}

/// Once the puzzle is solved, its link holds the answer too.
fn share(
    command: On<FileCommand>,
    playing: Res<Playing>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let (FileCommand::CopyLink, Some(attempt)) = (&*command, &playing.0) else { return };
    let Puzzle { name, chapter, source, .. } = &*attempt.puzzle;
    let shared = SharedPuzzle {
        name: chapter.map(|_| name.clone()),
        file: chapter.is_none().then(|| source.clone()),
        answer: attempt
            .is_solved()
            .then(|| lifelapse_puzzle::text_of(&attempt.drawing).ok())
            .flatten(),
    };
    let what = if shared.answer.is_some() { "this puzzle with your answer" } else { "this puzzle" };
    match shared.to_fragment() {
        Some(fragment) => link::hand_out(&fragment, what, &mut commands),
        None => toasts.warn("This puzzle is too big for a link. Send its file instead."),
    }
}
