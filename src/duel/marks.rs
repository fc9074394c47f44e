//! What a duel draws on the board: the move, and what each cell is about to become.

use bevy::prelude::*;
use bevy_egui::egui::{self, Color32, Painter, Pos2, Stroke, StrokeKind, Ui, vec2};
use lifelapse_core::CellRect;
use lifelapse_duel::{Position, Side, Spot};

use super::{Table, choice::Choice};
use crate::ui::{Game, Overlay, style, widgets};

/// The width of a live cell's shape, and of the small one that shows its future, as shares of a cell.
const LARGE: f32 = 0.86;
const SMALL: f32 = 0.36;

/// The position that the board is at, and the move that is being chosen there or was made there.
pub fn shown<'a>(table: &'a Table, game: &Game) -> (&'a Position, Choice) {
    match table.duel.at(game.board.destination().generation()) {
        Some((position, Some(made))) => (position, Choice::Whole(made)),
        _ => (table.duel.position(), table.choice),
    }
}

pub fn colour_of(side: Option<Side>, game: &Game) -> Color32 {
    let (colours, rule) = (game.settings.look().colours, game.board.universe().rule());
    widgets::colour(colours.of_state(rule, side.map_or(0, Side::state)))
}

pub fn paint_shape(painter: &Painter, side: Side, middle: Pos2, width: f32, fill: Color32) {
    match side {
        Side::First => {
            painter.rect_filled(egui::Rect::from_center_size(middle, vec2(width, width)), 0, fill)
        }
        Side::Second => painter.circle_filled(middle, 0.54 * width, fill),
    };
}

pub fn show(InMut(ui): InMut<Ui>, game: Game, table: Res<Table>) {
    let (overlay, (position, choice)) = (Overlay::new(ui, &game), shown(&table, &game));
    let (painter, ground) = (&overlay.painter, colour_of(None, &game));
    let place = |spot: Spot| overlay.rect_of(CellRect::spanning(spot.cell(), spot.cell()));
    let shape = |spot, side, share: f32, fill| {
        paint_shape(painter, side, place(spot).center(), share * place(spot).width(), fill)
    };
    let ink = if game.settings.look().colours.is_light() { Color32::BLACK } else { Color32::WHITE };
    let frame = |spot, ink| {
        painter.rect_stroke(place(spot).expand(1.5), 5, Stroke::new(2.5, ink), StrokeKind::Outside)
    };

    let changed = choice.made_in(position);
    for spot in choice.spots() {
        // The board itself changes only once the move is played.
        painter.rect_filled(place(spot).shrink(0.5), 0, ground);
        match (position.owner(spot), changed.owner(spot)) {
            (_, Some(born)) => shape(spot, born, LARGE, colour_of(Some(born), &game)),
            (killed, None) => {
                let (cross, stroke) = (
                    place(spot).shrink(0.2 * place(spot).width()),
                    (2.0, colour_of(killed, &game)),
                );
                painter.line_segment([cross.left_top(), cross.right_bottom()], stroke);
                painter.line_segment([cross.left_bottom(), cross.right_top()], stroke);
            }
        }
    }
    let next = changed.stepped();
    for spot in Spot::all().filter(|_| position.outcome().is_none() && game.timer.paused) {
        match (changed.owner(spot), next.owner(spot)) {
            (Some(dying), None) => shape(spot, dying, SMALL, ground),
            (None, Some(born)) => shape(spot, born, SMALL, colour_of(Some(born), &game)),
            _ => {}
        }
    }
    let earlier = position.generation().checked_sub(1).and_then(|before| table.duel.at(before)?.1);
    let earlier = earlier.filter(|_| choice == Choice::Nothing && position.outcome().is_none());
    for spot in earlier.iter().flat_map(|made| made.spots()) {
        frame(spot, ink.gamma_multiply(0.25));
    }
    let blunder = table.blunder.filter(|it| it.generation == position.generation());
    for (spot, width) in blunder.iter().flat_map(|it| it.better.spots()).zip([5.0, 1.5, 1.5]) {
        let stroke = Stroke::new(width, style::of(ui).focus);
        painter.circle_stroke(place(spot).center(), 0.72 * place(spot).width(), stroke);
    }
    choice.spots().into_iter().for_each(|spot| _ = frame(spot, ink));
}
