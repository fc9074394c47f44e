//! Filming a pattern, as `lifelapse render` does.

use std::{
    io::{self, Write},
    num::NonZeroU32,
    path::PathBuf,
};

use lifelapse_core::{Analysis, Board, LimitError, Options};
use lifelapse_film::{Camera, Film, Output, Pace, Reel, Script, Staging, Theme};
use pyo3::prelude::*;

use crate::{
    cells::{Cells, rect_of},
    complete,
    errors::{Result, invalid},
};

/// The arguments of the package's `Pattern.render`, as the attributes of an object.
#[derive(FromPyObject)]
pub struct FilmOptions {
    frames: u32,
    start: u64,
    step: u64,
    speed: Option<f64>,
    accelerate: Option<f64>,
    #[pyo3(attribute("loop"))]
    is_loop: bool,
    reverse: bool,
    hold: f64,
    size: [u32; 2],
    fps: NonZeroU32,
    max_size: Option<f64>,
    theme: String,
    grid: bool,
    age: bool,
    trails: bool,
    calm: bool,
    caption: bool,
    title: String,
    explain: bool,
    camera: Option<String>,
    view: Option<(i64, i64, i64, i64)>,
}

/// Writes an `mp4` or a `gif` to `path`, or for any other `format`, `0.png` and on into that folder.
/// Returns the number of frames, and what an MP4 gave up to keep within `max_size`.
#[pyfunction]
#[expect(clippy::disallowed_types, reason = "Python never runs in a browser")]
pub fn render(
    py: Python<'_>,
    cells: &Cells,
    format: &str,
    path: PathBuf,
    options: FilmOptions,
) -> Result<(u32, Option<String>)> {
    use std::fs::File;

    let mut staging = staging(&options)?;
    let script = script(py, cells, &options, &mut staging)?;
    let script = if options.reverse { script.reversed() } else { script };
    let script = script.held((options.hold * f64::from(options.fps.get())).round() as u32)?;
    let reel = Reel::new(script, staging, Options::default()).titled(&options.title)?;
    let (frames, mut numbers) = (reel.frame_count(), 0..);
    let output = match format {
        "mp4" => {
            let file = Box::new(File::create(path)?);
            match options.max_size {
                Some(megabytes) => Output::Mp4Within(file, (megabytes * 1e6) as u64),
                None => Output::Mp4(file),
            }
        }
        "gif" => Output::Gif(Box::new(File::create(path)?)),
        _ => Output::Pngs(Box::new(move |png| -> io::Result<()> {
            File::create(path.join(format!("{}.png", numbers.next().unwrap_or(0))))?.write_all(png)
        })),
    };
    let mut film = Film::new(reel, output, None)?;
    complete(py, |deadline| Ok(film.advance(deadline)?.then_some(())))?;
    Ok((frames, film.report().losses()))
}

fn staging(options: &FilmOptions) -> Result<Staging> {
    let theme = Theme::named(&options.theme).ok_or_else(|| {
        let names = Vec::from_iter(Theme::ALL.iter().map(|theme| theme.name));
        invalid(format!("{:?} is not one of the themes {}", options.theme, names.join(", ")))
    })?;
    let mut staging = Staging::new(options.size)?;
    let look = &mut staging.look;
    (look.colours, look.grid_lines) = (theme.colours, options.grid);
    (look.age, look.trails, look.calm) = (options.age, options.trails, options.calm);
    (staging.caption, staging.explain) =
        (options.caption.then_some(Staging::USUAL_CAPTION), options.explain);
    staging.camera = match (options.view, options.camera.as_deref(), options.accelerate) {
        (Some(cells), ..) => Camera::Cells(rect_of(cells)),
        (_, Some("follow"), _) | (_, None, Some(_)) => Camera::Follow,
        (_, Some("fit") | None, _) => Camera::Fit,
        _ => return Err(invalid("the camera is \"fit\" or \"follow\"")),
    };
    Ok(staging)
}

fn script(
    py: Python<'_>,
    cells: &Cells,
    options: &FilmOptions,
    staging: &mut Staging,
) -> Result<Script> {
    let first = cells.0.generation().checked_add(options.start).ok_or(LimitError::Generations)?;
    let mut board = py.detach(|| Board::new(cells.0.clone(), Options::default()))?;
    let pace = options.speed.map_or(Pace::every(options.step), Pace::per_second);
    if !options.is_loop {
        let pace = pace.accelerating(options.accelerate.unwrap_or(1.0));
        return Ok(Script::of_timeline(&board, first, options.frames, pace, options.fps)?);
    }
    board.seek(first);
    complete(py, |deadline| Ok(board.travel(deadline)?.then_some(())))?;
    let mut analysis = Analysis::new(board.universe().snapshot(), Options::default());
    let identity = complete(py, |deadline| Ok(analysis.advance(deadline)?))?;
    match (identity.kind.period(), identity.kind.shift(), identity.gun) {
        (Some(period), Some(shift), _) => {
            Ok(Script::of_loop(&board, period, shift, pace, staging.look, options.fps)?)
        }
        (Some(period), _, Some(gun)) => {
            Ok(Script::of_gun(&gun, period, pace, options.fps, staging)?)
        }
        _ => Err(invalid("a loop needs an oscillator, a spaceship or a gun")),
    }
}
