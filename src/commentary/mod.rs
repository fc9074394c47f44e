//! Labels, arrows and boxes on the board, and tours of it.

mod annotating;
mod marks;
mod strips;
mod text_page;
mod tour_page;
mod touring;

use bevy::{input::keyboard::Key, prelude::*};
use egui_phosphor::regular as icon;

pub use self::{
    annotating::{AnnotateCommand, Annotator, Kind, Subject},
    touring::{TourCommand, TourFinished, Touring},
};
use crate::{
    command::{AddBindings, Group, Shortcut::*, bind},
    ui::{AddMenuEntry, AddPage, AddPanel, MenuEntry, Section, Slot},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((annotating::plugin, touring::plugin));
    app.add_panel(Slot::Marks, marks::show);
    app.add_panel_if(Slot::Context, strips::is_annotating, strips::annotating);
    app.add_panel_if(Slot::Context, strips::is_touring, strips::touring);
    app.add_page(tour_page::PAGE, tour_page::show);
    let field = app.register_system(text_page::field);
    let entry = app.add_page(text_page::PAGE, text_page::show);
    (entry.field, entry.on_close) = (Some(field), Some(AnnotateCommand::EndText.into()));
    app.add_menu_entry(MenuEntry::new(
        Section::Board(6),
        icon::TAG,
        "Labels",
        AnnotateCommand::Begin,
    ));
    let labels = "Put labels and arrows on the board, or record a tour";
    app.add_bindings(Group::Tools, [bind(AnnotateCommand::Begin, &[Letter('w')], labels)]);
    let keys = [
        bind(TourCommand::Next, &[Named(Key::PageDown)], "Go to the tour's next stop"),
        bind(TourCommand::Previous, &[Named(Key::PageUp)], "Go to the stop before"),
    ];
    app.add_bindings(Group::Time, keys);
}
