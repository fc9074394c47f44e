//! Which saved boards are open as tabs, so that the next launch opens them again.

use std::time::Duration;

use anyhow::Result;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Autosave, Contents, StoredFile,
    versioned::{self, FORMAT},
};
use crate::open_boards::OwnBoard;

/// The list is empty while only one board is open.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TabList {
    /// For each tab, the names that its board may be stored under. A board takes a new name when a
    /// window first saves it, which may happen before or after this list is written.
    pub tabs: Vec<Vec<String>>,
}

impl Contents for TabList {
    const NAME: &str = "tabs";
    const SUBJECT: &str = "The list of tabs";

    fn parse(text: &str) -> Result<Self> {
        versioned::read(text)
    }

    fn to_text(&self) -> Result<String> {
        Ok(format!("format = {FORMAT}\n{}", toml_edit::ser::to_string_pretty(self)?))
    }

    fn merge(&mut self, later: Self) {
        *self = later;
    }
}

pub(super) fn note_tabs(
    own: OwnBoard,
    mut autosave: ResMut<Autosave>,
    mut file: ResMut<StoredFile<TabList>>,
    mut noted: Local<TabList>,
) {
    let runs = if own.tabs.count() > 1 { own.open_runs() } else { Vec::new() };
    let list = TabList { tabs: runs.into_iter().map(|run| autosave.names_of(run)).collect() };
    if list != *noted {
        *noted = list.clone();
        file.change(list, Duration::ZERO);
    }
}
