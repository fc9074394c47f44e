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
    temporary::{TemporaryFolder, sweep, temporary_file},
};
use crate::platform::frame_name;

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
    file: Option<(NamedTempFile, &'static str)>,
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
            Ok(Self { folder, name, file: None, frames: None })
        };
        prepare().with_context(|| cannot_write(folder))
    }

    pub fn file(&mut self, extension: &'static str) -> Result<File> {
        let (file, _) = self.file.insert((temporary_file(&self.folder)?, extension));
        Ok(file.as_file().try_clone()?)
    }

    /// What takes `count` PNG files in turn.
    pub fn frames(&mut self, count: u32) -> Result<impl FnMut(&[u8]) -> io::Result<()> + use<>> {
        Ok(numbered(self.frames.insert(TemporaryFolder::new(&self.folder)?).path(), count))
    }

    /// Gives everything a name that was not in use. Returns the file's path, or else the frames'.
    pub fn publish(mut self) -> Result<PathBuf> {
        let mut publish = || {
            self.file.iter().try_for_each(|(file, _)| file.as_file().sync_all())?;
            for attempt in 1.. {
                let name = if attempt == 1 {
                    self.name.clone()
                } else {
                    format!("{}-{attempt}", self.name)
                };
                let frames = self.folder.join(format!("{name}-frames"));
                if frames.exists() {
                    continue;
                }
                let mut path = frames.clone();
                if let Some((file, extension)) = self.file.take() {
                    path = self.folder.join(format!("{name}.{extension}"));
                    match file.persist_noclobber(&path) {
                        Ok(_) => {}
                        Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => {
                            self.file = Some((taken.file, extension));
                            continue;
                        }
                        Err(failure) => return Err(failure.error),
                    }
                }
                let moved =
                    self.frames.as_ref().map_or(Ok(()), |hidden| fs::rename(hidden.path(), frames));
                return moved.inspect_err(|_| drop(fs::remove_file(&path))).map(|()| path);
            }
            Err(ErrorKind::AlreadyExists.into())
        };
        publish().with_context(|| cannot_write(&self.folder))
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
            fs::rename(entry.path(), self.folder.join(entry.file_name()))?;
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
