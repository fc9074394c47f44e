//! Collections, which are folders and zip archives of patterns that the library lists.
//!
//! Each that the player has added has one text file in the folder `collections`. A `.folder` file holds
//! a folder's path, and a `.base64` file a copy of an archive, since a browser stores only text.

use std::{
    io::{Cursor, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};
use lifelapse_core::{
    About, Deadline, Pattern, ReadOptions, Rule,
    job::{Job, Progress},
};
use zip::ZipArchive;

use super::{Deleted, Entry, Section, Source, one_line, slug, stem_of, tables_for};
use crate::OwnFolder;

/// The endings of the files that are listed, each perhaps followed by `.gz`.
const ENDINGS: [&str; 8] = ["rle", "mc", "cells", "lif", "life", "l", "mcl", "zip"];

/// The most patterns that a collection lists.
const MAX_PATTERNS: usize = 50_000;

/// The largest archive that is added, and the most that one of its files may inflate to.
const MAX_ARCHIVE_BYTES: usize = 64 << 20;
const MAX_FILE_BYTES: u64 = 256 << 20;

/// A file's name and description are looked for in this many bytes at its start.
const HEAD_BYTES: u64 = 4096;

type Archive = ZipArchive<Cursor<Arc<[u8]>>>;

/// Where a collection's files are.
#[derive(Debug)]
pub(super) enum Place {
    Folder(PathBuf),
    Archive(Archive),
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// A folder or an archive of patterns, as it was when it was listed.
#[derive(Clone, Debug, PartialEq)]
pub struct Collection {
    /// The name of the folder or the archive.
    pub name: String,
    /// The patterns, in the order of their paths. Their cells have not been read.
    pub entries: Vec<Entry>,
    /// Why some or all of the patterns are not listed, if they are not.
    pub trouble: Option<String>,
    /// The collection's file, unless it is an installed Golly's.
    pub file: Option<String>,
}

/// The player's folder of collections, given that of their own patterns.
pub fn folder_of(library: &OwnFolder) -> OwnFolder {
    library.beside("collections")
}

/// Whether `bytes` are a zip archive of several patterns.
pub fn is_archive_of_patterns(bytes: &[u8]) -> bool {
    let patterns = |zip: ZipArchive<_>| zip.file_names().filter(|path| is_listed(path)).count();
    bytes.starts_with(b"PK") && ZipArchive::new(Cursor::new(bytes)).map_or(0, patterns) > 1
}

/// Adds a copy of an archive as a collection, and returns the name of its file.
pub fn add_archive(name: &str, bytes: &[u8], library: &OwnFolder) -> Result<String> {
    ensure!(bytes.len() <= MAX_ARCHIVE_BYTES, "an archive of patterns may have at most 64 MiB");
    add(stem_of(name), "base64", &STANDARD.encode(bytes), library)
}

/// Adds a folder as a collection, and returns the name of its file. The folder is only ever read.
pub fn add_folder(path: &Path, library: &OwnFolder) -> Result<String> {
    let path = std::path::absolute(path)?;
    let text = path.to_str().context("its path is not valid Unicode")?;
    add(&path.file_name().unwrap_or(text.as_ref()).to_string_lossy(), "folder", text, library)
}

/// Stores a collection's name and then its contents, unless just that is stored already.
fn add(name: &str, ending: &str, contents: &str, library: &OwnFolder) -> Result<String> {
    let (folder, text) = (folder_of(library), format!("{}\n{contents}", one_line(name)));
    let is_same = |(file, bytes): &(String, u64)| {
        *bytes == text.len() as u64 && folder.read(file).is_ok_and(|it| it == text.as_bytes())
    };
    if let Some((file, _)) = folder.files().into_iter().find(is_same) {
        return Ok(file);
    }
    let stem = Some(slug(name)).filter(|it| !it.is_empty()).unwrap_or("patterns".into());
    let file = folder.free_name(&format!("{stem}.{ending}"))?;
    folder.add(&file, text).map(|_| file)
}

/// Takes the collection with this `file` out of the library, and returns what can bring it back.
pub fn remove(file: &str, library: &OwnFolder) -> Result<Deleted> {
    Deleted::from(&folder_of(library), file)
}

fn is_listed(path: &str) -> bool {
    // macOS adds a hidden file to an archive beside each real one.
    let is_hidden = path.split(['/', '\\']).any(|part| part.starts_with('.') && part != ".");
    let path = path.to_lowercase();
    let ending = path.strip_suffix(".gz").unwrap_or(&path).rsplit_once('.');
    !is_hidden && ending.is_some_and(|(_, ending)| ENDINGS.contains(&ending))
}

impl Place {
    /// Reads a collection's file, and returns the collection's name too.
    fn of(file: &str, library: &OwnFolder) -> Result<(String, Self)> {
        let text = String::from_utf8(folder_of(library).read(file)?)?;
        let (name, contents) = text.split_once('\n').context("its file is damaged")?;
        let place = match file.ends_with(".folder") {
            true => Self::Folder(contents.trim_end_matches(['\r', '\n']).into()),
            false => {
                Self::Archive(ZipArchive::new(Cursor::new(STANDARD.decode(contents)?.into()))?)
            }
        };
        Ok((one_line(name), place))
    }

    /// The paths of the patterns, in no order.
    fn paths(&self) -> Result<Vec<String>> {
        Ok(match self {
            Self::Folder(folder) => disk::files_under(folder)?.filter(|it| is_listed(it)).collect(),
            Self::Archive(zip) => {
                zip.file_names().filter(|it| is_listed(it)).map(Into::into).collect()
            }
        })
    }

    /// The first bytes of a file, up to `most`.
    fn read(&self, path: &str, most: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        match self {
            Self::Folder(folder) => {
                disk::open(&folder.join(path))?.take(most).read_to_end(&mut bytes)?
            }
            Self::Archive(zip) => zip.clone().by_name(path)?.take(most).read_to_end(&mut bytes)?,
        };
        Ok(bytes)
    }

    /// Reads a pattern, unless its file has more than `most` bytes.
    pub(super) fn pattern(
        &self,
        path: &str,
        most: Option<u64>,
        options: &ReadOptions,
        library: &OwnFolder,
    ) -> Result<Pattern> {
        let most = most.unwrap_or(MAX_FILE_BYTES);
        let (bytes, mut options) = (self.read(path, most + 1)?, *options);
        ensure!(bytes.len() as u64 <= most, "it is larger than the limit of {} MiB", most >> 20);
        let error = match Pattern::read_with(&bytes, &options) {
            Ok(pattern) => return Ok(pattern),
            Err(error) => error,
        };
        // A rule's table is looked for beside the pattern first.
        let folder = &path[..path.rfind('/').map_or(0, |slash| slash + 1)];
        let beside = |file: &str| self.read(&format!("{folder}{file}"), MAX_FILE_BYTES).ok();
        let table = error.missing_table().and_then(|name| Rule::find_table(name, beside));
        options.table = table.map(|(_, rule)| rule).transpose()?;
        tables_for(library).pattern(&bytes, &options)
    }
}

/// The [`Job`] that lists every collection. It reads only the start of each file.
#[derive(Debug)]
pub struct Listing {
    library: OwnFolder,
    /// The files of the collections that are still to be listed, with the next one last.
    files: Option<Vec<Option<String>>>,
    /// The collection that is being listed, and the paths that are left of it.
    current: Option<(Arc<Place>, Vec<String>)>,
    collections: Vec<Collection>,
}

impl Listing {
    /// Prepares to list the collections of the player whose own patterns are in `library`, and then an
    /// installed Golly's.
    pub fn new(library: OwnFolder) -> Self {
        Self { library, files: None, current: None, collections: Vec::new() }
    }

    fn begin(&mut self, file: Option<String>) {
        let place = match (&file, disk::golly_patterns()) {
            (Some(file), _) => Place::of(file, &self.library),
            (None, Some(folder)) => Ok(("Golly's patterns".into(), Place::Folder(folder))),
            (None, None) => return,
        };
        let name = place.as_ref().map_or(file.clone().unwrap_or_default(), |it| it.0.clone());
        let trouble = match place.and_then(|(_, place)| Ok((place.paths()?, place))) {
            Ok((mut paths, place)) => {
                paths.sort_by_cached_key(|path| std::cmp::Reverse(path.to_lowercase()));
                let excess = paths.drain(..paths.len().saturating_sub(MAX_PATTERNS)).count();
                self.current = Some((place.into(), paths));
                (excess > 0).then(|| "Only its first 50,000 patterns are listed.".into())
            }
            Err(error) => Some(format!("It cannot be read: {error:#}.")),
        };
        self.collections.push(Collection { name, entries: Vec::new(), trouble, file });
    }
}

impl Job for Listing {
    type Output = Vec<Collection>;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<Vec<Collection>>> {
        loop {
            if let (Some((place, paths)), Some(collection)) =
                (&mut self.current, self.collections.last_mut())
                && let Some(path) = paths.pop()
            {
                collection.entries.push(entry(place, path, &self.library));
            } else {
                let added = || folder_of(&self.library).files().into_iter().map(|it| Some(it.0));
                match self.files.get_or_insert_with(|| added().chain([None]).rev().collect()).pop()
                {
                    Some(file) => self.begin(file),
                    None => return Ok(Progress::Done(std::mem::take(&mut self.collections))),
                }
            }
            if deadline.has_passed() {
                return Ok(Progress::Working(0.0));
            }
        }
    }
}

fn entry(place: &Arc<Place>, path: String, library: &OwnFolder) -> Entry {
    let stem = stem_of(path.rsplit(['/', '\\']).next().unwrap_or(&path));
    let About { name, author, comments, .. } = match place.read(&path, HEAD_BYTES) {
        Ok(head) => About::at_start_of(&head),
        Err(error) => {
            About { comments: vec![format!("It cannot be read: {error:#}.")], ..About::default() }
        }
    };
    // Many files are named inside after themselves, with their ending.
    let name = name.filter(|name| stem_of(name) != stem || name == stem).unwrap_or(stem.into());
    Entry {
        slug: slug(stem),
        name: one_line(&name),
        section: Section::Collected,
        facts: one_line(&path),
        about: one_line(
            &Vec::from_iter(comments.iter().flat_map(|it| it.split_whitespace())).join(" "),
        ),
        credit: one_line(&author.unwrap_or_default()),
        cells: None,
        source: Source::Collected(Arc::clone(place), path, library.clone()),
    }
}

#[cfg(not(target_family = "wasm"))]
use crate::disk::browsing as disk;

/// A page has no folders, though a backup that it has restored may name one.
#[cfg(target_family = "wasm")]
mod disk {
    use std::{
        io, iter,
        path::{Path, PathBuf},
    };

    pub fn golly_patterns() -> Option<PathBuf> {
        None
    }

    pub fn files_under(_: &Path) -> anyhow::Result<iter::Empty<String>> {
        anyhow::bail!("a page cannot read folders")
    }

    pub fn open(_: &Path) -> io::Result<io::Empty> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
