//! What the menu changes and the next launch remembers, besides the speed and the rule.
//!
//! Each stored field is a key of the settings file, so its name is a promise to later releases.

use std::{fmt::Display, num::NonZeroU32, ops::RangeInclusive};

use bevy::prelude::*;
use lifelapse_core::{Options, soup_spec::DEFAULT_DENSITY};
use lifelapse_film::{Colour, Colours, Look, Recording, Theme};
use serde::{Deserialize, Serialize};

use crate::platform::{self, MAX_MEBIBYTES};

/// The frame rates on offer.
pub const FRAME_RATES: [(NonZeroU32, &str); 4] =
    [(rate(15), "15"), (rate(24), "24"), (rate(30), "30"), (rate(60), "60")];

/// The interface sizes on offer. The settings file may give any size from the first to the last.
pub const INTERFACE_SCALES: [f64; 9] = [0.75, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0, 2.5];

/// An export, a save and an analysis each have their own engine, whose cache is held to the board's
/// memory divided by this.
const BESIDE_THE_BOARD: u64 = 16;

const fn rate(frames_per_second: u32) -> NonZeroU32 {
    NonZeroU32::new(frames_per_second).expect("a frame rate is not zero")
}

#[derive(Resource, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The share of live cells in a random board.
    pub density: f64,
    pub when_settled: WhenSettled,
    pub theme: ThemeChoice,
    /// A surprise's theme, which is shown in place of `theme` for that board, and is not stored.
    #[serde(skip)]
    pub borrowed_theme: Option<&'static Theme>,
    /// These four colours are the player's own theme.
    pub live_colour: Colour,
    pub old_colour: Colour,
    pub fading_colour: Colour,
    pub background_colour: Colour,
    pub grid_lines: bool,
    /// These two effects are on for a new player, but off if a stored file does not have their keys.
    #[serde(default)]
    pub colour_by_age: bool,
    #[serde(default)]
    pub trails: bool,
    pub calm: bool,
    /// How much the interface is magnified, as far as the window has room.
    pub interface_scale: f64,
    pub video_seconds: u64,
    pub frames_per_second: NonZeroU32,
    /// Whether an export also writes each frame as a PNG.
    pub save_frames: bool,
    /// The most memory that the engine may use, and that history may use.
    pub engine_mebibytes: u64,
    pub history_mebibytes: u64,
    /// What the tabs that are not shown take of that memory, which is not stored.
    #[serde(skip)]
    pub other_tabs: OtherTabs,
}

/// How many tabs are waiting, and the memory that their cells take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OtherTabs {
    pub count: usize,
    pub mebibytes: u64,
}

impl Default for Settings {
    fn default() -> Self {
        let look = Look::default();
        Self {
            density: DEFAULT_DENSITY,
            when_settled: WhenSettled::CarryOn,
            theme: ThemeChoice(Theme::ALL.first()),
            borrowed_theme: None,
            live_colour: Colour(look.colours.alive),
            old_colour: Colour(look.colours.old),
            fading_colour: Colour(look.colours.fading),
            background_colour: Colour(look.colours.dead),
            grid_lines: look.grid_lines,
            colour_by_age: true,
            trails: true,
            calm: look.calm,
            interface_scale: 1.0,
            video_seconds: 10,
            frames_per_second: rate(30),
            save_frames: false,
            engine_mebibytes: platform::usual_mebibytes(),
            history_mebibytes: (platform::usual_mebibytes() / 8).min(256),
            other_tabs: default(),
        }
    }
}

impl Settings {
    /// Checks that each value is in its range. The error says what the range is.
    pub fn check(&self) -> Result<(), String> {
        fn within<T: PartialOrd + Display>(
            value: T,
            range: RangeInclusive<T>,
        ) -> Result<(), String> {
            let expected = || format!("expected {} to {}", range.start(), range.end());
            range.contains(&value).then_some(()).ok_or_else(expected)
        }
        within(self.density, 0.01..=1.0)?;
        within(self.interface_scale, INTERFACE_SCALES[0]..=INTERFACE_SCALES[8])?;
        within(self.video_seconds, 1..=Recording::MAX_LENGTH.as_secs())?;
        within(self.frames_per_second.get(), 1..=60)?;
        within(self.engine_mebibytes, 16..=MAX_MEBIBYTES)?;
        within(self.history_mebibytes, 1..=MAX_MEBIBYTES)
    }

    /// The memory for the cells of all open boards.
    pub fn whole_mebibytes(&self) -> u64 {
        self.engine_mebibytes.min(platform::allowances().engine)
    }

    pub fn options(&self) -> Options {
        let (mut options, whole) = (Options::default(), self.whole_mebibytes());
        options.memory_mebibytes = whole - self.other_tabs.mebibytes.min(whole / 2);
        options.cache_mebibytes = options.memory_mebibytes / BESIDE_THE_BOARD;
        options
    }

    /// The memory for the history of each open board.
    pub fn history_bytes(&self) -> usize {
        let whole = self.history_mebibytes.min(platform::allowances().history) << 20;
        whole.try_into().unwrap_or(usize::MAX) / (self.other_tabs.count + 1)
    }

    pub fn own_colours(&self) -> Colours {
        Colours {
            alive: self.live_colour.0,
            old: self.old_colour.0,
            fading: self.fading_colour.0,
            dead: self.background_colour.0,
        }
    }

    /// Whether the player has changed any of their own colours.
    pub fn has_own_colours(&self) -> bool {
        self.own_colours() != Self::default().own_colours()
    }

    pub fn set_own_colours(&mut self, Colours { alive, old, fading, dead }: Colours) {
        [self.live_colour, self.old_colour, self.fading_colour, self.background_colour] =
            [alive, old, fading, dead].map(Colour);
    }

    /// The theme that is on screen.
    pub fn shown_theme(&self) -> ThemeChoice {
        ThemeChoice(self.borrowed_theme.or(self.theme.0))
    }

    #[must_use]
    pub fn with_theme(self, theme: ThemeChoice) -> Self {
        Self { theme, borrowed_theme: None, ..self }
    }

    pub fn look(&self) -> Look {
        let mut look = Look::default();
        look.colours = self.shown_theme().0.map_or(self.own_colours(), |theme| theme.colours);
        look.grid_lines = self.grid_lines;
        look.age = self.colour_by_age;
        look.trails = self.trails;
        look.calm = self.calm;
        look
    }
}

/// What happens when a running board has died or settled.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum WhenSettled {
    CarryOn,
    Pause,
    NewSoup,
}

/// A theme, or `None` for the player's own colours. It is stored by its name.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ThemeChoice(#[serde(skip)] pub Option<&'static Theme>);

impl ThemeChoice {
    const OWN: &str = "own";
}

impl TryFrom<String> for ThemeChoice {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let names: Vec<_> = Theme::ALL.iter().map(|theme| theme.name).collect();
        match Theme::named(&name) {
            None if !name.trim().eq_ignore_ascii_case(Self::OWN) => {
                Err(format!("expected {} or {}", names.join(", "), Self::OWN))
            }
            theme => Ok(Self(theme)),
        }
    }
}

impl From<ThemeChoice> for String {
    fn from(choice: ThemeChoice) -> Self {
        choice.0.map_or(ThemeChoice::OWN, |theme| theme.name).into()
    }
}
