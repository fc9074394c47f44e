//! Putting a duel on screen: a new one, a stored one, or one from a link.

use bevy::prelude::*;
use lifelapse_core::Speed;
use lifelapse_duel::{Duel, Level, Position, Side};

use super::{
    DUEL, Table,
    board::board_for,
    records::{Opponent, Record, Records, Verdict},
    turns,
};
use crate::{
    command::{Perform, handled_by},
    open_boards::OpenBoard,
    platform::new_seed,
    settings::Settings,
    storage::StoredFile,
    toasts::Toasts,
    ui::PanelCommand,
    view::ViewCommand,
};

#[derive(Clone, Debug, PartialEq)]
pub enum OpenDuel {
    /// A duel from a random start, in which the player has this side.
    New(Opponent, Side),
    /// The stored duel with this id.
    Stored(String),
    /// The latest unfinished duel, or else a new one against the computer.
    Any,
    /// This duel, with the player to move and the computer playing at this level and with this seed.
    Challenge(Duel, Level, u64),
    /// A duel that someone has sent.
    Received(Duel),
}

handled_by!(OpenDuel, open);

/// Count the stored duel with this id as lost, or take that back. Its moves are kept.
#[derive(Clone, Debug, PartialEq)]
pub struct GiveUp {
    pub id: String,
    pub is_meant: bool,
}

handled_by!(GiveUp, give_up);

fn give_up(
    In(GiveUp { id, is_meant }): In<GiveUp>,
    (table, mut records): (Option<ResMut<Table>>, ResMut<StoredFile<Records>>),
    mut toasts: ResMut<Toasts>,
) {
    let result = is_meant.then_some(Verdict::Lost);
    if let Some(record) = records.all().iter().find(|record| record.id == id).cloned() {
        records.note(Record { result, ..record });
    }
    if let Some(mut table) = table.filter(|table| table.record.id == id) {
        table.record.result = result;
    }
    if is_meant {
        let undo = GiveUp { id, is_meant: false };
        toasts.announce("That duel counts as lost.".into(), "Keep playing it".into(), undo);
    }
}

fn new_table(duel: Duel, opponent: Opponent, own: Side, seed: u64) -> Table {
    let record = Record {
        id: Record::new_id(),
        changed: 0,
        opponent,
        is_second: own == Side::Second,
        seed: seed as i64,
        is_helped: false,
        is_open: false,
        result: None,
        duel: None,
    };
    Table::new(duel, record)
}

fn random_table(opponent: Opponent, own: Side) -> Table {
    let seed = new_seed();
    new_table(Duel::new(Position::start(seed)), opponent, own, seed)
}

fn stored_table(record: &Record) -> Option<Table> {
    Some(Table::new(record.duel.clone()?, record.clone()))
}

/// The table for a duel from a link, which may carry on one that is stored.
fn received_table(duel: Duel, records: &Records, toasts: &mut Toasts) -> Table {
    let by_link = records.latest().filter(|record| record.opponent == Opponent::Link);
    let known = Vec::from_iter(by_link.filter_map(stored_table));
    let is_same = |it: &Table| duel.continues(&it.duel) || it.duel.continues(&duel);
    if let Some(known) = known.iter().find(|it| is_same(it)) {
        if !duel.continues(&known.duel) {
            toasts.inform("This duel has gone further than that link, so this is where it stands.");
        }
        let longer = if duel.continues(&known.duel) { duel } else { known.duel.clone() };
        return Table::new(longer, known.record.clone());
    }
    // A teacher may send one start to a whole class, so a link that differs is a duel of its own.
    if known.iter().any(|it| it.duel.start() == duel.start()) {
        toasts.warn("This link starts as another of your duels does, but its moves differ.");
    }
    let (own, is_watched) = (duel.position().mover(), duel.position().outcome().is_some());
    Table { is_watched, ..new_table(duel, Opponent::Link, own, 0) }
}

fn open(
    In(command): In<OpenDuel>,
    (old, mut records): (Option<Res<Table>>, ResMut<StoredFile<Records>>),
    settings: Res<Settings>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    match old {
        Some(old) => records.note_closed(&old.record.id, &mut toasts),
        None => records.load(&mut toasts),
    }
    let mut table = match command {
        OpenDuel::New(opponent, own) => random_table(opponent, own),
        OpenDuel::Stored(id) => {
            match records.latest().find(|it| it.id == id).and_then(stored_table) {
                Some(table) => table,
                None => return toasts.inform("That duel's moves are no longer kept."),
            }
        }
        OpenDuel::Any => {
            let level = if records.is_taught { Level::Medium } else { Level::Easy };
            let unfinished = records.latest().find(|it| it.result.is_none()).and_then(stored_table);
            unfinished.unwrap_or_else(|| random_table(Opponent::Computer(level), Side::First))
        }
        OpenDuel::Challenge(duel, level, seed) => {
            let own = duel.position().mover();
            new_table(duel, Opponent::Computer(level), own, seed)
        }
        OpenDuel::Received(duel) => received_table(duel, &records, &mut toasts),
    };
    let is_from_the_start = table.duel.start().generation() == 0;
    table.is_teaching = !records.is_taught && table.is_against_computer() && is_from_the_start;
    match board_for(&table.duel, false, &settings) {
        Ok(board) => OpenBoard::new(DUEL, board, Speed::STOPS[1]).show(&mut commands),
        Err(error) => return toasts.report(&error),
    }
    commands.insert_resource(table);
    commands.run_system_cached(turns::carry_on);
    commands.perform(PanelCommand::ShowModePanel(true));
    commands.perform(ViewCommand::Fit);
}
