//! `lifelapse render`, which films a pattern with no window.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use lifelapse_core::numbers::grouped;
use lifelapse_files::FilmOutput;
use lifelapse_film::{FilmFormat, FilmRequest};

use super::{
    complete,
    input::{self, Input},
    tell, wrong_usage,
};

#[derive(Args)]
#[command(group = input::required())]
pub struct Render {
    #[command(flatten)]
    input: Input,
    /// An .mp4, a .gif, one .png, or DIR/ for numbered PNGs
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    request: FilmRequest,
}

impl Render {
    pub fn execute(self) -> Result<()> {
        let Self { input, output: path, mut request } = self;
        let formats = ".mp4, .gif or .png, or DIR/ for numbered PNGs";
        request.format = FilmFormat::for_path(&path).unwrap_or_else(|| {
            wrong_usage("render", format_args!("the extension of -o picks the format: {formats}"))
        });
        request.check().unwrap_or_else(|error| wrong_usage("render", error));
        if request.format == FilmFormat::Gif && request.fps.get() > 50 {
            tell("warning: browsers slow down a GIF of more than 50 frames a second");
        }
        let output = FilmOutput::new(&path, &request)?;

        let pattern = input.load_for_subcommand()?;
        request.commentary = pattern.commentary;
        let reel = complete(request.reel_job(pattern.snapshot)?)?;
        let [first, last] = reel.generations().map(grouped);
        let shown = match reel.frame_count() {
            1 => format!("generation {first}"),
            frames => format!("{} frames, generations {first} to {last}", grouped(frames)),
        };
        let made = output.job(reel).and_then(complete);
        let (leftovers, report) =
            made.with_context(|| format!("cannot make {}", path.display()))?;
        tell(format_args!("Wrote {}: {shown}.", path.display()));
        for warning in leftovers.into_iter().chain(request.losses(report)) {
            tell(format_args!("warning: {warning}"));
        }
        Ok(())
    }
}
