//! Saving a film at a path that the user chose, for `lifelapse render` and for Python.

use std::{
    fs, io,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, Result};
use lifelapse_film::{FileSize, Film, FilmFormat, FilmJob, FilmRequest, Reel};

use super::{
    OutputFile,
    film_files::numbered,
    output::cannot_write,
    rename,
    temporary::{TemporaryFolder, sweep},
};
use crate::film_names::frame_name;

/// A file or a folder of numbered PNGs that a film can be written to. What is already there stays
/// unchanged until the film is complete.
#[derive(Debug)]
pub struct FilmOutput(Target);

#[derive(Debug)]
enum Target {
    File(OutputFile, FilmFormat, FileSize),
    /// The frames collect in a hidden folder, and are then moved to the folder at this path.
    Frames(TemporaryFolder, PathBuf),
}

impl FilmOutput {
    /// Checks that the film of `request` can be written at `path`.
    pub fn new(path: &Path, request: &FilmRequest) -> Result<Self> {
        let target = || {
            if request.format != FilmFormat::Pngs {
                let size = FileSize::limited_to(request.max_size);
                return Ok(Target::File(OutputFile::new(path)?, request.format, size));
            }
            let folder = path::absolute(path)?;
            let existing = folder.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(&folder);
            sweep(existing);
            anyhow::Ok(Target::Frames(TemporaryFolder::new(existing)?, folder))
        };
        target().map(Self).with_context(|| cannot_write(path))
    }

    /// Returns the job that encodes `reel` and saves it. The job's result includes a warning if a
    /// folder still has frames of an earlier, longer film.
    pub fn job(self, reel: Reel) -> Result<FilmJob<Option<String>>> {
        Ok(match self.0 {
            Target::File(file, format, size) => {
                let draft = file.begin()?;
                let film = Film::new(reel, format.output(draft.handle()?, size), None)?;
                FilmJob::new(vec![film], || draft.finish().map(|()| None))
            }
            Target::Frames(hidden, folder) => {
                let count = reel.frame_count();
                let film = FilmFormat::numbered(reel, |_| Ok(numbered(hidden.path(), count)))?;
                FilmJob::new(vec![film], move || move_frames(&hidden.path(), &folder, count))
            }
        })
    }
}

/// Moves `count` frames into `folder`, replacing any files of the same names.
fn move_frames(hidden: &Path, folder: &Path, count: u32) -> Result<Option<String>> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(hidden)?.collect::<io::Result<Vec<_>>>()? {
        rename(&entry.path(), &folder.join(entry.file_name()))?;
    }
    let next = frame_name(count + 1, count);
    let warning = format!("{next} and any after it are left from an earlier film");
    Ok(folder.join(next).exists().then_some(warning))
}
