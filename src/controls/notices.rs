//! Toasts, and the progress of long work.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{
    Align2, Area, Button, Color32, Frame, Label, Margin, Order, ProgressBar, RichText, Sides,
    TextWrapMode, Ui, pos2,
};
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::brief;

use crate::{
    board::seek::{SeekCommand, SeekState},
    command::{Command, Requests},
    exit::Exit,
    export::{ExportCommand, ExportDialogCommand, Exports},
    files::FileWork,
    platform,
    toasts::{LongWork, Toasts, Tone},
    ui::{
        Arrangement, Game, Screen, Shape, Tile, focus, screen_readers, style, widgets::fine_print,
    },
};

/// The width of a notice, and the height of a tall one, in points.
const WIDTH: f32 = 380.0;
const HEIGHT: f32 = 140.0;
const PADDING: i8 = 10;

/// The gap between the notices and the edge of the board, in points.
const GAP: f32 = 8.0;

pub fn show(
    InMut(board): InMut<Ui>,
    game: Game,
    (seek, exit, files, exports): (Res<SeekState>, Res<Exit>, Res<FileWork>, Res<Exports>),
    (mut toasts, work, arrangement): (ResMut<Toasts>, Res<LongWork>, Res<Arrangement>),
    mut sent: ResMut<Requests>,
) {
    let seek = game.board.seek_progress().filter(|_| seek.is_long());
    let activity = exit.activity().or(files.activity());
    if !arrangement.has_dialog {
        toasts.mark_all_seen();
    }
    // A dialog is covered only by news of its own.
    let news = Vec::from_iter(toasts.iter().filter(|it| !(arrangement.has_dialog && it.is_seen)));
    let is_idle = exports.is_empty() && activity.is_none() && seek.is_none() && work.0.is_none();
    if news.is_empty() && is_idle {
        return;
    }
    let palette = style::of(board);
    let mut dismissed = None;
    let mut opened = Ok(());
    let screen = Screen::of(board);
    // The notices keep to the board's rectangle, so that they hide no control, unless it is too narrow.
    let room =
        if board.max_rect().width() >= 280.0 { board.max_rect() } else { board.content_rect() };
    // A small screen shows only the latest, and the others come back as those go.
    let most = match screen.shape {
        Shape::Wide => (room.height() / HEIGHT).max(1.0) as usize,
        Shape::Upright if room.height() > 0.6 * screen.size.y => 2,
        Shape::Upright | Shape::Sideways => 1,
    };
    let area = Area::new("notices".into())
        .order(Order::Foreground)
        .fade_in(false)
        .pivot(Align2::CENTER_TOP);
    // On a phone the field that is being typed in is at the top, and must stay in sight.
    let field =
        focus::focused_control(board).filter(|_| !screen.is_wide() && board.text_edit_focused());
    let field = field.map(|it| it.rect).filter(|it| it.top() < room.top() + HEIGHT);
    let top = field.map_or(room.top(), |field| field.bottom());
    area.fixed_pos(pos2(room.center().x, top + GAP)).show(board.ctx(), |ui| {
        ui.set_width(WIDTH.min(room.width() - 2.0 * GAP).max(120.0));
        if let Some(activity) = activity {
            notice(ui, icon::HOURGLASS, palette.muted, |ui| ui.label(activity));
        }
        if let Some(share) = seek {
            let generation = brief(game.board.destination().generation(), 15);
            let words = format!("Going to generation {generation}…");
            sent.add_if(progress(ui, icon::HOURGLASS, &words, share), SeekCommand::CancelSeek);
        }
        if let Some(work) = &work.0 {
            sent.add_if(progress(ui, icon::HOURGLASS, work.words, work.share), work.cancel.clone());
        }
        for share in exports.progress() {
            let is_cancelled = progress(ui, icon::VIDEO_CAMERA, "Making the video…", share);
            sent.add_if(is_cancelled, ExportCommand::Cancel);
        }
        for toast in &news[news.len().saturating_sub(most)..] {
            let (symbol, colour) = match toast.tone {
                Tone::Information => (icon::INFO, palette.muted),
                Tone::Warning | Tone::Offer(..) => (icon::WARNING, palette.warning),
                Tone::News(..) | Tone::Suggestions(_) => (icon::SPARKLE, palette.accent),
                Tone::Saved(_) => (icon::CHECK_CIRCLE, palette.accent),
            };
            notice(ui, symbol, colour, |ui| {
                let text =
                    |ui: &mut Ui| screen_readers::announce(&ui.add(Label::new(&toast.text).wrap()));
                let sides = Sides::new().shrink_left().wrap();
                if sides.show(ui, text, |ui| Tile::icon(icon::X, "Dismiss").show(ui)).1.clicked() {
                    dismissed = Some(toast.text.clone());
                }
                if let Some(command) = pressed(ui, &toast.tone.buttons()) {
                    sent.add(command);
                    dismissed = Some(toast.text.clone());
                }
                if let Tone::Saved(path) = &toast.tone
                    && let Some(chosen) = offer_to_open(ui, path, &mut sent)
                {
                    opened = platform::open(chosen);
                }
            });
        }
    });
    if let Some(text) = dismissed {
        toasts.dismiss(&text);
    }
    if let Err(error) = opened {
        toasts.report(&error);
    }
}

/// Shows a toast's buttons, and returns the command of the one that was pressed.
fn pressed(ui: &mut Ui, buttons: &[(&str, &Command)]) -> Option<Command> {
    let wrap = if buttons.len() > 1 { TextWrapMode::Extend } else { TextWrapMode::Truncate };
    let row = |ui: &mut Ui| {
        let is_pressed = |(words, _): &&(&str, &Command)| {
            ui.add(Button::new(*words).selected(true).wrap_mode(wrap)).clicked()
        };
        Vec::from_iter(buttons.iter().filter(is_pressed)).pop().map(|button| button.1.clone())
    };
    (!buttons.is_empty()).then(|| ui.horizontal_wrapped(row).inner)?
}

/// Returns whether Cancel was clicked.
fn progress(ui: &mut Ui, symbol: &str, words: &str, share: f32) -> bool {
    notice(ui, symbol, style::of(ui).accent, |ui| {
        let sides = Sides::new().shrink_left().truncate();
        let (_, cancel) = sides.show(ui, |ui| ui.label(words), |ui| ui.button("Cancel"));
        ui.add(ProgressBar::new(share).desired_height(6.0));
        cancel.clicked()
    })
}

fn notice<R>(ui: &mut Ui, symbol: &str, colour: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        let symbol = Label::new(RichText::new(symbol).size(20.0).color(colour));
        ui.add_sized([20.0, Screen::of(ui).target()], symbol);
        ui.vertical(contents).inner
    };
    let margin = Margin { right: 4, ..Margin::symmetric(PADDING, 6) };
    let card = Frame::window(ui.style())
        .stroke((1.0, style::of(ui).hovered))
        .inner_margin(margin)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_top(row).inner
        });
    card.inner
}

/// Offers to open a saved file or its folder, and returns the one whose button was clicked. After a
/// film it also offers the export dialog.
fn offer_to_open<'a>(ui: &mut Ui, file: &'a Path, sent: &mut Requests) -> Option<&'a Path> {
    let folder = file.parent().filter(|_| platform::HAS_FOLDERS);
    let is_film = file.extension().is_some_and(|it| it == "mp4" || it == "gif" || it == "png");
    if let Some(folder) = folder {
        ui.add(Label::new(fine_print(format!("in {}", folder.display()))).truncate());
    }
    let buttons = |ui: &mut Ui| {
        let mut offers = |is_offered, words| {
            is_offered && ui.add(Button::new(words).wrap_mode(TextWrapMode::Extend)).clicked()
        };
        let play = offers(is_film && folder.is_some(), "Open").then_some(file);
        let is_browsed = offers(folder.is_some(), "Show folder");
        sent.add_if(offers(is_film, "Other ways…"), ExportDialogCommand::Toggle);
        play.or(folder.filter(|_| is_browsed))
    };
    (is_film || folder.is_some()).then(|| ui.horizontal_wrapped(buttons).inner)?
}
