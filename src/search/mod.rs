//! Soup search in the game: a collection that fills up in the background.

mod birth;
mod kept;
pub mod opening;
mod running;

use std::{collections::HashSet, time::Duration};

use anyhow::Result;
use bevy::prelude::*;
use lifelapse_core::{Deadline, Grid, Haul, Rule, SoupSymmetry, finds, numbers::grouped};

pub use self::kept::Findings;
use self::{
    kept::Kept,
    running::{MAX_KINDS, Running},
};
use crate::{
    board::LiveBoard,
    command::SearchCommand,
    storage::{Autosave, backup::BackupRestored, collections::Collection},
    toasts::Toasts,
};

/// A toast has this long to be read before one for a newer find replaces it.
const TOAST_EVERY: Duration = Duration::from_secs(4);

pub fn plugin(app: &mut App) {
    app.add_plugins(opening::plugin).init_resource::<SoupSearch>();
    app.add_observer(on_command).add_systems(Update, update);
    app.add_observer(|_: On<BackupRestored>, mut commands: Commands| {
        commands.trigger(SearchCommand::Load);
    });
}

#[derive(Resource, Default)]
pub struct SoupSearch {
    pub symmetry: SoupSymmetry,
    kept: Kept,
    /// With its rule, which the board may have left.
    running: Option<(Rule, Running)>,
    /// Soups a second.
    pub rate: f64,
    /// The kinds that have been told of, or were there before.
    told: HashSet<String>,
    /// The latest toast for a find, and when it may be replaced.
    toast: Option<(String, Deadline)>,
}

impl SoupSearch {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.is_running() || self.kept.is_saving()
    }

    /// The rule that is being searched, or else the board's, with no edges and no marks.
    pub fn rule(&self, board: &LiveBoard) -> Rule {
        let own = board.universe().rule().with_grid(Grid::INFINITE);
        self.running.as_ref().map_or(own.with_marks(false).unwrap_or(own), |&(rule, _)| rule)
    }

    pub fn findings(&self, rule: Rule) -> Option<&Findings> {
        self.kept.findings(rule, self.symmetry)
    }

    fn start(&mut self, rule: Rule) -> Result<()> {
        let collection = match self.kept.largest(rule, self.symmetry) {
            Some(collection) => collection.clone(),
            None => Collection {
                haul: Haul::new(&crate::platform::random_root(), rule, self.symmetry)?,
                longest_lived: Vec::new(),
            },
        };
        let known = self.findings(rule).map(|findings| findings.haul.census());
        self.told = known.into_iter().flatten().map(|(code, _)| code.into()).collect();
        (self.running, self.rate) = (Some((rule, Running::start(collection)?)), 0.0);
        Ok(())
    }

    /// Tells of the rarest kind that is new, unless the last toast is still being read.
    fn announce(&mut self, haul: &Haul, toasts: &mut Toasts) {
        if self.toast.as_ref().is_some_and(|(_, until)| !until.has_passed()) {
            return;
        }
        let mut new = finds::rarest_first(haul);
        new.retain(|&(code, _)| !self.told.contains(code));
        self.told.extend(new.iter().map(|&(code, _)| code.into()));
        let Some((&(code, _), others)) = new.split_first() else { return };
        let Some(open) = SearchCommand::opening(haul, code) else { return };
        let more = if others.is_empty() {
            String::new()
        } else {
            format!(", and {} more", grouped(others.len() as u64))
        };
        let text = format!("New in your collection: {}{more}.", finds::name_of(code, haul.rule()));
        if let Some((old, _)) = self.toast.replace((text.clone(), Deadline::after(TOAST_EVERY))) {
            toasts.dismiss(&old);
        }
        toasts.announce(text, "Show".into(), open);
    }
}

fn on_command(
    command: On<SearchCommand>,
    mut search: ResMut<SoupSearch>,
    (board, autosave): (Res<LiveBoard>, Res<Autosave>),
    mut toasts: ResMut<Toasts>,
) {
    if let SearchCommand::Load | SearchCommand::Start | SearchCommand::SetSymmetry(_) = *command {
        search.kept.load(&autosave.storage, &mut toasts);
    }
    let (rule, was_running) = (search.rule(&board), search.is_running());
    let should_start = match *command {
        SearchCommand::Start => !was_running,
        SearchCommand::Stop => return search.running = None,
        SearchCommand::SetSymmetry(symmetry) => {
            (search.symmetry, search.running) = (symmetry, None);
            was_running
        }
        _ => false,
    };
    if should_start && let Err(error) = search.start(rule) {
        toasts.report(&error);
    }
}

fn update(mut search: ResMut<SoupSearch>, mut toasts: ResMut<Toasts>) {
    if let Some((_, running)) = &mut search.running {
        let outcome = running.outcome();
        if let Some(collection) = running.take_latest() {
            search.rate = running.rate(collection.haul.soups());
            search.announce(&collection.haul, &mut toasts);
            search.kept.put(collection);
        }
        match outcome.inspect(|_| search.running = None) {
            Some(Ok(())) => toasts.inform(format!(
                "This collection is full, at {} kinds.",
                grouped(MAX_KINDS as u64)
            )),
            Some(Err(error)) => toasts.report(&error),
            None => {}
        }
    }
    let is_coming = search.is_running();
    search.kept.save(is_coming, &mut toasts);
}
