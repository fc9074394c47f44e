//! The player's open boards, which are called tabs, and changing from one to another.

use bevy::prelude::*;
use lifelapse_core::{Board, Snapshot};

use super::{Fate, OpenBoard, OwnBoard, ReturnToOwnBoard};
use crate::{
    board::{Leaving, LiveBoard, timer::SimulationTimer},
    command::{Action, Perform},
    mode::Mode,
    settings::{OtherTabs, Settings},
    toasts::Toasts,
    view::BoardView,
};

/// An engine holds its cells about this many times over.
const COPIES_IN_AN_ENGINE: usize = 3;

/// The tabs, of which one is the player's own board.
#[derive(Resource, Default)]
pub struct Tabs {
    /// The tabs that are not shown, in order.
    pub(super) others: Vec<OpenBoard>,
    /// The place of the own board among all the tabs.
    index: usize,
}

impl Tabs {
    pub const MAX: usize = 16;

    /// `index` is the place of the own board among the `others`.
    pub fn new(others: Vec<OpenBoard>, index: usize) -> Self {
        Self { index: index.min(others.len()), others }
    }

    pub fn count(&self) -> usize {
        self.others.len() + 1
    }

    pub fn index(&self) -> usize {
        self.index
    }

    /// The board of every tab in order, given the player's `own`.
    pub fn all<'a>(&'a self, own: &'a LiveBoard) -> impl Iterator<Item = &'a LiveBoard> {
        let others = self.others.iter().map(|tab| &tab.board);
        others.clone().take(self.index).chain([own]).chain(others.skip(self.index))
    }

    /// The memory that a tab with this board takes while it waits, in bytes.
    pub fn bytes_of(board: &Board) -> usize {
        COPIES_IN_AN_ENGINE * board.universe().snapshot().bytes()
    }

    /// Whether tabs that take so many `bytes` may wait. They leave the shown one half of the memory.
    pub fn have_room(bytes: usize, settings: &Settings) -> bool {
        (bytes >> 20) as u64 <= settings.whole_mebibytes() / 2
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TabCommand {
    /// Show an empty board in a new tab.
    New,
    /// Show a copy of the present generation in a new tab.
    Duplicate,
    Show(usize),
    /// Show the tab that is so many places further on, going round at the end.
    Turn(isize),
    /// Close the tab that is shown. Its board stays under Recent.
    Close,
    /// Share the memory out again among the tabs.
    ShareMemory,
}

impl Action for TabCommand {
    fn handle(self, commands: &mut Commands) {
        commands.run_system_cached_with(begin, self);
        commands.run_system_cached(share_memory);
    }
}

/// A puzzle or a duel is left only for a command that shows another tab.
fn begin(In(command): In<TabCommand>, tabs: Res<Tabs>, mut commands: Commands) {
    let is_idle = matches!(command, TabCommand::Turn(_)) && tabs.count() == 1;
    if command != TabCommand::ShareMemory && !is_idle {
        commands.perform(ReturnToOwnBoard);
        commands.run_system_cached_with(prepare, command);
    }
}

/// Makes any new tab, and lets storage keep the board that is about to be left.
fn prepare(
    In(command): In<TabCommand>,
    (mut tabs, mut board): (ResMut<Tabs>, ResMut<LiveBoard>),
    (settings, timer, view): (Res<Settings>, Res<SimulationTimer>, Res<BoardView>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    board.stop_seeking(&mut toasts);
    let (here, count) = (tabs.index, tabs.count());
    let there = match command {
        TabCommand::New | TabCommand::Duplicate => {
            match new_board(command == TabCommand::Duplicate, &board, &tabs, &settings) {
                Ok(new) => {
                    let tab = OpenBoard::new(Mode::FreePlay, new, timer.speed);
                    tabs.others.push(tab.seen_from(view.resting));
                    count
                }
                Err(error) => return toasts.report(&error.context("no tab was opened")),
            }
        }
        TabCommand::Show(index) => index.min(count - 1),
        TabCommand::Turn(places) => (here as isize + places).rem_euclid(count as isize) as usize,
        TabCommand::Close if count == 1 => return toasts.inform("This is the only tab."),
        TabCommand::Close if here + 1 == count => here - 1,
        TabCommand::Close => here + 1,
        TabCommand::ShareMemory => here,
    };
    let is_closed = command == TabCommand::Close;
    if is_closed && !board.is_empty() {
        toasts.inform("The tab is closed. Its board is in the Menu, under Files.");
    }
    if there != here {
        commands.trigger(Leaving::ForKeptBoard);
        commands.run_system_cached_with(change_to, (there, is_closed));
    }
}

fn new_board(
    is_copy: bool,
    own: &LiveBoard,
    tabs: &Tabs,
    settings: &Settings,
) -> anyhow::Result<LiveBoard> {
    anyhow::ensure!(tabs.count() < Tabs::MAX, "there can be at most {} tabs", Tabs::MAX);
    let waiting: usize = tabs.others.iter().filter_map(|tab| tab.bytes).sum();
    let has_room = Tabs::have_room(waiting + Tabs::bytes_of(own), settings);
    anyhow::ensure!(has_room, "the open boards would take too much of the memory");
    if !is_copy {
        let empty = Board::new(Snapshot::empty(own.universe().rule()), settings.options())?;
        return Ok(LiveBoard::new(empty, default(), settings));
    }
    // The copy's timeline begins early enough for its tour.
    let mut copy = Board::new(own.pattern(settings.options()).snapshot, settings.options())?;
    copy.seek(own.universe().generation());
    let mut about = own.about().clone();
    about.name = about.title().map(|title| format!("{title}, a copy"));
    Ok(LiveBoard::new(copy.with_commentary(own.commentary().clone()), about, settings))
}

fn change_to(
    In((there, is_closed)): In<(usize, bool)>,
    mut tabs: ResMut<Tabs>,
    mut commands: Commands,
) {
    let is_later = there > tabs.index;
    let tab = tabs.others.remove(there - usize::from(is_later));
    let fate =
        if is_closed { Fate::Closed } else { Fate::Tab(tabs.index - usize::from(!is_later)) };
    tabs.index = there - usize::from(is_closed && is_later);
    tab.replace(fate, &mut commands);
}

/// A waiting tab gives up all that its engine has cached, and the shown one gets what is left.
fn share_memory(mut own: OwnBoard, mut settings: ResMut<Settings>, mut toasts: ResMut<Toasts>) {
    let whole = Settings { other_tabs: default(), ..*settings }.options();
    for tab in own.tabs.others.iter_mut().filter(|tab| tab.bytes.is_none()) {
        // If the cells do not fit in a new engine, the old one is as small as can be had.
        let _ = tab.board.set_options(whole);
        tab.bytes = Some(Tabs::bytes_of(&tab.board));
    }
    let bytes: usize = own.tabs.others.iter().filter_map(|tab| tab.bytes).sum();
    let other_tabs = OtherTabs { count: own.tabs.others.len(), mebibytes: (bytes >> 20) as u64 };
    let has_changed = other_tabs.mebibytes > 0 || settings.other_tabs.mebibytes > 0;
    if settings.other_tabs != other_tabs {
        settings.other_tabs = other_tabs;
    }
    own.set_every_history_budget(settings.history_bytes());
    if has_changed && let Err(limit) = own.set_options(settings.options()) {
        toasts.warn(format!("The tabs do not all fit: {limit}. Closing one makes room."));
    }
}
