//! The panel of the puzzle being played: its goal, how a try went, and what to do next.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, Button, Label, RichText, ScrollArea, Sides, TextWrapMode, Ui, vec2,
};
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::counted;
use lifelapse_puzzle::{Judgement, Puzzle, chapters};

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
        PanelCommand, drawer, layout, style,
        widgets::{self, action},
    },
};

/// In an upright window, the panel's contents scroll if they need more than this share of the
/// height.
const UPRIGHT_SHARE: f32 = 0.36;

pub fn show(InRef(ctx): InRef<egui::Context>, game: Inputs, mut sent: ResMut<Requests>) {
    let Some(attempt) = game.attempt.as_deref() else { return };
    let window = ctx.content_rect().size();
    let (anchor, width, height) = match widgets::is_upright(ctx) {
        true => (
            Align2::CENTER_TOP,
            (window.x - 2.0 * style::GAP - 26.0).min(480.0),
            window.y * UPRIGHT_SHARE,
        ),
        false => (
            Align2::RIGHT_TOP,
            drawer::WIDTH.min(window.x * 0.4),
            window.y - layout::TOP_HEIGHT - layout::BOTTOM_HEIGHT - 70.0,
        ),
    };
    widgets::anchored("puzzle", anchor, layout::TOP_HEIGHT).show(ctx, |ui| {
        widgets::card(ctx, [12, 8]).show(ui, |ui| {
            ui.set_width(width.max(100.0));
            ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
            ui.spacing_mut().button_padding.x = 7.0;
            sent.extend(heading(ui, &attempt.puzzle));
            let contents =
                ScrollArea::vertical().id_salt((&attempt.puzzle.name, attempt.is_solved()));
            contents.max_height(height.max(40.0)).min_scrolled_height(height.max(40.0)).show(
                ui,
                |ui| match attempt.result() {
                    Some(Judgement { is_solved: true, .. }) => {
                        solved(ui, attempt, &game, &mut sent)
                    }
                    result => unsolved(ui, attempt, result, &game, &mut sent),
                },
            );
        });
    });
}

fn heading(ui: &mut Ui, puzzle: &Puzzle) -> Option<Command> {
    let title =
        |ui: &mut Ui| ui.add(Label::new(RichText::new(&puzzle.title).size(18.0)).truncate());
    let leave =
        |ui: &mut Ui| ui.button("Leave").on_hover_text("Back to your own board, as you left it");
    Sides::new().shrink_left().show(ui, title, leave).1.clicked().then_some(ReturnToOwnBoard.into())
}

fn unsolved(
    ui: &mut Ui,
    attempt: &Attempt,
    result: Option<&Judgement>,
    game: &Inputs,
    sent: &mut Requests,
) {
    let puzzle = &attempt.puzzle;
    ui.label(&puzzle.goal);
    let par = puzzle.par.map(|par| format!(" Par is {par}.")).unwrap_or_default();
    let count = format!(
        "{} of {} used.{par}",
        attempt.drawing.len(),
        counted(puzzle.budget as u64, "cell")
    );
    let is_new = attempt.drawing.is_empty() && puzzle.parts.is_empty() && result.is_none();
    let how = if platform::is_for_fingers() { "Tap" } else { "Click" };
    ui.label(
        RichText::new(if is_new {
            format!("{how} inside the frame to add cells. {count}")
        } else {
            count
        })
        .small()
        .weak(),
    );
    if let Some(result) = result {
        ui.label(RichText::new(format!("Not yet. {}", result.reason)).color(style::of(ui).warning));
    }
    ui.horizontal_wrapped(|ui| {
        sent.extend(main_button(ui, game, result.is_some()));
        sent.extend(help_button(ui, attempt));
        let explain = Button::new((icon::GRADUATION_CAP, "Explain")).selected(game.panels.explain);
        sent.add_if(
            ui.add(explain.wrap_mode(TextWrapMode::Extend)).clicked(),
            PanelCommand::ToggleExplain,
        );
        for (index, part) in puzzle.parts.iter().enumerate() {
            sent.extend(action(ui, icon::PLUS, &part.name, PuzzleCommand::PickUpPart(index)));
        }
        if widgets::is_upright(ui.ctx()) && game.board.can_undo() {
            sent.extend(action(ui, icon::ARROW_U_UP_LEFT, "Undo", UndoCommand::Undo));
        }
        if game.progress.best(puzzle).is_some() {
            sent.extend(action(ui, icon::TROPHY, "Your best", PuzzleCommand::ShowBest));
        }
    });
    sent.extend(cases(ui, attempt));
    if let Some(hint) = puzzle.hint.as_ref().filter(|_| attempt.has_hint) {
        ui.label(RichText::new(format!("{} {hint}", icon::LIGHTBULB)).color(style::of(ui).accent));
    }
    if !platform::is_for_fingers() {
        ui.label(RichText::new("Space runs it, and R goes back to your drawing. A full stop makes one step, and C clears.").small().weak());
    }
}

/// Shows the button that runs the board, or once it has run, the one that goes back to the drawing.
fn main_button(ui: &mut Ui, game: &Inputs, has_failed: bool) -> Option<Command> {
    let is_at_start = game.board.destination().generation() == 0 && game.timer.paused;
    let (symbol, word, command) = match is_at_start {
        true => (icon::PLAY, "Run", TimeCommand::TogglePause.into()),
        false => (icon::ARROW_COUNTER_CLOCKWISE, "Back", SeekCommand::GoToStart.into()),
    };
    let button =
        Button::new((symbol, word)).selected(is_at_start || has_failed).min_size(vec2(72.0, 0.0));
    ui.add(button).clicked().then_some(command)
}

/// Shows the button for the hint, or once that has been seen, the one for the answer.
fn help_button(ui: &mut Ui, attempt: &Attempt) -> Option<Command> {
    match (attempt.puzzle.hint.is_some() && !attempt.has_hint, &attempt.puzzle.answer) {
        (true, _) => action(ui, icon::LIGHTBULB, "Hint", PuzzleCommand::ShowHint),
        (false, Some(_)) => action(ui, icon::EYE, "Answer", PuzzleCommand::ShowAnswer),
        (false, None) => None,
    }
}

fn cases(ui: &mut Ui, attempt: &Attempt) -> Option<Command> {
    let cases = Some(&attempt.puzzle.cases).filter(|cases| cases.len() > 1)?;
    let buttons = |ui: &mut Ui| {
        let clicks = cases.iter().enumerate().map(|(index, case)| {
            let button = Button::selectable(
                index == attempt.case,
                RichText::new(format!("{:.30}", case.name)).small(),
            );
            ui.add(button.wrap_mode(TextWrapMode::Extend))
                .clicked()
                .then_some(PuzzleCommand::ShowCase(index).into())
        });
        clicks.fold(None, Option::or)
    };
    ui.horizontal_wrapped(buttons).inner
}

fn solved(ui: &mut Ui, attempt: &Attempt, game: &Inputs, sent: &mut Requests) {
    let (puzzle, cells) = (&attempt.puzzle, attempt.drawing.len());
    let score = match puzzle.par {
        _ if attempt.is_borrowed() => {
            "That is an answer. It counts once you find one yourself.".into()
        }
        Some(par) if cells > par => {
            format!("Solved with {}. It can be done with {par}.", counted(cells as u64, "cell"))
        }
        Some(par) => format!(
            "Solved {} par, with {}!",
            if cells < par { "under" } else { "at" },
            counted(cells as u64, "cell")
        ),
        None => format!("Solved, with {}!", counted(cells as u64, "cell")),
    };
    ui.label(
        RichText::new(format!("{} {score}", icon::CHECK_CIRCLE))
            .size(15.0)
            .color(style::of(ui).accent),
    );
    puzzle.lesson.iter().for_each(|lesson| drop(ui.label(lesson)));
    ui.horizontal_wrapped(|ui| {
        let (word, command) = match next_after(puzzle) {
            Some(next) => ("Next", OpenPuzzle::This(next, None).into()),
            None => ("All puzzles", PanelCommand::ToggleDrawer(super::PAGE).into()),
        };
        sent.extend(
            ui.add(Button::new((icon::ARROW_RIGHT, word)).selected(true))
                .clicked()
                .then_some(command),
        );
        sent.extend(action(ui, icon::VIDEO_CAMERA, "Film", PuzzleCommand::Film));
        sent.extend(action(ui, icon::LINK, "Link", PuzzleCommand::CopyLink));
        let is_at_start = game.board.destination().generation() == 0;
        sent.extend(match is_at_start {
            true => action(ui, icon::PLAY, "Run", TimeCommand::TogglePause),
            false => action(ui, icon::ARROW_COUNTER_CLOCKWISE, "Back", SeekCommand::GoToStart),
        });
    });
    sent.extend(cases(ui, attempt));
}

fn next_after(puzzle: &Puzzle) -> Option<Arc<Puzzle>> {
    let all = chapters().iter().flat_map(|chapter| &chapter.puzzles);
    all.skip_while(|other| other.name != puzzle.name).nth(1).cloned()
}
