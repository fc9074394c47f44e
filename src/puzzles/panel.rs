//! The panel of the puzzle being played: its goal, how a try went, and what to do next.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Label, RichText, Sides, TextWrapMode, Ui, vec2};
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::counted;
use lifelapse_puzzle::{Puzzle, chapters};

use super::{Attempt, OpenPuzzle, PuzzleCommand, page::Inputs};
use crate::{
    board::{
        seek::{SeekCommand, UndoCommand},
        timer::TimeCommand,
    },
    command::{Command, Requests},
    open_boards::ReturnToOwnBoard,
    platform,
    ui::{
        PanelCommand, cards, drawer, layout, style,
        widgets::{self, action, note},
    },
};

/// In an upright window, the panel's contents scroll if they need more than this share of the
/// height.
const UPRIGHT_SHARE: f32 = 0.36;

const KEYS: &str =
    "Space runs it, and R goes back to your drawing. A full stop makes one step, and C clears.";

pub fn show(InRef(ctx): InRef<egui::Context>, game: Inputs, mut sent: ResMut<Requests>) {
    let Some(attempt) = game.attempt.as_deref() else { return };
    let window = ctx.content_rect().size();
    let (anchor, width, height) = if layout::is_upright(ctx) {
        let width = (window.x - 2.0 * style::GAP - 26.0).min(480.0);
        (Align2::CENTER_TOP, width, window.y * UPRIGHT_SHARE)
    } else {
        let width = drawer::WIDTH.min(window.x * 0.4);
        (Align2::RIGHT_TOP, width, layout::height_between_bars(ctx) - 70.0)
    };
    cards::show(ctx, cards::anchored("puzzle", anchor, layout::TOP_HEIGHT), [12, 8], |ui| {
        ui.set_width(width.max(100.0));
        ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
        ui.spacing_mut().button_padding.x = 7.0;
        heading(ui, &attempt.puzzle, &mut sent);
        let area = widgets::scroll_area(height.max(40.0));
        area.id_salt((&attempt.puzzle.name, attempt.is_solved())).show(ui, |ui| {
            match attempt.is_solved() {
                true => solved(ui, attempt, &game, &mut sent),
                false => unsolved(ui, attempt, &game, &mut sent),
            }
        });
    });
}

fn heading(ui: &mut Ui, puzzle: &Puzzle, sent: &mut Requests) {
    let title = Label::new(RichText::new(&puzzle.title).size(18.0)).truncate();
    let (_, leave) =
        Sides::new().shrink_left().show(ui, |ui| ui.add(title), |ui| ui.button("Leave"));
    let leave = leave.on_hover_text("Back to your own board, as you left it");
    sent.add_if(leave.clicked(), ReturnToOwnBoard);
}

fn unsolved(ui: &mut Ui, attempt: &Attempt, game: &Inputs, sent: &mut Requests) {
    let (puzzle, result) = (&attempt.puzzle, attempt.result());
    ui.label(&puzzle.goal);
    let par = puzzle.par.map(|par| format!(" Par is {par}.")).unwrap_or_default();
    let budget = counted(puzzle.budget as u64, "cell");
    let count = format!("{} of {budget} used.{par}", attempt.drawing.len());
    let is_new = attempt.drawing.is_empty() && puzzle.parts.is_empty() && result.is_none();
    let how = if platform::is_for_fingers() { "Tap" } else { "Click" };
    note(ui, if is_new { format!("{how} inside the frame to add cells. {count}") } else { count });
    if let Some(result) = result {
        widgets::warning(ui, format!("Not yet. {}", result.reason));
    }
    ui.horizontal_wrapped(|ui| {
        main_button(ui, game, result.is_some(), sent);
        // The answer is offered only once the hint has been seen.
        if puzzle.hint.is_some() && !attempt.has_hint {
            action(ui, sent, icon::LIGHTBULB, "Hint", PuzzleCommand::ShowHint);
        } else if puzzle.answer.is_some() {
            action(ui, sent, icon::EYE, "Answer", PuzzleCommand::ShowAnswer);
        }
        let explain =
            widgets::button(icon::GRADUATION_CAP, "Explain").selected(game.panels.explain);
        sent.add_if(ui.add(explain).clicked(), PanelCommand::ToggleExplain);
        for (index, part) in puzzle.parts.iter().enumerate() {
            action(ui, sent, icon::PLUS, &part.name, PuzzleCommand::PickUpPart(index));
        }
        if layout::is_upright(ui) && game.board.can_undo() {
            action(ui, sent, icon::ARROW_U_UP_LEFT, "Undo", UndoCommand::Undo);
        }
        if game.progress.best(puzzle).is_some() {
            action(ui, sent, icon::TROPHY, "Your best", PuzzleCommand::ShowBest);
        }
    });
    cases(ui, attempt, sent);
    if let Some(hint) = puzzle.hint.as_ref().filter(|_| attempt.has_hint) {
        ui.colored_label(style::of(ui).accent, format!("{} {hint}", icon::LIGHTBULB));
    }
    if !platform::is_for_fingers() {
        note(ui, KEYS);
    }
}

/// Shows the button that runs the board, or once it has run, the one that goes back to the drawing.
fn main_button(ui: &mut Ui, game: &Inputs, has_failed: bool, sent: &mut Requests) {
    let is_at_start = game.board.destination().generation() == 0 && game.timer.paused;
    let (symbol, word, command): (_, _, Command) = match is_at_start {
        true => (icon::PLAY, "Run", TimeCommand::TogglePause.into()),
        false => (icon::ARROW_COUNTER_CLOCKWISE, "Back", SeekCommand::GoToStart.into()),
    };
    let button =
        Button::new((symbol, word)).selected(is_at_start || has_failed).min_size(vec2(72.0, 0.0));
    sent.add_if(ui.add(button).clicked(), command);
}

fn cases(ui: &mut Ui, attempt: &Attempt, sent: &mut Requests) {
    if attempt.puzzle.cases.len() < 2 {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for (index, case) in attempt.puzzle.cases.iter().enumerate() {
            let name = RichText::new(format!("{:.30}", case.name)).small();
            let button =
                Button::selectable(index == attempt.case, name).wrap_mode(TextWrapMode::Extend);
            sent.add_if(ui.add(button).clicked(), PuzzleCommand::ShowCase(index));
        }
    });
}

fn solved(ui: &mut Ui, attempt: &Attempt, game: &Inputs, sent: &mut Requests) {
    let (puzzle, cells) = (&attempt.puzzle, attempt.drawing.len());
    let count = counted(cells as u64, "cell");
    let score = match puzzle.par {
        _ if attempt.is_borrowed() => {
            "That is an answer. It counts once you find one yourself.".into()
        }
        Some(par) if cells > par => format!("Solved with {count}. It can be done with {par}."),
        Some(par) if cells < par => format!("Solved under par, with {count}!"),
        Some(_) => format!("Solved at par, with {count}!"),
        None => format!("Solved, with {count}!"),
    };
    let score = RichText::new(format!("{} {score}", icon::CHECK_CIRCLE)).size(15.0);
    ui.colored_label(style::of(ui).accent, score);
    if let Some(lesson) = &puzzle.lesson {
        ui.label(lesson);
    }
    ui.horizontal_wrapped(|ui| {
        let (word, command): (_, Command) = match next_after(puzzle) {
            Some(next) => ("Next", OpenPuzzle::This(next, None).into()),
            None => ("All puzzles", PanelCommand::ToggleDrawer(super::PAGE).into()),
        };
        let next = Button::new((icon::ARROW_RIGHT, word)).selected(true);
        sent.add_if(ui.add(next).clicked(), command);
        action(ui, sent, icon::VIDEO_CAMERA, "Film", PuzzleCommand::Film);
        action(ui, sent, icon::LINK, "Link", PuzzleCommand::CopyLink);
        match game.board.destination().generation() {
            0 => action(ui, sent, icon::PLAY, "Run", TimeCommand::TogglePause),
            _ => action(ui, sent, icon::ARROW_COUNTER_CLOCKWISE, "Back", SeekCommand::GoToStart),
        }
    });
    cases(ui, attempt, sent);
}

fn next_after(puzzle: &Puzzle) -> Option<Arc<Puzzle>> {
    let all = chapters().iter().flat_map(|chapter| &chapter.puzzles);
    all.skip_while(|other| other.name != puzzle.name).nth(1).cloned()
}
