//! The job that draws a reel, encodes it and saves it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use lifelapse_core::Deadline;
use lifelapse_film::{Mp4, Reel, Take};

use crate::{
    job::{Job, Progress},
    platform::VideoFiles,
    settings::Settings,
};

pub struct VideoJob {
    reel: Reel,
    /// The encoder and the files, until they are finished.
    output: Option<(Mp4, VideoFiles)>,
    /// The latest frame as a PNG, if frames are being saved.
    png: Option<Vec<u8>>,
}

impl VideoJob {
    /// Fails at once if `folder` cannot be written.
    pub fn new(reel: Reel, settings: &Settings, folder: &Path) -> Result<Self> {
        let name = jiff::Zoned::now().strftime("lifelapse-%Y-%m-%d-%H%M%S").to_string();
        let files = VideoFiles::new(folder, name, settings.save_frames)?;
        let mp4 = Mp4::new(reel.size(), settings.frames_per_second)?;
        Ok(Self { reel, output: Some((mp4, files)), png: settings.save_frames.then(Vec::new) })
    }
}

impl Job for VideoJob {
    /// The video's path.
    type Output = PathBuf;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<PathBuf>> {
        let (mut mp4, files) = self.output.take().context("the video is already finished")?;
        loop {
            match self.reel.next_frame(deadline)? {
                Take::New(frame) => {
                    mp4.push(frame)?;
                    if let Some(png) = &mut self.png {
                        *png = frame.to_png()?;
                    }
                }
                Take::Repeat => mp4.repeat()?,
                Take::Pending => break,
                Take::End => return files.finish(&mp4.finish()?).map(Progress::Done),
            }
            if let Some(png) = &self.png {
                files.write_frame(self.reel.position(), png)?;
            }
            if deadline.has_passed() {
                break;
            }
        }
        self.output = Some((mp4, files));
        Ok(Progress::Working(self.reel.position() as f32 / self.reel.frame_count() as f32))
    }
}
