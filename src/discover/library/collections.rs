//! The collections that the library lists, and the cells for their thumbnails. Both are read off the frame.

use std::collections::HashMap;

use bevy::prelude::*;
use lifelapse_core::{Snapshot, job::AtOnce};
use lifelapse_files::{
    OwnFolder,
    library::{
        Entry,
        collection::{Collection, Listing},
    },
};

use super::PAGE;
use crate::{
    command::Perform,
    files::CollectionAdded,
    pace::{AddWork, EVERY_FRAME, SHORT_SLEEP},
    platform::Background,
    storage::{Store, backup::BackupRestored},
    ui::PanelCommand,
};

/// Beyond this many, the cells that have been read for thumbnails are dropped.
const MAX_KEPT: usize = 256;

/// A pattern whose cells take more bytes than this has no thumbnail, since that is drawn in a frame.
const MAX_BYTES: usize = 4 << 20;

pub fn plugin(app: &mut App) {
    app.init_resource::<Collections>().add_systems(Update, update).add_observer(show_added);
    app.add_observer(|_: On<BackupRestored>, mut it: ResMut<Collections>| it.is_listed = false);
    app.add_work(|it: &Collections| {
        let is_reading = it.reading.is_some() || it.wanted.is_some();
        is_reading.then_some(EVERY_FRAME).or(it.listing.as_ref().map(|_| SHORT_SLEEP))
    });
}

/// A pattern of a collection: the index of the collection, and the pattern's among its entries.
pub type Key = (usize, usize);

#[derive(Resource, Default, Deref)]
pub struct Collections {
    #[deref]
    all: Vec<Collection>,
    /// This number goes up whenever the collections change.
    pub edition: u64,
    pub(super) is_listed: bool,
    listing: Option<Background<Listing>>,
    /// The file of a collection that has just been added, until the page has turned to it.
    pub added: Option<String>,
    /// The cells that have been read, or `None` for a pattern that has no thumbnail.
    cells: HashMap<Key, Option<Snapshot>>,
    /// The first pattern on screen whose cells have not been read.
    wanted: Option<Key>,
    reading: Option<(Key, Background<AtOnce<Option<Snapshot>>>)>,
}

impl Collections {
    pub fn list(&mut self, library: OwnFolder) {
        // If no thread can be started, the list stays as it was.
        self.is_listed = Background::restart(&mut self.listing, Listing::new(library)).is_ok();
    }

    pub fn is_listing(&self) -> bool {
        self.listing.is_some()
    }

    pub fn entry(&self, (collection, index): Key) -> &Entry {
        &self.all[collection].entries[index]
    }

    /// The cells for a thumbnail, once it is known whether there are any. Until then they are asked for.
    pub fn cells(&mut self, key: Key) -> Option<Option<&Snapshot>> {
        if !self.cells.contains_key(&key) {
            self.wanted.get_or_insert(key);
        }
        self.cells.get(&key).map(Option::as_ref)
    }
}

fn show_added(
    added: On<CollectionAdded>,
    mut collections: ResMut<Collections>,
    store: Res<Store>,
    mut commands: Commands,
) {
    collections.added = Some(added.0.clone());
    collections.list(store.library());
    commands.perform(PanelCommand::OpenPage(PAGE));
}

fn update(mut collections: ResMut<Collections>) {
    let it = &mut *collections;
    if let Some(Ok(all)) = Background::collect(&mut it.listing) {
        (it.all, it.edition, it.wanted, it.reading) = (all, it.edition + 1, None, None);
        it.cells.clear();
    }
    if let Some((key, job)) = it.reading.take_if(|(_, job)| job.has_ended()) {
        if it.cells.len() >= MAX_KEPT {
            it.cells.clear();
        }
        it.cells.insert(key, job.wait().ok().flatten().flatten());
    }
    if let Some(key) =
        it.wanted.take().filter(|key| it.reading.is_none() && !it.cells.contains_key(key))
    {
        let entry = it.entry(key).clone();
        let job =
            AtOnce::new(move || Ok(entry.small_cells().filter(|cells| cells.bytes() <= MAX_BYTES)));
        it.reading = Background::start(job).ok().map(|job| (key, job));
    }
}
