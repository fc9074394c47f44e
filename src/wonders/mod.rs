//! The shelf of wonders, building a picture with gliders, and the adder's switches.

mod page;
mod switches;

use anyhow::{Context, Result};
use bevy::prelude::*;
use lifelapse_core::{Clip, Format, Pattern, Rule, Snapshot};
use lifelapse_film::words;
use lifelapse_wonders::{
    FleetPlanner,
    shelf::{self, Wonder},
};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use crate::{
    board::{Leaving, LiveBoard},
    command::{Command, Perform, handled_by},
    commentary::{TourCommand, TourFinished},
    discover::library::{Exhibit, Exhibits},
    editing::{Editor, PutDown},
    export::ExportDialogCommand,
    files::{
        FileWork, LinkOpener, Opened, Openers,
        link::{self, LinkCommand, fragment},
        photo::PhotoOpened,
    },
    open_boards::ReturnToOwnBoard,
    pace::{AddWork, SHORT_SLEEP},
    platform::Background,
    settings::Settings,
    toasts::{LongWork, Suggestion, Toasts, Underway},
    ui::{AddPage, AddPanel, PanelCommand, Slot},
};

/// The starts of the links to a wonder, to the fleet for some words, and to that for a picture.
const WONDER_LINK: &str = "#wonder=";
const WORDS_LINK: &str = "#built=";
const PICTURE_LINK: &str = "#b1=";

/// The end of the name of a fleet that the player has had planned.
const BUILT: &str = ", built by gliders";

pub fn plugin(app: &mut App) {
    app.init_resource::<Building>().add_systems(Update, finish_building);
    app.add_work(|it: &Building| it.0.as_ref().map(|_| SHORT_SLEEP));
    app.add_page(page::PAGE, page::show);
    app.add_page(page::YOURS, page::show_yours);
    app.add_panel(Slot::Marks, switches::show);
    app.add_observer(offer_for_words).add_observer(offer_for_photo).add_observer(offer_after_fleet);
    // A fleet would replace the board, so it is given up once the player has turned to another.
    app.add_observer(|_: On<Leaving>, mut building: ResMut<Building>| building.cancel());
    app.world_mut().get_resource_or_init::<Exhibits>().0.push(exhibits);
    app.world_mut().get_resource_or_init::<Openers>().links.extend([
        LinkOpener {
            prefix: WONDER_LINK,
            open: |slug| Ok(WonderCommand::Open(Wonder::named(slug)?).into()),
        },
        LinkOpener {
            prefix: WORDS_LINK,
            open: |text| Ok(WonderCommand::Write(fragment::decode_name(text)).into()),
        },
        LinkOpener { prefix: PICTURE_LINK, open: open_picture },
    ]);
}

#[derive(Clone, Debug, PartialEq)]
pub enum WonderCommand {
    Open(&'static Wonder),
    /// Have gliders build these words.
    Write(String),
    /// Have gliders build these cells. If they are words, those are given too.
    Build(Snapshot, Option<String>),
    /// Have gliders build the selection, or else the whole board.
    BuildBoard,
    StopBuilding,
}

handled_by!(WonderCommand, on_command);

/// The planning of a fleet, with the fleet's name and its link.
#[derive(Resource, Default)]
struct Building(Option<(Background<FleetPlanner>, String, Option<String>)>);

impl Building {
    fn start(&mut self, picture: &Snapshot, text: Option<String>) -> Result<()> {
        let planner = FleetPlanner::new(picture)?;
        let text = text.filter(|text| cells_of(text).is_ok_and(|it| is_same_shape(&it, picture)));
        let link = match &text {
            Some(text) => {
                Some(format!("{WORDS_LINK}{}", utf8_percent_encode(text, NON_ALPHANUMERIC)))
            }
            None => {
                let cells = Pattern::from(picture.clone()).to_text(Format::RLE)?;
                fragment::pack(PICTURE_LINK, &Picture { cells })
            }
        };
        let subject = text.map_or("A picture".into(), |text| text.replace('\n', " "));
        self.cancel();
        self.0 = Some((Background::start(planner)?, subject + BUILT, link));
        Ok(())
    }

    fn cancel(&mut self) {
        self.0.take().inspect(|it| it.0.cancel());
    }
}

fn exhibits(query: &str) -> Vec<Exhibit> {
    let exhibit = |wonder: &'static Wonder| Exhibit {
        name: wonder.name,
        about: wonder.about,
        command: WonderCommand::Open(wonder).into(),
    };
    Wonder::matching(query).map(exhibit).collect()
}

/// What a link to the fleet for a picture holds.
#[derive(Serialize, Deserialize)]
struct Picture {
    cells: String,
}

fn open_picture(packed: &str) -> Result<Command> {
    let Picture { cells } = fragment::unpack(packed).context(link::DAMAGED)?;
    Ok(WonderCommand::Build(cells.parse::<Pattern>()?.snapshot, None).into())
}

fn cells_of(text: &str) -> Result<Snapshot> {
    Ok(words::pattern(text, words::DEFAULT_SIZE, Rule::LIFE)?.snapshot)
}

fn is_same_shape(one: &Snapshot, other: &Snapshot) -> bool {
    let shape = |cells| Clip::whole(cells)?.moved_to(default()).ok()?.cells().cells().ok();
    shape(one) == shape(other)
}

fn on_command(
    In(command): In<WonderCommand>,
    (mut building, mut files, settings): (ResMut<Building>, ResMut<FileWork>, Res<Settings>),
    (board, editor): (Res<LiveBoard>, Editor),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    let settings = *settings;
    let (picture, text) = match command {
        WonderCommand::Open(wonder) => {
            let link = format!("{WONDER_LINK}{}", wonder.slug);
            commands.perform(ReturnToOwnBoard);
            return files
                .open(move || touring(wonder.pattern()?, Some(link), &settings), &mut toasts);
        }
        WonderCommand::StopBuilding => return building.cancel(),
        WonderCommand::Write(text) => (cells_of(&text), Some(text)),
        WonderCommand::Build(cells, text) => (Ok(cells), text),
        WonderCommand::BuildBoard => (editor.subject(&board).map_err(Into::into), None),
    };
    let started = picture.and_then(|picture| building.start(&picture, text));
    started.context("gliders cannot build that").unwrap_or_else(|error| toasts.report(&error));
}

fn finish_building(
    (mut building, mut files, settings): (ResMut<Building>, ResMut<FileWork>, Res<Settings>),
    (mut toasts, mut work): (ResMut<Toasts>, ResMut<LongWork>),
) {
    work.0 = building.0.as_ref().map(|(job, ..)| Underway {
        words: "Planning the gliders' paths…",
        share: job.progress(),
        cancel: WonderCommand::StopBuilding.into(),
    });
    let Some((job, name, link)) = building.0.take_if(|it| it.0.has_ended()) else { return };
    let (fleet, settings) = (job.wait(), *settings);
    let load = move || {
        let mut pattern = fleet?.context("the planning was cancelled")?.toured();
        pattern.name = Some(name);
        touring(pattern, link, &settings)
    };
    files.open(load, &mut toasts);
}

/// Prepares a pattern to play its tour at once. Its `link` is far shorter than its cells.
fn touring(pattern: Pattern, link: Option<String>, settings: &Settings) -> Result<Opened> {
    let mut then = vec![TourCommand::Play.into()];
    then.extend(link.map(|link| LinkCommand::Shorten(link).into()));
    Ok(Opened {
        then,
        message: String::new(),
        is_kept: true,
        ..Opened::of(pattern, "the wonder", settings)?
    })
}

fn offer_for_words(put: On<PutDown>, mut toasts: ResMut<Toasts>) {
    if put.is_words {
        toasts.suggest(offer(put.clip.cells().clone(), put.name.clone()));
    }
}

fn offer_for_photo(_: On<PhotoOpened>, board: Res<LiveBoard>, mut toasts: ResMut<Toasts>) {
    toasts.suggest(offer(board.universe().snapshot(), None));
}

fn offer(cells: Snapshot, text: Option<String>) -> Suggestion {
    let command = WonderCommand::Build(cells, text).into();
    Suggestion { sentence: "Gliders can build this.", button: "Build it", command }
}

fn offer_after_fleet(_: On<TourFinished>, board: Res<LiveBoard>, mut toasts: ResMut<Toasts>) {
    let mut suggest =
        |sentence, button, command| toasts.suggest(Suggestion { sentence, button, command });
    match board.about().name.as_deref() {
        Some(shelf::FLEET) => {
            let command = PanelCommand::OpenPage(page::YOURS).into();
            suggest("Gliders can write your name too.", "Build yours", command)
        }
        Some(name) if name.ends_with(BUILT) => {
            suggest("You can keep this as a film.", "Film it", ExportDialogCommand::Tour.into());
            suggest("A link plays it for a friend.", "Send a link", LinkCommand::Copy.into());
        }
        _ => {}
    }
}
