//! Saving now and then, and on exit.
//!
//! Each window writes its board under a name of its own, so two never undo each other's work.

use std::time::Duration;

use anyhow::{Context, Result};
use bevy::{ecs::system::SystemParam, prelude::*};
use lifelapse_core::{Moment, RunId};

use super::{
    saved_board::{Arrival, Departure},
    set_aside, settings_file,
};
use crate::{
    board::{Leaving, LiveBoard},
    camera::BoardView,
    job::AtOnce,
    platform::{self, Background, Item, Storage},
    settings::Settings,
    simulation::SimulationTimer,
    speed::Speed,
    toasts::Toasts,
    viewpoint::Viewpoint,
};

/// Beyond this many, the oldest saved boards are deleted.
const MAX_BOARDS: usize = 20;

pub fn plugin(app: &mut App) {
    let on_exit = save_on_exit.run_if(on_message::<AppExit>).after(bevy::window::ExitSystems);
    app.add_systems(Last, (save_when_due, on_exit).chain()).add_observer(put_away);
}

/// What tells whether the board needs saving.
type Fingerprint = (Moment, Viewpoint, Speed);

#[derive(Resource)]
pub struct Autosave {
    pub storage: Storage,
    /// The name that this window's board is saved under.
    pub(super) name: String,
    /// The saved board that this one carries on from, which its first save replaces.
    pub(super) predecessor: Option<String>,
    /// What is in storage, as far as is known.
    saved_board: Option<Fingerprint>,
    saved_settings: Settings,
    has_settings_file: bool,
    /// The run that a saved board came back as.
    restored: Option<RunId>,
    since_save: Duration,
    interval: Duration,
    is_stale: bool,
    job: Option<(Plan, Background<AtOnce<Report>>)>,
    /// The latest failure, which is not worth a toast at every try.
    failure: Option<String>,
}

/// What a save is going to store.
#[derive(Clone, Copy)]
struct Plan {
    board: Option<Fingerprint>,
    settings: Option<Settings>,
}

struct Report {
    board: Result<()>,
    /// Perhaps with a warning.
    settings: Result<Option<String>>,
}

fn new_name() -> String {
    format!("{}-{:08x}", jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S"), rand::random::<u32>())
}

impl Autosave {
    pub fn new(storage: Storage, settings: Settings) -> Self {
        Self {
            has_settings_file: storage.holds(Item::Settings),
            storage,
            name: new_name(),
            predecessor: None,
            saved_board: None,
            saved_settings: settings,
            restored: None,
            since_save: Duration::ZERO,
            interval: platform::save_interval(0),
            is_stale: true,
            job: None,
            failure: None,
        }
    }

    /// The latest saved board that can be read. The others before it are set aside.
    pub fn restore(&mut self, warnings: &mut Vec<String>) -> Option<Arrival> {
        self.storage.boards().into_iter().find_map(|name| {
            let text = self.storage.read(Item::Board(&name)).transpose()?;
            let arrival =
                text.and_then(|text| Arrival::parse(&text, self.saved_settings.options()));
            let arrival = arrival
                .map_err(|cause| {
                    warnings.push(set_aside(&self.storage, Item::Board(&name), &cause))
                })
                .ok()?;
            self.saved_board = Some((arrival.board.moment(), arrival.viewpoint, arrival.speed));
            (self.predecessor, self.restored) = (Some(name), Some(arrival.board.moment().run()));
            Some(arrival)
        })
    }

    pub fn is_saving(&self) -> bool {
        self.job.is_some()
    }

    /// How long the window may sleep, if there is something to save.
    pub fn time_to_next(&self) -> Option<Duration> {
        match self.job {
            Some(_) => Some(Duration::ZERO),
            None => self.is_stale.then(|| self.interval.saturating_sub(self.since_save)),
        }
    }

    /// Waits for the save under way.
    fn finish(&mut self, toasts: &mut Toasts) {
        let Some((plan, job)) = self.job.take() else { return };
        if let Ok(Some(report)) = job.wait() {
            self.take_in(plan, report, toasts);
        }
    }

    fn take_in(&mut self, plan: Plan, Report { board, settings }: Report, toasts: &mut Toasts) {
        if board.is_ok() && plan.board.is_some() {
            (self.saved_board, self.predecessor) = (plan.board, None);
        }
        if let (Ok(warning), Some(saved)) = (&settings, plan.settings) {
            (self.saved_settings, self.has_settings_file) = (saved, true);
            warning.iter().for_each(|warning| toasts.warn(warning));
        }
        let failure = board
            .context("The board was not saved")
            .and(settings.context("The settings were not saved"));
        let failure = failure.err().map(|error| format!("{error:#}."));
        if failure != self.failure {
            failure.iter().for_each(|failure| toasts.warn(failure));
            self.failure = failure;
        }
    }
}

#[derive(SystemParam)]
struct Keeper<'w> {
    autosave: ResMut<'w, Autosave>,
    board: ResMut<'w, LiveBoard>,
    view: Res<'w, BoardView>,
    timer: Res<'w, SimulationTimer>,
    settings: Res<'w, Settings>,
    toasts: ResMut<'w, Toasts>,
}

impl Keeper<'_> {
    fn plan(&self) -> Plan {
        let Autosave { saved_board, saved_settings, has_settings_file, .. } = *self.autosave;
        let board = Some((self.board.moment(), self.view.viewpoint, self.timer.speed));
        let settings = Some(*self.settings)
            .filter(|&settings| settings != saved_settings || !has_settings_file);
        Plan { board: board.filter(|_| board != saved_board), settings }
    }

    fn work(&self, plan: Plan) -> impl FnOnce() -> Report + Send + use<> {
        let Autosave { storage, name, predecessor, saved_settings, .. } = &*self.autosave;
        let (storage, name, predecessor, old) =
            (storage.clone(), name.clone(), predecessor.clone(), *saved_settings);
        let departure = plan
            .board
            .map(|(_, view, speed)| Departure::of(&self.board, self.board.about(), view, speed));
        let options = self.settings.options();
        move || Report {
            settings: plan
                .settings
                .map_or(Ok(None), |new| settings_file::save(&storage, &old, &new)),
            board: departure.map_or(Ok(()), |departure| {
                storage.write(Item::Board(&name), &departure.into_text(options)?)?;
                predecessor.inspect(|name| storage.remove(Item::Board(name)));
                storage
                    .boards()
                    .iter()
                    .skip(MAX_BOARDS)
                    .for_each(|name| storage.remove(Item::Board(name)));
                Ok(())
            }),
        }
    }

    fn start(&mut self, plan: Plan) {
        let work = self.work(plan);
        self.autosave.job =
            Background::start(AtOnce::new(|| Ok(work()))).ok().map(|job| (plan, job));
    }

    fn save_now(&mut self) {
        let plan = self.plan();
        let report = self.work(plan)();
        self.autosave.take_in(plan, report, &mut self.toasts);
    }

    /// Leaves nothing under way, and the board as it is on screen.
    fn come_to_rest(&mut self) {
        self.autosave.finish(&mut self.toasts);
        self.board.stay(&mut self.toasts);
    }
}

fn save_when_due(mut keeper: Keeper, time: Res<Time<Real>>) {
    if keeper.autosave.job.as_ref().is_some_and(|(_, job)| job.has_ended()) {
        keeper.autosave.finish(&mut keeper.toasts);
    }
    let plan = keeper.plan();
    let autosave = &mut *keeper.autosave;
    autosave.is_stale = plan.board.is_some() || plan.settings.is_some();
    autosave.since_save += time.delta();
    if autosave.is_stale
        && autosave.since_save >= autosave.interval
        && autosave.job.is_none()
        && !keeper.board.is_seeking()
    {
        autosave.since_save = Duration::ZERO;
        autosave.interval = platform::save_interval(keeper.board.universe().population());
        keeper.start(plan);
    }
}

fn save_on_exit(mut keeper: Keeper) {
    keeper.come_to_rest();
    // Another window may have taken this one's saved board for its own.
    let Autosave { storage, name, predecessor, .. } = &*keeper.autosave;
    if !storage.holds(Item::Board(predecessor.as_ref().unwrap_or(name))) {
        keeper.autosave.saved_board = None;
    }
    keeper.save_now();
}

/// A board that is replaced stays under Recent, unless it is empty or can simply be made again.
fn put_away(leaving: On<Leaving>, mut keeper: Keeper) {
    keeper.board.stay(&mut keeper.toasts);
    let (board, timeline) = (&keeper.board, keeper.board.timeline());
    let was_restored = keeper.autosave.restored == Some(board.moment().run());
    // R after R should not push everything else out.
    let is_own_work =
        timeline.edits().next().is_some() || (leaving.is_opening && board.about().soup.is_some());
    let has_cells = timeline.populations().any(|(_, population)| population > 0);
    if (is_own_work || was_restored) && has_cells {
        keeper.come_to_rest();
        let plan = keeper.plan();
        keeper.start(plan);
        // What it reports will be of the old board.
        keeper.autosave.job.iter_mut().for_each(|(plan, _)| plan.board = None);
        (keeper.autosave.name, keeper.autosave.predecessor) = (new_name(), None);
    }
    if let Some((name, run)) = leaving.restored.clone() {
        keeper.come_to_rest();
        let autosave = &mut *keeper.autosave;
        autosave
            .predecessor
            .replace(name)
            .inspect(|unwanted| autosave.storage.remove(Item::Board(unwanted)));
        autosave.restored = Some(run);
    }
}
