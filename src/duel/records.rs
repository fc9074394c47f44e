//! The player's duels, both finished and unfinished, as one TOML file.

use std::{cmp::Reverse, time::Duration};

use anyhow::Result;
use lifelapse_duel::{Duel, Level, Side};
use serde::{Deserialize, Serialize};
use toml_edit::{Item, ser::to_document};

use crate::{
    storage::{
        Contents, StoredFile,
        versioned::{self, FORMAT},
    },
    toasts::Toasts,
};

/// Of the finished duels, this many of the latest keep their moves. The others keep only their results.
pub const REPLAYS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opponent {
    /// Someone at the same screen.
    Here,
    Link,
    #[serde(untagged)]
    Computer(Level),
}

/// How a duel ended for the player, or at the same screen, for the first side.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Won,
    Lost,
    Drawn,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    /// When the record last changed, in milliseconds since 1970.
    pub changed: i64,
    pub opponent: Opponent,
    /// Whether the player has the side that moves at odd generations.
    pub is_second: bool,
    /// The seed of the computer's choices. TOML has no larger integers than these.
    pub seed: i64,
    /// Whether the player has had a hint or taken a move back.
    pub is_helped: bool,
    /// Whether the duel is on screen, so that the next launch can offer it.
    pub is_open: bool,
    pub result: Option<Verdict>,
    pub duel: Option<Duel>,
}

impl Record {
    pub fn new_id() -> String {
        format!("{:x}-{:x}", jiff::Timestamp::now().as_millisecond(), crate::platform::new_seed())
    }

    pub fn own_side(&self) -> Side {
        Side::BOTH[usize::from(self.is_second)]
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Records {
    #[serde(default)]
    format: i64,
    /// Whether the player has been through the lesson on the three moves, or has skipped it.
    #[serde(default)]
    pub is_taught: bool,
    /// The duels, with the one that changed last in front.
    #[serde(default)]
    duels: Vec<Record>,
}

impl Records {
    pub fn all(&self) -> &[Record] {
        &self.duels
    }

    /// The duels that can be opened, the latest first.
    pub fn latest(&self) -> impl Iterator<Item = &Record> {
        self.duels.iter().filter(|record| record.duel.is_some())
    }
}

impl StoredFile<Records> {
    pub fn note(&mut self, record: Record) {
        // The change must count as the latest even if the clock has been put back.
        let after = self.duels.first().map_or(0, |latest| latest.changed.saturating_add(1));
        let changed = jiff::Timestamp::now().as_millisecond().max(after);
        self.change(
            Records { duels: vec![Record { changed, ..record }], ..Records::default() },
            Duration::ZERO,
        );
    }

    /// Notes that a duel is no longer on screen. Its moves are left as they are stored, since another
    /// window, such as the tab of a later link, may have played on.
    pub fn note_closed(&mut self, id: &str, toasts: &mut Toasts) {
        self.load(toasts);
        if let Some(record) = self.duels.iter().find(|it| it.id == id && it.is_open).cloned() {
            self.note(Record { is_open: false, ..record });
        }
    }

    pub fn note_taught(&mut self) {
        self.change(Records { is_taught: true, ..Records::default() }, Duration::ZERO);
    }
}

impl Contents for Records {
    const NAME: &str = "duels";
    const SUBJECT: &str = "The record of your duels";

    fn parse(text: &str) -> Result<Self> {
        let mut records = Self::default();
        records.merge(versioned::read(text)?);
        Ok(records)
    }

    fn to_text(&self) -> Result<String> {
        let mut file = to_document(&Self { format: FORMAT, ..self.clone() })?;
        let duels = std::mem::take(&mut file["duels"]);
        file["duels"] = duels.into_array_of_tables().map_or_else(|empty| empty, Item::from);
        Ok(file.to_string())
    }

    fn merge(&mut self, later: Self) {
        self.is_taught |= later.is_taught;
        self.duels.extend(later.duels);
        self.duels.sort_by_key(|record| Reverse(record.changed));
        let mut seen = std::collections::HashSet::new();
        self.duels.retain(|record| seen.insert(record.id.clone()));
        let finished = self.duels.iter_mut().filter(|record| record.result.is_some());
        finished.skip(REPLAYS).for_each(|record| record.duel = None);
    }
}
