//! What the player can ask for in a duel.

use anyhow::Result;
use bevy::prelude::*;
use lifelapse_core::Cell;
use lifelapse_duel::{Level, Move, Search, Spot};

use super::{Table, choice::Choice, records::Records, sharing, turns};
use crate::{
    board::{
        LiveBoard,
        seek::SeekCommand,
        timer::{SimulationTimer, TimeCommand},
    },
    command::{Perform, handled_by},
    export::{ExportCommand, ExportDialogCommand},
    platform::Background,
    storage::StoredFile,
    toasts::Toasts,
};

/// These commands do nothing outside a duel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DuelCommand {
    Press(Cell),
    ChoosePass,
    ClearChoice,
    /// Play the chosen move, or with none chosen, choose to pass. Once the duel is over, replay it.
    Go,
    TakeBack,
    Hint,
    SkipLessons,
    Film,
    SendLink,
}

handled_by!(DuelCommand, on_command);

fn on_command(
    In(command): In<DuelCommand>,
    (table, mut records): (Option<ResMut<Table>>, ResMut<StoredFile<Records>>),
    (board, timer): (Res<LiveBoard>, Res<SimulationTimer>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    use DuelCommand::*;
    let Some(table) = table.map(ResMut::into_inner) else { return };
    let (position, is_present) = (*table.duel.position(), table.is_present(&board));
    let mut outcome = Ok(());
    match command {
        Go if table.outcome().is_some() => {
            is_present.then(|| commands.perform(SeekCommand::GoToStart));
            commands.perform(TimeCommand::TogglePause);
        }
        // A press on an earlier position would miss the cell that it was aimed at.
        Press(_) | ChoosePass | Go | Hint if !is_present && table.outcome().is_none() => {
            commands.perform(SeekCommand::GoToEnd)
        }
        Go if !table.is_players_turn() && !table.is_against_computer() => {
            commands.perform(SendLink)
        }
        Press(_) | ChoosePass | Go | Hint if !table.is_players_turn() => {}
        Press(cell) => {
            let with = |spot| table.choice.with(spot, &position);
            table.choice = Spot::try_from(cell).map_or(Choice::Nothing, with);
        }
        ChoosePass if table.choice == Choice::Whole(Move::Pass) => table.choice = Choice::Nothing,
        ChoosePass => table.choice = Choice::Whole(Move::Pass),
        ClearChoice => table.choice = Choice::Nothing,
        Go if table.choice == Choice::Nothing => table.choice = Choice::Whole(Move::Pass),
        Go => outcome = play(table, &mut records, &mut commands),
        Hint if table.is_against_computer() => outcome = ask_for_hint(table, &mut records),
        Hint => {}
        TakeBack if table.choice != Choice::Nothing => table.choice = Choice::Nothing,
        TakeBack if table.can_take_back() => {
            table.prepare_change(&mut records);
            while table.duel.take_back().is_some() && !table.is_players_turn() {}
            table.record.is_helped = true;
            commands.run_system_cached(turns::carry_on);
        }
        TakeBack if table.own_moves() > 0 => toasts.inform("A move by link cannot be taken back."),
        TakeBack => toasts.inform("There is no move to take back."),
        SkipLessons => {
            table.is_teaching = false;
            records.note_taught();
        }
        Film if table.duel.moves().len() == 0 => toasts.inform("No move has been made yet."),
        Film => {
            let (last, speed, title) = (position.generation(), timer.speed, String::new());
            commands.perform(ExportDialogCommand::Propose { first: 0, last, speed, title });
            commands.perform(ExportCommand::Chosen);
        }
        SendLink => sharing::send(table, &mut commands),
    }
    outcome.unwrap_or_else(|error| toasts.report(&error));
}

fn play(
    table: &mut Table,
    records: &mut StoredFile<Records>,
    commands: &mut Commands,
) -> Result<()> {
    if let Some(chosen) = table.playable() {
        table.prepare_change(records);
        table.duel.play(chosen)?;
        commands.run_system_cached(turns::carry_on);
    }
    Ok(())
}

fn ask_for_hint(table: &mut Table, records: &mut StoredFile<Records>) -> Result<()> {
    table.record.is_helped = true;
    table.store(records, true);
    Background::restart(&mut table.thinking, Search::new(table.duel.position(), Level::Hard, 0)?)
}
