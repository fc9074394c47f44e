//! The job that encodes films and then gives their files their final names.

use std::{collections::VecDeque, io};

use anyhow::{Context, Result};
use lifelapse_core::{
    Deadline,
    job::{Job, Progress},
};

use crate::{Estimate, FileSize, Film, FilmFormat, Frame, Output, Preview, Reel, Report, Sink};

impl FilmFormat {
    /// Returns the output that writes this format to one `file`. Only an MP4 heeds `size`.
    pub fn output(self, mut file: impl Sink + 'static, size: FileSize) -> Output {
        match self {
            Self::Mp4 => Output::Mp4(Box::new(file), size),
            Self::Gif => Output::Gif(Box::new(file)),
            Self::Pngs | Self::Png => Output::Pngs(Box::new(move |png| file.write_all(png))),
        }
    }

    /// Starts a film of numbered PNGs. `taker` is given the number of frames, and returns the
    /// function that receives each PNG.
    pub fn numbered<T>(reel: Reel, taker: impl FnOnce(u32) -> Result<T>) -> Result<Film>
    where
        T: FnMut(&[u8]) -> io::Result<()> + Send + 'static,
    {
        let output = Output::Pngs(Box::new(taker(reel.frame_count())?));
        Ok(Film::new(reel, output, None)?)
    }
}

/// A [`Job`] that encodes some films, one after the other, and then publishes their files.
pub struct FilmJob<T> {
    /// This field is declared before `publish` so that it is dropped first: a cancelled job must
    /// close its files before it removes them.
    films: VecDeque<Film>,
    count: usize,
    first_report: Option<Report>,
    publish: Option<Box<dyn FnOnce() -> Result<T> + Send>>,
}

impl<T> FilmJob<T> {
    /// `publish` is called once all the films are complete. If the job fails or is cancelled, it is
    /// dropped without being called.
    pub fn new(films: Vec<Film>, publish: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let count = films.len();
        Self { count, films: films.into(), first_report: None, publish: Some(Box::new(publish)) }
    }
}

impl<T: Send + 'static> Job for FilmJob<T> {
    /// The result of `publish`, and the report of the first film.
    type Output = (T, Report);

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<(T, Report)>> {
        while let Some(film) = self.films.front_mut() {
            if !film.advance(deadline)? {
                let done = film.progress() + (self.count - self.films.len()) as f32;
                return Ok(Progress::Working(done / self.count as f32));
            }
            self.first_report.get_or_insert(film.report());
            self.films.pop_front();
        }
        let published = self.publish.take().context("the film is already finished")?()?;
        Ok(Progress::Done((published, self.first_report.unwrap_or_default())))
    }
}

impl<T> std::fmt::Debug for FilmJob<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("FilmJob").field("films", &self.films).finish_non_exhaustive()
    }
}

impl Job for Estimate {
    type Output = u64;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<u64>> {
        Ok(self.advance(deadline)?.map_or(Progress::Working(0.0), Progress::Done))
    }
}

impl Job for Preview {
    type Output = Vec<Frame>;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<Vec<Frame>>> {
        Ok(self.advance(deadline)?.map_or(Progress::Working(self.progress()), Progress::Done))
    }
}
