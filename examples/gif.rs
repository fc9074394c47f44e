//! Makes `gun.gif`, a film of Gosper's glider gun, and `gun.png`, its first picture.
//!
//! `cargo run --no-default-features --example gif`
#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "only the game keeps files to one module"
)]

use std::{error::Error, fs};

use lifelapse_core::{Board, Options, library};
use lifelapse_film::{Film, Frame, Output, Pace, Reel, Script, Staging};

fn main() -> Result<(), Box<dyn Error>> {
    let gun = library::named("Gosper glider gun").ok_or("no gun")?.pattern(None)?.snapshot;
    let mut staging = Staging::new([480, 270])?;
    staging.look.trails = true;
    fs::write("gun.png", Frame::of(&gun, staging)?.to_png()?)?;

    let board = Board::new(gun, Options::default())?;
    let script = Script::of_timeline(&board, 0, 120, Pace::every(1), 30.try_into()?)?;
    let output = Output::Gif(Box::new(fs::File::create("gun.gif")?));
    Ok(Film::new(Reel::new(script, staging, Options::default()), output, None)?.finish()?)
}
