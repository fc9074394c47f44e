//! Drawing the board's labels, arrows and boxes.

use bevy::prelude::*;
use bevy_egui::egui::{Align, FontId, Pos2, Rect, Stroke, StrokeKind, Ui, text::LayoutJob, vec2};
use lifelapse_core::{
    Commentary,
    commentary::{Annotation, Figure},
};
use lifelapse_film::Drawn;

use super::{Annotator, Subject};
use crate::{
    board::LiveBoard,
    editing::Tool,
    ui::{Game, style, widgets},
    view::BoardView,
};

/// Where the annotations of `commentary` are in the window, in physical pixels.
pub fn drawn(commentary: &Commentary, board: &LiveBoard, view: &BoardView) -> Vec<Drawn> {
    Drawn::all(commentary, board.universe(), view.view, view.scale_factor.into())
}

pub fn show(InMut(ui): InMut<Ui>, game: Game, annotator: Res<Annotator>) {
    let is_annotating = game.editor.tools.tool == Tool::Annotate;
    let dragged = annotator.drag.as_ref().and_then(|drag| drag.index);
    for drawn in drawn(game.board.commentary(), &game.board, &game.view) {
        let is_chosen =
            is_annotating && annotator.subject == Some(Subject::Annotation(drawn.index));
        if dragged != Some(drawn.index) {
            paint(ui, &game, &drawn, is_chosen);
        }
    }
    let zoom = game.view.viewpoint.cell_width;
    let blank =
        annotator.blank.map(|spot| Annotation::new(Figure::Label("…".into()), vec![spot], zoom));
    let mut unfinished = Commentary::default();
    unfinished
        .annotations
        .extend(annotator.drag.iter().map(|drag| drag.annotation.clone()).chain(blank));
    drawn(&unfinished, &game.board, &game.view).iter().for_each(|it| paint(ui, &game, it, true));
}

fn paint(ui: &Ui, game: &Game, drawn: &Drawn, is_chosen: bool) {
    let (painter, colours) = (ui.painter(), game.settings.look().colours);
    let scale = game.view.scale_factor * ui.zoom_factor();
    let point = |pixels: [f32; 2]| Pos2::from(pixels) / scale;
    let ink = if is_chosen { style::of(ui).focus } else { widgets::colour(colours.annotation()) };
    let [ink, ground] =
        [ink, widgets::colour(colours.dead)].map(|it| it.gamma_multiply(drawn.opacity));
    // A rim in the background's colour keeps a line clear over live cells.
    for (colour, width) in [(ground, 2.0), (ink, 1.0)] {
        let width = width * drawn.line_width / scale;
        for ends in drawn.lines.iter().map(|line| line.map(point)) {
            painter.line_segment(ends, Stroke::new(width, colour));
            painter.circle_filled(ends[1], width / 2.0, colour);
        }
    }
    let Some(text) = drawn.text.clone().filter(|text| !text.is_empty()) else { return };
    let size = (drawn.font_size / scale).round().max(4.0);
    let job = LayoutJob::simple(text, FontId::proportional(size), ink, f32::INFINITY);
    let text = painter.layout_job(LayoutJob { halign: Align::Center, ..job });
    let plate = Rect::from_center_size(point(drawn.middle), text.size() + vec2(0.9, 0.4) * size);
    let rim = Stroke::new(1.0, ink.gamma_multiply(if is_chosen { 1.0 } else { 0.25 }));
    painter.rect(plate, 0.4 * size, ground.gamma_multiply(0.88), rim, StrokeKind::Inside);
    painter.galley(plate.center() - vec2(0.0, text.size().y / 2.0), text, ink);
}
