//! The page that lists the puzzles.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{Id, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::counted;
use lifelapse_puzzle::{Puzzle, chapters};

use super::{Attempt, OpenPuzzle, Progress};
use crate::{
    command::Requests,
    files::FileCommand,
    ui::{
        Game, style,
        thumbnails::{self, Thumbnails},
        widgets::{self, fine_print},
    },
};

/// What the page and the panel show.
#[derive(SystemParam, Deref)]
pub struct Inputs<'w> {
    #[deref]
    game: Game<'w>,
    pub progress: Res<'w, Progress>,
    pub attempt: Option<Res<'w, Attempt>>,
}

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Inputs,
    mut thumbnails: ResMut<Thumbnails>,
    mut sent: ResMut<Requests>,
) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for chapter in chapters() {
        let solved =
            chapter.puzzles.iter().filter(|puzzle| game.progress.best(puzzle).is_some()).count();
        widgets::section(ui, &format!("{}: {solved} of {}", chapter.title, chapter.puzzles.len()));
        for puzzle in &chapter.puzzles {
            if item(ui, puzzle, &game, &mut thumbnails) {
                sent.add(OpenPuzzle::This(puzzle.clone(), None));
            }
        }
    }
    ui.add_space(8.0);
    let words = "Open a puzzle file…";
    widgets::action(ui, &mut sent, icon::FOLDER_OPEN, words, FileCommand::AskWhatToOpen);
}

/// Lists one puzzle, and returns whether it was clicked.
fn item(ui: &mut Ui, puzzle: &Puzzle, game: &Inputs, thumbnails: &mut Thumbnails) -> bool {
    let best = game.progress.best(puzzle);
    let score = best.map(|cells| {
        let symbol =
            if puzzle.par.is_none_or(|par| cells <= par) { icon::STAR } else { icon::CHECK };
        RichText::new(format!("{symbol} Solved with {}", counted(cells as u64, "cell")))
            .small()
            .color(style::of(ui).accent)
    });
    let lines = [RichText::new(&puzzle.title), fine_print(&puzzle.goal)].into_iter().chain(score);
    let picture = |ui: &mut Ui, place, is_hovered| {
        // The picture shows the answer only once the player has solved the puzzle.
        let answer = best.and_then(|_| game.progress.best_answer(puzzle));
        let case = &puzzle.cases[0];
        let cells = case.start(&answer.unwrap_or_default()).unwrap_or_else(|_| case.given.clone());
        thumbnails.show(ui, place, Id::new(("puzzle", &cells)), &cells, is_hovered);
        if cells.population() == 0 {
            thumbnails::symbol(ui, place, icon::PUZZLE_PIECE);
        }
    };
    let is_current =
        game.attempt.as_ref().is_some_and(|attempt| attempt.puzzle.name == puzzle.name);
    thumbnails::described(ui, lines, 0, is_current, picture).clicked()
}
