//! "How do I make this?": finding the glider collisions that make an object, in the background.

use anyhow::{Context, Result};
use bevy::prelude::*;
use egui_phosphor::regular as icon;
use lifelapse_core::{
    About, Pattern, ReadOptions, Snapshot,
    workbench::{Collision, Target},
};
use lifelapse_files::{OwnFolder, RememberedSearch, library};

use super::making_page;
use crate::{
    board::LiveBoard,
    command::{Perform, handled_by},
    editing::{EditCommand, Editor},
    pace::{AddWork, SHORT_SLEEP},
    platform::Background,
    storage::Store,
    ui::{AddPage, Page, PanelCommand, Section},
};

pub const PAGE: Page =
    Page { name: "Collisions", symbol: icon::ARROWS_IN, section: Some(Section::Board(3)) };

pub fn plugin(app: &mut App) {
    app.init_resource::<Making>().add_systems(Update, collect);
    app.add_work(|making: &Making| making.job.as_ref().map(|_| SHORT_SLEEP));
    let field = app.register_system(making_page::field);
    let entry = app.add_page(PAGE, making_page::show);
    (entry.field, entry.on_open) = (Some(field), Some(MakingCommand::Resume.into()));
}

#[derive(Clone, Debug, PartialEq)]
pub enum MakingCommand {
    /// Look for the selection if there is one, and otherwise show what was last looked for.
    Resume,
    OfSelection,
    /// Look for the object with this name or apgcode, or with none, list the collisions of two gliders.
    OfName(String),
    PickUp(Snapshot),
}

handled_by!(MakingCommand, on_command);

#[derive(Resource, Default)]
pub struct Making {
    /// What is looked for, in words, or why it cannot be. It is `None` before the first search.
    pub subject: Option<Result<Option<String>, String>>,
    pub found: Vec<Collision>,
    job: Option<Background<RememberedSearch>>,
    /// Gives the answers of the job so far.
    watcher: Option<Box<dyn Fn() -> Vec<Collision> + Send + Sync>>,
}

impl Making {
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(Background::progress)
    }

    fn start(&mut self, cells: Result<Option<Snapshot>>, library: &OwnFolder) {
        self.job.take().inspect(Background::cancel);
        self.found.clear();
        let start = || {
            let target = cells?.map(|cells| Target::of(&cells)).transpose()?;
            let name = |target: &Target| {
                let code = target.apgcode();
                library::name_of(code, lifelapse_core::Rule::LIFE)
                    .map_or(format!("{code:.60}"), Into::into)
            };
            let (name, has_three) = (target.as_ref().map(name), target.is_some());
            let search = RememberedSearch::new(target, has_three, library);
            self.watcher = Some(Box::new(search.search.watcher()));
            self.job = Some(Background::start(search)?);
            anyhow::Ok(name)
        };
        self.subject = Some(start().map_err(|error| format!("{error:#}")));
    }
}

fn on_command(
    In(command): In<MakingCommand>,
    mut making: ResMut<Making>,
    (board, editor, store): (Res<LiveBoard>, Editor, Res<Store>),
    mut commands: Commands,
) {
    let library = store.library();
    match command {
        MakingCommand::OfSelection => commands.perform(PanelCommand::OpenPage(PAGE)),
        MakingCommand::Resume if editor.selection.rect().is_some() => {
            making.start(editor.subject(&board).map(Some).map_err(Into::into), &library)
        }
        MakingCommand::Resume if making.subject.is_some() => {}
        MakingCommand::Resume => making.start(Ok(None), &library),
        MakingCommand::OfName(name) => making.start(cells_called(name.trim(), &library), &library),
        MakingCommand::PickUp(cells) => {
            commands.perform(EditCommand::PickUp(cells, About::default()))
        }
    }
}

fn cells_called(name: &str, folder: &OwnFolder) -> Result<Option<Snapshot>> {
    let pattern = match library::named(name, folder) {
        _ if name.is_empty() => return Ok(None),
        Some(entry) => entry.pattern(&ReadOptions::default())?,
        None if Pattern::is_apgcode(name) => name.parse()?,
        None => {
            let hint = library::suggestion(name, folder).map(|near| format!(", but it has {near}"));
            None.with_context(|| {
                format!("the library has no “{name}”{}", hint.unwrap_or_default())
            })?
        }
    };
    Ok(Some(pattern.snapshot))
}

fn collect(mut making: ResMut<Making>) {
    match Background::collect(&mut making.job) {
        Some(Ok(found)) => making.found = found,
        Some(Err(error)) => making.subject = Some(Err(format!("{error:#}"))),
        None if let Some(watcher) = making.watcher.as_ref().filter(|_| making.job.is_some()) => {
            making.found = watcher()
        }
        None => {}
    }
}
