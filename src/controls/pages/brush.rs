//! The page for the brush, symmetry, and what makes a soup.

use bevy::prelude::*;
use bevy_egui::egui::{self, DragValue, Id, Ui};
use egui_phosphor::regular as icon;
use lifelapse_core::{
    numbers::counted,
    soup_spec::{SYMMETRIES, SoupSpec, has_symmetry},
};

use crate::{
    command::Requests,
    controls::palette,
    editing::{Brush, EditCommand, Figure, SoupCommand},
    ui::{
        Game, Page, Slider, fields, lists, memory,
        screen_readers::named,
        widgets::{self, note, row},
    },
};

pub const PAGE: Page = Page { name: "Brush", symbol: icon::PAINT_BRUSH, section: None };

const FIGURES: [(Figure, &str); 5] = [
    (Figure::Freehand, "Freehand"),
    (Figure::Line, "Straight lines"),
    (Figure::Rectangle, "Rectangles"),
    (Figure::Ellipse, "Ellipses"),
    (Figure::Flood, "Flood fill"),
];

pub fn show(InMut(ui): InMut<Ui>, game: Game, mut sent: ResMut<Requests>) {
    let mut brush = game.editor.tools.brush;
    options(ui, &mut brush, &game);
    sent.add_if(brush != game.editor.tools.brush, EditCommand::SetBrush(brush));
    widgets::section(ui, "Soup");
    sent.add_all(soup(ui, &game, brush).map(SoupCommand::MakeSoup));
}

fn options(ui: &mut Ui, brush: &mut Brush, game: &Game) {
    let rule = game.board.universe().rule();
    if rule.states() > 2 {
        palette::swatches(ui, game, &mut brush.state);
    }
    lists::menu(ui, "Draw", &mut brush.figure, &FIGURES, "");
    let width = counted(brush.size, "cell");
    Slider::new(&mut brush.size, 1..=Brush::WIDEST).show(ui, "Brush width", &width);
    let symmetries = SYMMETRIES.map(|(symmetry, _, name)| (symmetry, name));
    let why_not =
        |symmetry| (!has_symmetry(rule.lattice(), symmetry)).then_some("It needs square cells");
    lists::menu_unless(ui, "Symmetry", &mut brush.symmetry, &symmetries, "", why_not);
    let words = "Drawings and random boards have this symmetry, about the selection or else the middle of the view.";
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
    let field = fields::text(ui, &mut seed, "", 24).desired_width(158.0);
    row(ui, "Seed", |ui| named(ui.add(field), "Seed"));
    fields::size(ui, "Cells", &mut draft.size, |it| {
        it.range(1..=8192).clamp_existing_to_range(false)
    });
    let mut percent = draft.density * 100.0;
    let field = DragValue::new(&mut percent).max_decimals(0).suffix("%");
    let field = field.range(1.0..=100.0).clamp_existing_to_range(false);
    if row(ui, "Density", |ui| fields::number(ui, "Density", field)).changed() {
        draft.density = percent.round() / 100.0;
    }
    let parsed = seed.trim().parse().ok();
    let button = ui.add_enabled(parsed.is_some(), egui::Button::new("Make this soup"));
    let is_asked = button.on_disabled_hover_text("A seed is a whole number").clicked();
    memory::keep(ui, id, (made, draft, seed));
    parsed.filter(|_| is_asked).map(|seed| SoupSpec { seed, symmetry: brush.symmetry, ..draft })
}
