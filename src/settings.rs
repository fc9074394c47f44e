//! What the drawer changes and the next launch remembers, besides the speed and the rule.
//!
//! Each field is a key of the settings file, so its name is a promise to later releases.

use std::{fmt::Display, num::NonZeroU32, ops::RangeInclusive};

use bevy::prelude::*;
use lifelapse_core::Options;
use lifelapse_film::{Look, Recording, Rgb};
use serde::{Deserialize, Serialize};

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

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The share of live cells in a random board.
    pub density: f64,
    pub live_colour: Colour,
    pub fading_colour: Colour,
    pub background_colour: Colour,
    pub grid_lines: bool,
    pub video_seconds: u64,
    pub frames_per_second: NonZeroU32,
    /// Whether an export also writes each frame as a PNG.
    pub save_frames: bool,
    /// The most memory for the engine, and for history.
    pub engine_mebibytes: u64,
    pub history_mebibytes: u64,
}

impl Default for Settings {
    fn default() -> Self {
        let look = Look::default();
        Self {
            density: DEFAULT_DENSITY,
            live_colour: Colour(look.alive),
            fading_colour: Colour(look.decaying),
            background_colour: Colour(look.dead),
            grid_lines: look.grid_lines,
            video_seconds: 10,
            frames_per_second: rate(30),
            save_frames: false,
            engine_mebibytes: Options::default().memory_mebibytes,
            history_mebibytes: 256,
        }
    }
}

impl Settings {
    /// Fails with what a value that is out of range should be.
    pub fn check(&self) -> Result<(), String> {
        fn within<T: PartialOrd + Display>(
            value: T,
            range: RangeInclusive<T>,
        ) -> Result<(), String> {
            let expected = || format!("expected {} to {}", range.start(), range.end());
            range.contains(&value).then_some(()).ok_or_else(expected)
        }
        within(self.density, 0.01..=1.0)?;
        within(self.video_seconds, 1..=Recording::MAX_LENGTH.as_secs())?;
        within(self.frames_per_second.get(), 1..=60)?;
        within(self.engine_mebibytes, 16..=1 << 20)?;
        within(self.history_mebibytes, 1..=1 << 20)
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.memory_mebibytes = self.engine_mebibytes;
        options
    }

    pub fn history_bytes(&self) -> usize {
        (self.history_mebibytes << 20).try_into().unwrap_or(usize::MAX)
    }

    pub fn look(&self) -> Look {
        let mut look = Look::default();
        (look.alive, look.decaying, look.dead) =
            (self.live_colour.0, self.fading_colour.0, self.background_colour.0);
        look.grid_lines = self.grid_lines;
        look
    }
}

/// Stored as `#rrggbb`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Colour(pub Rgb);

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let colour =
            Srgba::hex(text.trim()).map_err(|_| "expected a colour such as \"#6ee7b7\"")?;
        Ok(Self(colour.to_u8_array_no_alpha()))
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

fn configure(
    command: On<Command>,
    mut settings: ResMut<Settings>,
    mut board: ResMut<LiveBoard>,
    mut toasts: ResMut<Toasts>,
) {
    match *command {
        Command::Configure(mut new) => {
            if new.engine_mebibytes != settings.engine_mebibytes
                && let Err(limit) = board.set_options(new.options())
            {
                toasts.warn(format!("The memory was not changed: {limit}."));
                new.engine_mebibytes = settings.engine_mebibytes;
            }
            if new.history_mebibytes != settings.history_mebibytes {
                board.set_history_budget(new.history_bytes());
            }
            *settings = new;
        }
        Command::ToggleGrid => settings.grid_lines ^= true,
        _ => {}
    }
}
