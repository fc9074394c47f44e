//! Toasts, and the progress of long work.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, Button, Color32, Label, Order, ProgressBar, RichText, Sides, Ui,
};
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
    ui::{
        Game, cards, layout, style,
        widgets::{self, fine_print},
    },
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
    let palette = style::of(ctx);
    let mut dismissed = None;
    let mut opened = Ok(());
    // In a narrow window the notices go to the bottom, because at the top they would hide an open
    // drawer's tabs or a mode's panel.
    let is_covered = game.panels.has_side_panel() && !layout::is_wide(ctx);
    let (anchor, inset) = match is_covered {
        true if game.editor.takes_arrows() => (Align2::CENTER_BOTTOM, layout::BOTTOM_HEIGHT + 92.0),
        true => (Align2::CENTER_BOTTOM, layout::BOTTOM_HEIGHT),
        false => (Align2::CENTER_TOP, layout::TOP_HEIGHT),
    };
    let area = cards::anchored("notices", anchor, inset).order(Order::Foreground);
    area.show(ctx, |ui| {
        if let Some(activity) = activity {
            notice(ui, icon::HOURGLASS, palette.muted, |ui| ui.label(activity));
        }
        if let Some(share) = seek {
            let generation = brief(game.board.destination().generation(), 15);
            let words = format!("Going to generation {generation}…");
            sent.add_if(progress(ui, icon::HOURGLASS, &words, share), SeekCommand::CancelSeek);
        }
        for share in exports.progress() {
            let is_cancelled = progress(ui, icon::VIDEO_CAMERA, "Making the video…", share);
            sent.add_if(is_cancelled, ExportCommand::Cancel);
        }
        for toast in toasts.iter() {
            let (symbol, colour) = match toast.tone {
                Tone::Information => (icon::INFO, palette.muted),
                Tone::Warning | Tone::Offer(..) => (icon::WARNING, palette.warning),
                Tone::News(..) => (icon::SPARKLE, palette.accent),
                Tone::Saved(_) => (icon::CHECK_CIRCLE, palette.accent),
            };
            notice(ui, symbol, colour, |ui| {
                let text = |ui: &mut Ui| ui.add(Label::new(&toast.text).wrap());
                let sides = Sides::new().shrink_left().wrap();
                if sides.show(ui, text, widgets::close_button).1.clicked() {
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
    notice(ui, symbol, style::of(ui).accent, |ui| {
        let sides = Sides::new().shrink_left().truncate();
        let (_, cancel) = sides.show(ui, |ui| ui.label(words), |ui| ui.button("Cancel"));
        ui.add(ProgressBar::new(share).desired_height(6.0));
        cancel.clicked()
    })
}

fn notice<R>(ui: &mut Ui, symbol: &str, colour: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let width = WIDTH.min(ui.content_rect().width() - 2.0 * style::GAP) - 2.0 * f32::from(PADDING);
    let row = |ui: &mut Ui| {
        ui.add_sized([20.0, 24.0], Label::new(RichText::new(symbol).size(20.0).color(colour)));
        ui.vertical(contents).inner
    };
    let card = cards::frame(ui, [PADDING, 8]).show(ui, |ui| {
        ui.set_width(width.max(80.0));
        ui.horizontal_top(row).inner
    });
    card.inner
}

/// Offers to open a saved file or its folder, and returns the one whose button was clicked.
fn offer_to_open<'a>(ui: &mut Ui, file: &'a Path) -> Option<&'a Path> {
    let folder = file.parent().filter(|_| platform::HAS_FOLDERS)?;
    ui.add(Label::new(fine_print(format!("in {}", folder.display()))).truncate());
    let buttons = |ui: &mut Ui| {
        let is_video = file.extension().is_some_and(|it| it == "mp4" || it == "gif" || it == "png");
        let play = (is_video && ui.button((icon::PLAY, "Open")).clicked()).then_some(file);
        let browse = ui.button((icon::FOLDER_OPEN, "Show folder")).clicked().then_some(folder);
        play.or(browse)
    };
    ui.horizontal(buttons).inner
}
