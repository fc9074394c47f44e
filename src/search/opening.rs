//! Opening the soup that made a find, with the find marked.

use anyhow::Result;
use bevy::prelude::*;
use bevy_egui::egui;
use lifelapse_core::{CellRect, Haul, Moment, Pattern, Speed, finds, numbers::grouped};

use super::birth::{Birth, Track};
use crate::{
    board::{self, LiveBoard, seek::SeekCommand},
    command::{Perform, handled_by},
    export::ExportDialogCommand,
    files::{FileWork, Opened},
    pace::{AddWork, EVERY_FRAME},
    platform::Background,
    settings::Settings,
    toasts::Toasts,
    ui::{AddPanel, Game, Overlay, Slot},
    view::ViewCommand,
};

/// An opened soup stops this many generations after the birth, when the sparks around it have died.
const AFTER_BIRTH: u64 = 24;

/// How many generations a film of a birth shows before the birth, and how many after.
const FILM: (u64, u64) = (105, 45);

/// The view holds at least this many cells on each side of a find.
const ROOM: u64 = 24;

pub fn plugin(app: &mut App) {
    app.init_resource::<Opening>().add_systems(Update, finish);
    app.add_work(|opening: &Opening| opening.is_looking().then_some(EVERY_FRAME));
    app.add_panel(Slot::Marks, ring_find);
}

#[derive(Clone, Debug, PartialEq)]
pub enum FindCommand {
    /// Open the soup at this address, at the generation where the object has just been born.
    OpenFind { address: String, apgcode: String },
    /// Open the soup at this address, at the generation where it settles.
    OpenSoup { address: String, generations: u64 },
    /// Propose a film of the birth of the find that is marked.
    FilmBirth,
}

handled_by!(FindCommand, on_command);

impl FindCommand {
    /// The command that opens the first soup of `haul` that left this object.
    pub fn opening(haul: &Haul, apgcode: &str) -> Option<Self> {
        let in_root = |root| Some(haul.address(root, *haul.samples(root, apgcode).first()?));
        Some(Self::OpenFind { address: haul.roots().find_map(in_root)?, apgcode: apgcode.into() })
    }
}

#[derive(Resource, Default)]
pub struct Opening {
    job: Option<Background<Birth>>,
    /// The soup that the job is searching, and the name of the find.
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

    /// The find's place, for as long as the board is that soup with no edits.
    pub fn mark(&self, board: &LiveBoard) -> Option<CellRect> {
        let &(start, track, _) = self.marked.as_ref()?;
        board::distance(start, board.moment()).map(|_| track.place_at(board.moment().generation()))
    }
}

fn on_command(
    In(command): In<FindCommand>,
    mut opening: ResMut<Opening>,
    settings: Res<Settings>,
    (mut files, mut toasts): (ResMut<FileWork>, ResMut<Toasts>),
    mut commands: Commands,
) {
    let open = || -> Result<()> {
        match command {
            FindCommand::OpenFind { address, apgcode } => {
                let soup: Pattern = address.parse()?;
                let name = finds::name_of(&apgcode, soup.snapshot.rule());
                Background::restart(&mut opening.job, Birth::of(apgcode, soup.snapshot.clone())?)?;
                opening.wanted = Some((soup, name));
            }
            FindCommand::OpenSoup { address, generations } => {
                opening.job.take().inspect(Background::cancel);
                let length = grouped(generations);
                let message = format!(
                    "This soup lasts {length} generations. Drag the timeline to see its life."
                );
                let opened = Opened::of(address.parse()?, "the soup", &settings)?;
                let then = vec![
                    SeekCommand::GoTo(generations).into(),
                    ViewCommand::Fit.into(),
                    ViewCommand::Follow.into(),
                ];
                files.open(move || Ok(Opened { message, then, ..opened }), &mut toasts);
            }
            FindCommand::FilmBirth if let Some((_, track, name)) = &opening.marked => {
                let (first, last) = (track.born.saturating_sub(FILM.0), track.born + FILM.1);
                let (speed, title) = (Speed::NORMAL, name.clone());
                commands.perform(ExportDialogCommand::Propose { first, last, speed, title });
            }
            FindCommand::FilmBirth => {}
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
    let prepared = outcome.and_then(|track| Ok((track, Opened::of(soup, &name, &settings)?)));
    let (track, opened) = match prepared {
        Ok(prepared) => prepared,
        Err(error) => return toasts.report(&error.context(format!("{name} cannot be shown"))),
    };
    opening.marked = Some((opened.board.moment(), track, name.clone()));
    let place = track.place_at(track.born);
    let side = |cells: u64| u32::try_from(cells + 2 * ROOM).unwrap_or(u32::MAX);
    let view = CellRect::around(place.centre(), side(place.width()), side(place.height()));
    let then =
        vec![SeekCommand::GoTo(track.born + AFTER_BIRTH).into(), ViewCommand::Frame(view).into()];
    let message = if track.is_whole_soup {
        format!("{name} comes of this soup, which grows for ever. Rewind to see it begin.")
    } else {
        format!("{name}, here by generation {}. Rewind to see its birth.", grouped(track.born))
    };
    files.open(move || Ok(Opened { message, then, ..opened }), &mut toasts);
}

fn ring_find(InMut(ui): InMut<egui::Ui>, game: Game, opening: Res<Opening>) {
    opening.mark(&game.board).inspect(|&place| Overlay::new(ui, &game).ring(place));
}
