//! The page that lists the collisions that make an object.

use bevy::prelude::*;
use bevy_egui::egui::{Id, Key, ProgressBar, RichText, Ui};
use lifelapse_core::{description::Tally, numbers::counted};

use super::{
    MakingCommand,
    making::{Making, PAGE},
};
use crate::{
    command::Requests,
    ui::{
        PanelCommand, Screen, Typeahead, fields,
        screen_readers::named,
        thumbnails::{self, Thumbnails},
        widgets::{self, fine_print, note},
    },
};

pub fn field(
    InMut(ui): InMut<Ui>,
    mut name: Local<String>,
    mut typeahead: ResMut<Typeahead>,
    mut sent: ResMut<Requests>,
) {
    let field = fields::text(ui, &mut name, "What to make, such as pulsar", 200);
    let field = named(ui.add(field), "What to make");
    match typeahead.hand_to(&field, &mut name) {
        Some(Key::Escape) => sent.add(PanelCommand::TogglePage(PAGE)),
        Some(_) => sent.add(MakingCommand::OfName(name.clone())),
        None => {}
    }
}

pub fn show(
    InMut(ui): InMut<Ui>,
    making: Res<Making>,
    mut thumbnails: ResMut<Thumbnails>,
    mut sent: ResMut<Requests>,
) {
    let name = match &making.subject {
        Some(Ok(name)) => name.as_deref(),
        Some(Err(cause)) => {
            return widgets::warning(ui, format!("That cannot be made here: {cause}."));
        }
        None => return,
    };
    widgets::section(ui, name.unwrap_or("Every collision of two gliders"));
    match making.progress() {
        Some(share) => {
            note(ui, if name.is_some() { "Trying three gliders…" } else { "Running them…" });
            ui.add(ProgressBar::new(share).desired_height(6.0));
        }
        None if making.found.is_empty() => {
            drop(ui.label("No collision of two or three gliders was found that makes it alone."))
        }
        None => note(ui, format!("{} one to pick it up.", Screen::of(ui).verb())),
    }
    ui.spacing_mut().item_spacing.y = 2.0;
    for collision in &making.found {
        let (result, time) = (
            Tally::of(&collision.census).indefinite(),
            counted(collision.generations, "generation"),
        );
        let lines = [
            RichText::new(format!("{} gliders leave {result}", collision.gliders)),
            fine_print(format!("After {time}")),
        ];
        let picture = |ui: &mut Ui, place, is_hovered| {
            thumbnails.show(
                ui,
                place,
                Id::new(("collision", &collision.cells)),
                &collision.cells,
                is_hovered,
            )
        };
        let item = thumbnails::described(ui, lines, 0, false, picture);
        sent.add_if(item.clicked(), MakingCommand::PickUp(collision.cells.clone()));
    }
}
