//! The saved boards that are not on screen, to go back to.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use lifelapse_core::{Pattern, RunId, job::AtOnce};

use super::{FileWork, Opened};
use crate::{
    board::timer::TimeCommand,
    command::handled_by,
    open_boards::OwnBoard,
    pace::{AddWork, EVERY_FRAME},
    platform::{Background, Item, Storage},
    settings::Settings,
    storage::{
        Autosave, Store, board_files, load_board,
        saved_board::{self, Heading, LoadedBoard},
    },
    toasts::Toasts,
    view::ViewCommand,
};

/// A saved board that is larger than this has no thumbnail, and must be opened before it can be
/// named.
const MAX_LISTED_BYTES: u64 = 4 << 20;

pub fn plugin(app: &mut App) {
    app.init_resource::<Recent>();
    app.add_work(|recent: &Recent| recent.reading.as_ref().map(|_| EVERY_FRAME));
    app.add_systems(Update, (list, read_patterns).chain());
}

#[derive(Clone, Debug, PartialEq)]
pub enum RecentCommand {
    /// Start or stop keeping the list of recent boards up to date.
    List(bool),
    /// These two take a board's name in storage.
    Open(String),
    Delete(String),
    /// Name and describe a recent board, or with no name in storage, the board on screen.
    Describe {
        stored: Option<String>,
        name: String,
        comments: String,
    },
}

handled_by!(RecentCommand, on_command);

#[derive(Resource, Default, Deref)]
pub struct Recent {
    /// The saved boards, with the latest first.
    #[deref]
    boards: Vec<RecentBoard>,
    is_wanted: bool,
    /// The edition of storage, and the run on screen, that the list was made for.
    listed: Option<(u64, RunId)>,
    /// The name of the board whose cells are being read, and the job that reads them.
    reading: Option<(String, Background<AtOnce<Pattern>>)>,
}

pub struct RecentBoard {
    /// The board's name in storage.
    pub name: String,
    /// The file's heading, or `None` if this version cannot read it.
    pub heading: Option<Heading>,
    /// The board's cells and notes. The outer `None` means not yet read, and the inner one
    /// unreadable.
    pub pattern: Option<Option<Pattern>>,
}

impl RecentBoard {
    pub fn title(&self) -> &str {
        self.heading.as_ref().map_or(&self.name, |heading| &heading.title)
    }
}

fn list(mut recent: ResMut<Recent>, autosave: Res<Autosave>, store: Res<Store>, board: OwnBoard) {
    let state = Some((autosave.edition, board.moment().run()));
    if !recent.is_wanted || std::mem::replace(&mut recent.listed, state) == state {
        return;
    }
    let names = store.boards().into_iter();
    let open = board.open_runs();
    let others = names.filter(|name| !autosave.is_in_use(name, &open));
    let mut old: HashMap<_, _> =
        recent.boards.drain(..).map(|board| (board.name.clone(), board)).collect();
    let with_heading = |name: String| {
        let heading = board_files::heading(&store, &name);
        let pattern =
            old.remove(&name).filter(|old| old.heading == heading).and_then(|old| old.pattern);
        RecentBoard { name, heading, pattern }
    };
    recent.boards = others.map(with_heading).collect();
}

fn read_small(storage: &Storage, name: &str) -> Result<String> {
    let text = storage.read_start(Item::Board(name), MAX_LISTED_BYTES)?.context("it is gone")?;
    ensure!((text.len() as u64) < MAX_LISTED_BYTES, "it is large, and must be opened first");
    Ok(text)
}

/// Reads the cells of the listed boards for their thumbnails, one board at a time and off the
/// frame.
fn read_patterns(mut recent: ResMut<Recent>, store: Res<Store>) {
    let Recent { boards, reading, is_wanted, .. } = &mut *recent;
    if let Some((name, job)) = reading.take_if(|(_, job)| job.has_ended())
        && let Some(board) = boards.iter_mut().find(|board| board.name == name)
    {
        board.pattern = Some(job.wait().ok().flatten());
    }
    let unread = boards.iter().find(|board| board.pattern.is_none());
    if let Some(board) = unread.filter(|_| *is_wanted && reading.is_none()) {
        let (storage, name) = (store.clone(), board.name.clone());
        let job = AtOnce::new(move || saved_board::present_in(&read_small(&storage, &name)?));
        *reading = Background::start(job).ok().map(|job| (board.name.clone(), job));
    }
}

fn describe(
    In((stored, name, comments)): In<(Option<String>, String, String)>,
    (mut recent, mut board): (ResMut<Recent>, OwnBoard),
    (mut autosave, store): (ResMut<Autosave>, Res<Store>),
    mut toasts: ResMut<Toasts>,
) {
    let shown = board.moment().run();
    let runs = match &stored {
        Some(stored) => {
            for board in recent.boards.iter_mut().filter(|board| board.name == *stored) {
                board.pattern = None;
            }
            let mut rewrite = || {
                ensure!(
                    !autosave.is_in_use(stored, &board.open_runs()),
                    "it is being saved just now"
                );
                let text = read_small(&store, stored)?;
                let text =
                    saved_board::redescribed(&text, |about| about.describe(&name, &comments))?;
                autosave.rewrite(stored, &text)
            };
            let runs = rewrite().context("the board was not renamed");
            runs.inspect_err(|error| toasts.report(error)).unwrap_or_default()
        }
        None => {
            autosave.note_described(shown);
            vec![shown]
        }
    };
    runs.into_iter().for_each(|run| board.about_mut(run).describe(&name, &comments));
}

fn on_command(
    In(command): In<RecentCommand>,
    (mut recent, board, settings): (ResMut<Recent>, OwnBoard, Res<Settings>),
    (mut autosave, store): (ResMut<Autosave>, Res<Store>),
    (mut files, mut toasts): (ResMut<FileWork>, ResMut<Toasts>),
    mut commands: Commands,
) {
    let name = match command {
        RecentCommand::List(is_wanted) => {
            return (recent.is_wanted, recent.listed) = (is_wanted, None);
        }
        RecentCommand::Delete(name) => return autosave.delete(&name),
        RecentCommand::Open(name) if autosave.is_in_use(&name, &board.open_runs()) => return,
        RecentCommand::Open(name) => name,
        RecentCommand::Describe { stored, name, comments } => {
            return commands.run_system_cached_with(describe, (stored, name, comments));
        }
    };
    let listed = recent.iter().find(|board| board.name == name);
    let title = listed.map_or(&*name, RecentBoard::title).to_owned();
    let storage = store.clone();
    let options = settings.options();
    let load = move || {
        let read = || load_board(&storage, &name, options)?.context("it is gone");
        let (LoadedBoard { board, about, viewpoint, speed, .. }, source) =
            read().with_context(|| format!("{title} cannot be opened"))?;
        Ok(Opened {
            board,
            about,
            message: format!("You are back at “{title}”."),
            warnings: Vec::new(),
            then: vec![ViewCommand::LookAt(viewpoint).into(), TimeCommand::SetSpeed(speed).into()],
            source: Some(source),
            is_kept: false,
            has_own_tab: false,
        })
    };
    files.open(load, &mut toasts);
}
