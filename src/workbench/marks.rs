//! What is drawn around the part in hand: the path of what it will touch, its lanes, and its forecast.

use bevy::prelude::*;
use bevy_egui::egui::{self, FontId, Rect, Shape, Stroke, Ui, vec2};
use lifelapse_core::{CellRect, workbench::Track};

use super::Foresight;
use crate::ui::{Game, Overlay, Screen, style};

/// The length of a lane's arrow, in cells and at least in points.
const ARROW: (f32, f32) = (5.0, 24.0);

pub fn path(InMut(ui): InMut<Ui>, game: Game, foresight: Res<Foresight>) {
    if let Some(forecast) = foresight.forecast.as_ref().filter(|_| game.editor.placing.is_some()) {
        let overlay = Overlay::new(ui, &game);
        let colour = if forecast.survives { style::of(ui).focus } else { overlay.ink };
        overlay.cells(&forecast.path, colour.gamma_multiply(0.22));
    }
}

pub fn lanes_and_words(InMut(ui): InMut<Ui>, game: Game, foresight: Res<Foresight>) {
    let Some(held) = Option::as_ref(&game.editor.placing) else { return };
    let (overlay, palette) = (Overlay::new(ui, &game), style::of(ui));
    let (own, frame) = (held.ghost.clip.frame(), held.frame_at(game.pointer.cell(&game.view)));
    let stroke = Stroke::new(1.5, palette.focus);
    let length = (ARROW.0 * game.view.cell_width() / ui.zoom_factor()).max(ARROW.1);
    let arrow = |Track { cell, heading }: Track, is_entry: bool| {
        let cell = frame.corner().offset(cell.x - own.left, cell.y - own.top);
        let way = vec2(heading[0] as f32, heading[1] as f32);
        let edge = overlay.rect_of(CellRect::spanning(cell, cell)).center();
        let tip = if is_entry { edge } else { edge + way * length };
        let barbs =
            [vec2(way.x, 0.0), egui::Vec2::ZERO, vec2(0.0, way.y)].map(|back| tip - 7.0 * back);
        overlay.painter.line_segment([tip - way * length, tip], stroke);
        overlay.painter.add(Shape::line(barbs.into(), stroke));
    };
    for lane in &foresight.lanes {
        arrow(lane.entry, true);
        lane.exit.into_iter().for_each(|exit| arrow(exit, false));
    }

    let turning = foresight.lanes.iter().filter(|lane| lane.exit.is_some());
    let repeat_time =
        turning.chain(&foresight.lanes).next().map(|it| format!("Repeat time {}", it.repeat_time));
    let lines = Vec::from_iter(foresight.sentence().into_iter().chain(repeat_time)).join("\n");
    if !lines.is_empty() {
        let (board, part) = (ui.max_rect().shrink(6.0), overlay.rect_of(frame));
        let text = overlay.painter.layout(
            lines,
            FontId::proportional(13.0),
            palette.text,
            board.width() - 16.0,
        );
        let size = text.size() + vec2(12.0, 6.0);
        // A finger hides what is below the part.
        let gap = size.y / 2.0 + if Screen::of(ui).is_touch { 44.0 } else { 14.0 };
        let middle = (part.center_top() - vec2(0.0, gap))
            .min(board.max - size / 2.0)
            .max(board.min + size / 2.0);
        let plate = Rect::from_center_size(middle, size);
        overlay.painter.rect_filled(plate, 6, palette.panel.gamma_multiply(0.85));
        overlay.painter.galley(plate.min + vec2(6.0, 3.0), text, palette.text);
    }
}
