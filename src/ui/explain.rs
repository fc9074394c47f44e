//! N: each cell's count of neighbours and its next state, and in words for the one under the pointer.

use bevy_egui::egui::{
    self, Align2, Area, FontId, LayerId, Order, Rect, RichText, Stroke, StrokeKind, Vec2, pos2,
    vec2,
};
use lifelapse_core::{Outlook, Rule, Transition};

use super::{Game, style, timeline, widgets};

/// In logical pixels: how wide explaining makes the cells, and the least that it works at.
pub const CELL_WIDTH: f32 = 32.0;
const MIN_CELL_WIDTH: f32 = 15.0;

pub fn show(ctx: &egui::Context, game: &Game) {
    let (width, universe) = (game.view.cell_width() / ctx.zoom_factor(), game.board.universe());
    let is_legible = width >= MIN_CELL_WIDTH;
    widgets::anchored("legend", Align2::CENTER_BOTTOM, timeline::HEIGHT).interactable(false).order(Order::Background).show(ctx, |ui| {
        widgets::card(ctx, [12, 6]).show(ui, |ui| {
            ui.set_max_width((ctx.content_rect().width() - 160.0).max(100.0));
            let legend = "Numbers count live neighbours. A ring is a birth to come, and a red corner a death.";
            ui.label(RichText::new(if is_legible { legend } else { "Zoom in to see the next step explained." }).small());
        });
    });
    if !is_legible || game.board.is_seeking() {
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
        let corner = game.view.point_of(cell) / ctx.zoom_factor();
        let square = Rect::from_min_size(pos2(corner.x, corner.y), Vec2::splat(width));
        match (outlook.state, outlook.next) {
            (0, 1) => drop(painter.circle_stroke(
                square.center(),
                0.38 * width,
                Stroke::new(width / 14.0, alive),
            )),
            (1, 0 | 2..) => {
                let (tip, side) = (square.right_top() + vec2(0.0, 1.0), 0.42 * width);
                let corners = vec![tip, tip + vec2(0.0, side), tip - vec2(side, 0.0)];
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
            // Whole sizes, since each is rasterised anew.
            let font = FontId::proportional((width * 0.5).min(48.0).round());
            painter.text(square.center(), Align2::CENTER_CENTER, outlook.neighbours, font, ink);
        }
        if pointed == Some(cell) {
            painter.rect_stroke(
                square.expand(width),
                3,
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
