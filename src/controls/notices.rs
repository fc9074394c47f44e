//! Toasts, and the progress of long work.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Button, Color32, Label, Order, ProgressBar, RichText, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::numbers::brief;

use crate::{
    board::seek::{SeekCommand, SeekState},
    command::Requests,
    exit::Exit,
    export::{ExportCommand, Exports},
    files::FileWork,
    platform,
    toasts::{Toasts, Tone},
    ui::{Game, layout, style, widgets},
};

const WIDTH: f32 = 380.0;
const PADDING: i8 = 12;

pub fn show(
    InRef(ctx): InRef<egui::Context>,
    game: Game,
    (seek, exit, files, exports): (Res<SeekState>, Res<Exit>, Res<FileWork>, Res<Exports>),
    mut toasts: ResMut<Toasts>,
    mut sent: ResMut<Requests>,
) {
    let seek = game.board.seek_progress().filter(|_| seek.is_long());
    let activity = exit.activity().or(files.activity());
    if toasts.is_empty() && exports.is_empty() && activity.is_none() && seek.is_none() {
        return;
    }
    let mut dismissed = None;
    let mut opened = Ok(());
    // In a narrow window the notices go to the bottom, because at the top they would hide an open
    // drawer's tabs or a mode's panel.
    let is_covered = game.panels.has_side_panel() && !widgets::is_wide(ctx);
    let (anchor, inset) = match is_covered {
        true if game.editor.takes_arrows() => (Align2::CENTER_BOTTOM, layout::BOTTOM_HEIGHT + 92.0),
        true => (Align2::CENTER_BOTTOM, layout::BOTTOM_HEIGHT),
        false => (Align2::CENTER_TOP, layout::TOP_HEIGHT),
    };
    let area = widgets::anchored("notices", anchor, inset).order(Order::Foreground);
    area.show(ctx, |ui| {
        if let Some(activity) = activity {
            notice(ui, icon::HOURGLASS, style::of(ui).muted, |ui| drop(ui.label(activity)));
        }
        if let Some(share) = seek {
            let words = format!(
                "Going to generation {}…",
                brief(game.board.destination().generation(), 15)
            );
            sent.add_if(progress(ui, icon::HOURGLASS, &words, share), SeekCommand::CancelSeek);
        }
        for share in exports.progress() {
            sent.add_if(
                progress(ui, icon::VIDEO_CAMERA, "Making the video…", share),
                ExportCommand::Cancel,
            );
        }
        for toast in toasts.iter() {
            let (symbol, colour) = match toast.tone {
                Tone::Information => (icon::INFO, style::of(ui).muted),
                Tone::Warning | Tone::Offer(..) => (icon::WARNING, style::of(ui).warning),
                Tone::News(..) => (icon::SPARKLE, style::of(ui).accent),
                Tone::Saved(_) => (icon::CHECK_CIRCLE, style::of(ui).accent),
            };
            notice(ui, symbol, colour, |ui| {
                let text = |ui: &mut Ui| ui.add(Label::new(&toast.text).wrap());
                if egui::Sides::new()
                    .shrink_left()
                    .wrap()
                    .show(ui, text, widgets::close_button)
                    .1
                    .clicked()
                {
                    dismissed = Some(toast.text.clone());
                }
                if let Tone::Offer(words, command) | Tone::News(words, command) = &toast.tone
                    && ui.add(Button::new(words).truncate()).clicked()
                {
                    sent.add(command.clone());
                    dismissed = Some(toast.text.clone());
                }
                if let Tone::Saved(path) = &toast.tone
                    && let Some(chosen) = offer_to_open(ui, path)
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

/// Returns whether Cancel was clicked.
fn progress(ui: &mut Ui, symbol: &str, words: &str, share: f32) -> bool {
    let mut is_cancelled = false;
    notice(ui, symbol, style::of(ui).accent, |ui| {
        let sides = egui::Sides::new().shrink_left().truncate();
        is_cancelled = sides.show(ui, |ui| ui.label(words), |ui| ui.button("Cancel")).1.clicked();
        ui.add(ProgressBar::new(share).desired_height(6.0));
    });
    is_cancelled
}

fn notice(ui: &mut Ui, symbol: &str, colour: Color32, contents: impl FnOnce(&mut Ui)) {
    let width =
        WIDTH.min(ui.ctx().content_rect().width() - 2.0 * style::GAP) - 2.0 * f32::from(PADDING);
    widgets::card(ui.ctx(), [PADDING, 8]).show(ui, |ui| {
        ui.set_width(width.max(80.0));
        ui.horizontal_top(|ui| {
            ui.add_sized([20.0, 24.0], Label::new(RichText::new(symbol).size(20.0).color(colour)));
            ui.vertical(contents);
        });
    });
}

/// Offers to open a saved file or its folder, and returns the one whose button was clicked.
fn offer_to_open<'a>(ui: &mut Ui, file: &'a Path) -> Option<&'a Path> {
    let folder = file.parent().filter(|_| platform::HAS_FOLDERS)?;
    ui.add(Label::new(RichText::new(format!("in {}", folder.display())).small().weak()).truncate());
    let buttons = |ui: &mut Ui| {
        let is_video = file.extension().is_some_and(|extension| {
            extension == "mp4" || extension == "gif" || extension == "png"
        });
        let play = (is_video && ui.button((icon::PLAY, "Open")).clicked()).then_some(file);
        let browse = ui.button((icon::FOLDER_OPEN, "Show folder")).clicked().then_some(folder);
        play.or(browse)
    };
    ui.horizontal(buttons).inner
}
