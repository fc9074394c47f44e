//! A board that has been loaded, and what to do when it is shown.

use anyhow::Result;
use lifelapse_core::{About, Board, CellRect, Commentary, Pattern, ReadOptions, Speed};
use lifelapse_files::library::Entry;

use super::suit_speed;
use crate::{
    board::timer::TimeCommand, command::Command, settings::Settings, storage::Source,
    view::ViewCommand,
};

/// The margin around an opened pattern is its size divided by the first number, and at least the
/// second number of cells.
const ROOM: (u64, u64) = (4, 14);

/// A board that is ready to be shown.
pub struct Opened {
    pub board: Board,
    pub about: About,
    /// What the player is told once the board is shown.
    pub message: String,
    pub warnings: Vec<String>,
    /// The commands to carry out once the board is shown, such as fitting it.
    pub then: Vec<Command>,
    /// The board's file in storage, if it was read from there.
    pub source: Option<Source>,
    /// Whether the board came from a link or a photo rather than a pattern file, so that the player
    /// could not simply open it again. Such a board stays under Recent, and so does the one that it
    /// replaces.
    pub is_kept: bool,
    /// Whether the board goes in a new tab, and replaces none.
    pub has_own_tab: bool,
}

impl Opened {
    /// Prepares `pattern` to be shown paused and fitted. Toasts call it `name`.
    pub fn of(pattern: Pattern, name: &str, settings: &Settings) -> Result<Self> {
        Ok(Self {
            about: About::of(&pattern),
            message: format!("Opened {name}."),
            warnings: warnings_of(&pattern, name),
            then: opening_of(&pattern.commentary),
            board: Board::new(pattern.snapshot, settings.options())?
                .with_commentary(pattern.commentary),
            source: None,
            is_kept: false,
            has_own_tab: false,
        })
    }

    /// Prepares a pattern of the library to be shown running, with a view and a speed to suit it.
    pub fn of_entry(entry: &Entry, settings: &Settings) -> Result<Self> {
        let mut pattern = entry.pattern(&ReadOptions::default())?;
        name_if_nameless(&mut pattern, &entry.name);
        let view =
            pattern.snapshot.bounds().map(with_room).map_or(ViewCommand::Fit, ViewCommand::Frame);
        let mut then = vec![
            view.into(),
            TimeCommand::SetSpeed(entry.speed()).into(),
            TimeCommand::TogglePause.into(),
        ];
        then.extend(suit_speed(&pattern.snapshot));
        then.extend(entry.outgrows_its_place().then_some(ViewCommand::Follow.into()));
        if pattern.commentary.sight.is_some() || pattern.commentary.speed.is_some() {
            then.extend(opening_of(&pattern.commentary));
        }
        let message = match entry.about.as_str() {
            "" => format!("Opened {}.", entry.name),
            about => format!("{}. {about}", entry.name),
        };
        Ok(Self { message, then, ..Self::of(pattern, &entry.name, settings)? })
    }
}

/// The commands that give a pattern the view and the speed that its script asks for, or else fit it.
pub fn opening_of(commentary: &Commentary) -> Vec<Command> {
    let view = commentary.sight.map_or(ViewCommand::Fit, ViewCommand::Aim);
    let speed = commentary.speed.map(|speed| TimeCommand::SetSpeed(Speed::from(speed)).into());
    [view.into()].into_iter().chain(speed).collect()
}

/// Adds a margin to a pattern's bounds, so that there is room to see it move.
pub(super) fn with_room(bounds: CellRect) -> CellRect {
    let room = (bounds.width().max(bounds.height()) / ROOM.0).max(ROOM.1) as i64;
    let moved = |cells| bounds.moved_to(bounds.corner().offset(cells, cells));
    moved(-room).union(moved(room))
}

/// Calls `pattern` by `name`, unless its file gave it a name.
pub fn name_if_nameless(pattern: &mut Pattern, name: &str) {
    if pattern.name.as_ref().is_none_or(|own| own.trim().is_empty()) {
        pattern.name = Some(name.into());
    }
}

/// The toasts for what was guessed or left out in reading `pattern`, which they call `name`.
pub fn warnings_of(pattern: &Pattern, name: &str) -> Vec<String> {
    pattern.warnings.iter().map(|why| format!("{name}: {why}.")).collect()
}
