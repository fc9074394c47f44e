//! A swatch for each of a rule's states, to draw in.

use bevy::prelude::*;
use bevy_egui::egui::{self, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType};
use lifelapse_core::{StateRole, description::state_name};

use crate::{
    command::Requests,
    editing::{EditCommand, Tool},
    ui::{Game, Screen, scrolling, style, widgets},
};

/// A rule with more states than this has its palette only on the brush's page.
const MOST_IN_THE_STRIP: u16 = 32;

/// The palette is shown unasked if the rule's states are different things to draw, as in WireWorld,
/// and the screen has room for them.
pub fn is_wanted(game: Game, screen: Res<Screen>) -> bool {
    let rule = game.board.universe().rule();
    let most = if screen.is_wide() { MOST_IN_THE_STRIP } else { 6 };
    (3..=most).contains(&rule.states())
        && rule.role_of(1) != StateRole::Alive
        && game.editor.tools.tool == Tool::Draw
        && game.board.permissions.on_press.is_none()
}

pub fn show(InMut(ui): InMut<Ui>, game: Game, mut sent: ResMut<Requests>) {
    let mut brush = game.editor.tools.brush;
    scrolling::inset(ui, |ui| swatches(ui, &game, &mut brush.state));
    sent.add_if(brush != game.editor.tools.brush, EditCommand::SetBrush(brush));
}

/// The name of the `chosen` state, and below it all the states to choose from.
pub fn swatches(ui: &mut Ui, game: &Game, chosen: &mut u8) {
    let (rule, colours) = (game.board.universe().rule(), game.settings.look().colours);
    ui.small(format!("State {}", state_name(rule, *chosen)));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        for state in 1..=(rule.states() - 1) as u8 {
            let (rect, response) =
                ui.allocate_exact_size(Vec2::splat(Screen::of(ui).target()), Sense::click());
            let name = format!("State {}", state_name(rule, state));
            response.widget_info(|| {
                WidgetInfo::selected(WidgetType::Button, true, state == *chosen, &name)
            });
            let fill = colours.of_state(rule, state);
            ui.painter().rect_filled(rect.shrink(4.0), 5, widgets::colour(fill));
            let is_light = lifelapse_film::Colours { dead: fill, ..colours }.is_light();
            let ink = if is_light { egui::Color32::BLACK } else { egui::Color32::WHITE };
            widgets::paint_text(ui.painter(), rect.center(), state, 12.0, ink);
            if state == *chosen {
                let stroke = Stroke::new(2.0, style::of(ui).text);
                ui.painter().rect_stroke(rect, style::ROUNDING, stroke, StrokeKind::Inside);
            }
            if response.on_hover_text(name).clicked() {
                *chosen = state;
            }
        }
    });
}
