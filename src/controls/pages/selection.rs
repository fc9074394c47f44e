//! The page of what can be done to a selection besides what its strip has room for.

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use crate::{
    command::{Command, Requests},
    editing::EditCommand,
    ui::{Page, PanelCommand, widgets},
    workbench::MakingCommand,
};

pub const PAGE: Page = Page { name: "Selection", symbol: "", section: None };

pub fn show(InMut(ui): InMut<Ui>, mut sent: ResMut<Requests>) {
    let ways: [(_, _, Command); 6] = [
        (
            "How do I make this?",
            "Find the gliders that collide into it.",
            MakingCommand::OfSelection.into(),
        ),
        ("Take it in hand", "See what it would do somewhere else.", EditCommand::Lift.into()),
        ("Shrink", "Select only as much as its cells need.", EditCommand::Shrink.into()),
        ("Invert", "Live cells die, and empty ones come alive.", EditCommand::Invert.into()),
        (
            "Tile",
            "Repeat its cells, with the gap that they have at the top left.",
            EditCommand::Tile.into(),
        ),
        ("Fill at random", "Put a soup in it.", EditCommand::FillAtRandom.into()),
    ];
    for (name, about, command) in ways {
        if widgets::list_item(ui, name, about, 0.0, false).clicked() {
            sent.add(PanelCommand::TogglePage(PAGE));
            sent.add(command);
        }
    }
}
