//! Duels as links. `docs/duel.md` gives their format, which every later release must open.

use anyhow::{Context, Result};
use bevy::prelude::*;
use lifelapse_duel::{Duel, LINK, Written};

use super::{OpenDuel, Table};
use crate::{
    command::Command,
    files::{
        LinkOpener, Openers,
        link::{self, fragment},
    },
};

pub fn plugin(app: &mut App) {
    let links = &mut app.world_mut().resource_mut::<Openers>().links;
    links.push(LinkOpener { prefix: LINK, open });
    links.push(LinkOpener { prefix: "#duel", open: |_| Ok(OpenDuel::Any.into()) });
}

fn open(packed: &str) -> Result<Command> {
    let written: Written = fragment::unpack(packed).context(link::DAMAGED)?;
    let (level, seed) = (written.level, written.seed.unwrap_or(0) as u64);
    let duel = Duel::try_from(written)?;
    Ok(match level {
        Some(level) => OpenDuel::Challenge(duel, level, seed).into(),
        None => OpenDuel::Received(duel).into(),
    })
}

pub fn send(table: &Table, commands: &mut Commands) {
    // Even the longest duel is far below the limit of a link.
    if let Some(fragment) = fragment::pack(LINK, &table.duel) {
        link::hand_out(&fragment, "this duel", commands);
    }
}
