//! Turning the choices of E or of the export dialog into a film request, its script and its reel.

use std::{num::NonZeroU32, time::Duration};

use anyhow::{Context, Result, ensure};
use lifelapse_core::Board;
use lifelapse_film::{Camera, FilmFormat, FilmRequest, Reel, Script};

use super::{FilmInputs, FilmSpec, Framing, Source};
use crate::{platform::QUICK_FILM, settings::FRAME_RATES};

/// A quick export is at least one H.264 macroblock wide and high, in pixels.
const MIN_QUICK_SIDE: u32 = 16;

/// A quick export scales a large window down only until its cells are this many pixels wide, so
/// that none is lost.
const MIN_SCALED_CELL: f64 = 2.0;

/// The largest picture that a film can have.
const MAX_SIZE: [u32; 2] = [7680, 4320];

/// A quick export uses the second of these frame rates in place of the first if the first would
/// miss generations.
const USUAL_AND_FAST_RATES: [NonZeroU32; 2] = [FRAME_RATES[2].0, FRAME_RATES[3].0];

/// A film that runs backwards or leads up to a result holds its last picture for this many seconds.
const PAUSE_SECONDS: f64 = 2.0;

/// Browsers slow down a GIF that has a higher frame rate than this.
const MAX_GIF_RATE: NonZeroU32 = NonZeroU32::new(50).expect("it is not zero");

impl FilmSpec {
    /// Returns the choices for a quick export, which is the film that the E key makes.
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
            is_held: false,
            title: String::new(),
        }
    }

    pub fn rate(&self) -> NonZeroU32 {
        match self.format {
            FilmFormat::Gif => self.frames_per_second.min(MAX_GIF_RATE),
            _ => self.frames_per_second,
        }
    }

    fn request(&self, inputs: &FilmInputs) -> FilmRequest {
        let is_still = self.format == FilmFormat::Png;
        let is_recorded = self.source == Source::LastSeconds && !is_still;
        let reverse = self.is_reversed && !is_still;
        let finale = inputs.finales.of(&inputs.board);
        let finale = finale.filter(|_| self.source == Source::Finale && !is_still);
        let fixed =
            finale.map_or(Camera::Fixed(inputs.view.filmed), |it| Camera::Around(it.frame()));
        let camera = match self.framing {
            _ if self.source == Source::Tour && !is_still => Camera::Tour,
            Framing::AsSeen if is_recorded => Camera::AsSeen,
            Framing::AsSeen | Framing::Fixed => fixed,
            Framing::Fit => Camera::Fit,
            Framing::Follow => Camera::Follow,
        };
        FilmRequest {
            format: self.format,
            size: self.size,
            fps: self.rate(),
            reverse,
            hold: (reverse || self.is_held && !is_still).then_some(PAUSE_SECONDS),
            caption: self.has_caption,
            title: self.title.clone(),
            explain: self.is_explained,
            camera: Some(camera),
            commentary: finale
                .map_or_else(|| inputs.board.commentary().clone(), |_| Default::default()),
            ..FilmRequest::looking_like(inputs.settings.look())
        }
    }

    pub(super) fn script(&self, inputs: &FilmInputs) -> Result<Script> {
        let (mut request, board) = (self.request(inputs), &inputs.board);
        Ok(match (self.format, self.source) {
            (FilmFormat::Png, _) => {
                request.step = 0;
                request.timeline_script(board, board.destination().generation())?
            }
            (_, Source::LastSeconds) => {
                let length = Duration::from_secs(self.seconds);
                let script = inputs.recorder.script(board.history(), length, request.fps);
                let hint = "nothing has moved yet; run the board, or choose a range";
                request.arrange(script.context(hint)?)?
            }
            (_, Source::Tour) => request.timeline_script(board, board.timeline().first())?,
            (_, Source::Range) => self.range_script(request, board)?,
            (_, Source::Finale) => {
                let finale =
                    inputs.finales.of(board).context("this board has no words or photo")?;
                let alone = Board::new(finale.cells().clone(), inputs.settings.options())?;
                self.range_script(request, &alone)?
            }
        })
    }

    fn range_script(&self, mut request: FilmRequest, board: &Board) -> Result<Script> {
        let [first, last] = self.range;
        ensure!(first <= last, "the range ends before it starts");
        // The speed is lowered slightly, so that the last frame shows the last generation.
        let (span, rate) = ((last - first) as f64, f64::from(request.fps.get()));
        let steps = (span / self.speed * rate).ceil();
        request.frames = Some((steps as u64).saturating_add(1));
        request.speed = (first < last).then(|| span / steps.max(1.0) * rate);
        Ok(request.timeline_script(board, first)?)
    }

    pub(super) fn reel(&self, inputs: &FilmInputs) -> Result<Reel> {
        let reel = self.request(inputs).reel(self.script(inputs)?, inputs.settings.options())?;
        Ok(if self.format == FilmFormat::Png { reel.after(inputs.painter.0.clone()) } else { reel })
    }
}
