//! What the settings drawer changes, besides the speed and the board's size.

use std::{num::NonZeroU32, time::Duration};

use bevy::prelude::*;
use lifelapse_film::Look;

use crate::command::Command;

/// The share of live cells in a random board, unless another is chosen.
pub const DEFAULT_DENSITY: f64 = 0.35;

/// The frame rates on offer.
pub const FRAME_RATES: [NonZeroU32; 4] = [rate(15), rate(24), rate(30), rate(60)];

const fn rate(frames_per_second: u32) -> NonZeroU32 {
    NonZeroU32::new(frames_per_second).expect("a frame rate is not zero")
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Settings>().add_observer(configure);
}

#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    /// The share of live cells in a random board, from 0 to 1.
    pub density: f64,
    pub look: Look,
    pub video_length: Duration,
    pub frames_per_second: NonZeroU32,
    /// Whether an export also writes each frame as a PNG.
    pub save_frames: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            density: DEFAULT_DENSITY,
            look: Look::default(),
            video_length: Duration::from_secs(10),
            frames_per_second: rate(30),
            save_frames: false,
        }
    }
}

fn configure(command: On<Command>, mut settings: ResMut<Settings>) {
    match *command {
        Command::Configure(new) => *settings = new,
        Command::ToggleGrid => settings.look.grid_lines ^= true,
        _ => {}
    }
}
