//! The saved boards that are not on screen, to go back to.

use anyhow::Context;
use bevy::prelude::*;

use super::{
    Autosave,
    saved_board::{Arrival, HEADING_BYTES, Heading},
};
use crate::{
    command::Command,
    files::{FileWork, Opened},
    platform::Item,
    settings::Settings,
    toasts::Toasts,
    ui::{Page, Panels},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Recent>().add_observer(obey);
    app.add_systems(Update, list.run_if(is_outdated));
}

/// Whether the list is on screen and has just been opened, or the boards may have changed.
fn is_outdated(
    panels: Res<Panels>,
    autosave: Res<Autosave>,
    mut listed: Local<Option<(String, Option<String>, bool)>>,
) -> bool {
    let state = || (autosave.name.clone(), autosave.predecessor.clone(), autosave.is_saving());
    let shown = (panels.drawer == Some(Page::Pattern)).then(state);
    std::mem::replace(&mut *listed, shown) != *listed && listed.is_some()
}

/// Each with its name in storage, the latest first.
#[derive(Resource, Default, Deref)]
pub struct Recent(Vec<(String, Heading)>);

fn list(mut recent: ResMut<Recent>, autosave: Res<Autosave>) {
    let Autosave { storage, name: own, predecessor, .. } = &*autosave;
    let others = storage
        .boards()
        .into_iter()
        .filter(|name| name != own && Some(name) != predecessor.as_ref());
    let with_heading = |name: String| {
        let text = storage.read_start(Item::Board(&name), HEADING_BYTES).ok()??;
        Some((name, Heading::parse(&text).ok()?))
    };
    recent.0 = others.filter_map(with_heading).collect();
}

fn obey(
    command: On<Command>,
    (recent, autosave, settings): (Res<Recent>, Res<Autosave>, Res<Settings>),
    mut files: ResMut<FileWork>,
    mut toasts: ResMut<Toasts>,
) {
    let (name, heading) = match *command {
        Command::OpenRecent(index) if index < recent.len() => &recent[index],
        _ => return,
    };
    let (storage, name, title) = (autosave.storage.clone(), name.clone(), heading.title.clone());
    let options = settings.options();
    let load = move || {
        let read =
            || Arrival::parse(&storage.read(Item::Board(&name))?.context("it is gone")?, options);
        let Arrival { board, about, viewpoint, speed } =
            read().with_context(|| format!("{title} cannot be opened"))?;
        let then = vec![Command::LookAt(viewpoint), Command::SetSpeed(speed)];
        Ok(Opened {
            board,
            about,
            greeting: format!("Back to “{title}”."),
            warnings: Vec::new(),
            then,
            saved_as: Some(name),
        })
    };
    files.open(load, &mut toasts);
}
