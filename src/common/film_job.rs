//! The job that makes films and then puts their files in place, for the game and the command line.

use std::{collections::VecDeque, io};

use anyhow::{Context, Result};
use lifelapse_core::Deadline;
use lifelapse_film::{Film, Output, Reel, Sink};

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

impl FilmFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Mp4 => "mp4",
            Self::Gif => "gif",
            Self::Pngs | Self::Png => "png",
        }
    }

    /// Where a film in one file goes. Only an MP4 heeds the limit.
    pub fn output(self, mut file: impl Sink + 'static, megabytes: Option<f64>) -> Output {
        match self {
            Self::Mp4 => Output::Mp4Within(
                Box::new(file),
                megabytes.map_or(u64::MAX, |limit| (limit * 1e6) as u64),
            ),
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
    publish: Option<Box<dyn FnOnce() -> Result<T> + Send>>,
}

impl<T> FilmJob<T> {
    /// `publish` is called once all the films are complete, and otherwise dropped.
    pub fn new(films: Vec<Film>, publish: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        Self { count: films.len(), films: films.into(), publish: Some(Box::new(publish)) }
    }
}

impl<T: Send + 'static> Job for FilmJob<T> {
    type Output = T;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<T>> {
        while let Some(film) = self.films.front_mut() {
            if !film.advance(deadline)? {
                let share = film.progress();
                return Ok(Progress::Working(
                    ((self.count - self.films.len()) as f32 + share) / self.count as f32,
                ));
            }
            self.films.pop_front();
        }
        self.publish.take().context("the film is already finished")?().map(Progress::Done)
    }
}
