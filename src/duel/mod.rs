//! Life for two players, in a mode and on a board of its own.

mod board;
mod choice;
mod commands;
mod marks;
mod opening;
mod page;
mod panel;
pub mod records;
mod sharing;
mod table;
mod turns;
mod words;

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use self::records::Records;
pub use self::{commands::DuelCommand, opening::OpenDuel, table::Table};
use crate::{
    board::{BoardCommand, seek::UndoCommand, timer::TimeCommand},
    command::{Overrides, Perform},
    controls::Welcome,
    export::ExportCommand,
    files::link::LinkCommand,
    mode::Mode,
    pace::AddWork,
    storage::{AddStoredFile, StoredFile},
    toasts::{CARRY_ON, Toasts},
    ui::{AddPage, AddPanel, Page, PanelCommand, Section, Slot},
};

const DUEL: Mode = Mode::Feature("duel");
const PAGE: Page = Page {
    name: "Duel",
    symbol: icon::SWORD,
    section: Some(Section::ToDo(2, "Life for two players")),
};

pub fn plugin(app: &mut App) {
    app.add_plugins((sharing::plugin, turns::plugin));
    app.add_stored_file::<Records>();
    app.add_systems(Startup, start)
        .add_systems(OnEnter(DUEL), enter)
        .add_systems(OnExit(DUEL), leave);
    app.add_work(Table::sleep);
    app.add_page(PAGE, page::show);
    app.add_panel_if(Slot::Marks, in_state(DUEL), marks::show);
    app.add_panel_if(Slot::Mode, in_state(DUEL), panel::show);
}

fn start(mut records: ResMut<StoredFile<Records>>, mut toasts: ResMut<Toasts>) {
    records.load(&mut toasts);
    let interrupted = records.latest().find(|game| game.is_open && game.result.is_none()).cloned();
    if let Some(game) = interrupted {
        let words = format!("You were in a duel {}.", words::against(game.opponent));
        toasts.announce(words, CARRY_ON.into(), OpenDuel::Stored(game.id.clone()));
        records.note_closed(&game.id, &mut toasts);
    }
}

fn enter(
    mut overrides: ResMut<Overrides>,
    mut welcome: ResMut<Welcome>,
    mut toasts: ResMut<Toasts>,
) {
    toasts.withdraw(CARRY_ON);
    overrides.0 = vec![
        (TimeCommand::TogglePause.into(), DuelCommand::Go.into()),
        (BoardCommand::Clear.into(), DuelCommand::ClearChoice.into()),
        (UndoCommand::Undo.into(), DuelCommand::TakeBack.into()),
        (ExportCommand::LastSeconds.into(), DuelCommand::Film.into()),
        (LinkCommand::Copy.into(), DuelCommand::SendLink.into()),
    ];
    welcome.is_closed = true;
}

fn leave(
    mut overrides: ResMut<Overrides>,
    (table, mut records): (Res<Table>, ResMut<StoredFile<Records>>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    records.note_closed(&table.record.id, &mut toasts);
    overrides.0.clear();
    commands.remove_resource::<Table>();
    commands.perform(PanelCommand::ShowModePanel(false));
}
