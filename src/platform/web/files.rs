//! Files in a browser: those that the page was given, and downloads. A path is only a name.

use std::{
    io::{self, Cursor, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use anyhow::{Context, Result, bail};
use lifelapse_core::job::AtOnce;
use lifelapse_files::SavedFilm;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::page;
use crate::platform::locked;

pub fn read_input(_: &Path) -> Result<Vec<u8>> {
    bail!("a page is handed its files, and cannot read one by name")
}

pub fn is_folder(_: &Path) -> bool {
    false
}

/// A browser gives the page a pasted file's contents, so pasted text is never taken for a path.
pub fn pasted_file(_: &str) -> Option<PathBuf> {
    None
}

/// Opens the browser's file picker. The page hands the chosen file over later, as if it had been
/// dropped.
pub fn ask_what_to_open(_is_folder: bool) -> AtOnce<Option<PathBuf>> {
    page::pick_file();
    AtOnce::new(|| Ok(None))
}

/// Answers at once with the suggested name, because the browser decides where a download goes.
pub fn ask_where_to_save(suggestion: &str) -> AtOnce<Option<PathBuf>> {
    let name = suggestion.into();
    AtOnce::new(|| Ok(Some(name)))
}

pub fn open(_: &Path) -> Result<()> {
    bail!("a page cannot show files; they are among the browser's downloads")
}

pub fn default_video_folder() -> PathBuf {
    PathBuf::new()
}

pub struct OutputFile(String);

impl OutputFile {
    pub fn new(path: &Path) -> Result<Self> {
        Ok(Self(path.display().to_string()))
    }

    /// Downloads what `write` writes, unless that fails.
    pub fn write<T>(self, write: impl FnOnce(&mut Buffer) -> Result<T>) -> Result<T> {
        let mut buffer = Buffer::default();
        let written = write(&mut buffer)?;
        buffer.download(self.0);
        Ok(written)
    }
}

/// Bytes in memory, which every clone writes to.
#[derive(Clone, Default)]
pub struct Buffer(Arc<Mutex<Cursor<Vec<u8>>>>);

impl Buffer {
    fn download(&self, name: String) -> PathBuf {
        page::download(&name, locked(&self.0).get_ref());
        name.into()
    }
}

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut cursor = locked(&self.0);
        // A download is built in memory, so it is held to the memory that the page may use.
        let mebibytes = super::allowances().engine.min(512);
        if cursor.position() + bytes.len() as u64 > mebibytes << 20 {
            let cause = format!("a download is at most {mebibytes} MiB");
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        cursor.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Buffer {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        locked(&self.0).seek(to)
    }
}

/// A film's downloads: `NAME.EXTENSION`, its numbered PNGs as `NAME-frames.zip`, or both.
pub struct FilmFiles {
    name: String,
    file: Option<(Buffer, &'static str)>,
    frames: Arc<Mutex<Option<ZipWriter<Buffer>>>>,
}

impl FilmFiles {
    pub fn new(_folder: &Path, name: String) -> Result<Self> {
        Ok(Self { name, file: None, frames: Arc::default() })
    }

    pub fn file(&mut self, extension: &'static str) -> Result<Buffer> {
        Ok(self.file.insert((Buffer::default(), extension)).0.clone())
    }

    /// Returns a sink that takes `count` PNG files in turn.
    pub fn frames(&mut self, count: u32) -> Result<impl FnMut(&[u8]) -> io::Result<()> + use<>> {
        *locked(&self.frames) = Some(ZipWriter::new(Buffer::default()));
        let (frames, mut number) = (Arc::clone(&self.frames), 0);
        Ok(move |png: &[u8]| {
            let mut frames = locked(&frames);
            let zip = frames.as_mut().ok_or(io::ErrorKind::BrokenPipe)?;
            number += 1;
            // PNG files are compressed already, so the archive only stores them.
            let options =
                SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
            zip.start_file(lifelapse_files::frame_name(number, count), options)?;
            zip.write_all(png)
        })
    }

    /// Downloads everything.
    pub fn publish(self) -> Result<SavedFilm> {
        let file =
            self.file.map(|(file, extension)| file.download(format!("{}.{extension}", self.name)));
        let zip = locked(&self.frames).take().map(ZipWriter::finish);
        let frames = zip.map(|zip| Ok(zip?.download(format!("{}-frames.zip", self.name))));
        Ok(match (file, frames) {
            (Some(path), frames) => {
                SavedFilm { path, frames_failure: frames.and_then(Result::err) }
            }
            (None, frames) => SavedFilm {
                path: frames.context("there is nothing to save")??,
                frames_failure: None,
            },
        })
    }
}
