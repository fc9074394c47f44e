//! `lifelapse` with no subcommand: opens the game.

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use clap::Args;
use lifelapse_core::{About, Speed};
use lifelapse_duel::Written;
use lifelapse_files::{InputPath, library::stem_of};
use lifelapse_puzzle::Puzzle;

use super::input::Input;
use crate::platform::{Storage, new_seed};
#[cfg(feature = "game")]
use crate::{
    app::{
        launch::{Launch, Start},
        window,
    },
    files::{
        CollectionCommand, OpenAs, Opened, Openers, file_name,
        link::{LinkCommand, fragment},
        name_if_nameless, suit_speed, warnings_of,
    },
    open_boards::Tabs,
};

#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    input: Input,
    /// More patterns to open, each in a tab of its own
    #[arg(value_name = "MORE")]
    more: Vec<PathBuf>,
    /// Start paused
    #[arg(long)]
    paused: bool,
    /// Generations per second, or max [default: 15, more for a large machine, or the saved board's]
    #[arg(long, value_name = "GENERATIONS_PER_SECOND")]
    speed: Option<Speed>,
    /// Where E saves videos [default: your Videos folder, or else the current one]
    #[arg(long, value_name = "DIR")]
    output_dir: Option<PathBuf>,
}

#[cfg(not(feature = "game"))]
const NO_GAME: &str =
    "this build has only the subcommands, and no game; `lifelapse --help` lists them";

#[cfg(not(feature = "game"))]
pub fn puzzle(_: Arc<Puzzle>) -> Result<()> {
    anyhow::bail!(NO_GAME)
}

#[cfg(feature = "game")]
pub fn puzzle(puzzle: Arc<Puzzle>) -> Result<()> {
    let mut launch = Launch::new(Start::Saved, Storage::of_user())?;
    launch.first_command = Some(match puzzle.chapter {
        Some(_) => {
            LinkCommand::Open { text: format!("#puzzle={}", puzzle.name), may_run: false }.into()
        }
        None => OpenAs("puzzle", puzzle.source.clone().into()).into(),
    });
    play(launch)
}

#[cfg(not(feature = "game"))]
pub fn duel(_: Option<Written>) -> Result<()> {
    anyhow::bail!(NO_GAME)
}

/// Opens this duel, or with `None`, the one that was left unfinished or else a new one.
#[cfg(feature = "game")]
pub fn duel(duel: Option<Written>) -> Result<()> {
    let packed = duel.and_then(|duel| fragment::pack(lifelapse_duel::LINK, &duel));
    let mut launch = Launch::new(Start::Saved, Storage::of_user())?;
    let text = packed.unwrap_or("#duel".into());
    launch.first_command = Some(LinkCommand::Open { text, may_run: false }.into());
    play(launch)
}

#[cfg(feature = "game")]
fn play(launch: Launch) -> Result<()> {
    anyhow::ensure!(window::play(launch)?.is_success(), "the window closed after an error");
    Ok(())
}

impl Play {
    #[cfg(not(feature = "game"))]
    pub fn execute(self) -> Result<()> {
        anyhow::bail!(NO_GAME)
    }

    #[cfg(feature = "game")]
    pub fn execute(self) -> Result<()> {
        play(self.launch(Storage::of_user())?)
    }

    /// Reads what the arguments name, and returns what the game starts with.
    #[cfg(feature = "game")]
    pub fn launch(self, storage: Storage) -> Result<Launch> {
        // A photo, a puzzle, a rule or a backup is not a board, so the game starts on the saved
        // board and then opens that file by a command.
        let read = |path: &std::path::Path| {
            let name = file_name(path);
            let bytes = crate::platform::read_input(path).unwrap_or_default();
            let command = match lifelapse_puzzle::is_puzzle_file(&bytes) {
                // The puzzle is read here too, so that a fault in it is reported in the terminal.
                true => Puzzle::read(&bytes).map(|_| Some(OpenAs("puzzle", bytes).into())),
                false => Openers::default().command_for(&bytes, &name),
            };
            anyhow::Context::with_context(command, || path.display().to_string())
        };
        let folder = self.input.path().map(|path| path.0).filter(|path| path.is_dir());
        let mut first_command = match folder {
            Some(folder) => Some(CollectionCommand::AddFolder(folder.into()).into()),
            None => self.input.plain_file().map(read).transpose()?.flatten(),
        };
        let (seed, mut warnings) = (new_seed(), Vec::new());
        let pattern = if first_command.is_some() { None } else { self.input.load(seed)? };
        let entry = self.input.path().and_then(|path| path.entry());
        let start = match (pattern, self.input.rule()?) {
            (Some(mut pattern), _) => {
                if let Some(path) = self.input.path() {
                    let file = path.0.is_file().then(|| file_name(path.0));
                    let name = entry.as_ref().map(|entry| &*entry.name);
                    let name = name.or(file.as_deref().map(stem_of));
                    name.inspect(|name| name_if_nameless(&mut pattern, name));
                    // Only the terminal is told of the flags that would read the file otherwise.
                    self.input.print_warnings(&pattern);
                    warnings = warnings_of(&pattern, &file.unwrap_or_else(|| path.to_string()));
                    first_command = suit_speed(&pattern.snapshot)
                        .filter(|_| self.speed.is_none() && pattern.commentary.speed.is_none());
                }
                let about = self.input.soup_spec(seed).map_or(About::of(&pattern), About::of_soup);
                Start::Pattern(pattern, about)
            }
            (None, Some(rule)) => Start::Soup(rule),
            (None, None) => Start::Saved,
        };
        let mut launch = Launch::new(start, storage)?;
        anyhow::ensure!(self.more.len() < Tabs::MAX, "there can be at most {} tabs", Tabs::MAX);
        for path in &self.more {
            let (mut pattern, name) = (self.input.open(InputPath(path))?, file_name(path));
            name_if_nameless(&mut pattern, stem_of(&name));
            launch.more.push(Opened::of(pattern, &name, &launch.settings)?);
        }
        launch.warnings.append(&mut warnings);
        launch.paused |= self.paused;
        launch.speed = self.speed.or(entry.map(|entry| entry.speed())).unwrap_or(launch.speed);
        launch.output_dir = self.output_dir.unwrap_or(launch.output_dir);
        launch.first_command = first_command;
        Ok(launch)
    }
}
