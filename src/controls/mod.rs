//! The game's own bars, strips and pages: the controls that are there whatever the mode.

mod actions;
mod dismiss;
mod explain;
mod go_to;
mod help;
mod main_bar;
mod notices;
mod pages;
mod palette;
mod plot;
mod revealed;
mod status;
mod timeline;
mod tools;
mod welcome;

use bevy::{input::keyboard::Key, prelude::*};
use egui_phosphor::regular as icon;

use self::revealed::Revealed;
pub use self::{
    dismiss::Dismiss,
    timeline::track as timeline_track,
    welcome::{Offer, Welcome},
};
use crate::{
    board::seek::UndoCommand,
    command::{AddBindings, ClipboardCommand, Command, Group, Shortcut::*, bind},
    discover::{Surprise, identify::IdentifyCommand},
    editing::{EditCommand, Tool},
    ui::{AddMenuEntry, AddPanel, MenuEntry, PanelCommand, Panels, Section, Slot, menu},
    view::{ToggleFullScreen, ViewCommand},
};

pub fn plugin(app: &mut App) {
    app.add_plugins((pages::plugin, go_to::plugin, revealed::plugin, welcome::plugin));
    app.add_plugins((panels, menu_entries, keys));
}

fn panels(app: &mut App) {
    let is = |open: fn(&Panels) -> bool| move |panels: Res<Panels>| open(&panels);
    app.add_panel_if(Slot::ToolMarks, is(|it| it.explain), explain::mark_cells);
    app.add_panel_if(Slot::Main, is(|it| !it.is_bare), main_bar::show);
    app.add_panel_if(Slot::Tools, tools::are_wanted, tools::show);
    app.add_panel_if(Slot::Context, actions::are_wanted, actions::show);
    app.add_panel_if(Slot::Context, is(|it| it.explain), explain::show);
    app.add_panel_if(Slot::Context, is(|it| it.plot), plot::show);
    app.add_panel_if(Slot::Context, palette::is_wanted, palette::show);
    app.add_panel_if(Slot::Timeline, |it: Res<Revealed>| it.timeline, timeline::show);
    app.add_panel(Slot::Status, status::show);
    app.add_panel_if(Slot::Dialog, is(|it| it.help), help::show);
    app.add_panel(Slot::Notices, notices::show);
}

/// The menu has what a phone's bars have no room for. The pages add their own entries.
fn menu_entries(app: &mut App) {
    use Section::*;
    let entries: [(_, _, _, Command); 12] = [
        (ToDo(4, "Something pretty"), icon::SPARKLE, "Surprise", Surprise.into()),
        (Board(1), icon::MAGNIFYING_GLASS, "Identify", IdentifyCommand::Start.into()),
        (Board(2), icon::GRADUATION_CAP, "Explain", PanelCommand::ToggleExplain.into()),
        (Board(3), icon::CHART_LINE, "Plot", PanelCommand::TogglePlot.into()),
        (Board(4), icon::FRAME_CORNERS, "Fit", ViewCommand::Fit.into()),
        (Board(5), icon::CROSSHAIR, "Follow", ViewCommand::ToggleFollow.into()),
        (Board(7), icon::ARROWS_OUT, "Full screen", ToggleFullScreen.into()),
        (Board(8), icon::PENCIL_SIMPLE, "Draw", EditCommand::ChooseTool(Tool::Draw).into()),
        (Board(9), icon::SELECTION_ALL, "Select all", EditCommand::SelectAll.into()),
        (Board(10), icon::CLIPBOARD, "Paste", ClipboardCommand::Paste.into()),
        (Board(11), icon::ARROW_U_UP_LEFT, "Undo", UndoCommand::Undo.into()),
        (ToSet(4), icon::QUESTION, "Help", PanelCommand::ToggleHelp.into()),
    ];
    for (section, symbol, name, command) in entries {
        app.add_menu_entry(MenuEntry::new(section, symbol, name, command));
    }
}

fn keys(app: &mut App) {
    use PanelCommand::*;
    let playing = [
        bind(TogglePage(menu::PAGE), &[Symbol('/'), Named(Key::F10)], "The menu"),
        bind(ToggleHelp, &[Named(Key::F1), Symbol('?')], "Help"),
        bind(Dismiss, &[Named(Key::Escape)], "Deselect, cancel or close"),
    ];
    let finding_out = [
        bind(ToggleExplain, &[Letter('n')], "Explain the next step"),
        bind(TogglePlot, &[], "Plot the population"),
    ];
    app.add_bindings(Group::Playing, playing);
    app.add_bindings(Group::Looking, [bind(ToggleInterface, &[Letter('h')], "Hide the interface")]);
    app.add_bindings(Group::FindingOut, finding_out);
}
