//! The strips for placing labels, and for a tour that is playing.

use bevy::prelude::*;
use bevy_egui::egui::{Align, Label, Layout, RichText, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;

use super::{AnnotateCommand, Annotator, Kind, TourCommand, Touring, tour_page};
use crate::{
    command::{Command, Requests},
    editing::{EditCommand, Tool},
    ui::{Game, PanelCommand, Screen, Tile, screen_readers, scrolling, style, tile},
};

/// A caption is shown in at most this many lines, and the rest is in its tooltip.
const MAX_LINES: f32 = 4.0;

pub fn is_annotating(game: Game) -> bool {
    game.editor.tools.tool == Tool::Annotate && !game.editor.takes_arrows()
}

pub fn annotating(InMut(ui): InMut<Ui>, annotator: Res<Annotator>, mut sent: ResMut<Requests>) {
    ui.spacing_mut().item_spacing.y = 0.0;
    let advice = match annotator.kind {
        Kind::Label => {
            format!("{} the board for a label. Drag one to move it.", Screen::of(ui).verb())
        }
        Kind::Arrow => "Drag from the arrow's tail to its tip.".into(),
        Kind::Box => "Drag from one corner to the other.".into(),
    };
    let (_, line) = ui.allocate_space(vec2(ui.available_width(), 20.0));
    ui.place(
        line,
        Label::new(RichText::new(advice).small().color(style::of(ui).accent)).truncate(),
    );
    let kind = |kind, symbol, word| {
        (
            Tile::stacked(symbol, word).on(annotator.kind == kind),
            Some(AnnotateCommand::Choose(kind).into()),
        )
    };
    let delete = annotator.subject.map(|subject| AnnotateCommand::Delete(subject).into());
    let buttons: [(_, Option<Command>); 7] = [
        kind(Kind::Label, icon::TAG, "Label"),
        kind(Kind::Arrow, icon::ARROW_UP_RIGHT, "Arrow"),
        kind(Kind::Box, icon::SQUARE, "Box"),
        (Tile::stacked(icon::TRASH, "Delete").enabled(delete.is_some()), delete),
        (Tile::stacked(icon::MAP_PIN_PLUS, "Add stop"), Some(AnnotateCommand::AddStop.into())),
        (Tile::stacked(icon::PATH, "Tour"), Some(PanelCommand::TogglePage(tour_page::PAGE).into())),
        (Tile::stacked(icon::CHECK, "Done"), Some(EditCommand::ChooseTool(Tool::Draw).into())),
    ];
    let places = tile::bar(ui, buttons.len(), 46.0, 68.0);
    for ((tile, command), place) in buttons.into_iter().zip(places) {
        sent.add_all(tile.show_at(ui, place).clicked().then_some(command).flatten());
    }
}

pub fn is_touring(game: Game, touring: Res<Touring>) -> bool {
    touring.is_some() && !game.editor.takes_arrows() && !game.panels.explain && !game.panels.plot
}

/// The strip is as high as the longest caption needs, so that the board stays still from stop to stop.
pub fn touring(
    InMut(ui): InMut<Ui>,
    game: Game,
    touring: Res<Touring>,
    mut sent: ResMut<Requests>,
) {
    let (commentary, target) = (game.board.commentary(), Screen::of(ui).target());
    let Some(showing) = touring.showing(commentary) else { return };
    let size = if Screen::of(ui).is_wide() { 17.0 } else { style::BODY };
    let buttons = if game.panels.is_bare { 2.0 } else { 3.0 };
    let is_one_row = ui.available_width() >= 520.0;
    let width = ui.available_width() - if is_one_row { buttons * target + 56.0 } else { 0.0 };
    let longest = commentary
        .stops
        .iter()
        .map(|stop| &stop.caption)
        .max_by_key(|it| it.len() + 40 * it.lines().count());
    let font = bevy_egui::egui::FontId::proportional(size);
    let needed = ui
        .painter()
        .layout(longest.cloned().unwrap_or_default(), font, default(), width - 20.0)
        .size()
        .y;
    let needed = needed.min(MAX_LINES * 1.2 * size).ceil() + 4.0;
    let height = if is_one_row { needed.max(target) } else { needed + target };
    let (_, strip) = ui.allocate_space(vec2(ui.available_width(), height));
    let (words, controls) = match is_one_row {
        true => strip.split_left_right_at_x(strip.left() + width),
        false => strip.split_top_bottom_at_y(strip.top() + needed),
    };
    let row = |rect| UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center));
    scrolling::inset(&mut ui.new_child(row(words)), |ui| {
        let font = bevy_egui::egui::FontId::proportional(size);
        let caption = commentary.stops[showing.stop].caption.clone();
        let mut job = bevy_egui::egui::text::LayoutJob::simple(
            caption,
            font,
            style::of(ui).text,
            width - 20.0,
        );
        job.wrap.max_rows = (needed / (1.1 * size)).max(1.0) as usize;
        screen_readers::announce(&ui.add(Label::new(ui.painter().layout_job(job))));
    });
    let ui = &mut ui.new_child(row(controls));
    ui.spacing_mut().item_spacing.x = 0.0;
    ui.add_space(((controls.width() - buttons * target - 56.0) / 2.0).max(0.0));
    game.button(
        ui,
        &mut sent,
        None,
        Tile::icon(icon::SKIP_BACK, "Previous stop"),
        TourCommand::Previous,
    );
    let count =
        RichText::new(format!("{} / {}", showing.stop + 1, commentary.stops.len())).small().weak();
    ui.add_sized([56.0, target], Label::new(count).truncate());
    game.button(
        ui,
        &mut sent,
        None,
        Tile::icon(icon::SKIP_FORWARD, "Next stop"),
        TourCommand::Next,
    );
    if !game.panels.is_bare {
        game.button(ui, &mut sent, None, Tile::icon(icon::X, "Leave the tour"), TourCommand::End);
    }
}
