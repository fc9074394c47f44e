//! Sharing a board or a puzzle as a link.

mod fragment;

use anyhow::{Context, Result, anyhow};
use bevy::prelude::*;
use lifelapse_core::{Format, Pattern};
use lifelapse_files::{OwnFolder, library};
use lifelapse_puzzle::Puzzle;

use self::fragment::Shared;
pub use self::fragment::{Fragment, SharedPuzzle};
use super::{FileWork, Loaded, Opened};
use crate::{
    board::{LiveBoard, timer::SimulationTimer},
    command::{ClipboardCommand, FileCommand, PuzzleCommand, TimeCommand, ViewCommand},
    platform,
    settings::Settings,
    storage::Autosave,
    toasts::Toasts,
    view::BoardView,
};

/// The most cells that are tried as RLE.
const MAX_RLE_POPULATION: u128 = 1 << 20;

pub fn plugin(app: &mut App) {
    app.add_observer(copy).add_observer(open);
}

fn copy(
    command: On<FileCommand>,
    mut board: ResMut<LiveBoard>,
    (view, timer): (Res<BoardView>, Res<SimulationTimer>),
    mut toasts: ResMut<Toasts>,
    mut commands: Commands,
) {
    if *command != FileCommand::CopyLink || board.is_puzzle() {
        return;
    }
    board.stop_seeking(&mut toasts);
    let mut pattern = board.pattern();
    let format = Format::suited_to(&pattern.snapshot);
    let is_worth_trying =
        format != Format::RLE || pattern.snapshot.population() <= MAX_RLE_POPULATION;
    let fragment_of = |pattern: &Pattern| {
        let cells = is_worth_trying.then(|| pattern.to_text(format).ok())??;
        Shared { speed: timer.speed, paused: timer.paused, cells, view: view.viewpoint }
            .to_fragment()
    };
    let whole = fragment_of(&pattern).map(|fragment| (fragment, "this board"));
    let shortened = || {
        std::mem::take(&mut pattern.comments).first()?;
        Some((fragment_of(&pattern)?, "this board without its long comments"))
    };
    match whole.or_else(shortened) {
        Some((fragment, what)) => hand_out(&fragment, what, &mut commands),
        None => toasts.offer(
            "This board is too big for a link.".into(),
            "Save it as a file".into(),
            FileCommand::AskWhereToSave,
        ),
    }
}

/// Copies the link that ends in `fragment`, and says that it is to `what`.
pub fn hand_out(fragment: &str, what: &str, commands: &mut Commands) {
    let page = platform::link_base();
    let news = match page {
        Some(_) => format!("Copied a link to {what}."),
        None => format!(
            "Copied {what} as a code, to paste into Lifelapse. This build knows no web page to link to."
        ),
    };
    commands.trigger(ClipboardCommand::SetText { text: page.unwrap_or_default() + fragment, news });
}

fn open(
    command: On<FileCommand>,
    (settings, autosave): (Res<Settings>, Res<Autosave>),
    mut files: ResMut<FileWork>,
    mut toasts: ResMut<Toasts>,
) {
    let FileCommand::OpenLink { text, may_run } = command.clone() else { return };
    let (settings, folder) = (*settings, autosave.storage.library());
    let load = move || {
        let mut loaded = read(&text, &settings, &folder).context("the link cannot be opened")?;
        if let Loaded::Board(opened) = &mut loaded {
            opened.is_kept = true;
            opened.then.retain(|command| may_run || *command != TimeCommand::TogglePause.into());
        }
        Ok(loaded)
    };
    files.open(load, &mut toasts);
}

fn read(link: &str, settings: &Settings, folder: &OwnFolder) -> Result<Loaded> {
    let pattern = |text: &str| text.parse::<Pattern>();
    let opened = match Fragment::of(link).context("it is damaged or cut short")? {
        Fragment::Puzzle(shared) => return read_puzzle(shared),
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
        Fragment::Board(Shared { speed, paused, cells, view }) => {
            let mut then =
                vec![ViewCommand::LookAt(view).into(), TimeCommand::SetSpeed(speed).into()];
            then.extend((!paused).then_some(TimeCommand::TogglePause.into()));
            Ok(Opened { then, ..Opened::of(pattern(&cells)?, "a shared board", settings)? })
        }
    };
    opened.map(Into::into)
}

fn read_puzzle(SharedPuzzle { name, file, answer }: SharedPuzzle) -> Result<Loaded> {
    let puzzle = match (file, name.unwrap_or_default()) {
        (Some(file), _) => Puzzle::read(file.as_bytes())?.into(),
        (None, name) => lifelapse_puzzle::named(&name)
            .with_context(|| format!("there is no puzzle called \"{name:.60}\""))?,
    };
    let answer = answer.map(|answer| puzzle.read_drawing(&answer)).transpose()?;
    Ok(Loaded::Other(Box::new(PuzzleCommand::Open(puzzle, answer).into())))
}
