//! Changing between the player's own board and a puzzle's.

use std::{mem, sync::Arc};

use anyhow::Result;
use bevy::{ecs::system::SystemParam, prelude::*};
use lifelapse_core::{About, Board, Cell, CellRect, Speed};
use lifelapse_puzzle::{Case, Check, Condition, Drawing, Puzzle};

use super::{Attempt, Playing, Progress};
use crate::{
    board::{
        LiveBoard, PuzzleLimits, RunStarted,
        own::{Waiting, WaitingBoard},
        seek::SeekAsked,
        timer::SimulationTimer,
    },
    command::{Command, EditCommand, PanelCommand, PuzzleCommand, TimeCommand, Tool, ViewCommand},
    settings::Settings,
    toasts::Toasts,
    view::{BoardView, camera::update_view},
};

/// The longest that a try should take to watch, in seconds.
const TRY_SECONDS: f64 = 5.0;

pub fn plugin(app: &mut App) {
    app.add_observer(on_command);
}

fn on_command(command: On<PuzzleCommand>, mut commands: Commands) {
    // The view follows the camera a little later in the frame, and both of these need it now.
    commands.run_system_cached(update_view);
    commands.run_system_cached_with(change_board, command.clone());
    commands.run_system_cached(update_view);
}

#[derive(SystemParam)]
struct Boards<'w, 's> {
    live: ResMut<'w, LiveBoard>,
    waiting: ResMut<'w, Waiting>,
    timer: ResMut<'w, SimulationTimer>,
    view: Res<'w, BoardView>,
    settings: Res<'w, Settings>,
    toasts: ResMut<'w, Toasts>,
    commands: Commands<'w, 's>,
}

fn change_board(
    In(command): In<PuzzleCommand>,
    mut boards: Boards,
    mut playing: ResMut<Playing>,
    progress: Res<Progress>,
) {
    let outcome = match (command, &mut playing.0) {
        (PuzzleCommand::Open(puzzle, answer), _) => {
            let answer = answer.filter(|answer| puzzle.fault_in(answer).is_none());
            let drawing = answer.clone().unwrap_or_else(|| progress.drawing(&puzzle));
            boards
                .open(&puzzle, &drawing)
                .map(|()| playing.0 = Some(Attempt::new(puzzle, drawing, Vec::from_iter(answer))))
        }
        (PuzzleCommand::ShowCase(case), Some(attempt)) if case < attempt.puzzle.cases.len() => {
            (attempt.case, attempt.is_case_chosen) = (case, true);
            boards.show_case(&attempt.puzzle, case, &attempt.drawing)
        }
        (PuzzleCommand::Leave, Some(_)) => {
            playing.0 = None;
            return boards.return_to_own();
        }
        _ => return,
    };
    outcome.unwrap_or_else(|error| boards.toasts.report(&error));
}

impl Boards<'_, '_> {
    fn open(&mut self, puzzle: &Arc<Puzzle>, drawing: &Drawing) -> Result<()> {
        self.show_case(puzzle, 0, drawing)?;
        self.commands.trigger(RunStarted);
        self.commands.trigger(EditCommand::ChooseTool(Tool::Draw));
        self.commands.trigger(Command::Panel(PanelCommand::ShowPuzzle(true)));
        self.commands.trigger(TimeCommand::SetSpeed(speed_for(&puzzle.cases)));
        self.commands.trigger(ViewCommand::Fit);
        Ok(())
    }

    fn show_case(&mut self, puzzle: &Puzzle, case: usize, drawing: &Drawing) -> Result<()> {
        let (case, about) =
            (&puzzle.cases[case], About { name: Some(puzzle.title.clone()), ..default() });
        let mut board = LiveBoard::new(
            Board::new(case.start(drawing)?, self.settings.options())?,
            about,
            &self.settings,
        );
        let (region, budget) = (puzzle.region, puzzle.budget);
        board.limits = Some(PuzzleLimits {
            region,
            budget,
            given: case.given.clone(),
            scene: scene_of(puzzle),
        });
        let board = self.swap(board);
        if !board.is_puzzle() {
            self.waiting.0 = Some(WaitingBoard {
                board,
                viewpoint: self.view.viewpoint,
                speed: self.timer.speed,
            });
        }
        Ok(())
    }

    fn return_to_own(&mut self) {
        let Some(WaitingBoard { board, viewpoint, speed }) = self.waiting.0.take() else { return };
        self.swap(board);
        self.commands.trigger(RunStarted);
        self.commands.trigger(EditCommand::ChooseTool(Tool::Draw));
        self.commands.trigger(Command::Panel(PanelCommand::ShowPuzzle(false)));
        self.commands.trigger(TimeCommand::SetSpeed(speed));
        self.commands.trigger(ViewCommand::LookAt(viewpoint));
    }

    /// Puts `board` on screen, paused, and returns the one that was there.
    fn swap(&mut self, mut board: LiveBoard) -> LiveBoard {
        self.live.stop_seeking(&mut self.toasts);
        self.timer.pause();
        self.commands.trigger(SeekAsked);
        board.jumps = self.live.jumps + 1;
        mem::replace(&mut *self.live, board)
    }
}

/// The region, the given cells and the marked places, with some room.
fn scene_of(puzzle: &Puzzle) -> CellRect {
    let marked = puzzle.cases.iter().flat_map(|case| &case.checks).filter_map(|check| check.within);
    let all = puzzle
        .cases
        .iter()
        .filter_map(|case| case.given.bounds())
        .chain(marked)
        .fold(puzzle.region, CellRect::union);
    let room = if puzzle
        .cases
        .iter()
        .flat_map(|case| &case.checks)
        .any(|check| matches!(check.condition, Condition::Lasts(_)))
    {
        3
    } else {
        1
    };
    CellRect::spanning(
        all.corner().offset(-room, -room),
        Cell::new(all.right - 1, all.bottom - 1).offset(room, room),
    )
}

fn speed_for(cases: &[Case]) -> Speed {
    let length = |check: &Check| match check.condition {
        Condition::Lasts(generations) => generations,
        _ => check.generations[1] + check.time_to_show(),
    };
    let longest = cases.iter().flat_map(|case| &case.checks).map(length).max().unwrap_or(0);
    let mut stops = Speed::STOPS.into_iter().skip(1);
    stops.find(|stop| stop.per_second() * TRY_SECONDS >= longest as f64).unwrap_or(Speed::NORMAL)
}
