//! From the choices that describe a film to its script and its reel.

use std::{num::NonZeroU32, time::Duration};

use anyhow::{Context, Result, ensure};
use lifelapse_film::{Camera, FilmFormat, Pace, Reel, Script, Staging, words};

use super::{FilmInputs, FilmSpec, Framing, Source};
use crate::{platform::QUICK_FILM, settings::FRAME_RATES};

/// One macroblock.
const MIN_QUICK_SIDE: u32 = 16;

/// E scales a large window down only until its cells are this many pixels wide, so that none is lost.
const MIN_SCALED_CELL: f64 = 2.0;

/// The largest picture that a film can have.
const MAX_SIZE: [u32; 2] = [7680, 4320];

/// E takes the second of these frame rates in place of the first, where that would miss generations.
const USUAL_AND_FAST_RATES: [NonZeroU32; 2] = [FRAME_RATES[2].0, FRAME_RATES[3].0];

/// How long a film that runs backwards stays on what it has gathered into.
const PAUSE_SECONDS: u32 = 2;

/// Browsers slow a GIF down if it is faster.
const MAX_GIF_RATE: NonZeroU32 = NonZeroU32::new(50).expect("it is not zero");

impl FilmSpec {
    /// What E makes.
    pub(super) fn quick(inputs: &FilmInputs) -> Self {
        let window =
            inputs.recorder.latest_view().unwrap_or(inputs.view.view).size().map(f64::from);
        let length = Duration::from_secs(inputs.settings.video_seconds);
        let cell = inputs.recorder.narrowest_cell(length).unwrap_or(inputs.view.pixels_per_cell());
        let fitting = |size: [u32; 2]| {
            (0..2).map(|axis| f64::from(size[axis]) / window[axis]).fold(1.0, f64::min)
        };
        let zoom = fitting(QUICK_FILM).max(MIN_SCALED_CELL / cell).min(fitting(MAX_SIZE));
        let ([usual, fast], chosen) = (USUAL_AND_FAST_RATES, inputs.settings.frames_per_second);
        let is_too_slow = chosen == usual && inputs.recorder.outpaces(length, usual);
        let timeline = inputs.board.timeline();
        Self {
            format: FilmFormat::Mp4,
            source: Source::LastSeconds,
            seconds: inputs.settings.video_seconds,
            range: [timeline.first(), timeline.last()],
            speed: 15.0,
            size: window
                .map(|side| ((side * zoom).round() as u32).next_multiple_of(2).max(MIN_QUICK_SIDE)),
            frames_per_second: if is_too_slow { fast } else { chosen },
            megabytes: None,
            framing: Framing::AsSeen,
            has_caption: false,
            is_explained: false,
            is_reversed: false,
            title: String::new(),
        }
    }

    pub fn rate(&self) -> NonZeroU32 {
        match self.format {
            FilmFormat::Gif => self.frames_per_second.min(MAX_GIF_RATE),
            _ => self.frames_per_second,
        }
    }

    pub(super) fn script(&self, inputs: &FilmInputs) -> Result<Script> {
        let (board, rate, [first, last]) = (&inputs.board, self.rate(), self.range);
        let script = match (self.format, self.source) {
            (FilmFormat::Png, _) => Script::of_timeline(
                board,
                board.destination().generation(),
                1,
                Pace::every(0),
                rate,
            )?,
            (_, Source::LastSeconds) => {
                let script = inputs.recorder.script(
                    board.history(),
                    Duration::from_secs(self.seconds),
                    rate,
                );
                script.context("nothing has moved yet; run the board, or choose a range")?
            }
            (_, Source::Range) => {
                ensure!(first <= last, "the range ends before it starts");
                // The speed gives way slightly, so that the last frame is the last generation.
                let steps = ((last - first) as f64 / self.speed * f64::from(rate.get())).ceil();
                let speed = (last - first) as f64 / steps.max(1.0) * f64::from(rate.get());
                let frames = (steps as u32).saturating_add(1);
                Script::of_timeline(board, first, frames, Pace::per_second(speed), rate)?
            }
        };
        let is_reversed = self.is_reversed && self.format != FilmFormat::Png;
        Ok(if is_reversed { script.reversed().held(PAUSE_SECONDS * rate.get())? } else { script })
    }

    /// `reel` with the title, if there is one.
    pub(super) fn titled(&self, reel: Reel) -> Result<Reel> {
        Ok(reel.titled(&words::composed(&self.title))?)
    }

    pub(super) fn reel(&self, inputs: &FilmInputs) -> Result<Reel> {
        let mut staging = Staging::new(self.size)?;
        staging.look = inputs.settings.look();
        staging.caption = self.has_caption.then_some(Staging::USUAL_CAPTION);
        staging.explain = self.is_explained;
        staging.camera = match self.framing {
            Framing::AsSeen
                if self.source == Source::LastSeconds && self.format != FilmFormat::Png =>
            {
                Camera::AsSeen
            }
            Framing::AsSeen | Framing::Fixed => Camera::Fixed(inputs.view.filmed),
            Framing::Fit => Camera::Fit,
            Framing::Follow => Camera::Follow,
        };
        let reel =
            self.titled(Reel::new(self.script(inputs)?, staging, inputs.settings.options()))?;
        Ok(if self.format == FilmFormat::Png { reel.after(inputs.painter.0.clone()) } else { reel })
    }
}
