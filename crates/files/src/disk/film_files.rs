//! Where a film's files go. None has its real name until all are complete.

use std::{
    fs::{self, File},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use directories::UserDirs;
use tempfile::NamedTempFile;

use super::{
    files::check_writable,
    renaming::{persist_new, rename},
    temporary::{TemporaryFolder, sweep, temporary_file},
};
use crate::platform::{SavedFilm, frame_name};

/// The user's Videos folder, or else the current one.
pub fn default_video_folder() -> PathBuf {
    let videos = UserDirs::new().and_then(|dirs| dirs.video_dir().map(Path::to_owned));
    videos.filter(|folder| folder.is_dir()).unwrap_or_else(|| ".".into())
}

/// The game's files: `NAME.EXTENSION`, `NAME-frames/0001.png` and so on, or both. Nothing is
/// overwritten, and dropping this removes what it wrote.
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

    pub fn file(&mut self, extension: &'static str) -> Result<File> {
        self.extension = extension;
        Ok(self.file.insert(temporary_file(&self.folder)?).as_file().try_clone()?)
    }

    /// What takes `count` PNG files in turn.
    pub fn frames(&mut self, count: u32) -> Result<impl FnMut(&[u8]) -> io::Result<()> + use<>> {
        Ok(numbered(self.frames.insert(TemporaryFolder::new(&self.folder)?).path(), count))
    }

    /// Gives everything a name that was not in use.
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

/// A folder that is to get numbered PNGs. Dropping this leaves it as it was, or not there.
pub struct FrameFolder {
    folder: PathBuf,
    hidden: TemporaryFolder,
}

impl FrameFolder {
    pub fn new(folder: &Path) -> Result<Self> {
        let folder = std::path::absolute(folder)?;
        let existing = folder.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(&folder);
        sweep(existing);
        Ok(Self { hidden: TemporaryFolder::new(existing)?, folder })
    }

    /// What takes `count` PNG files in turn.
    pub fn frames(&self, count: u32) -> impl FnMut(&[u8]) -> io::Result<()> + use<> {
        numbered(self.hidden.path(), count)
    }

    /// Files of the same names are replaced.
    pub fn finish(self) -> Result<()> {
        fs::create_dir_all(&self.folder)?;
        for entry in fs::read_dir(self.hidden.path())?.collect::<io::Result<Vec<_>>>()? {
            rename(&entry.path(), &self.folder.join(entry.file_name()))?;
        }
        Ok(())
    }
}

fn numbered(folder: PathBuf, count: u32) -> impl FnMut(&[u8]) -> io::Result<()> {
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
