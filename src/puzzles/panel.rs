//! The panel of the puzzle being played: its goal, how a try went, and what to do next.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{Align, Button, Response, RichText, TextWrapMode, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::counted;
use lifelapse_puzzle::{Puzzle, chapters};

use super::{Attempt, OpenPuzzle, PuzzleCommand, page::Inputs};
use crate::{
    board::{
        BoardCommand,
        seek::{SeekCommand, UndoCommand},
        timer::TimeCommand,
    },
    command::{Command, Requests},
    open_boards::ReturnToOwnBoard,
    ui::{
        PanelCommand, Screen, Tile, memory, menu, screen_readers, scrolling, shield, style, tile,
        widgets::{self, action, note},
    },
};

/// The height of the row of buttons, in points.
const BUTTONS_HEIGHT: f32 = 52.0;

const KEYS: &str = "Space runs it, and R or Home goes back to your drawing. To draw with the keyboard, press Enter, move with the arrows, and press Enter again.";

type Buttons = Vec<(Tile<'static>, Command)>;

pub fn show(
    InMut(ui): InMut<Ui>,
    game: Inputs,
    mut was_solved: Local<bool>,
    mut sent: ResMut<Requests>,
) {
    let Some(attempt) = game.attempt.as_deref() else { return };
    let (screen, is_solved) = (Screen::of(ui), attempt.is_solved());
    ui.spacing_mut().item_spacing.y = 4.0;
    // On a phone this panel is all that there is beside the board, so it has the menu's button too.
    let menu = (!screen.is_wide()).then(|| Tile::icon(icon::LIST, "Menu"));
    let [is_menu, is_left] =
        widgets::heading(ui, menu, &attempt.puzzle.title, Tile::inline(icon::SIGN_OUT, "Leave"));
    sent.add_if(is_menu, PanelCommand::OpenPage(menu::PAGE));
    sent.add_if(is_left, ReturnToOwnBoard);

    let (top, height) = (ui.cursor().top(), ui.available_height() - BUTTONS_HEIGHT - 4.0);
    scrolling::show(ui, (&attempt.puzzle.name, is_solved), height, |ui| match is_solved {
        true => solved(ui, attempt, &mut sent),
        false => unsolved(ui, attempt, &game, &mut sent),
    });
    if !screen.is_wide() {
        // The buttons stay under the thumb, however much there is to read.
        ui.add_space((top + height + 4.0 - ui.cursor().top()).max(0.0));
    }
    let buttons =
        if is_solved { buttons_once_solved(attempt, &game) } else { buttons(attempt, &game) };
    let places = tile::grid(ui, buttons.len(), buttons.len(), BUTTONS_HEIGHT);
    // The row has an id of its own, so that Run keeps the focus when the text above it changes.
    let mut row = ui.new_child(bevy_egui::egui::UiBuilder::new().id(ui.id().with("buttons")));
    let has_just_solved = !std::mem::replace(&mut *was_solved, is_solved) && is_solved;
    for (index, ((tile, command), place)) in buttons.into_iter().zip(places).enumerate() {
        let is_repeated = command == TimeCommand::Step || command == UndoCommand::Undo;
        let is_explain = command == PanelCommand::ToggleExplain && !game.panels.explain;
        let button = game.button(&mut row, &mut sent, Some(place), tile, command);
        if button.clicked() && !is_repeated {
            shield::expect_change(ui);
        }
        // What wants explaining after a failure is the drawing, and not what was left of it.
        sent.add_if(button.clicked() && is_explain && attempt.is_run_over, SeekCommand::GoToStart);
        // Whoever draws with Enter expects Enter to go on.
        if index == 0 && has_just_solved && game.pointer.cursor.is_some() && !screen.is_touch {
            button.request_focus();
        }
    }
    if !is_solved && screen.is_wide() && !screen.is_touch && ui.available_height() > 80.0 {
        scrolling::inset(ui, |ui| note(ui, KEYS));
    }
}

fn unsolved(ui: &mut Ui, attempt: &Attempt, game: &Inputs, sent: &mut Requests) {
    let (puzzle, result) = (&attempt.puzzle, attempt.result());
    ui.label(&puzzle.goal);
    let par = puzzle.par.map(|par| format!(" Par is {par}.")).unwrap_or_default();
    let budget = counted(puzzle.budget as u64, "cell");
    let count = format!("You have used {} of {budget}.{par}", attempt.drawing.len());
    let is_new = attempt.drawing.is_empty() && puzzle.parts.is_empty() && result.is_none();
    let verb = Screen::of(ui).verb();
    note(ui, if is_new { format!("{verb} inside the frame to add cells. {count}") } else { count });
    if let Some(result) = result {
        tell(
            ui.colored_label(style::of(ui).warning, format!("Not yet. {}", result.reason)),
            &result.reason,
        );
    }
    if let Some(hint) = puzzle.hint.as_ref().filter(|_| attempt.has_hint) {
        tell(ui.colored_label(style::of(ui).accent, format!("{} {hint}", icon::LIGHTBULB)), hint);
    }
    let has_best = game.progress.best(puzzle).is_some();
    if has_best || !puzzle.parts.is_empty() || puzzle.cases.len() > 1 {
        ui.horizontal_wrapped(|ui| {
            for (index, part) in puzzle.parts.iter().enumerate() {
                action(ui, sent, icon::PLUS, &part.name, PuzzleCommand::PickUpPart(index));
            }
            cases(ui, attempt, sent);
            if has_best {
                action(ui, sent, icon::TROPHY, "Your best", PuzzleCommand::ShowBest);
            }
        });
    }
}

/// Brings a label into view, and to a screen reader's notice, in the first pass that shows `words`.
fn tell(label: Response, words: &str) {
    let (id, pass) = (label.id.with(words), label.ctx.cumulative_pass_nr());
    if memory::recall::<u64>(&label.ctx, id).is_none_or(|last| last + 1 < pass) {
        label.scroll_to_me(None::<Align>);
    }
    memory::keep(&label.ctx, id, pass);
    screen_readers::announce(&label);
}

fn cases(ui: &mut Ui, attempt: &Attempt, sent: &mut Requests) {
    for (index, case) in
        attempt.puzzle.cases.iter().enumerate().filter(|_| attempt.puzzle.cases.len() > 1)
    {
        let name = RichText::new(format!("{:.30}", case.name)).small();
        let button =
            Button::new(name).selected(index == attempt.case).wrap_mode(TextWrapMode::Extend);
        let button = button.min_size(ui.spacing().interact_size);
        sent.add_if(ui.add(button).clicked(), PuzzleCommand::ShowCase(index));
    }
}

/// The button that runs the board, or once it has run, the one that goes back to the drawing.
fn run_or_back(game: &Inputs) -> (Tile<'static>, Command, bool) {
    let is_at_start = game.board.destination().generation() == 0 && game.timer.paused;
    match is_at_start {
        true => (Tile::stacked(icon::PLAY, "Run"), TimeCommand::TogglePause.into(), true),
        false => (
            Tile::stacked(icon::ARROW_COUNTER_CLOCKWISE, "Back"),
            SeekCommand::GoToStart.into(),
            false,
        ),
    }
}

fn buttons(attempt: &Attempt, game: &Inputs) -> Buttons {
    let (run, command, is_at_start) = run_or_back(game);
    // The answer is offered only once the hint has been seen.
    let help = match attempt.puzzle.hint.is_some() && !attempt.has_hint {
        true => (Tile::stacked(icon::LIGHTBULB, "Hint"), PuzzleCommand::ShowHint),
        false => (
            Tile::stacked(icon::EYE, "Answer").enabled(attempt.puzzle.answer.is_some()),
            PuzzleCommand::ShowAnswer,
        ),
    };
    vec![
        (run.primary(is_at_start || attempt.result().is_some()), command),
        (Tile::stacked(icon::SKIP_FORWARD, "Step"), TimeCommand::Step.into()),
        (help.0, help.1.into()),
        (
            Tile::stacked(icon::GRADUATION_CAP, "Explain").on(game.panels.explain),
            PanelCommand::ToggleExplain.into(),
        ),
        (
            Tile::stacked(icon::ARROW_U_UP_LEFT, "Undo").enabled(game.board.can_undo()),
            UndoCommand::Undo.into(),
        ),
        (Tile::stacked(icon::ERASER, "Clear"), BoardCommand::Clear.into()),
    ]
}

fn solved(ui: &mut Ui, attempt: &Attempt, sent: &mut Requests) {
    let (puzzle, cells) = (&attempt.puzzle, attempt.drawing.len());
    let count = counted(cells as u64, "cell");
    let score = match puzzle.par {
        _ if attempt.is_borrowed() => {
            "That is an answer. Clear it and draw one yourself, and it counts.".into()
        }
        Some(par) if cells > par => format!("Solved with {count}. It can be done with {par}."),
        Some(par) if cells < par => format!("Solved under par, with {count}!"),
        Some(_) => format!("Solved at par, with {count}!"),
        None => format!("Solved, with {count}!"),
    };
    let score = RichText::new(format!("{} {score}", icon::CHECK_CIRCLE)).size(16.0);
    screen_readers::announce(&ui.colored_label(style::of(ui).accent, score));
    puzzle.lesson.iter().for_each(|lesson| _ = ui.label(lesson));
    if puzzle.cases.len() > 1 {
        ui.horizontal_wrapped(|ui| cases(ui, attempt, sent));
    }
}

fn buttons_once_solved(attempt: &Attempt, game: &Inputs) -> Buttons {
    let (word, next): (_, Command) = match next_after(&attempt.puzzle) {
        Some(next) => ("Next", OpenPuzzle::This(next, None).into()),
        None => ("Puzzles", PanelCommand::OpenPage(super::PAGE).into()),
    };
    let (run, command, _) = run_or_back(game);
    vec![
        (Tile::stacked(icon::ARROW_RIGHT, word).primary(true), next),
        (run, command),
        (Tile::stacked(icon::VIDEO_CAMERA, "Film"), PuzzleCommand::Film.into()),
        (Tile::stacked(icon::LINK, "Link"), PuzzleCommand::CopyLink.into()),
        (Tile::stacked(icon::ERASER, "Clear"), BoardCommand::Clear.into()),
    ]
}

fn next_after(puzzle: &Puzzle) -> Option<Arc<Puzzle>> {
    let all = chapters().iter().flat_map(|chapter| &chapter.puzzles);
    all.skip_while(|other| other.name != puzzle.name).nth(1).cloned()
}
