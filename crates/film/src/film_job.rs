//! The job that makes films and then puts their files in place, for the game and the command line.

use std::{collections::VecDeque, io};

use anyhow::{Context, Result};
use lifelapse_core::Deadline;
use lifelapse_film::{Film, Output, Reel, Report, Sink};

use crate::platform::job::{Job, Progress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FilmFormat {
    Mp4,
    Gif,
    /// A numbered file for each frame.
    Pngs,
    /// One picture.
    Png,
}

/// How large an MP4 may be, in millions of bytes.
#[derive(Clone, Copy)]
pub enum FileSize {
    Any,
    /// It keeps within this if it can do so with every picture and every cell.
    Near(f64),
    /// It keeps within this whatever that costs.
    AtMost(f64),
}

impl FileSize {
    pub fn limited_to(megabytes: Option<f64>) -> Self {
        megabytes.map_or(Self::Any, Self::AtMost)
    }
}

impl FilmFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::Gif => "gif",
            Self::Pngs | Self::Png => "png",
        }
    }

    /// Where a film in one file goes. Only an MP4 heeds the `size`.
    pub fn output(self, mut file: impl Sink + 'static, size: FileSize) -> Output {
        let bytes = |megabytes: f64| (megabytes * 1e6) as u64;
        match self {
            Self::Mp4 => match size {
                FileSize::Any => Output::Mp4(Box::new(file)),
                FileSize::Near(goal) => Output::Mp4Near(Box::new(file), bytes(goal)),
                FileSize::AtMost(limit) => Output::Mp4Within(Box::new(file), bytes(limit)),
            },
            Self::Gif => Output::Gif(Box::new(file)),
            Self::Pngs | Self::Png => Output::Pngs(Box::new(move |png| file.write_all(png))),
        }
    }

    /// A film of PNGs, which go to what `taker` makes for so many.
    pub fn numbered<T>(reel: Reel, taker: impl FnOnce(u32) -> Result<T>) -> Result<Film>
    where
        T: FnMut(&[u8]) -> io::Result<()> + Send + 'static,
    {
        let output = Output::Pngs(Box::new(taker(reel.frame_count())?));
        Ok(Film::new(reel, output, None)?)
    }
}

pub struct FilmJob<T> {
    /// Before `publish`, so that their files are closed before those are removed.
    films: VecDeque<Film>,
    count: usize,
    first_report: Option<Report>,
    publish: Option<Box<dyn FnOnce() -> Result<T> + Send>>,
}

impl<T> FilmJob<T> {
    /// `publish` is called once all the films are complete, and otherwise dropped.
    pub fn new(films: Vec<Film>, publish: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        let count = films.len();
        Self { count, films: films.into(), first_report: None, publish: Some(Box::new(publish)) }
    }
}

impl<T: Send + 'static> Job for FilmJob<T> {
    /// What `publish` gave, and the report of the first film.
    type Output = (T, Report);

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<(T, Report)>> {
        while let Some(film) = self.films.front_mut() {
            if !film.advance(deadline)? {
                let share = film.progress();
                return Ok(Progress::Working(
                    ((self.count - self.films.len()) as f32 + share) / self.count as f32,
                ));
            }
            self.first_report.get_or_insert(film.report());
            self.films.pop_front();
        }
        let published = self.publish.take().context("the film is already finished")?()?;
        Ok(Progress::Done((published, self.first_report.unwrap_or_default())))
    }
}
