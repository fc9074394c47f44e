//! What the settings drawer changes, besides the speed and the rule.

use std::{num::NonZeroU32, time::Duration};

use bevy::prelude::*;
use lifelapse_core::Options;
use lifelapse_film::Look;

use crate::{board::LiveBoard, command::Command, toasts::Toasts};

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
    /// The most memory for the engine.
    pub memory_mebibytes: u64,
}

impl Settings {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.memory_mebibytes = self.memory_mebibytes;
        options
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            density: DEFAULT_DENSITY,
            look: Look::default(),
            video_length: Duration::from_secs(10),
            frames_per_second: rate(30),
            save_frames: false,
            memory_mebibytes: Options::default().memory_mebibytes,
        }
    }
}

fn configure(
    command: On<Command>,
    mut settings: ResMut<Settings>,
    mut board: ResMut<LiveBoard>,
    mut toasts: ResMut<Toasts>,
) {
    match *command {
        Command::Configure(new) => {
            let is_rationed_anew = new.memory_mebibytes != settings.memory_mebibytes;
            match is_rationed_anew.then(|| board.set_options(new.options())) {
                Some(Err(limit)) => toasts.warn(format!("The memory was not changed: {limit}.")),
                _ => *settings = new,
            }
        }
        Command::ToggleGrid => settings.look.grid_lines ^= true,
        _ => {}
    }
}
