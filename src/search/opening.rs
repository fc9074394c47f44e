//! Opening the soup that made a find, with the find marked.

use anyhow::Result;
use bevy::prelude::*;
use lifelapse_core::{CellRect, Moment, Pattern, Speed, finds, numbers::grouped};

use super::birth::{Birth, Track};
use crate::{
    board::{self, LiveBoard},
    command::{ExportCommand, SearchCommand, TimeCommand, ViewCommand},
    files::{FileWork, Opened},
    platform::Background,
    settings::Settings,
    toasts::Toasts,
};

/// The board stops this long after a birth, by when the sparks around it have died.
const AFTER_BIRTH: u64 = 24;

/// A film of a birth has this many generations before it, and after.
const FILM: (u64, u64) = (105, 45);

/// The view holds at least this many cells on each side of a find.
const ROOM: u64 = 24;

pub fn plugin(app: &mut App) {
    app.init_resource::<Opening>().add_observer(on_command).add_systems(Update, finish);
}

#[derive(Resource, Default)]
pub struct Opening {
    job: Option<Background<Birth>>,
    /// The soup that it is for, and the name of the find.
    wanted: Option<(Pattern, String)>,
    /// The start of the latest soup to be opened, and the find in it, with its name.
    marked: Option<(Moment, Track, String)>,
}

impl Opening {
    pub fn is_looking(&self) -> bool {
        self.job.is_some()
    }

    pub fn shows_birth(&self, board: &LiveBoard) -> bool {
        self.mark(board).is_some()
            && self.marked.as_ref().is_some_and(|(_, track, _)| !track.is_whole_soup)
    }

    /// The place to mark, for as long as the board follows that soup's own course.
    pub fn mark(&self, board: &LiveBoard) -> Option<CellRect> {
        let &(start, track, _) = self.marked.as_ref()?;
        board::distance(start, board.moment()).map(|_| track.place_at(board.moment().generation()))
    }
}

fn on_command(
    command: On<SearchCommand>,
    mut opening: ResMut<Opening>,
    settings: Res<Settings>,
    (mut files, mut toasts): (ResMut<FileWork>, ResMut<Toasts>),
    mut commands: Commands,
) {
    let mut open = || -> Result<()> {
        match command.clone() {
            SearchCommand::OpenFind { address, apgcode } => {
                let soup: Pattern = address.parse()?;
                let name = finds::name_of(&apgcode, soup.snapshot.rule());
                Background::restart(&mut opening.job, Birth::of(apgcode, soup.snapshot.clone())?)?;
                opening.wanted = Some((soup, name));
            }
            SearchCommand::OpenSoup { address, generations } => {
                opening.job.take().inspect(Background::cancel);
                let opened = Opened {
                    message: format!(
                        "This soup lasts {} generations. Drag the timeline to see its life.",
                        grouped(generations)
                    ),
                    ..Opened::of(address.parse()?, "the soup", &settings)?
                };
                let then = vec![
                    TimeCommand::GoTo(generations).into(),
                    ViewCommand::Fit.into(),
                    ViewCommand::Follow.into(),
                ];
                files.open(move || Ok(Opened { then, ..opened }), &mut toasts);
            }
            SearchCommand::FilmBirth if let Some((_, track, name)) = &opening.marked => {
                let (first, last) = (track.born.saturating_sub(FILM.0), track.born + FILM.1);
                commands.trigger(ExportCommand::Propose {
                    first,
                    last,
                    speed: Speed::NORMAL,
                    title: name.clone(),
                });
            }
            _ => {}
        }
        Ok(())
    };
    if let Err(error) = open() {
        toasts.report(&error.context("the soup cannot be opened"));
    }
}

fn finish(
    mut opening: ResMut<Opening>,
    settings: Res<Settings>,
    (mut files, mut toasts): (ResMut<FileWork>, ResMut<Toasts>),
) {
    let Some(outcome) = Background::collect(&mut opening.job) else { return };
    let Some((soup, name)) = opening.wanted.take() else { return };
    match outcome.and_then(|track| Ok((track, Opened::of(soup, &name, &settings)?))) {
        Ok((track, opened)) => {
            opening.marked = Some((opened.board.moment(), track, name.clone()));
            let place = track.place_at(track.born);
            let side = |cells: u64| u32::try_from(cells + 2 * ROOM).unwrap_or(u32::MAX);
            let view = CellRect::around(place.centre(), side(place.width()), side(place.height()));
            let then = vec![
                TimeCommand::GoTo(track.born + AFTER_BIRTH).into(),
                ViewCommand::Frame(view).into(),
            ];
            let message = match track.is_whole_soup {
                true => format!(
                    "{name} comes of this soup, which grows for ever. Rewind to see it begin."
                ),
                false => format!(
                    "{name}, here by generation {}. Rewind to see its birth.",
                    grouped(track.born)
                ),
            };
            files.open(move || Ok(Opened { message, then, ..opened }), &mut toasts);
        }
        Err(error) => toasts.report(&error.context(format!("{name} cannot be shown"))),
    }
}
