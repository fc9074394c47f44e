//! Tests of the film crate's public API. The program's `tests/films.rs` also checks its files with
//! ffmpeg.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod cameras;
mod effects;
mod encoding;
mod frames;
mod lettering;
mod recording;
mod reversal;
mod rules;

use std::{io, num::NonZeroU32, sync::mpsc, time::Duration};

use image::RgbImage;
use lifelapse_core::{Board, Cell, Deadline, Options, Pattern, Universe};
use lifelapse_film::{Camera, Film, Frame, Look, Output, Painter, Reel, Script, Staging, View};

fn universe(pattern: &str) -> Universe {
    Universe::new(&Pattern::read(pattern.as_bytes(), None).unwrap().snapshot, Options::default())
        .unwrap()
}

/// Returns a look that is white on black, with no grid lines.
fn plain() -> Look {
    let mut look = Look::default();
    (look.colours.alive, look.colours.dead, look.grid_lines) = ([255; 3], [0; 3], false);
    look
}

fn centred(pixels_per_cell: f64, size: [u32; 2]) -> View {
    View::new(Cell::default(), [0.0; 2], pixels_per_cell, size)
}

fn drawn(universe: &Universe, view: View, look: Look) -> Frame {
    Frame::draw(&mut Painter::default(), universe, view, look)
}

fn board(pattern: &str) -> Board {
    Board::new(universe(pattern).snapshot(), Options::default()).unwrap()
}

fn staging(size: [u32; 2], camera: Camera, look: Look) -> Staging {
    let mut staging = Staging::new(size).unwrap();
    (staging.camera, staging.look) = (camera, look);
    staging
}

/// Returns every frame of a film, by encoding it as PNG files and decoding those.
fn filmed(script: Script, staging: Staging) -> Vec<RgbImage> {
    let (sender, frames) = mpsc::channel();
    let take = move |png: &[u8]| {
        sender.send(image::load_from_memory(png).unwrap().into_rgb8()).map_err(io::Error::other)
    };
    let reel = Reel::new(script, staging, Options::default());
    let mut film = Film::new(reel, Output::Pngs(Box::new(take)), None).unwrap();
    while !film.advance(Deadline::after(Duration::ZERO)).unwrap() {}
    frames.try_iter().collect()
}

fn rate(frames_per_second: u32) -> NonZeroU32 {
    frames_per_second.try_into().unwrap()
}
