//! The names of a film's files, which are the same on a disk and in a browser's downloads.

use std::{io, path::PathBuf};

/// Where a finished film was saved.
#[derive(Debug)]
pub struct SavedFilm {
    /// The path of the film's file, or of its numbered frames if there is no single file.
    pub path: PathBuf,
    /// Why the numbered frames were lost, if they were although the film's file was saved.
    pub frames_failure: Option<io::Error>,
}

/// Returns the file name of frame `number` of `count`, such as `0001.png`. The number has four
/// digits, or as many as `count` needs, so that the names sort in order.
pub fn frame_name(number: u32, count: u32) -> String {
    format!("{number:0digits$}.png", digits = count.to_string().len().max(4))
}
