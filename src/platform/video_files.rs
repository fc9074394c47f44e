//! Where an export's files go. None has its real name until all are complete.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use directories::UserDirs;
use tempfile::TempDir;

use super::files::{check_writable, temporary_file};

/// The user's Videos folder, or else the current one.
pub fn default_video_folder() -> PathBuf {
    let videos = UserDirs::new().and_then(|dirs| dirs.video_dir().map(Path::to_owned));
    videos.filter(|folder| folder.is_dir()).unwrap_or_else(|| ".".into())
}

/// `NAME.mp4`, and perhaps `NAME-frames/0001.png` and so on. Dropping this removes what it wrote.
pub struct VideoFiles {
    folder: PathBuf,
    name: String,
    frames: Option<TempDir>,
}

impl VideoFiles {
    /// Creates `folder` if need be, and fails if it cannot be written.
    pub fn new(folder: &Path, name: String, with_frames: bool) -> Result<Self> {
        let prepare = || -> io::Result<Self> {
            let folder = std::path::absolute(folder)?;
            if !folder.exists() {
                fs::create_dir_all(&folder)?;
            }
            check_writable(&folder)?;
            let frames =
                with_frames.then(|| TempDir::with_prefix_in(".lifelapse-", &folder)).transpose()?;
            Ok(Self { folder, name, frames })
        };
        prepare().with_context(|| cannot_write(folder))
    }

    pub fn write_frame(&self, number: usize, png: &[u8]) -> Result<()> {
        let Some(frames) = &self.frames else { return Ok(()) };
        fs::write(frames.path().join(format!("{number:04}.png")), png)
            .with_context(|| cannot_write(&self.folder))
    }

    /// Writes the video and gives everything a name that was not in use. Returns the video's path.
    pub fn finish(self, mp4: &[u8]) -> Result<PathBuf> {
        self.publish(mp4).with_context(|| cannot_write(&self.folder))
    }

    fn publish(&self, mp4: &[u8]) -> io::Result<PathBuf> {
        let mut file = temporary_file(&self.folder)?;
        file.as_file_mut().write_all(mp4)?;
        file.as_file().sync_all()?;
        for attempt in 1.. {
            let name =
                if attempt == 1 { self.name.clone() } else { format!("{}-{attempt}", self.name) };
            let (video, frames) =
                (self.folder.join(format!("{name}.mp4")), self.folder.join(name + "-frames"));
            if frames.exists() {
                continue;
            }
            match file.persist_noclobber(&video) {
                Ok(_) => {
                    let moved =
                        self.frames.as_ref().map_or(Ok(()), |hidden| fs::rename(hidden, frames));
                    return moved.inspect_err(|_| drop(fs::remove_file(&video))).map(|()| video);
                }
                Err(taken) if taken.error.kind() == ErrorKind::AlreadyExists => file = taken.file,
                Err(failure) => return Err(failure.error),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }
}

fn cannot_write(folder: &Path) -> String {
    format!("cannot write to the folder {}", folder.display())
}
