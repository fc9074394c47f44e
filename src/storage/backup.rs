//! Everything that the player has made, as one zip archive that is laid out like the storage folder.
//!
//! Restoring adds to what is stored. It replaces no board and no file, so it can be done twice, or on
//! a machine that has things of its own.

use std::{
    collections::HashSet,
    io::{Cursor, Read, Seek, Write},
};

use anyhow::{Context, Error, Result, ensure};
use bevy::prelude::Event;
use lifelapse_core::{Format, Pattern};
use lifelapse_files::{OwnFolder, library::collection};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{
    Store, board_files,
    saved_board::Heading,
    settings_file,
    versioned::{self, FORMAT},
};
use crate::{
    platform::{self, Item, Storage},
    settings::Settings,
};

/// The file that tells a backup from an archive of patterns. It holds the format's version.
const MARKER: &str = "lifelapse-backup.toml";

/// The most that one file of a backup may inflate to, which is the most that storage takes.
const MAX_FILE_BYTES: u64 = 512 << 20;

/// The most that all the files of a backup may inflate to. On a device with less memory, that is
/// the limit.
const MAX_MEBIBYTES: u64 = 8192;

const MAX_FILES: usize = 100_000;

/// A backup has been added to storage, so whoever keeps a copy of a stored file should read it again.
#[derive(Event)]
pub struct BackupRestored;

/// The outcome of restoring a backup.
#[derive(Default)]
pub struct Restoration {
    /// How many boards, and how many files of the library, the rules and the collections, were not here before.
    pub boards: u64,
    pub own_files: u64,
    pub settings: Option<Settings>,
    /// The errors of the files that could not be restored. The other files are restored all the
    /// same.
    pub failures: Vec<Error>,
}

fn own_folders(storage: &Storage) -> [(&'static str, OwnFolder); 3] {
    let collections = collection::folder_of(&storage.library());
    [("library", storage.library()), ("rules", storage.rules()), ("collections", collections)]
}

pub fn write(storage: &Store, out: impl Write + Seek) -> Result<()> {
    let mut archive = ZipWriter::new(out);
    let mut add = |name: &str, bytes: &[u8]| {
        // The quickest compression is used, because on the web the page waits for it.
        archive.start_file(name, SimpleFileOptions::default().compression_level(Some(1)))?;
        anyhow::Ok(archive.write_all(bytes)?)
    };
    let marker = format!("# Open this archive in Lifelapse to restore it.\nformat = {FORMAT}\n");
    add(MARKER, marker.as_bytes())?;
    // The oldest board comes first, so that restoring them in turn keeps their order.
    let boards = storage.boards();
    let boards = boards.iter().rev().map(|name| (format!("boards/{name}.toml"), Item::Board(name)));
    let files = storage.rescue.files().into_iter().map(|file| file.name());
    let files = files.map(|name| (format!("{name}.toml"), Item::File(name)));
    for (name, item) in
        [("settings.toml".into(), Item::Settings)].into_iter().chain(files).chain(boards)
    {
        let text = storage.read(item).with_context(|| format!("cannot read {name}"))?;
        text.map_or(Ok(()), |text| add(&name, text.as_bytes()))?;
    }
    for (folder_name, folder) in own_folders(storage) {
        for (file, _) in folder.files() {
            let bytes = folder.read(&file).with_context(|| format!("cannot read {file}"))?;
            add(&format!("{folder_name}/{file}"), &bytes)?;
        }
    }
    Ok(archive.finish()?.flush()?)
}

pub fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK")
        && ZipArchive::new(Cursor::new(bytes)).is_ok_and(|zip| zip.index_for_name(MARKER).is_some())
}

pub fn restore(storage: &Store, bytes: &[u8]) -> Result<Restoration> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mebibytes = platform::allowances().engine.min(MAX_MEBIBYTES);
    ensure!(archive.len() <= MAX_FILES, "the backup has more than 100,000 files");
    ensure!(
        archive.decompressed_size().is_none_or(|size| size <= u128::from(mebibytes) << 20),
        "the backup holds more than the limit of {mebibytes} MiB"
    );
    let names = Vec::from_iter(archive.file_names().map(str::to_owned));
    let mut room = mebibytes << 20;
    let mut contents = |name: &str| {
        // The sizes that an archive states may be wrong, or missing.
        let (most, mut bytes) = (room.min(MAX_FILE_BYTES), Vec::new());
        let read = archive.by_name(name)?.take(most + 1).read_to_end(&mut bytes);
        room = room.saturating_sub(bytes.len() as u64);
        ensure!(read? as u64 <= most, "it is larger than the limit");
        Ok(bytes)
    };
    versioned::parse(str::from_utf8(&contents(MARKER)?)?)?;

    let text_of = |name: String| storage.read(Item::Board(&name)).ok()?;
    let stored = storage.boards().into_iter().filter_map(text_of);
    let known_boards = stored.map(|text| board_files::hash(&text)).collect();
    let mut restorer = Restorer { storage, known_boards, outcome: Restoration::default() };
    for name in names.iter().filter(|name| *name != MARKER && !name.ends_with('/')) {
        let restored = contents(name).and_then(|bytes| restorer.add(name, &bytes));
        restorer.outcome.failures.extend(restored.with_context(|| format!("{name:.80}")).err());
    }
    Ok(restorer.outcome)
}

struct Restorer<'a> {
    storage: &'a Store,
    /// A hash of the text of each board that is stored.
    known_boards: HashSet<u64>,
    outcome: Restoration,
}

impl Restorer<'_> {
    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let (storage, text) = (self.storage, || str::from_utf8(bytes));
        let (folder, file) = name.split_once('/').unwrap_or(("", name));
        // A name from an archive must not lead out of its folder, on any system.
        let is_odd = |c: char| c.is_control() || "/\\:".contains(c);
        ensure!(!file.starts_with('.') && !file.contains(is_odd), "that is no name for a file");
        let own = own_folders(storage).into_iter().find(|(name, _)| *name == folder);
        let stored =
            storage.rescue.files().into_iter().find(|it| name == format!("{}.toml", it.name()));
        match (own, folder, file) {
            (Some((_, own)), ..) => self.add_own_file(&own, file, bytes)?,
            (_, "boards", _) => self.add_board(text()?)?,
            (_, "", "settings.toml") => {
                self.outcome.settings = Some(settings_file::parse(text()?)?)
            }
            _ => stored.context("it is not a file that a backup has")?.restore(text()?)?,
        }
        Ok(())
    }

    /// A board gets a new name, since its old one may be that of a window that is still open.
    fn add_board(&mut self, text: &str) -> Result<()> {
        Heading::parse(text)?;
        if self.known_boards.insert(board_files::hash(text)) {
            self.storage.write(Item::Board(&board_files::new_name()), text)?;
            self.outcome.boards += 1;
        }
        Ok(())
    }

    /// Where another file has the name already, this one gets a number.
    fn add_own_file(&mut self, folder: &OwnFolder, file: &str, bytes: &[u8]) -> Result<()> {
        let (stem, ending) = file.split_once('.').unwrap_or((file, "rle"));
        // A page stores only text, so there a picture or a compressed pattern becomes a plain one.
        if !platform::HAS_FOLDERS && str::from_utf8(bytes).is_err() {
            let pattern = Pattern::read(bytes, None)?;
            let format = Format::suited_to(&pattern.snapshot);
            let (file, text) = (format!("{stem}.{}", format.extension()), pattern.to_text(format)?);
            return self.add_own_file(folder, &file, text.as_bytes());
        }
        let taken: HashSet<_> = folder.files().into_iter().map(|it| it.0.to_lowercase()).collect();
        let numbered = (2..).map(|number| format!("{stem}-{number}.{ending}"));
        for name in [file.to_owned()].into_iter().chain(numbered) {
            if !taken.contains(&name.to_lowercase()) {
                folder.write(&name, bytes)?;
                self.outcome.own_files += 1;
                break;
            } else if folder.read(&name).is_ok_and(|stored| stored == bytes) {
                break;
            }
        }
        Ok(())
    }
}
