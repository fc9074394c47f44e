//! Soup search in the game: a collection that fills up in the background.

mod birth;
pub mod collections;
pub mod opening;
mod page;
mod running;

use std::{collections::HashSet, time::Duration};

use anyhow::Result;
use bevy::prelude::*;
use egui_phosphor::regular as icon;
use lifelapse_core::{Deadline, Grid, Haul, Rule, SoupSymmetry, finds, numbers::grouped};

use self::{
    collections::{Collection, Collections, Findings},
    opening::FindCommand,
    running::{MAX_KINDS, Running},
};
use crate::{
    board::LiveBoard,
    command::handled_by,
    pace::{AddWork, SHORT_SLEEP},
    storage::{AddStoredFile, StoredFile},
    toasts::Toasts,
    ui::{AddPage, Page, Section},
};

/// A toast has this long to be read before one for a newer find replaces it.
const TOAST_EVERY: Duration = Duration::from_secs(4);

/// How often a running search is saved. What a crash loses is found again, since the same soups are
/// then run again.
const SAVE_EVERY: Duration = Duration::from_secs(5);

const PAGE: Page = Page {
    name: "Search",
    symbol: icon::BINOCULARS,
    section: Some(Section::ToDo(6, "Collect rare things")),
};

pub fn plugin(app: &mut App) {
    app.add_plugins(opening::plugin).init_resource::<SoupSearch>();
    app.add_stored_file::<Collections>();
    app.add_systems(Update, (collect, gather_findings).chain());
    app.add_work(|search: &SoupSearch| search.is_running().then_some(SHORT_SLEEP));
    app.add_page(PAGE, page::show).on_open = Some(SearchCommand::Load.into());
}

#[derive(Clone, Debug, PartialEq)]
pub enum SearchCommand {
    /// Read the collections from storage, which other windows may have added to.
    Load,
    Start,
    Stop,
    SetSymmetry(SoupSymmetry),
}

handled_by!(SearchCommand, on_command);

#[derive(Resource, Default)]
pub struct SoupSearch {
    pub symmetry: SoupSymmetry,
    /// What has been found under the rule and symmetry that are being shown.
    pub findings: Option<Findings>,
    /// The search that is running, with its rule. The board's rule may have changed since it began.
    running: Option<(Rule, Running)>,
    /// The running search's speed, in soups per second.
    pub rate: f64,
    /// The apgcodes that the player has been told of, or had found before this search began.
    told: HashSet<String>,
    /// The latest toast for a find, and when it may be replaced.
    toast: Option<(String, Deadline)>,
}

impl SoupSearch {
    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The rule that is being searched, or else the board's, with no edges and no marks.
    pub fn rule(&self, board: &LiveBoard) -> Rule {
        let own = board.universe().rule().with_grid(Grid::INFINITE);
        self.running.as_ref().map_or(own.with_marks(false).unwrap_or(own), |&(rule, _)| rule)
    }

    fn start(&mut self, rule: Rule, collections: &Collections) -> Result<()> {
        let collection = match collections.largest(rule, self.symmetry) {
            Some(collection) => collection.clone(),
            None => Collection {
                haul: Haul::new(&crate::platform::random_root(), rule, self.symmetry)?,
                longest_lived: Vec::new(),
            },
        };
        let findings = collections.findings(rule, self.symmetry);
        let known = findings.iter().map(|findings| findings.haul.census());
        self.told = known.flatten().map(|(code, _)| code.into()).collect();
        self.running = Some((rule, Running::start(collection)?));
        self.rate = 0.0;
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
        let Some(open) = FindCommand::opening(haul, code) else { return };
        let more = match others.len() as u64 {
            0 => String::new(),
            count => format!(", and {} more", grouped(count)),
        };
        let text = format!("New in your collection: {}{more}.", finds::name_of(code, haul.rule()));
        if let Some((old, _)) = self.toast.replace((text.clone(), Deadline::after(TOAST_EVERY))) {
            toasts.dismiss(&old);
        }
        toasts.announce(text, "Show".into(), open);
    }
}

fn on_command(
    In(command): In<SearchCommand>,
    (mut search, mut collections): (ResMut<SoupSearch>, ResMut<StoredFile<Collections>>),
    board: Res<LiveBoard>,
    mut toasts: ResMut<Toasts>,
) {
    let (rule, was_running) = (search.rule(&board), search.is_running());
    let should_start = match command {
        SearchCommand::Load => false,
        SearchCommand::Start => !was_running,
        SearchCommand::Stop => {
            search.running = None;
            return collections.hurry();
        }
        SearchCommand::SetSymmetry(symmetry) => {
            search.symmetry = symmetry;
            search.running = None;
            was_running
        }
    };
    collections.load(&mut toasts);
    if should_start && let Err(error) = search.start(rule, &collections) {
        toasts.report(&error);
    }
}

fn collect(
    mut search: ResMut<SoupSearch>,
    mut collections: ResMut<StoredFile<Collections>>,
    mut toasts: ResMut<Toasts>,
) {
    let Some((_, running)) = &mut search.running else { return };
    let outcome = running.outcome();
    if let Some(collection) = running.take_latest() {
        debug!(target: "activity", "soups={}", collection.haul.soups());
        search.rate = running.rate(collection.haul.soups());
        search.announce(&collection.haul, &mut toasts);
        collections.change(Collections(vec![collection]), SAVE_EVERY);
    }
    let Some(outcome) = outcome else { return };
    search.running = None;
    collections.hurry();
    let kinds = grouped(MAX_KINDS as u64);
    match outcome {
        Ok(()) => toasts.inform(format!("This collection is full, at {kinds} kinds.")),
        Err(error) => toasts.report(&error),
    }
}

/// Merging hauls takes a while, so it is done only when the collections, rule or symmetry change.
fn gather_findings(
    mut search: ResMut<SoupSearch>,
    (collections, board): (Res<StoredFile<Collections>>, Res<LiveBoard>),
    mut gathered: Local<Option<(Rule, SoupSymmetry)>>,
) {
    let kind = (search.rule(&board), search.symmetry);
    if gathered.replace(kind) != Some(kind) || collections.is_changed() {
        search.findings = collections.findings(kind.0, kind.1);
    }
}
