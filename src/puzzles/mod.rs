//! Playing a puzzle, in a mode and on a board of its own.

mod boards;
mod borrowing;
mod commands;
mod limits;
mod marks;
mod page;
mod panel;
mod progress;
pub mod records;
mod sharing;
mod trying;

use std::sync::Arc;

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use lifelapse_core::Moment;
use lifelapse_puzzle::{Drawing, Judge, Judgement, Puzzle};

use self::{borrowing::Borrowing, records::Records};
pub use self::{
    commands::{OpenPuzzle, PuzzleCommand},
    progress::Progress,
};
use crate::{
    board::{BoardCommand, seek::SeekCommand},
    command::{Overrides, Perform},
    controls::{Offer, Welcome},
    editing::SoupCommand,
    files::link::LinkCommand,
    mode::Mode,
    pace::{AddWork, EVERY_FRAME},
    platform::Background,
    storage::AddStoredFile,
    toasts::{CARRY_ON, Toasts},
    ui::{AddPage, AddPanel, Page, PanelCommand, Section, Slot},
};

const PUZZLE: Mode = Mode::Feature("puzzle");
const PAGE: Page = Page {
    name: "Puzzles",
    symbol: icon::PUZZLE_PIECE,
    section: Some(Section::ToDo(1, "Learn by playing")),
};

pub fn plugin(app: &mut App) {
    app.add_plugins((sharing::plugin, trying::plugin));
    app.add_stored_file::<Records>();
    app.add_systems(Startup, start)
        .add_systems(OnEnter(PUZZLE), enter)
        .add_systems(OnExit(PUZZLE), leave);
    app.add_work(|attempt: &Attempt| attempt.is_judging().then_some(EVERY_FRAME));
    app.add_page(PAGE, page::show);
    app.add_panel_if(Slot::Marks, in_state(PUZZLE), marks::show);
    app.add_panel_if(Slot::Mode, in_state(PUZZLE), panel::show);
}

fn start(mut progress: ResMut<Progress>, mut welcome: ResMut<Welcome>, mut toasts: ResMut<Toasts>) {
    progress.load(&mut toasts);
    if let Some(puzzle) = progress.interrupted() {
        let words = format!("You were in the puzzle “{}”.", puzzle.title);
        toasts.announce(words, CARRY_ON.into(), OpenPuzzle::This(puzzle, None));
        progress.note_open(None);
    }
    welcome.offer = Some(Offer { words: "Take the tour", command: OpenPuzzle::First.into() });
}

fn enter(
    mut overrides: ResMut<Overrides>,
    mut welcome: ResMut<Welcome>,
    mut toasts: ResMut<Toasts>,
) {
    toasts.withdraw(CARRY_ON);
    overrides.0 = vec![
        (BoardCommand::Clear.into(), PuzzleCommand::ClearDrawing.into()),
        (SoupCommand::Randomize.into(), SeekCommand::GoToStart.into()),
        (LinkCommand::Copy.into(), PuzzleCommand::CopyLink.into()),
    ];
    welcome.is_closed = true;
}

fn leave(mut overrides: ResMut<Overrides>, mut progress: ResMut<Progress>, mut commands: Commands) {
    progress.note_open(None);
    overrides.0.clear();
    commands.remove_resource::<Attempt>();
    commands.perform(PanelCommand::ShowModePanel(false));
}

/// The puzzle that is being played. This resource exists only in the puzzle mode.
#[derive(Resource)]
pub struct Attempt {
    pub puzzle: Arc<Puzzle>,
    /// The case that is on the board, and whether the player chose it for this drawing.
    pub case: usize,
    is_case_chosen: bool,
    pub drawing: Drawing,
    /// The start of the timeline that the drawing was read from.
    drawn_at: Option<Moment>,
    borrowing: Borrowing,
    judging: Option<Background<Judge>>,
    judgement: Option<Judgement>,
    /// Whether any run of this drawing has reached the generation that decides it, and whether the
    /// latest run has.
    is_told: bool,
    is_run_over: bool,
    pub has_hint: bool,
}

impl Attempt {
    fn new(puzzle: Arc<Puzzle>, drawing: Drawing, borrowing: Borrowing) -> Self {
        Self {
            puzzle,
            case: 0,
            is_case_chosen: false,
            drawing,
            drawn_at: None,
            borrowing,
            judging: None,
            judgement: None,
            is_told: false,
            is_run_over: false,
            has_hint: false,
        }
    }

    /// How the drawing did, once the player has seen it run.
    pub fn result(&self) -> Option<&Judgement> {
        self.judgement.as_ref().filter(|_| self.is_told)
    }

    pub fn is_solved(&self) -> bool {
        self.result().is_some_and(|result| result.is_solved)
    }

    /// Whether the drawing is an answer that the game drew, which does not count as the player's.
    pub fn is_borrowed(&self) -> bool {
        self.borrowing.covers(&self.drawing)
    }

    pub fn is_judging(&self) -> bool {
        self.judging.is_some()
    }
}
