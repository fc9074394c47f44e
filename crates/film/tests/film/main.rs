//! The film crate from outside. `tests/window` in the game has ffmpeg check the same files.
#![expect(clippy::unwrap_used, reason = "a test fails by panicking")]

mod encoding;
mod frames;
mod recording;

use lifelapse_core::{Cell, Options, Pattern, Universe};
use lifelapse_film::{Frame, Look, View};

fn universe(pattern: &str) -> Universe {
    Universe::new(&Pattern::read(pattern.as_bytes(), None).unwrap().snapshot, Options::default())
        .unwrap()
}

/// White on black, with no grid lines.
fn plain() -> Look {
    let mut look = Look::default();
    (look.alive, look.dead, look.grid_lines) = ([255; 3], [0; 3], false);
    look
}

fn centred(pixels_per_cell: f64, size: [u32; 2]) -> View {
    View::new(Cell::default(), [0.0; 2], pixels_per_cell, size)
}

fn drawn(universe: &Universe, view: View, look: Look) -> Frame {
    let mut frame = Frame::default();
    frame.draw(universe, view, look);
    frame
}
