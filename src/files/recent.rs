//! The saved boards that are not on screen, to go back to.

use anyhow::Context;
use bevy::prelude::*;
use lifelapse_core::RunId;

use super::{FileWork, Opened};
use crate::{
    board::LiveBoard,
    command::{FileCommand, TimeCommand, ViewCommand},
    settings::Settings,
    storage::{
        Autosave, board_files, load_board,
        saved_board::{Heading, LoadedBoard},
    },
    toasts::Toasts,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Recent>().add_observer(on_command);
    app.add_systems(Update, list);
}

#[derive(Resource, Default, Deref)]
pub struct Recent {
    /// The latest first.
    #[deref]
    boards: Vec<RecentBoard>,
    is_wanted: bool,
    /// The edition of storage, and the run on screen, that the list was made for.
    listed: Option<(u64, RunId)>,
}

pub struct RecentBoard {
    /// Its name in storage.
    pub name: String,
    /// Missing if this version cannot read it.
    pub heading: Option<Heading>,
}

impl RecentBoard {
    pub fn title(&self) -> &str {
        self.heading.as_ref().map_or(&self.name, |heading| &heading.title)
    }
}

fn list(mut recent: ResMut<Recent>, autosave: Res<Autosave>, board: Res<LiveBoard>) {
    let state = Some((autosave.edition, board.moment().run()));
    if !recent.is_wanted || std::mem::replace(&mut recent.listed, state) == state {
        return;
    }
    let names = autosave.storage.boards().into_iter();
    let others = names.filter(|name| !autosave.is_in_use(name, board.moment().run()));
    let with_heading = |name: String| RecentBoard {
        heading: board_files::heading(&autosave.storage, &name),
        name,
    };
    recent.boards = others.map(with_heading).collect();
}

fn on_command(
    command: On<FileCommand>,
    (mut recent, board, settings): (ResMut<Recent>, Res<LiveBoard>, Res<Settings>),
    mut autosave: ResMut<Autosave>,
    mut files: ResMut<FileWork>,
    mut toasts: ResMut<Toasts>,
) {
    let name = match command.clone() {
        FileCommand::ListRecent(is_wanted) => {
            return (recent.is_wanted, recent.listed) = (is_wanted, None);
        }
        FileCommand::DeleteRecent(name) => return autosave.delete(&name),
        FileCommand::OpenRecent(name) if !autosave.is_in_use(&name, board.moment().run()) => name,
        _ => return,
    };
    let title = recent
        .iter()
        .find(|board| board.name == name)
        .map_or(&*name, RecentBoard::title)
        .to_owned();
    let storage = autosave.storage.clone();
    let options = settings.options();
    let load = move || {
        let read = || load_board(&storage, &name, options)?.context("it is gone");
        let (LoadedBoard { board, about, viewpoint, speed, .. }, source) =
            read().with_context(|| format!("{title} cannot be opened"))?;
        Ok(Opened {
            board,
            about,
            message: format!("Back to “{title}”."),
            warnings: Vec::new(),
            then: vec![ViewCommand::LookAt(viewpoint).into(), TimeCommand::SetSpeed(speed).into()],
            source: Some(source),
        })
    };
    files.open(load, &mut toasts);
}
