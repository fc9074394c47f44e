//! Sharing a board as a link, and opening links.

pub mod fragment;

use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use bevy::prelude::*;
use lifelapse_core::{CellRect, Clip, Commentary, Format, Pattern, RunId, Snapshot};
use lifelapse_files::{OwnFolder, library};

use self::fragment::{Fragment, Seen, Shared};
use super::{FileCommand, FileWork, Loaded, Opened, Openers, opened::with_room};
use crate::{
    board::{
        LiveBoard,
        timer::{SimulationTimer, TimeCommand},
    },
    command::{Action, ClipboardCommand, Perform},
    platform,
    settings::Settings,
    storage::Store,
    toasts::Toasts,
    view::{BoardView, ViewCommand},
};

/// A board with more cells than this is too big for a link as RLE, so it is not even written out.
const MAX_RLE_POPULATION: u128 = 1 << 20;

/// The cause that is given for a link whose contents cannot be unpacked.
pub const DAMAGED: &str = "it is damaged or cut short";

#[derive(Clone, Debug, PartialEq)]
pub enum LinkCommand {
    Copy,
    /// Copy the HTML that shows this board inside another page.
    CopyFrame,
    /// Use this fragment as the link to the board that is shown, for as long as that is not changed.
    Shorten(String),
    /// Open a link or its fragment. A board that interrupts a game may not start running.
    Open {
        text: String,
        may_run: bool,
    },
}

impl Action for LinkCommand {
    fn handle(self, commands: &mut Commands) {
        match self {
            Self::Copy | Self::CopyFrame => {
                commands.run_system_cached_with(copy, self == Self::CopyFrame)
            }
            Self::Shorten(fragment) => commands.run_system_cached_with(shorten, fragment),
            Self::Open { text, may_run } => commands.run_system_cached_with(open, (text, may_run)),
        }
    }
}

/// The fragments that make whole boards by themselves, each with its run and its commentary.
#[derive(Resource, Default)]
pub struct ShortLinks(Vec<(RunId, Arc<Commentary>, String)>);

fn shorten(In(fragment): In<String>, board: Res<LiveBoard>, mut links: ResMut<ShortLinks>) {
    links.0.push((board.moment().run(), board.commentary().clone(), fragment));
}

fn copy(
    In(is_frame): In<bool>,
    (mut board, links): (ResMut<LiveBoard>, Res<ShortLinks>),
    (view, timer, settings): (Res<BoardView>, Res<SimulationTimer>, Res<Settings>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    board.stop_seeking(&mut toasts);
    let mut pattern = board.pattern(settings.options());
    // A tour that an edit has left wholly in the past would only show the present standing still.
    let stops = &pattern.commentary.stops;
    let span =
        stops.first().zip(stops.last()).map(|(first, last)| [first, last].map(|it| it.generation));
    if span.is_some_and(|[first, last]| first < last && last <= pattern.snapshot.generation()) {
        let commentary = Arc::make_mut(&mut pattern.commentary);
        (commentary.stops, commentary.starts_running) = Default::default();
    }
    // A tour is sent in order to be watched, and so is a board in a frame.
    let paused = timer.paused && pattern.commentary.stops.is_empty() && !is_frame;
    let format = Format::suited_to(&pattern.snapshot);
    let is_worth_trying =
        format != Format::RLE || pattern.snapshot.population() <= MAX_RLE_POPULATION;
    let fragment_of = |pattern: &Pattern| {
        let cells = is_worth_trying.then(|| pattern.to_text(format).ok())??;
        let seen = Seen::of(view.visible());
        Shared { speed: timer.speed, paused, cells, seen, view: view.viewpoint }.to_fragment()
    };
    let is_unchanged = |(run, commentary, _): &&(RunId, Arc<Commentary>, String)| {
        *run == board.moment().run()
            && commentary == board.commentary()
            && board.timeline().edits().next().is_none()
    };
    let short = links.0.iter().find(is_unchanged).map(|link| link.2.clone());
    let whole = short.or_else(|| fragment_of(&pattern)).map(|fragment| (fragment, "this board"));
    let shortened = || {
        std::mem::take(&mut pattern.comments).first()?;
        Some((fragment_of(&pattern)?, "this board without its long comments"))
    };
    match whole.or_else(shortened) {
        Some((fragment, _)) if is_frame => {
            let page = platform::link_base().unwrap_or_default();
            let address = format!("{}?bare{fragment}", page.split('?').next().unwrap_or(&page));
            let text = format!(
                r#"<iframe src="{address}" width="640" height="480" title="Life"></iframe>"#
            );
            let news = "Copied the HTML that shows this board in a page of yours.".into();
            commands.perform(ClipboardCommand::SetText { text, news })
        }
        Some((fragment, what)) => hand_out(&fragment, what, &mut commands),
        None => toasts.offer(
            "This board is too big for a link.".into(),
            "Save it as a file".into(),
            FileCommand::AskWhereToSave,
        ),
    }
}

/// Shares or copies the link that ends in `fragment`, with a toast that says that it leads to `what`.
pub fn hand_out(fragment: &str, what: &str, commands: &mut Commands) {
    let page = platform::link_base();
    let news = match page {
        Some(_) => format!("Copied a link to {what}."),
        None => format!("Copied {what} as a code. Paste it into Lifelapse to open it."),
    };
    commands.perform(ClipboardCommand::Share { link: page.unwrap_or_default() + fragment, news });
}

fn open(
    In((text, may_run)): In<(String, bool)>,
    (settings, store, openers): (Res<Settings>, Res<Store>, Res<Openers>),
    mut files: ResMut<FileWork>,
    mut toasts: ResMut<Toasts>,
) {
    let openers = openers.clone();
    let (settings, folder) = (*settings, store.library());
    let load = move || {
        let mut loaded =
            read(&text, &settings, &folder, &openers).context("the link cannot be opened")?;
        if let Loaded::Board(opened) = &mut loaded {
            opened.is_kept = true;
            opened.then.retain(|command| may_run || *command != TimeCommand::TogglePause);
        }
        Ok(loaded)
    };
    files.open(load, &mut toasts);
}

fn read(link: &str, settings: &Settings, folder: &OwnFolder, openers: &Openers) -> Result<Loaded> {
    for opener in &openers.links {
        if let Some(rest) = fragment::after(link, opener.prefix) {
            return (opener.open)(rest).map(Loaded::Other);
        }
    }
    let pattern = |text: &str| text.parse::<Pattern>();
    let opened = match Fragment::of(link).context(DAMAGED)? {
        Fragment::Name(code) if Pattern::is_apgcode(&code) => {
            let opened = Opened::of(pattern(&code)?, &format!("{code:.60}"), settings)?;
            Ok(Opened {
                then: vec![ViewCommand::Fit.into(), TimeCommand::TogglePause.into()],
                ..opened
            })
        }
        Fragment::Name(name) => {
            let unknown = || {
                let near = library::suggestion(&name, folder);
                let hint = near.map(|near| format!(", but it has {near}")).unwrap_or_default();
                anyhow!("the library has no \"{name:.60}\"{hint}")
            };
            Opened::of_entry(&library::named(&name, folder).ok_or_else(unknown)?, settings)
        }
        Fragment::Board(Shared { speed, paused, cells, seen, view }) => {
            let pattern = pattern(&cells)?;
            let subject = seen.and_then(|seen| subject_in(seen.cells()?, &pattern.snapshot));
            let view = subject.map_or(ViewCommand::LookAt(view), ViewCommand::Show);
            let mut then = vec![view.into(), TimeCommand::SetSpeed(speed).into()];
            then.extend((!paused).then_some(TimeCommand::TogglePause.into()));
            Ok(Opened { then, ..Opened::of(pattern, "a shared board", settings)? })
        }
    };
    opened.map(Into::into)
}

/// The part of the sender's view that holds live cells, with some room around them. The empty rest
/// is left out, because on a screen of another shape it would make the cells needlessly small.
fn subject_in(seen: CellRect, cells: &Snapshot) -> Option<CellRect> {
    let Ok(clip) = Clip::cut(cells, seen) else { return Some(seen) };
    with_room(clip.cells().bounds()?).intersection(seen)
}
