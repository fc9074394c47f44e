//! `lifelapse` with no subcommand: opens the game.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::input::Input;
use crate::{
    common::{about::About, soup_spec::new_seed, speed::Speed},
    platform::Storage,
};

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    input: Input,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Generations per second, or max [default: 15, or the saved board's]
    #[arg(long, value_name = "GENERATIONS_PER_SECOND")]
    speed: Option<Speed>,
    /// Where E saves videos [default: your Videos folder, or else the current one]
    #[arg(long, value_name = "DIR")]
    output_dir: Option<PathBuf>,
}

impl Play {
    #[cfg(not(feature = "game"))]
    pub fn execute(self) -> Result<()> {
        anyhow::bail!(
            "this build has only the subcommands, and no game; `lifelapse --help` lists them"
        )
    }

    #[cfg(feature = "game")]
    pub fn execute(self) -> Result<()> {
        use crate::app::{
            launch::{Launch, Start},
            window,
        };

        let (seed, mut warnings) = (new_seed(), Vec::new());
        let start = match (self.input.load(seed, true)?, self.input.rule()?) {
            (Some(pattern), _) => {
                warnings = self.input.warnings(&pattern);
                let about = self.input.soup_spec(seed).map_or(About::of(&pattern), About::of_soup);
                Start::Pattern(pattern.snapshot, about)
            }
            (None, Some(rule)) => Start::Soup(rule),
            (None, None) => Start::Saved,
        };
        let mut launch = Launch::new(start, Storage::of_user())?;
        launch.warnings.append(&mut warnings);
        launch.paused |= self.paused;
        launch.speed =
            self.speed.or(self.input.entry().map(|entry| entry.speed())).unwrap_or(launch.speed);
        launch.output_dir = self.output_dir.unwrap_or(launch.output_dir);
        anyhow::ensure!(window::play(launch)?.is_success(), "the window closed after an error");
        Ok(())
    }
}
