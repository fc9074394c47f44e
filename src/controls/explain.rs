//! Explaining the next step: each cell's count of neighbours and its fate, with the reason in words
//! for the cell under the pointer.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, Area, Color32, LayerId, Order, Rect, Stroke, StrokeKind, Vec2, pos2, vec2,
};
use lifelapse_core::{Lattice, Outlook, Rule, Transition, numbers::counted};

use crate::ui::{Game, cards, layout, style, widgets};

/// The least width of a cell at which its number can be read, in logical pixels.
const MIN_CELL_WIDTH: f32 = 15.0;

const LEGEND: &str =
    "Numbers count live neighbours. A ring is a birth to come, and a red corner a death.";
const DEATH: Color32 = Color32::from_rgb(0xe1, 0x1d, 0x48);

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
    let area = cards::anchored("legend", Align2::CENTER_BOTTOM, layout::BOTTOM_HEIGHT);
    cards::show(ctx, area.interactable(false).order(Order::Background), [12, 6], |ui| {
        ui.set_max_width((ctx.content_rect().width() - 160.0).max(100.0));
        ui.small(obstacle.unwrap_or(LEGEND));
    });
    if obstacle.is_some() || game.board.is_seeking() {
        return;
    }

    let painter = ctx.layer_painter(LayerId::background());
    let colours = game.settings.look().colours;
    let [alive, dead] = [colours.alive, colours.dead].map(widgets::colour);
    let pointed = game.pointed_cell(ctx).filter(|_| game.editor.placing.is_none());
    let ring = Stroke::new(width / 14.0, alive);
    // The font size is rounded, because egui rasterises the glyphs again for each new size.
    let font_size = (width * 0.5).min(48.0).round();
    for (cell, outlook) in universe.outlook(game.view.visible()) {
        let middle = game.view.middle_of(cell) / ctx.zoom_factor();
        let square = Rect::from_center_size(pos2(middle.x, middle.y), Vec2::splat(width));
        match (outlook.state, outlook.next) {
            (0, 1) => _ = painter.circle_stroke(square.center(), 0.38 * width, ring),
            (1, 0 | 2..) => {
                let (tip, side) = (square.right_top() + vec2(0.0, 1.0), 0.42 * width);
                let (tip, back) = match game.view.lattice {
                    Lattice::Hexagonal => (tip + vec2(0.0, 0.21 * width), vec2(0.866, 0.5)),
                    _ => (tip, vec2(1.0, 0.0)),
                };
                let corners = vec![tip, tip + vec2(0.0, side), tip - back * side];
                painter.add(egui::Shape::convex_polygon(corners, DEATH, Stroke::NONE));
            }
            _ => {}
        }
        if outlook.neighbours > 0 || outlook.state == 1 {
            let ink = match (outlook.state, outlook.next) {
                (1, _) => dead,
                (_, 1) => alive,
                _ => style::of(ctx).muted,
            };
            widgets::paint_text(&painter, square.center(), outlook.neighbours, font_size, ink);
        }
        if pointed == Some(cell) {
            let radius = if game.view.lattice == Lattice::Hexagonal { 1.5 * width } else { 3.0 };
            let stroke = Stroke::new(1.5, style::of(ctx).warning);
            painter.rect_stroke(square.expand(width), radius, stroke, StrokeKind::Outside);
            let place = square.center_bottom() + vec2(0.0, width + 8.0);
            let area =
                Area::new("why".into()).order(Order::Tooltip).interactable(false).fade_in(false);
            cards::show(ctx, area.pivot(Align2::CENTER_TOP).fixed_pos(place), [12, 8], |ui| {
                ui.set_width(250.0);
                ui.label(why(outlook, universe.rule()));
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
    let now = if state == 0 { "Empty" } else { "Alive" };
    format!("{now}, with {}: it {outcome}. {reason}", counted(neighbours, "live neighbour"))
}
