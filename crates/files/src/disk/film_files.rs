//! Where a film's files are written. Each has a hidden name until all of them are complete.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::{
    output::check_writable,
    renaming::{persist_new, rename},
    temporary::{TemporaryFolder, temporary_file},
};
use crate::{SavedFilm, film_names::frame_name};

/// The files of one of the game's exports: `NAME.EXTENSION`, numbered frames such as
/// `NAME-frames/0001.png`, or both. No existing file is overwritten, and dropping this value before
/// it is published removes what it wrote.
#[derive(Debug)]
pub struct FilmFiles {
    folder: PathBuf,
    name: String,
    file: Option<NamedTempFile>,
    extension: &'static str,
    frames: Option<TemporaryFolder>,
}

impl FilmFiles {
    /// Creates `folder` if need be, and fails if it cannot be written.
    pub fn new(folder: &Path, name: String) -> Result<Self> {
        let prepare = || -> io::Result<Self> {
            let folder = std::path::absolute(folder)?;
            if !folder.exists() {
                fs::create_dir_all(&folder)?;
            }
            check_writable(&folder)?;
            Ok(Self { folder, name, file: None, extension: "", frames: None })
        };
        prepare().with_context(|| cannot_write(folder))
    }

    /// Creates the export's single file, which will get `extension` when it is published.
    pub fn file(&mut self, extension: &'static str) -> Result<File> {
        self.extension = extension;
        Ok(self.file.insert(temporary_file(&self.folder)?).as_file().try_clone()?)
    }

    /// Returns a function that saves each of `count` PNG files in turn, under its number.
    pub fn frames(&mut self, count: u32) -> Result<impl FnMut(&[u8]) -> io::Result<()> + use<>> {
        Ok(numbered(self.frames.insert(TemporaryFolder::new(&self.folder)?).path(), count))
    }

    /// Gives the file and the frames their real names, with a number added if those are taken.
    pub fn publish(mut self) -> Result<SavedFilm> {
        self.publish_under_free_name().with_context(|| cannot_write(&self.folder))
    }

    fn publish_under_free_name(&mut self) -> io::Result<SavedFilm> {
        self.file.iter().try_for_each(|file| file.as_file().sync_all())?;
        let numbered = (2..).map(|number| format!("{}-{number}", self.name));
        for name in [self.name.clone()].into_iter().chain(numbered) {
            let frames = self.folder.join(format!("{name}-frames"));
            let move_frames =
                || self.frames.iter().try_for_each(|hidden| rename(&hidden.path(), &frames));
            if frames.exists() {
                continue;
            }
            if self.file.is_none() {
                return move_frames().map(|()| SavedFilm { path: frames, frames_failure: None });
            }
            let path = self.folder.join(format!("{name}.{}", self.extension));
            match persist_new(&mut self.file, &path) {
                Err(taken) if taken.kind() == ErrorKind::AlreadyExists => {}
                named => {
                    return named.map(|()| SavedFilm { path, frames_failure: move_frames().err() });
                }
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }
}

/// Returns a function that saves each of `count` PNG files in `folder`, under its number.
pub(super) fn numbered(folder: PathBuf, count: u32) -> impl FnMut(&[u8]) -> io::Result<()> {
    let mut number = 0;
    move |png| {
        number += 1;
        fs::write(folder.join(frame_name(number, count)), png)
    }
}

fn cannot_write(folder: &Path) -> String {
    format!("cannot write to the folder {}", folder.display())
}

#[cfg(test)]
#[test]
fn frames_that_cannot_be_moved_do_not_cost_the_video() {
    let folder = tempfile::TempDir::new().unwrap();
    let mut files = FilmFiles::new(folder.path(), "film".into()).unwrap();
    io::Write::write_all(&mut files.file("mp4").unwrap(), b"video").unwrap();
    files.frames(1).unwrap()(b"frame").unwrap();
    fs::remove_dir_all(files.frames.as_ref().unwrap().path()).unwrap();

    let saved = files.publish().unwrap();
    assert!(saved.frames_failure.is_some());
    assert_eq!(fs::read(folder.path().join("film.mp4")).unwrap(), b"video");
}
