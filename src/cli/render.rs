//! `lifelapse render`: films a pattern with no window.

use std::{
    num::NonZeroU32,
    path::{self, PathBuf},
};

use anyhow::{Context, Result, bail};
use clap::{
    ArgGroup, Args, ValueEnum,
    builder::{PossibleValue, PossibleValuesParser},
};
use lifelapse_core::{
    Analysis, Board, Cell, CellRect, Deadline, Identity, LimitError, Options,
    description::{describe_kind, sentence},
    job::{Job, Progress},
    numbers::{grouped, parse_count},
};
use lifelapse_files::{FrameFolder, frame_name};
use lifelapse_film::{
    Camera, Colour, Colours, FileSize, Film, FilmFormat, FilmJob, Pace, Reel, Script, Staging,
    Theme, words,
};

use super::{
    complete,
    input::{Input, parse_size},
    tell, wrong_usage,
};
use crate::platform::OutputFile;

const DEFAULT_FRAMES: u64 = 300;

#[derive(Args)]
#[command(group = ArgGroup::new("source").args(["input", "soup", "text"]).required(true))]
pub struct Render {
    #[command(flatten)]
    input: Input,
    /// An .mp4, a .gif, one .png, or DIR/ for numbered PNGs
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// How many pictures [default: 300]
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true, conflicts_with = "is_loop")]
    frames: Option<u64>,
    /// Begin this many generations after the input's own
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true, default_value = "0")]
    start: u64,
    /// Generations from each picture to the next
    #[arg(long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true, default_value = "1")]
    step: u64,
    /// Generations in a second of film, in place of --step
    #[arg(long, value_name = "GENERATIONS_PER_SECOND", value_parser = parse_positive, allow_negative_numbers = true, conflicts_with = "step")]
    speed: Option<f64>,
    /// Multiply the step by this after each picture
    #[arg(long, value_name = "FACTOR", value_parser = parse_positive, allow_negative_numbers = true)]
    accelerate: Option<f64>,
    /// Film one period of an oscillator, a spaceship or a gun, to loop without a jump
    #[arg(long = "loop", conflicts_with = "accelerate")]
    is_loop: bool,
    /// Show the same frames from the last to the first
    #[arg(long)]
    reverse: bool,
    /// Stay on the last picture this much longer
    #[arg(long, value_name = "SECONDS", value_parser = parse_positive, allow_negative_numbers = true)]
    hold: Option<f64>,
    /// In pixels; an MP4's is rounded up to even
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "1280x720")]
    size: (u32, u32),
    /// Frames in a second
    #[arg(long, value_name = "N", default_value = "30")]
    fps: NonZeroU32,
    /// Keep an MP4 within so many millions of bytes, even if that costs sharpness and pictures
    #[arg(long, value_name = "MB", value_parser = parse_positive, allow_negative_numbers = true)]
    max_size: Option<f64>,
    /// The colours
    #[arg(long, value_name = "NAME", value_parser = themes(), ignore_case = true, default_value = Theme::ALL[0].name)]
    theme: String,
    /// Your own colours, as four of #rrggbb
    #[arg(long, value_name = "LIVE,OLD,TRAIL,BACKGROUND", value_parser = parse_colours, conflicts_with = "theme")]
    colours: Option<Colours>,
    /// Draw grid lines between cells that are large enough
    #[arg(long)]
    grid: bool,
    /// Colour cells by their age
    #[arg(long)]
    age: bool,
    /// Leave fading trails
    #[arg(long)]
    trails: bool,
    /// Soften flashing
    #[arg(long)]
    calm: bool,
    /// Show the generation and the population
    #[arg(long)]
    caption: bool,
    /// A line of text across the top
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    /// Show each cell's count of neighbours and what becomes of it, where cells are 10 pixels wide or more
    #[arg(long)]
    explain: bool,
    /// How to frame the pattern [default: fit, or follow with --accelerate]
    #[arg(long, value_enum)]
    camera: Option<Framing>,
    /// Show these cells instead: left, top, width and height
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_view, allow_hyphen_values = true, conflicts_with = "camera")]
    view: Option<CellRect>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Framing {
    /// One view of the whole run
    Fit,
    /// Move and zoom with the pattern
    Follow,
}

impl Render {
    pub fn execute(self) -> Result<()> {
        let (format, frames, mut staging) =
            self.check().unwrap_or_else(|error| wrong_usage("render", error));
        let cannot_write = || format!("cannot write {}", self.output.display());
        let (folder, file) = match format {
            FilmFormat::Pngs => {
                (Some(FrameFolder::new(&self.output).with_context(cannot_write)?), None)
            }
            _ => (None, Some(OutputFile::new(&self.output).with_context(cannot_write)?)),
        };
        let script = self.script(frames, &mut staging)?;
        let held = self.hold.map_or(0.0, |seconds| seconds * f64::from(self.fps.get())).round();
        let script = if self.reverse { script.reversed() } else { script }.held(held as u32)?;
        let (frames, [first, last]) = (script.frame_count(), script.generations());
        let title = words::composed(self.title.as_deref().unwrap_or_default());
        let reel = Reel::new(script, staging, Options::default())
            .titled(&title)
            .context("cannot write the title")?;
        let job = || -> Result<_> {
            Ok(match (folder, file) {
                (Some(folder), _) => FilmJob::new(
                    vec![FilmFormat::numbered(reel, |count| Ok(folder.frames(count)))?],
                    || folder.finish(),
                ),
                (_, file) => {
                    let draft = file.context("there is no output")?.begin()?;
                    let output =
                        format.output(draft.handle()?, FileSize::limited_to(self.max_size));
                    let film = Film::new(reel, output, None)?;
                    FilmJob::new(vec![film], || draft.finish())
                }
            })
        };
        let ((), report) = job()
            .and_then(complete)
            .with_context(|| format!("cannot make {}", self.output.display()))?;
        let next = frame_name(frames + 1, frames);
        if format == FilmFormat::Pngs && self.output.join(&next).exists() {
            tell(format_args!("warning: {next} and any after it are left from an earlier film"));
        }
        let what = match frames {
            1 => format!("generation {}", grouped(first)),
            _ => format!(
                "{} frames, generations {} to {}",
                grouped(frames),
                grouped(first),
                grouped(last)
            ),
        };
        tell(format_args!("Wrote {}: {what}.", self.output.display()));
        if let Some((losses, limit)) = report.losses().zip(self.max_size) {
            tell(format_args!("warning: to keep the film within {limit} MB, {losses}"));
        }
        Ok(())
    }

    /// All that can be refused without reading the input.
    fn check(&self) -> Result<(FilmFormat, u32, Staging)> {
        let extension = self.output.extension().map(|extension| extension.to_ascii_lowercase());
        let named = [FilmFormat::Mp4, FilmFormat::Gif, FilmFormat::Png].into_iter();
        let format = match named
            .clone()
            .find(|format| extension.as_deref() == Some(format.extension().as_ref()))
        {
            _ if self.output.to_string_lossy().ends_with(path::is_separator) => FilmFormat::Pngs,
            Some(format) => format,
            None => bail!(
                "the extension of -o picks the format: .mp4, .gif or .png, or DIR/ for numbered PNGs"
            ),
        };
        let frames =
            self.frames.unwrap_or(if format == FilmFormat::Png { 1 } else { DEFAULT_FRAMES });
        Script::check_length(frames, self.fps)?;
        if self.max_size.is_some() && format != FilmFormat::Mp4 {
            bail!("--max-size is only for an .mp4");
        }
        match (format, self.fps.get()) {
            (FilmFormat::Png, _) if frames > 1 || self.is_loop || self.hold.is_some() => {
                bail!("a .png is one picture; for more, give -o DIR/")
            }
            (FilmFormat::Gif, 101..) => bail!("a GIF has at most 100 frames a second"),
            (FilmFormat::Gif, 51..) => {
                tell("warning: browsers slow down a GIF of more than 50 frames a second")
            }
            (_, 241..) => bail!("a film has at most 240 frames a second"),
            _ => {}
        }

        let mut staging = Staging::new(self.size.into())?;
        let look = &mut staging.look;
        look.colours = self
            .colours
            .or(Theme::named(&self.theme).map(|theme| theme.colours))
            .unwrap_or(look.colours);
        (look.grid_lines, look.age, look.trails, look.calm) =
            (self.grid, self.age, self.trails, self.calm);
        staging.caption = self.caption.then_some(Staging::USUAL_CAPTION);
        staging.explain = self.explain;
        staging.camera = match (self.view, self.camera, self.accelerate) {
            (Some(cells), ..) => Camera::Cells(cells),
            (_, Some(Framing::Follow), _) | (_, None, Some(_)) => Camera::Follow,
            _ => Camera::Fit,
        };
        Ok((format, frames as u32, staging))
    }

    fn script(&self, frames: u32, staging: &mut Staging) -> Result<Script> {
        let start = self.input.load_for_subcommand()?.snapshot;
        let first = start.generation().checked_add(self.start).ok_or(LimitError::Generations)?;
        let mut board = Board::new(start, Options::default())?;
        let pace = self.speed.map_or(Pace::every(self.step), Pace::per_second);
        if !self.is_loop {
            let pace = pace.accelerating(self.accelerate.unwrap_or(1.0));
            return Ok(Script::of_timeline(&board, first, frames, pace, self.fps)?);
        }
        board.seek(first);
        let board = complete(Seeking(Some(board)))?;
        let Identity { kind, gun, .. } =
            complete(Analysis::new(board.universe().snapshot(), Options::default()))?;
        match (kind.period(), kind.shift(), gun) {
            (Some(period), Some(shift), _) => {
                Ok(Script::of_loop(&board, period, shift, pace, staging.look, self.fps)?)
            }
            (Some(period), _, Some(gun)) => {
                Ok(Script::of_gun(&gun, period, pace, self.fps, staging)?)
            }
            _ => bail!(
                "--loop needs an oscillator, a spaceship or a gun. {}",
                sentence(describe_kind(kind, first))
            ),
        }
    }
}

/// A board on its way to another generation.
struct Seeking(Option<Board>);

impl Job for Seeking {
    type Output = Board;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<Board>> {
        let mut board = self.0.take().context("the board has already arrived")?;
        if board.travel(deadline)? {
            return Ok(Progress::Done(board));
        }
        Ok(Progress::Working(self.0.insert(board).seek_progress().unwrap_or(0.0)))
    }
}

fn themes() -> PossibleValuesParser {
    Theme::ALL.iter().map(|theme| PossibleValue::new(theme.name).help(theme.description)).into()
}

fn parse_positive(text: &str) -> Result<f64, &'static str> {
    let number = text.parse().ok().or_else(|| parse_count(text).ok().map(|count| count as f64));
    number.filter(|number| number.is_finite() && *number > 0.0).ok_or("expected a number above 0")
}

fn parse_colours(text: &str) -> Result<Colours, &'static str> {
    let colours: Vec<_> = text
        .split(',')
        .map(|colour| Colour::try_from(colour.to_owned()))
        .collect::<Result<_, _>>()?;
    let [alive, old, fading, dead] = colours[..] else {
        return Err("expected four colours, with commas between");
    };
    Ok(Colours { alive: alive.0, old: old.0, fading: fading.0, dead: dead.0 })
}

fn parse_view(text: &str) -> Result<CellRect, &'static str> {
    let numbers: Option<Vec<i64>> =
        text.split(',').map(|number| number.trim().parse().ok()).collect();
    let Some(&[x, y, width @ (1..), height @ (1..)]) = numbers.as_deref() else {
        return Err("expected a left, a top, a width and a height in cells, such as -20,-10,40,20");
    };
    let rect = CellRect::spanning(Cell::new(x, y), Cell::new(x, y).offset(width - 1, height - 1));
    rect.intersection(CellRect::WORLD)
        .filter(|&inside| inside == rect)
        .ok_or("that reaches beyond the universe, 2^61 cells from the centre")
}
