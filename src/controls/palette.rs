//! A swatch for each of a rule's states, to draw in.

use bevy::prelude::*;
use bevy_egui::egui::{self, Sense, Stroke, StrokeKind, Ui, Vec2};
use lifelapse_core::{StateRole, description::state_name};

use crate::{
    command::Requests,
    editing::{EditCommand, Tool},
    ui::{Game, cards, layout, style, widgets},
};

const SIDE: f32 = 26.0;
const GAP: f32 = 4.0;

/// Beside the tools, the palette has `COLUMNS` columns, and scrolls if it has more than `ROWS`
/// rows.
const COLUMNS: f32 = 5.0;
const ROWS: f32 = 6.0;

/// Shows the palette unasked if the rule's states are different things to draw, as in WireWorld,
/// and the window is wide enough.
pub fn show(InRef(ctx): InRef<egui::Context>, game: Game, mut sent: ResMut<Requests>) {
    let (tools, rule) = (&game.editor.tools, game.board.universe().rule());
    let is_needed = rule.states() > 2 && rule.role_of(1) != StateRole::Alive;
    if !is_needed || tools.tool != Tool::Draw || !layout::is_wide(ctx) {
        return;
    }
    cards::show(ctx, cards::beside_tools("palette"), [10, 8], |ui| {
        ui.set_width(COLUMNS * (SIDE + GAP) + GAP);
        let mut brush = tools.brush;
        let area = widgets::scroll_area(ROWS * (SIDE + GAP));
        area.show(ui, |ui| swatches(ui, &game, &mut brush.state));
        sent.add_if(brush != tools.brush, EditCommand::SetBrush(brush));
    });
}

/// The name of the `chosen` state, and below it all the states to choose from.
pub fn swatches(ui: &mut Ui, game: &Game, chosen: &mut u8) {
    let (rule, colours) = (game.board.universe().rule(), game.settings.look().colours);
    ui.small(format!("State {}", state_name(rule, *chosen)));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for state in 1..=(rule.states() - 1) as u8 {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::click());
            let fill = colours.of_state(rule, state);
            ui.painter().rect_filled(rect.shrink(3.0), 4, widgets::colour(fill));
            let is_light = lifelapse_film::Colours { dead: fill, ..colours }.is_light();
            let ink = if is_light { egui::Color32::BLACK } else { egui::Color32::WHITE };
            widgets::paint_text(ui.painter(), rect.center(), state, 11.0, ink);
            if state == *chosen {
                let stroke = Stroke::new(2.0, style::of(ui).text);
                ui.painter().rect_stroke(rect, 6, stroke, StrokeKind::Inside);
            }
            if response.on_hover_text(state_name(rule, state)).clicked() {
                *chosen = state;
            }
        }
    });
}
