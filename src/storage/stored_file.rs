//! A file that a feature keeps in storage, such as the puzzles' progress.
//!
//! Several windows may share the file, so a write merges this window's changes into what is stored.
//! Changes are written off the frame, and the rescue writes any that are left when the game ends.

use std::{
    mem,
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use lifelapse_core::{Deadline, job::AtOnce};

use super::{Store, backup::BackupRestored, is_damage, set_aside};
use crate::{
    pace::{AddWork, SHORT_SLEEP},
    platform::{Background, Item, Storage, locked},
    schedule::Stage,
    toasts::Toasts,
};

/// What a stored file holds.
pub trait Contents: Clone + Default + Send + Sync + 'static {
    /// The file's name, with no extension.
    const NAME: &str;
    /// What messages call the file, as the start of a sentence.
    const SUBJECT: &str;

    /// Empty text must give the default, since that is how a missing file is read.
    fn parse(text: &str) -> Result<Self>;
    fn to_text(&self) -> Result<String>;
    /// Takes in later changes. Taking the same ones in twice must do no more than once.
    fn merge(&mut self, later: Self);

    /// What is stored. A damaged file is set aside and counts as empty, and gives a warning.
    fn load(storage: &Storage) -> Result<(Self, Option<String>)> {
        let item = Item::File(Self::NAME);
        match storage.read(item).and_then(|text| Self::parse(&text.unwrap_or_default())) {
            Err(cause) if is_damage(&cause) => {
                Ok((Self::default(), Some(set_aside(storage, item, Self::SUBJECT, &cause))))
            }
            read => Ok((read?, None)),
        }
    }

    /// Merges these changes into the stored file. Returns a warning if that had to be set aside.
    fn save(self, storage: &Storage) -> Result<Option<String>> {
        let (item, (mut all, warning)) = (Item::File(Self::NAME), Self::load(storage)?);
        let is_in_the_way = warning.is_some() && storage.holds(item);
        ensure!(!is_in_the_way, "{} cannot be read or set aside", storage.describe(item));
        all.merge(self);
        storage.write(item, &all.to_text()?)?;
        Ok(warning)
    }
}

pub trait AddStoredFile {
    /// Adds the resource `StoredFile<T>`, and has its file saved, backed up and restored.
    fn add_stored_file<T: Contents>(&mut self);
}

impl AddStoredFile for App {
    fn add_stored_file<T: Contents>(&mut self) {
        let store = self.world().resource::<Store>();
        let changes = Arc::new(Changes::<T> {
            storage: store.storage.clone(),
            all: default(),
            is_unsaved: default(),
            writing: default(),
            warning: default(),
        });
        store.rescue.add_file(changes.clone());
        self.insert_resource(StoredFile { contents: T::default(), changes, writer: default() });
        self.add_systems(Last, write_changes::<T>.in_set(Stage::Store));
        self.add_observer(
            |_: On<BackupRestored>, mut file: ResMut<StoredFile<T>>, mut toasts: ResMut<Toasts>| {
                file.load(&mut toasts)
            },
        );
        self.add_work(|StoredFile { writer, .. }: &StoredFile<T>| {
            (writer.has_changes || writer.job.is_some()).then_some(SHORT_SLEEP)
        });
    }
}

/// A stored file as it was when it was last loaded, with this window's changes.
#[derive(Resource, Deref)]
pub struct StoredFile<T: Contents> {
    #[deref]
    contents: T,
    changes: Arc<Changes<T>>,
    writer: Writer,
}

/// The state of writing a file off the frame.
#[derive(Default)]
struct Writer {
    job: Option<Background<AtOnce<()>>>,
    /// Whether there has been a change since the latest write began.
    has_changes: bool,
    has_failed: bool,
    /// When the changes are to be written, if that is not at once.
    due: Option<Deadline>,
}

impl<T: Contents> StoredFile<T> {
    /// Reads the file again, since another window may have added to it.
    pub fn load(&mut self, toasts: &mut Toasts) {
        match T::load(&self.changes.storage) {
            Ok((stored, warning)) => {
                self.contents = stored;
                self.contents.merge(locked(&self.changes.all).clone());
                toasts.warn_all(warning);
            }
            Err(cause) => toasts.warn(format!(
                "{} could not be read: {cause:#}. It was left as it is.",
                T::SUBJECT
            )),
        }
    }

    /// Merges `change` in, and has it written after `delay`, together with any that follow it.
    pub fn change(&mut self, change: T, delay: Duration) {
        self.contents.merge(change.clone());
        locked(&self.changes.all).merge(change);
        self.changes.is_unsaved.store(true, SeqCst);
        self.writer.has_changes = true;
        self.writer.due.get_or_insert_with(|| Deadline::after(delay));
    }

    /// Has the changes so far written with no further delay.
    pub fn hurry(&mut self) {
        self.writer.due = None;
    }
}

fn write_changes<T: Contents>(mut file: ResMut<StoredFile<T>>, mut toasts: ResMut<Toasts>) {
    let StoredFile { changes, writer, .. } = file.bypass_change_detection();
    if let Some(outcome) = Background::collect(&mut writer.job) {
        // Each change tries a failed write again, and one toast is enough for all those tries.
        let had_failed = mem::replace(&mut writer.has_failed, outcome.is_err());
        if let (Err(error), false) = (outcome, had_failed) {
            toasts.warn(format!("{error:#}."));
        }
    }
    toasts.warn_all(locked(&changes.warning).take());
    if writer.has_changes && writer.job.is_none() && writer.due.is_none_or(Deadline::has_passed) {
        let changes = Arc::clone(changes);
        writer.job = Background::start(AtOnce::new(move || changes.flush())).ok();
        writer.has_changes = writer.job.is_none();
        writer.due = None;
    }
}

/// What the threads that write a file share with the frame.
struct Changes<T> {
    storage: Storage,
    /// Every change that this window has made. All are written each time, in case another window's
    /// write has overtaken an earlier one.
    all: Mutex<T>,
    is_unsaved: AtomicBool,
    /// This lock is held during a write, so that a rescue waits for one that is under way.
    writing: Mutex<()>,
    /// A warning from a write, which waits here for a frame to show it in.
    warning: Mutex<Option<String>>,
}

/// A stored file with its type left out, for the rescue and for backups.
pub(super) trait AnyFile: Send + Sync {
    fn name(&self) -> &'static str;
    /// Writes the changes that are not yet stored.
    fn flush(&self) -> Result<()>;
    /// Adds what another machine's file holds. Where the two disagree, what is stored here stays.
    fn restore(&self, text: &str) -> Result<()>;
}

impl<T: Contents> AnyFile for Changes<T> {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn flush(&self) -> Result<()> {
        let _writing = locked(&self.writing);
        if !self.is_unsaved.swap(false, SeqCst) {
            return Ok(());
        }
        let changes = locked(&self.all).clone();
        let saved =
            changes.save(&self.storage).inspect_err(|_| self.is_unsaved.store(true, SeqCst));
        if let Some(warning) = saved.with_context(|| format!("{} was not saved", T::SUBJECT))? {
            *locked(&self.warning) = Some(warning);
        }
        Ok(())
    }

    fn restore(&self, text: &str) -> Result<()> {
        let _writing = locked(&self.writing);
        let mut restored = T::parse(text)?;
        restored.merge(T::load(&self.storage)?.0);
        restored.save(&self.storage).map(drop)
    }
}
