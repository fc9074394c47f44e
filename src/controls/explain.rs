//! Explaining the next step: each cell's count of neighbours and its fate, with the reason in words
//! for the cell under the pointer.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, Area, FontId, LayerId, Order, Rect, RichText, Stroke, StrokeKind, Vec2, pos2,
    vec2,
};
use lifelapse_core::{Lattice, Outlook, Rule, Transition};

use crate::ui::{Game, layout, style, widgets};

/// The least width of a cell at which its number can be read, in logical pixels.
const MIN_CELL_WIDTH: f32 = 15.0;

/// Why the next step cannot be explained, if it cannot.
pub fn why_not(rule: Rule) -> Option<&'static str> {
    match rule.neighbours() {
        0 if rule.is_long_range() => Some("This rule counts too many neighbours to explain."),
        0 => Some("A table does not count neighbours, so there is nothing to explain."),
        _ if rule.states() > 2 && !rule.has_marks() && rule.name_of(2).is_some() => {
            Some("This rule's states do more than count, so it cannot be explained.")
        }
        _ => None,
    }
}

pub fn show(InRef(ctx): InRef<egui::Context>, game: Game) {
    let (width, universe) = (game.view.cell_width() / ctx.zoom_factor(), game.board.universe());
    let obstacle = why_not(universe.rule())
        .or((width < MIN_CELL_WIDTH).then_some("Zoom in to see the next step explained."));
    widgets::anchored("legend", Align2::CENTER_BOTTOM, layout::BOTTOM_HEIGHT).interactable(false).order(Order::Background).show(ctx, |ui| {
        widgets::card(ctx, [12, 6]).show(ui, |ui| {
            ui.set_max_width((ctx.content_rect().width() - 160.0).max(100.0));
            let legend = "Numbers count live neighbours. A ring is a birth to come, and a red corner a death.";
            ui.label(RichText::new(obstacle.unwrap_or(legend)).small());
        });
    });
    if obstacle.is_some() || game.board.is_seeking() {
        return;
    }

    let (painter, colours) =
        (ctx.layer_painter(LayerId::background()), game.settings.look().colours);
    let [alive, dead] = [colours.alive, colours.dead].map(widgets::colour);
    let is_pointing = ctx.pointer_hover_pos().is_some()
        && !ctx.is_pointer_over_egui()
        && game.editor.placing.is_none();
    let pointed = is_pointing.then(|| game.pointer.cell(&game.view));
    for (cell, outlook) in universe.outlook(game.view.visible()) {
        let middle = game.view.middle_of(cell) / ctx.zoom_factor();
        let square = Rect::from_center_size(pos2(middle.x, middle.y), Vec2::splat(width));
        match (outlook.state, outlook.next) {
            (0, 1) => drop(painter.circle_stroke(
                square.center(),
                0.38 * width,
                Stroke::new(width / 14.0, alive),
            )),
            (1, 0 | 2..) => {
                let (tip, side) = (square.right_top() + vec2(0.0, 1.0), 0.42 * width);
                let (tip, back) = match game.view.lattice {
                    Lattice::Hexagonal => (tip + vec2(0.0, 0.21 * width), vec2(0.866, 0.5)),
                    _ => (tip, vec2(1.0, 0.0)),
                };
                let corners = vec![tip, tip + vec2(0.0, side), tip - back * side];
                painter.add(egui::Shape::convex_polygon(
                    corners,
                    egui::Color32::from_rgb(0xe1, 0x1d, 0x48),
                    Stroke::NONE,
                ));
            }
            _ => {}
        }
        if outlook.neighbours > 0 || outlook.state == 1 {
            let ink = match (outlook.state, outlook.next) {
                (1, _) => dead,
                (_, 1) => alive,
                _ => style::of(ctx).muted,
            };
            // The font size is rounded, because egui rasterises the glyphs again for each new size.
            let font = FontId::proportional((width * 0.5).min(48.0).round());
            painter.text(square.center(), Align2::CENTER_CENTER, outlook.neighbours, font, ink);
        }
        if pointed == Some(cell) {
            painter.rect_stroke(
                square.expand(width),
                if game.view.lattice == Lattice::Hexagonal { 1.5 * width } else { 3.0 },
                Stroke::new(1.5, style::of(ctx).warning),
                StrokeKind::Outside,
            );
            let place = square.center_bottom() + vec2(0.0, width + 8.0);
            Area::new("why".into())
                .order(Order::Tooltip)
                .interactable(false)
                .fade_in(false)
                .pivot(Align2::CENTER_TOP)
                .fixed_pos(place)
                .show(ctx, |ui| {
                    widgets::card(ctx, [12, 8]).show(ui, |ui| {
                        ui.set_width(250.0);
                        ui.label(why(outlook, universe.rule()));
                    });
                });
        }
    }
}

fn why(Outlook { state, neighbours, next, .. }: Outlook, rule: Rule) -> String {
    let outcome = match (state, next) {
        (0, 0) => "stays empty",
        (0, _) => "is born",
        (1, 1) => "survives",
        (1, 0) => "dies",
        (1, _) => "starts to fade",
        (_, 0) => return "Fading: it is empty next, whatever its neighbours.".into(),
        _ => return "Fading: it goes on fading, whatever its neighbours.".into(),
    };
    let transition = if state == 0 { Transition::Birth } else { Transition::Survival };
    let counts: Vec<String> = (0..=rule.neighbours())
        .filter(|&count| rule.allows(transition, count) != Some(false))
        .map(|count| count.to_string())
        .collect();
    let what = if state == 0 { "Birth" } else { "Survival" };
    let reason = match (counts.split_last(), rule.allows(transition, neighbours)) {
        _ if rule.allows(Transition::Birth, 0) == Some(true) => {
            "Under this rule empty space comes alive, and the board shows only the cells that differ from it.".into()
        }
        (None, _) => format!("This rule has no {}.", what.to_lowercase()),
        (_, None) => format!("With {neighbours}, that depends on where they are."),
        (Some((only, [])), _) => format!("{what} takes exactly {only}."),
        (Some((last, others)), _) => format!("{what} takes {} or {last}.", others.join(", ")),
    };
    let (now, plural) =
        (if state == 0 { "Empty" } else { "Alive" }, if neighbours == 1 { "" } else { "s" });
    format!("{now}, with {neighbours} live neighbour{plural}: it {outcome}. {reason}")
}
