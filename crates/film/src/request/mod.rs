//! The options of a film, with their defaults and limits. The game, `lifelapse render` and Python
//! all fill in a [`FilmRequest`], so that the same choices give the same film.

#[cfg(feature = "clap")]
mod flags;
mod reels;

use std::{num::NonZeroU32, sync::Arc};

use lifelapse_core::{CellRect, Commentary};

#[cfg(feature = "clap")]
use self::flags::*;
pub use self::reels::ReelJob;
use crate::{Camera, Colours, FilmError, FilmFormat, Look, Report, Script, Staging, Theme};

const DEFAULT_FRAMES: u64 = 300;

/// What a film is to show, and how.
///
/// With the feature `clap`, the fields are also the flags of `lifelapse render`, and their comments
/// are its help.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(about = None, long_about = None))]
pub struct FilmRequest {
    /// The kind of file to make, which the command line takes from the output's name
    #[cfg_attr(feature = "clap", arg(skip = FilmFormat::Mp4))]
    pub format: FilmFormat,
    /// How many pictures [default: 300, or all of a tour]
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true, conflicts_with = "is_loop"))]
    pub frames: Option<u64>,
    /// Begin this many generations after the input's own
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true, default_value_t = Self::default().start))]
    pub start: u64,
    /// Generations from each picture to the next
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true, default_value_t = Self::default().step))]
    pub step: u64,
    /// Generations in a second of film, in place of --step
    #[cfg_attr(feature = "clap", arg(long, value_name = "GENERATIONS_PER_SECOND", value_parser = parse_positive, allow_negative_numbers = true, conflicts_with = "step"))]
    pub speed: Option<f64>,
    /// Multiply the step by this after each picture
    #[cfg_attr(feature = "clap", arg(long, value_name = "FACTOR", value_parser = parse_positive, allow_negative_numbers = true))]
    pub accelerate: Option<f64>,
    /// Film one period of an oscillator, a spaceship or a gun, to loop without a jump
    #[cfg_attr(feature = "clap", arg(long = "loop", conflicts_with = "accelerate"))]
    pub is_loop: bool,
    /// Show the same frames from the last to the first
    #[cfg_attr(feature = "clap", arg(long))]
    pub reverse: bool,
    /// Stay on the last picture this much longer
    #[cfg_attr(feature = "clap", arg(long, value_name = "SECONDS", value_parser = parse_positive, allow_negative_numbers = true))]
    pub hold: Option<f64>,
    /// In pixels; an MP4's is rounded up to even
    #[cfg_attr(feature = "clap", arg(long, value_name = "WxH", value_parser = parse_size, default_value = "1280x720"))]
    pub size: [u32; 2],
    /// Frames in a second
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().fps))]
    pub fps: NonZeroU32,
    /// Keep an MP4 within so many millions of bytes, even if that costs sharpness and pictures
    #[cfg_attr(feature = "clap", arg(long, value_name = "MB", value_parser = parse_positive, allow_negative_numbers = true))]
    pub max_size: Option<f64>,
    /// The colours
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", value_parser = themes(), ignore_case = true, default_value = Theme::ALL[0].name))]
    pub theme: String,
    /// Your own colours, as four of #rrggbb
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIVE,OLD,TRAIL,BACKGROUND", value_parser = parse_colours, conflicts_with = "theme"))]
    pub colours: Option<Colours>,
    /// Draw grid lines between cells that are large enough
    #[cfg_attr(feature = "clap", arg(long))]
    pub grid: bool,
    /// Colour cells by their age
    #[cfg_attr(feature = "clap", arg(long))]
    pub age: bool,
    /// Leave fading trails
    #[cfg_attr(feature = "clap", arg(long))]
    pub trails: bool,
    /// Soften flashing
    #[cfg_attr(feature = "clap", arg(long))]
    pub calm: bool,
    /// Show the generation and the population
    #[cfg_attr(feature = "clap", arg(long))]
    pub caption: bool,
    /// A line of text across the top
    #[cfg_attr(
        feature = "clap",
        arg(
            long,
            value_name = "TEXT",
            allow_hyphen_values = true,
            default_value_t,
            hide_default_value = true
        )
    )]
    pub title: String,
    /// Show each cell's count of neighbours and what becomes of it, where cells are 10 pixels wide or more
    #[cfg_attr(feature = "clap", arg(long))]
    pub explain: bool,
    /// How to frame the pattern [default: fit, or follow with --accelerate]
    #[cfg_attr(feature = "clap", arg(long, value_parser = cameras()))]
    pub camera: Option<Camera>,
    /// Show these cells instead: left, top, width and height
    #[cfg_attr(feature = "clap", arg(long, value_name = "X,Y,W,H", value_parser = parse_view, allow_hyphen_values = true, conflicts_with = "camera"))]
    pub view: Option<CellRect>,
    /// The labels and the tour, which the command line takes from its input
    #[cfg_attr(feature = "clap", arg(skip))]
    pub commentary: Arc<Commentary>,
}

impl Default for FilmRequest {
    fn default() -> Self {
        Self {
            format: FilmFormat::Mp4,
            frames: None,
            start: 0,
            step: 1,
            speed: None,
            accelerate: None,
            is_loop: false,
            reverse: false,
            hold: None,
            size: [1280, 720],
            fps: const { NonZeroU32::new(30).expect("it is not zero") },
            max_size: None,
            theme: Theme::ALL[0].name.into(),
            colours: None,
            grid: false,
            age: false,
            trails: false,
            calm: false,
            caption: false,
            title: String::new(),
            explain: false,
            camera: None,
            view: None,
            commentary: Arc::default(),
        }
    }
}

impl FilmRequest {
    /// Returns the default request, with the colours and effects of `look`.
    pub fn looking_like(look: Look) -> Self {
        let Look { colours, grid_lines: grid, age, trails, calm } = look;
        Self { colours: Some(colours), grid, age, trails, calm, ..Self::default() }
    }

    /// Fails if the options are out of range or do not suit the format. Making a reel checks this
    /// too, but calling it first reports a mistake before any work is done.
    pub fn check(&self) -> Result<(), FilmError> {
        self.staging().map(drop)
    }

    /// Returns a warning that says what `max_size` cost the finished film, if it cost anything.
    pub fn losses(&self, report: Report) -> Option<String> {
        Some(format!("to keep the film within {} MB, {}", self.max_size?, report.losses()?))
    }

    fn frame_count(&self) -> u64 {
        self.frames.unwrap_or(if self.format == FilmFormat::Png { 1 } else { DEFAULT_FRAMES })
    }

    fn check_timing(&self) -> Result<(), FilmError> {
        Script::check_length(self.frame_count(), self.fps)?;
        self.format.check_rate(self.fps.get())?;
        let amounts = [
            ("speed", self.speed),
            ("accelerate", self.accelerate),
            ("hold", self.hold),
            ("max_size", self.max_size),
        ];
        for (name, amount) in amounts {
            if let Some(amount) = amount.filter(|&amount| !is_positive(amount)) {
                return Err(FilmError::request(format!("{name} must be above 0, not {amount}")));
            }
        }
        let is_paced = self.is_loop || self.speed.is_some() || self.accelerate.is_some();
        if self.camera == Some(Camera::Tour) && (is_paced || self.step != 1 || self.start != 0) {
            return Err(FilmError::request(
                "a tour sets its own pace, so it takes no start, step, speed, acceleration or loop",
            ));
        }
        let is_still = self.frame_count() == 1 && !self.is_loop && self.hold.is_none();
        if self.format == FilmFormat::Png && !is_still {
            return Err(FilmError::request(
                "a .png is one picture; for more, give a folder with a slash at its end",
            ));
        }
        Ok(())
    }

    fn staging(&self) -> Result<Staging, FilmError> {
        self.check_timing()?;
        if self.max_size.is_some() && self.format != FilmFormat::Mp4 {
            return Err(FilmError::request("a size limit is only for an .mp4"));
        }
        let theme = Theme::named(&self.theme).ok_or_else(|| {
            let names = Vec::from_iter(Theme::ALL.iter().map(|theme| theme.name)).join(", ");
            FilmError::request(format!("{:?} is not one of the themes {names}", self.theme))
        })?;
        let Self { grid: grid_lines, age, trails, calm, .. } = *self;
        let colours = self.colours.unwrap_or(theme.colours);
        let usual_camera = if self.accelerate.is_some() { Camera::Follow } else { Camera::Fit };

        let mut staging = Staging::new(self.size)?;
        staging.look = Look { colours, grid_lines, age, trails, calm };
        staging.camera = self.view.map(Camera::Cells).or(self.camera).unwrap_or(usual_camera);
        staging.caption = self.caption.then_some(Staging::USUAL_CAPTION);
        staging.explain = self.explain;
        Ok(staging)
    }
}

fn is_positive(amount: f64) -> bool {
    amount.is_finite() && amount > 0.0
}
