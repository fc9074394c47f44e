//! The game's own bars, panels and pages: the controls that are there whatever the mode.

mod actions;
mod brush;
mod button;
mod dismiss;
mod explain;
mod help;
mod hints;
mod notices;
mod pages;
mod palette;
mod plot;
mod status;
mod timeline;
mod toolbar;
mod tools;
mod words;

use bevy::{input::keyboard::Key, prelude::*};

pub use self::{
    dismiss::Dismiss,
    hints::{Hints, Offer},
};
use crate::{
    command::{AddBindings, Group, Shortcut::*, bind},
    editing::Editor,
    ui::{AddPanel, PanelCommand, Panels, Slot},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((pages::plugin, panels, keys));
    app.init_resource::<Hints>().add_observer(hints::note_tried);
}

fn panels(app: &mut App) {
    let is = |open: fn(&Panels) -> bool| move |panels: Res<Panels>| open(&panels);
    app.add_panel_if(Slot::Tools, is(|it| it.explain), explain::show);
    app.add_panel(Slot::Bars, toolbar::show);
    app.add_panel(Slot::Bars, tools::show);
    app.add_panel(Slot::Bars, timeline::show);
    app.add_panel_if(Slot::AboveTimeline, |editor: Editor| editor.takes_arrows(), actions::show);
    app.add_panel_if(Slot::AboveTimeline, is(|it| it.plot), plot::show);
    app.add_panel_if(Slot::AboveTimeline, is(|it| *it == Panels::default()), hints::show);
    app.add_panel_if(Slot::BesideTools, is(|it| it.words), words::show);
    app.add_panel_if(Slot::BesideTools, is(|it| it.brush), brush::show);
    app.add_panel(Slot::BesideTools, palette::show);
    app.add_panel(Slot::Notices, notices::show);
    app.add_panel_if(Slot::Dialogs, is(|it| it.help), help::show);
}

fn keys(app: &mut App) {
    use PanelCommand::*;
    let playing = [
        bind(ToggleHelp, &[Named(Key::F1), Symbol('?')], "Help"),
        bind(Dismiss, &[Named(Key::Escape)], "Deselect, cancel or close"),
        bind(ToggleDrawer(pages::SETTINGS), &[], "Looks, rules, files and settings"),
    ];
    let finding_out = [
        bind(ToggleExplain, &[Letter('n')], "Explain the next step"),
        bind(TogglePlot, &[], "Population plot"),
    ];
    let tools = [
        bind(ToggleWords, &[Letter('t')], "Write words in cells"),
        bind(ToggleBrush, &[], "Brush, symmetry and seed"),
    ];
    app.add_bindings(Group::Playing, playing);
    app.add_bindings(Group::Looking, [bind(ToggleInterface, &[Letter('h')], "Hide the interface")]);
    app.add_bindings(Group::FindingOut, finding_out);
    app.add_bindings(Group::Tools, tools);
}
