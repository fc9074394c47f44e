//! The saved boards that are not on screen, to go back to.

use anyhow::Context;
use bevy::prelude::*;
use lifelapse_core::RunId;

use super::{FileWork, Opened};
use crate::{
    board::LiveBoard,
    command::Command,
    platform::Item,
    settings::Settings,
    storage::{
        Autosave, board_files, load_board,
        saved_board::{Heading, LoadedBoard},
    },
    toasts::Toasts,
    ui::{Page, Panels},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Recent>().add_observer(on_command);
    app.add_systems(Update, list.run_if(is_outdated));
}

/// Whether the list is on screen and has just been opened, or the boards may have changed.
fn is_outdated(
    panels: Res<Panels>,
    (autosave, board): (Res<Autosave>, Res<LiveBoard>),
    mut listed: Local<Option<(u64, RunId)>>,
) -> bool {
    let state = (autosave.edition, board.moment().run());
    let shown = (panels.drawer == Some(Page::Pattern)).then_some(state);
    std::mem::replace(&mut *listed, shown) != *listed && listed.is_some()
}

/// The latest first.
#[derive(Resource, Default, Deref)]
pub struct Recent(Vec<RecentBoard>);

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
    let names = autosave.storage.boards().into_iter();
    let others = names.filter(|name| !autosave.is_in_use(name, board.moment().run()));
    let with_heading = |name: String| RecentBoard {
        heading: board_files::heading(&autosave.storage, &name),
        name,
    };
    recent.0 = others.map(with_heading).collect();
}

fn on_command(
    command: On<Command>,
    (recent, settings): (Res<Recent>, Res<Settings>),
    mut autosave: ResMut<Autosave>,
    mut files: ResMut<FileWork>,
    mut toasts: ResMut<Toasts>,
) {
    let chosen = match *command {
        Command::OpenRecent(index) | Command::DeleteRecent(index) if index < recent.len() => {
            &recent[index]
        }
        _ => return,
    };
    let (storage, name, title) =
        (autosave.storage.clone(), chosen.name.clone(), chosen.title().to_owned());
    if matches!(*command, Command::DeleteRecent(_)) {
        storage.remove(Item::Board(&name));
        return autosave.edition += 1;
    }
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
            then: vec![Command::LookAt(viewpoint), Command::SetSpeed(speed)],
            source: Some(source),
        })
    };
    files.open(load, &mut toasts);
}
