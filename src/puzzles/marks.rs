//! What a puzzle draws on the board.

use bevy::prelude::*;
use bevy_egui::egui::{Stroke, StrokeKind, Ui};
use lifelapse_core::CellRect;

use super::Attempt;
use crate::ui::{Game, Overlay, style, widgets};

/// Draws the region to draw in, the places that the goal names, and a dot on each cell that was given.
pub fn show(InMut(ui): InMut<Ui>, game: Game, attempt: Res<Attempt>) {
    let overlay = Overlay::new(ui, &game);
    let (case, palette) = (&attempt.puzzle.cases[attempt.case], style::of(ui));
    let region = overlay.rect_of(attempt.puzzle.region);
    let is_at_start = game.board.universe().generation() == 0;
    let ink = palette.text.gamma_multiply(if is_at_start { 0.9 } else { 0.3 });
    let tint = palette.text.gamma_multiply(if is_at_start { 0.05 } else { 0.0 });
    overlay.painter.rect(region, 2, tint, Stroke::new(2.0, ink), StrokeKind::Outside);
    let (fill, stroke) = (overlay.ink.gamma_multiply(0.14), Stroke::new(2.5, overlay.ink));
    let places = case.checks.iter().filter_map(|check| check.within);
    for place in places.filter(|&place| place != attempt.puzzle.region) {
        overlay.painter.rect(overlay.rect_of(place), 2, fill, stroke, StrokeKind::Middle);
    }
    let width = game.view.cell_width() / ui.zoom_factor();
    if is_at_start && width >= 6.0 && !game.panels.explain {
        let dot = widgets::colour(game.settings.look().colours.dead);
        for (cell, _) in case.given.cells().unwrap_or_default() {
            let centre = overlay.rect_of(CellRect::spanning(cell, cell)).center();
            overlay.painter.circle_filled(centre, (0.1 * width).max(1.2), dot);
        }
    }
}
