//! Keeping a duel going: the board, the computer's turns, and the review at the end.

use std::time::Duration;

use anyhow::Result;
use bevy::prelude::*;
use lifelapse_duel::{Review, Search, Side};

use super::{
    DUEL, Table,
    board::board_for,
    choice::Choice,
    records::{Opponent, Records},
};
use crate::{
    board::{
        LiveBoard,
        seek::{SeekAsked, SeekCommand},
        timer::SimulationTimer,
    },
    command::Perform,
    platform::Background,
    schedule::Stage,
    settings::Settings,
    storage::StoredFile,
    toasts::Toasts,
};

/// How long the other side's move is shown before its generation passes.
const SHOWN_FOR: Duration = Duration::from_millis(1400);

pub fn plugin(app: &mut App) {
    let systems = (show_move, collect).chain().run_if(in_state(DUEL));
    app.add_systems(PreUpdate, systems.in_set(Stage::Input));
    // Whoever looks elsewhere in the duel does not want to be brought back.
    app.add_observer(|_: On<SeekAsked>, table: Option<ResMut<Table>>| {
        table.into_iter().for_each(|mut table| table.showing = None)
    });
}

/// Shows and stores a duel whose moves have changed, and starts what is due next.
pub fn carry_on(
    (mut table, mut records): (ResMut<Table>, ResMut<StoredFile<Records>>),
    (mut board, mut timer): (ResMut<LiveBoard>, ResMut<SimulationTimer>),
    settings: Res<Settings>,
    mut toasts: ResMut<Toasts>,
) {
    let table = &mut *table;
    table.store(&mut records, true);
    if table.is_teaching && table.lesson().is_none() {
        table.is_teaching = false;
        records.note_taught();
    }
    let is_theirs = table.duel.moves().last().is_some_and(|(it, _)| !table.is_here(it.mover()));
    table.showing = is_theirs.then_some(SHOWN_FOR);
    (table.choice, table.blunder) = default();
    table.thinking.take().inspect(Background::cancel);
    table.reviewing.take().inspect(Background::cancel);
    timer.pause();
    match start_work(table).and_then(|()| board_for(&table.duel, is_theirs, &settings)) {
        Ok(mut new) => board.swap(&mut new, &mut toasts),
        Err(error) => toasts.report(&error),
    }
}

fn start_work(table: &mut Table) -> Result<()> {
    if table.outcome().is_some() {
        let sides = Side::BOTH.into_iter().filter(|&side| table.is_watched || table.is_here(side));
        let review = Review::new(table.duel.clone(), &Vec::from_iter(sides));
        table.reviewing = Some(Background::start(review)?);
    } else if let (Opponent::Computer(level), false) = (table.opponent(), table.is_players_turn()) {
        let search = Search::new(table.duel.position(), level, table.record.seed as u64)?;
        table.thinking = Some(Background::start(search)?);
    }
    Ok(())
}

fn show_move(mut table: ResMut<Table>, time: Res<Time>, mut commands: Commands) {
    let Some(left) = table.showing else { return };
    table.showing = left.checked_sub(time.delta());
    if table.showing.is_none() {
        commands.perform(SeekCommand::GoToEnd);
    }
}

fn collect(
    mut table: ResMut<Table>,
    mut board: ResMut<LiveBoard>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let mut take_in = || -> Result<()> {
        match Background::collect(&mut table.thinking).transpose()? {
            Some(hint) if table.is_players_turn() => table.choice = Choice::Whole(hint),
            Some(chosen) => {
                debug!(target: "activity", "the computer chose {chosen:?}");
                table.duel.play(chosen)?;
                commands.run_system_cached(carry_on);
            }
            None => {}
        }
        if let Some(blunder) = Background::collect(&mut table.reviewing).transpose()? {
            board.landmarks = Some(Vec::from_iter(blunder.map(|blunder| blunder.generation)));
            table.blunder = blunder;
        }
        Ok(())
    };
    take_in().unwrap_or_else(|error| toasts.report(&error));
}
