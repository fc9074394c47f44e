//! The board on screen, and the commands that clear it or change its rule.

pub mod frame_cost;
mod keys;
mod permissions;
pub mod seek;
pub mod timer;

use std::{collections::HashMap, time::Duration};

use anyhow::Result;
use bevy::prelude::*;
use lifelapse_core::{
    About, Board, CellRect, Commentary, Deadline, Edit, Grid, LimitError, Moment, Options, Pattern,
    Replay, Rule, RunId, Snapshot, numbers::grouped,
};

pub use self::permissions::Permissions;
use self::timer::SimulationTimer;
use crate::{command::Action, settings::Settings, toasts::Toasts};

/// The largest bounded board that the settings offer, in cells each way. A file may ask for more.
pub const MAX_BOARD_SIDE: u32 = 8192;

/// How long saving or sharing may wait for the generation at which a tour begins.
const TOUR_PATIENCE: Duration = Duration::from_secs(2);

pub fn plugin(app: &mut App) {
    app.add_plugins((frame_cost::plugin, keys::plugin, seek::plugin, timer::plugin));
    app.init_resource::<LiveBoard>().add_observer(offer_life);
    app.add_observer(|_: On<OtherRunShown>, mut toasts: ResMut<Toasts>| {
        toasts.withdraw_suggestions();
    });
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardCommand {
    Clear,
    /// Change the rule, which includes the grid.
    SetRule(Rule),
    /// Add History's marks to the rule, or take them off.
    ToggleMarks,
}

impl Action for BoardCommand {
    fn handle(self, commands: &mut Commands) {
        match self {
            Self::Clear => commands.run_system_cached(clear),
            Self::SetRule(rule) => commands.run_system_cached_with(set_rule, rule),
            Self::ToggleMarks => commands.run_system_cached(toggle_marks),
        }
    }
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct LiveBoard {
    #[deref]
    board: Board,
    /// The name, credits and comments of each run that undo can bring back.
    runs: HashMap<RunId, About>,
    /// How many times the board has jumped to unrelated cells. Age and trails start afresh at each
    /// jump.
    pub jumps: u64,
    pub permissions: Permissions,
    /// The rectangle that holds all that the player needs to see, if there is one. Fitting frames
    /// it.
    pub scene: Option<CellRect>,
    /// The generations that the timeline marks, if those are not simply the ones with edits.
    pub landmarks: Option<Vec<u64>>,
}

/// Another run is about to be shown: by clearing, filling or opening, or by undoing one of those.
#[derive(Event, Clone, Copy, PartialEq)]
pub enum Leaving {
    ForNewBoard,
    ForOpenedBoard,
    /// The new board came from no pattern file, so both it and the board that is left stay under
    /// Recent.
    ForKeptBoard,
    ByUndo,
}

/// Replaces the board with `new`, after giving storage the chance to keep the run that is being
/// left.
pub fn start_run(new: Board, about: About, commands: &mut Commands) {
    let replace = |In((new, about)), mut board: ResMut<LiveBoard>, mut commands: Commands| {
        board.replace(new, about, &mut commands)
    };
    commands.trigger(Leaving::ForNewBoard);
    commands.run_system_cached_with(replace, (new, about));
}

/// The board has been cleared, filled or opened.
#[derive(Event)]
pub struct RunStarted;

/// A run has started, or the board has changed places with another open board.
#[derive(Event)]
pub struct OtherRunShown;

/// A pattern has arrived from a file, a link or the clipboard, so its tour can begin.
#[derive(Event)]
pub struct Introduced;

/// A change of rule has given the board a bounded grid of another size.
#[derive(Event)]
pub struct GridResized;

/// The generations from one moment to another, if only the rule acts between them.
pub fn distance(from: Moment, to: Moment) -> Option<i128> {
    let (early, late) = (from.min(to), from.max(to));
    let span = late.generation().checked_sub(early.generation())?;
    (early.later(span) == Some(late))
        .then(|| i128::from(to.generation()) - i128::from(from.generation()))
}

impl LiveBoard {
    pub fn new(mut board: Board, about: About, settings: &Settings) -> Self {
        board.set_history_budget(settings.history_bytes());
        let runs = [(board.moment().run(), about)].into();
        Self { board, runs, ..default() }
    }

    /// Makes as much of `edits` as the board permits, as a new step to undo.
    pub fn edit(&mut self, edits: Vec<Edit>) -> Result<()> {
        let edits = self.allowed(edits)?;
        Ok(self.board.edit(edits)?)
    }

    /// Makes as much of `edits` as the board permits, as part of the latest step to undo.
    pub fn amend(&mut self, edits: Vec<Edit>) -> Result<()> {
        let edits = self.allowed(edits)?;
        Ok(self.board.amend(edits)?)
    }

    fn allowed(&mut self, edits: Vec<Edit>) -> Result<Vec<Edit>> {
        let Some(filter) = &self.permissions.filter else { return Ok(edits) };
        self.board.cancel_seek()?;
        filter(edits, self.board.universe())
    }

    /// Exchanges this board with `other`. Any seek is given up, and age and trails start afresh.
    pub fn swap(&mut self, other: &mut Self, toasts: &mut Toasts) {
        self.stop_seeking(toasts);
        other.jumps = self.jumps + 1;
        std::mem::swap(self, other);
    }

    /// The name, credits and comments of a run that undo can bring back.
    pub fn about_mut(&mut self, run: RunId) -> &mut About {
        self.runs.entry(run).or_default()
    }

    /// Starts a new run, as one step to undo.
    pub fn replace(&mut self, new: Board, about: About, commands: &mut Commands) {
        self.runs.insert(new.moment().run(), about);
        self.board.replace(new);
        self.jumps += 1;
        self.runs.retain(|&run, _| self.board.history().holds_run(run));
        commands.trigger(RunStarted);
        commands.trigger(OtherRunShown);
    }

    pub fn about(&self) -> &About {
        static NOTHING: About =
            About { name: None, author: None, comments: Vec::new(), soup: None };
        self.runs.get(&self.moment().run()).unwrap_or(&NOTHING)
    }

    /// The board as a file or a link holds it. A pattern cannot run backwards, so a board that has run
    /// into its tour is given from the tour's first stop, unless that would lose an edit.
    pub fn pattern(&self, options: Options) -> Pattern {
        let (timeline, now) = (self.timeline(), self.moment());
        let first = self.commentary().stops.first().map(|stop| timeline.moment_at(stop.generation));
        let first = first.filter(|&first| distance(first, now).is_some_and(|since| since > 0));
        let earlier = first.and_then(|first| {
            let mut replay = Replay::new(self.history().clone(), options);
            replay.snapshot(first, Deadline::after(TOUR_PATIENCE)).ok()?
        });
        let mut pattern =
            self.about().describing(earlier.unwrap_or_else(|| self.universe().snapshot()));
        pattern.commentary = self.commentary().clone();
        pattern
    }

    /// What a player would not expect of a [`pattern`](Self::pattern) of this board, as a sentence.
    pub fn caveat(&self, pattern: &Pattern) -> Option<String> {
        let (first, start) = (self.commentary().stops.first()?, pattern.snapshot.generation());
        let words = match start {
            _ if start < self.universe().generation() => "It begins where its tour does, at",
            _ if start > first.generation => "Its tour cannot go back before",
            _ => return None,
        };
        Some(format!("{words} generation {}.", grouped(start)))
    }

    /// Changes the labels or the tour, as a step to undo or as a part of the latest.
    pub fn change_commentary<T>(
        &mut self,
        is_amendment: bool,
        change: impl FnOnce(&mut Commentary) -> T,
    ) -> Result<T, LimitError> {
        let mut commentary = Commentary::clone(self.commentary());
        let result = change(&mut commentary);
        if commentary != **self.commentary() {
            self.set_commentary(commentary, is_amendment)?;
        }
        Ok(result)
    }

    pub fn is_seeking(&self) -> bool {
        self.seek_progress().is_some()
    }

    /// Gives up any seek, so that the cells are those on screen.
    pub fn stop_seeking(&mut self, toasts: &mut Toasts) {
        if let Err(limit) = self.cancel_seek() {
            toasts.warn(format!("The board cannot go back: {limit}."));
        }
    }

    /// Goes back to generation 0 within this call, however long that takes.
    pub fn rewind_at_once(&mut self) -> Result<(), LimitError> {
        self.seek(0);
        self.jumps += 1;
        self.travel(Deadline::NEVER).map(drop)
    }

    /// Whether nothing has happened since the run was cleared.
    fn is_blank(&self) -> bool {
        let timeline = self.timeline();
        timeline.last() == 0
            && timeline.edits().next().is_none()
            && self.is_empty()
            && self.commentary().is_empty()
    }

    /// Whether the board has no live cells, and no marks either.
    pub fn is_empty(&self) -> bool {
        self.universe().population() == 0 && self.universe().snapshot().bounds().is_none()
    }
}

fn clear(
    mut board: ResMut<LiveBoard>,
    (settings, mut timer): (Res<Settings>, ResMut<SimulationTimer>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    if !board.permissions.may_start_run("clear the board", &mut toasts) {
        return;
    }
    board.stop_seeking(&mut toasts);
    timer.pause();
    // Clearing a blank board does nothing, so that pressing C twice takes only one undo.
    if !board.is_blank() {
        match Board::new(Snapshot::empty(board.universe().rule()), settings.options()) {
            Ok(new) => start_run(new, About::default(), &mut commands),
            Err(limit) => toasts.warn(format!("The board cannot be cleared: {limit}.")),
        }
    }
}

/// A rule that came with a pattern outlasts it, and a newcomer would not know how to get Life back.
fn offer_life(leaving: On<Leaving>, board: Res<LiveBoard>, mut toasts: ResMut<Toasts>) {
    let rule = board.universe().rule();
    if *leaving == Leaving::ForNewBoard && rule != Rule::LIFE && board.about().name.is_some() {
        let text = format!("The rule is still {:.60}.", rule.to_string());
        toasts.announce(text, "Back to Life".into(), BoardCommand::SetRule(Rule::LIFE));
    }
}

fn toggle_marks(mut board: ResMut<LiveBoard>, mut toasts: ResMut<Toasts>) {
    board.stop_seeking(&mut toasts);
    let old = board.universe().rule();
    match old.with_marks(!old.has_marks()).map(|rule| board.edit(vec![Edit::SetRule(rule)])) {
        Err(error) => toasts.inform(format!("There are no marks here: {}.", error.cause())),
        Ok(Err(limit)) => toasts.warn(format!("The rule cannot be changed: {limit}.")),
        Ok(Ok(())) if old.has_marks() => toasts.inform("Marks are off. Undo brings them back."),
        Ok(Ok(())) => {
            toasts.inform("Marks are on: from now, every cell that lives leaves a trace.")
        }
    }
}

fn set_rule(
    In(rule): In<Rule>,
    mut board: ResMut<LiveBoard>,
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    board.stop_seeking(&mut toasts);
    let (old, before) = (board.universe().rule(), board.universe().population());
    if rule == old {
        return;
    }
    if let Err(limit) = board.edit(vec![Edit::SetRule(rule)]) {
        return toasts.warn(format!("The rule cannot be changed: {limit}."));
    }
    let is_resized = rule.grid().size() != old.grid().size();
    let why = match (is_resized, rule.states() < old.states()) {
        (true, false) => "outside the new board",
        (false, _) => "in states that this rule lacks",
        (true, true) => "outside the new board, or in states that this rule lacks",
    };
    match before.saturating_sub(board.universe().population()) {
        0 => {}
        1 => toasts.inform(format!("1 cell was {why}.")),
        lost => toasts.inform(format!("{} cells were {why}.", grouped(lost))),
    }
    if is_resized && rule.grid() != Grid::INFINITE {
        commands.trigger(GridResized);
    }
}
