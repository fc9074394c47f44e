//! Compressed files: gzip, and a zip archive that holds one pattern.

use std::{
    borrow::Cow,
    io::{Cursor, Read},
};

use flate2::bufread::GzDecoder;
use zip::ZipArchive;

use super::Cause;

/// The most bytes that a compressed file may inflate to, which guards against decompression bombs.
const MAX_INFLATED_BYTES: u64 = 512 << 20;

/// The extensions of the files in an archive that can be its pattern, in groups by preference. Only
/// the first group that matches any file is used.
const EXTENSIONS: [&[&str]; 3] = [
    &["rle", "mc", "cells", "lif", "life", "l", "mcl"],
    &["txt", "csv", "json", "png"],
    &["jpg", "jpeg", "gif", "webp", "bmp", "pbm", "pgm", "ppm", "pnm"],
];

/// Decompresses the gzip members that `bytes` start with, or returns `bytes` unchanged if they are
/// not gzip. Like `gunzip`, this ignores whatever follows the last member.
pub(super) fn inflate(mut bytes: &[u8]) -> Result<Cow<'_, [u8]>, Cause> {
    let mut inflated: Option<Vec<u8>> = None;
    while bytes.starts_with(&[0x1f, 0x8b]) {
        append(GzDecoder::new(&mut bytes), inflated.get_or_insert_default(), "gzip")?;
    }
    Ok(inflated.map_or(Cow::Borrowed(bytes), Cow::Owned))
}

fn append(from: impl Read, to: &mut Vec<u8>, format: &'static str) -> Result<(), Cause> {
    let mut limited = from.take(MAX_INFLATED_BYTES + 1 - to.len() as u64);
    limited.read_to_end(to).map_err(|error| Cause::Damaged(format, error.to_string()))?;
    if to.len() as u64 > MAX_INFLATED_BYTES { Err(Cause::Inflates(format)) } else { Ok(()) }
}

/// The pattern file in a zip archive.
pub(super) struct Unzipped {
    pub name: String,
    pub bytes: Vec<u8>,
    pub files_in_archive: usize,
}

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub(super) fn unzip(bytes: &[u8]) -> Result<Unzipped, Cause> {
    let damaged = |error: zip::result::ZipError| Cause::Damaged("zip", error.to_string());
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    // Hidden files are skipped, since macOS adds one to an archive beside each real file.
    let is_file = |name: &&str| last_part(name).chars().next().is_some_and(|first| first != '.');
    let files: Vec<&str> = archive.file_names().filter(is_file).collect();
    let with_extension = |extensions: &[&str]| {
        let is_wanted = |name: &&str| {
            let name = last_part(name);
            let parts = name.strip_suffix(".gz").unwrap_or(&name).rsplit_once('.');
            parts.is_some_and(|(stem, end)| extensions.contains(&end) && stem != "readme")
        };
        Some(Vec::from_iter(files.iter().copied().filter(is_wanted))).filter(|all| !all.is_empty())
    };
    let name = match EXTENSIONS.into_iter().find_map(with_extension).as_deref() {
        Some(&[name]) => name.to_owned(),
        Some(names @ &[first, second, ..]) => {
            return Err(Cause::SeveralFiles(names.len(), [first, second].map(str::to_owned)));
        }
        _ => return Err(Cause::NoFile),
    };
    let (files_in_archive, mut bytes) = (files.len(), Vec::new());
    append(archive.by_name(&name).map_err(damaged)?, &mut bytes, "zip")?;
    Ok(Unzipped { name, bytes, files_in_archive })
}

/// Reads the file called `name` from any folder of the zip archive in `bytes`, if there is one.
pub(super) fn file_in(bytes: &[u8], name: &str) -> Option<Vec<u8>> {
    let (mut archive, mut contents) = (ZipArchive::new(Cursor::new(bytes)).ok()?, Vec::new());
    let wanted = name.to_lowercase();
    let path = archive.file_names().find(|path| last_part(path) == wanted)?.to_owned();
    append(archive.by_name(&path).ok()?, &mut contents, "zip").ok()?;
    Some(contents)
}

/// Returns the file name at the end of `path`, in lower case.
fn last_part(path: &str) -> String {
    path.rsplit(['/', '\\']).next().unwrap_or(path).to_lowercase()
}
