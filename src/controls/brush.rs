//! The panel beside the tools: the brush, symmetry, and what makes a soup.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Id, Slider, TextEdit, Ui, vec2};
use lifelapse_core::soup_spec::{SYMMETRIES, SoupSpec, has_symmetry};

use super::{palette, tools};
use crate::{
    command::Requests,
    editing::{Brush, EditCommand, SoupCommand},
    ui::{
        Game, PanelCommand, memory,
        widgets::{self, note, row, slider},
    },
};

pub fn show(InRef(ctx): InRef<egui::Context>, game: Game, mut sent: ResMut<Requests>) {
    let is_closed = tools::panel(ctx, "Brush", |ui| {
        let mut brush = game.editor.tools.brush;
        options(ui, &mut brush, &game);
        sent.add_if(brush != game.editor.tools.brush, EditCommand::SetBrush(brush));
        widgets::section(ui, "Soup");
        sent.add_all(soup(ui, &game, brush).map(SoupCommand::MakeSoup));
    });
    sent.add_if(is_closed, PanelCommand::ToggleBrush);
}

fn options(ui: &mut Ui, brush: &mut Brush, game: &Game) {
    let rule = game.board.universe().rule();
    if rule.states() > 2 {
        palette::swatches(ui, game, &mut brush.state);
    }
    slider(ui, "Width", brush.size.to_string(), Slider::new(&mut brush.size, 1..=Brush::WIDEST));
    widgets::checkbox(ui, &mut brush.is_straight, "Straight lines, as with Shift");
    let symmetries = SYMMETRIES.map(|(symmetry, _, name)| (symmetry, name));
    let why_not =
        |symmetry| (!has_symmetry(rule.lattice(), symmetry)).then_some("It needs square cells");
    widgets::menu_unless(ui, "Symmetry", &mut brush.symmetry, &symmetries, "", why_not);
    let words =
        "For drawing and for random boards. It is centred on the selection, or else on the window.";
    note(ui, words);
}

/// Shows the seed, size and density of the board's soup for editing. Returns a soup if one is asked
/// for.
fn soup(ui: &mut Ui, game: &Game, brush: Brush) -> Option<SoupSpec> {
    let (id, made) = (Id::new("soup draft"), game.board.about().soup);
    let kept = memory::recall::<(Option<SoupSpec>, SoupSpec, String)>(ui, id);
    let fresh = || {
        let (density, symmetry) = (game.settings.density, brush.symmetry);
        let spec = made.unwrap_or(SoupSpec { size: [16, 16], density, seed: 0, symmetry });
        (made, spec, spec.seed.to_string())
    };
    let (_, mut draft, mut seed) =
        kept.filter(|kept| kept.0 == made || made.is_none()).unwrap_or_else(fresh);
    let field = TextEdit::singleline(&mut seed).desired_width(130.0).char_limit(24);
    row(ui, "Seed", |ui| ui.add(field.margin(vec2(8.0, 4.0))));
    row(ui, "Cells", |ui| {
        widgets::size_fields(ui, &mut draft.size, |it| {
            it.range(1..=8192).clamp_existing_to_range(false)
        })
    });
    let mut percent = draft.density * 100.0;
    let field = DragValue::new(&mut percent).max_decimals(0).suffix("%");
    let field = field.range(1.0..=100.0).clamp_existing_to_range(false);
    if row(ui, "Density", |ui| ui.add(field)).changed() {
        draft.density = percent.round() / 100.0;
    }
    let parsed = seed.trim().parse().ok();
    let button = ui.add_enabled(parsed.is_some(), egui::Button::new("Make this soup"));
    let is_asked = button.on_disabled_hover_text("A seed is a whole number").clicked();
    memory::keep(ui, id, (made, draft, seed));
    parsed.filter(|_| is_asked).map(|seed| SoupSpec { seed, symmetry: brush.symmetry, ..draft })
}
