//! A swatch for each of a rule's states, to draw in.

use bevy::prelude::*;
use bevy_egui::egui::{
    self, Align2, Area, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2,
};
use lifelapse_core::{StateRole, description::state_name};

use crate::{
    command::Requests,
    editing::{Brush, EditCommand, Tool},
    ui::{Game, layout, style, widgets},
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
    if !is_needed || tools.tool != Tool::Draw || !widgets::is_wide(ctx) {
        return;
    }
    let offset = vec2(layout::LEFT_WIDTH + style::GAP, layout::TOP_HEIGHT + style::GAP);
    Area::new("palette".into()).anchor(Align2::LEFT_TOP, offset).fade_in(false).show(ctx, |ui| {
        widgets::card(ctx, [10, 8]).show(ui, |ui| {
            ui.set_width(COLUMNS * (SIDE + GAP) + GAP);
            let (mut state, height) = (tools.brush.state, ROWS * (SIDE + GAP));
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, |ui| swatches(ui, &game, &mut state));
            let brush = Brush { state, ..tools.brush };
            sent.add_if(brush != tools.brush, EditCommand::SetBrush(brush));
        });
    });
}

/// The name of the `chosen` state, and below it all the states to choose from.
pub fn swatches(ui: &mut Ui, game: &Game, chosen: &mut u8) {
    let (rule, colours) = (game.board.universe().rule(), game.settings.look().colours);
    ui.label(RichText::new(format!("State {}", state_name(rule, *chosen))).small());
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for state in 1..=(rule.states() - 1) as u8 {
            let (rect, response) = ui.allocate_exact_size(Vec2::splat(SIDE), Sense::click());
            let fill = colours.of_state(rule, state);
            ui.painter().rect_filled(rect.shrink(3.0), 4, widgets::colour(fill));
            let is_light = lifelapse_film::Colours { dead: fill, ..colours }.is_light();
            let ink = if is_light { egui::Color32::BLACK } else { egui::Color32::WHITE };
            ui.painter().text(
                rect.center(),
                Align2::CENTER_CENTER,
                state,
                egui::FontId::proportional(11.0),
                ink,
            );
            if state == *chosen {
                ui.painter().rect_stroke(
                    rect,
                    6,
                    Stroke::new(2.0, style::of(ui).text),
                    StrokeKind::Inside,
                );
            }
            if response.on_hover_text(state_name(rule, state)).clicked() {
                *chosen = state;
            }
        }
    });
}
