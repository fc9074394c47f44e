//! Times every feature through each door that has it, on a small input and on one ten times as large.
//!
//! `features.toml` lists the features. The game needs a display, `xdotool` and `xclip`; the page needs
//! `web/build` and `npm ci` in `web`; and `python3` needs the package. Arguments pick doors by their
//! names, and features by any part of theirs. Soups get a new seed at each run, unless `SEED` gives one.
#![expect(
    clippy::disallowed_types,
    clippy::disallowed_methods,
    reason = "a benchmark never runs in a browser"
)]

mod player;
mod script;

use std::{
    env, iter,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use self::player::Player;

/// Each figure is the median of this many runs, or of as many as begin within `TIME_FOR_RUNS`.
const RUNS: usize = 5;
const TIME_FOR_RUNS: Duration = Duration::from_secs(3);

/// A time is out of proportion if ten times the input takes more than this many times as long.
const MOST_GROWTH: f64 = 20.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Feature {
    name: String,
    sizes: Vec<u64>,
    #[serde(default)]
    make: Vec<String>,
    command: Option<String>,
    python: Option<Vec<String>>,
    play: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Features {
    feature: Vec<Feature>,
}

#[derive(Clone, Copy, Debug)]
enum Door {
    Command,
    Python,
    Game,
    Page,
}

impl Door {
    const ALL: [Self; 4] = [Self::Command, Self::Python, Self::Game, Self::Page];

    fn is_named(self, word: &str) -> bool {
        format!("{self:?}").eq_ignore_ascii_case(word)
    }

    /// How many times as long as the quickest door this one may take, and the seconds under which no time is
    /// out of proportion. The page has one thread and vectors of 128 bits, and its frames are slower.
    fn allowance(self) -> (f64, f64) {
        match self {
            Self::Command | Self::Python | Self::Game => (5.0, 0.25),
            Self::Page => (15.0, 1.0),
        }
    }

    /// The steps that make up `feature` at this door. The last is the one that is timed.
    fn steps(self, feature: &Feature) -> Option<&[String]> {
        match self {
            Self::Command => feature.command.as_ref().map(std::slice::from_ref),
            Self::Python => feature.python.as_deref(),
            Self::Game | Self::Page => feature.play.as_deref(),
        }
    }

    /// Carries out the steps once, as a new user would, and returns the seconds that the last took.
    fn time(self, steps: &[String], folder: &Path) -> Result<f64> {
        let (timed, before) = steps.split_last().context("there are no steps")?;
        let home = tempfile::tempdir()?;
        match self {
            Self::Command => {
                let started = Instant::now();
                shell(timed, folder, home.path()).map(|_| started.elapsed().as_secs_f64())
            }
            Self::Python => {
                let program = format!(
                    "import time, numpy as np, lifelapse as ll\n{}\nstarted = time.perf_counter()\n\
                     result = {timed}\nprint(time.perf_counter() - started)",
                    before.join("\n")
                );
                let mut python = Command::new("python3");
                Ok(output(python.args(["-c", &program]), folder, home.path())?.trim().parse()?)
            }
            Self::Game => script::time(before, timed, Player::of_game(folder, home.path())),
            Self::Page => script::time(before, timed, Player::of_page(folder, home.path())?),
        }
    }
}

fn output(command: &mut Command, folder: &Path, home: &Path) -> Result<String> {
    let output = command.current_dir(folder).env("LIFELAPSE_HOME", home).output()?;
    ensure!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Runs a line of the shell, in which `lifelapse` is the program that is being measured.
fn shell(line: &str, folder: &Path, home: &Path) -> Result<String> {
    let own = Path::new(env!("CARGO_BIN_EXE_lifelapse")).with_file_name("");
    let path = env::join_paths(iter::once(own).chain(env::split_paths(&env::var("PATH")?)))?;
    output(Command::new("sh").args(["-c", line]).env("PATH", path), folder, home)
}

/// The median seconds that a feature of this size takes at each of `doors` that has it.
fn measure(feature: &Feature, size: u64, seed: &str, doors: &[Door]) -> Result<Vec<Option<f64>>> {
    let filled = |line: &String| line.replace("{n}", &size.to_string()).replace("{seed}", seed);
    let folder = tempfile::tempdir()?;
    for line in &feature.make {
        shell(&filled(line), folder.path(), folder.path())?;
    }
    let median = |door: Door, steps: &[String]| {
        let (steps, started) = (Vec::from_iter(steps.iter().map(filled)), Instant::now());
        let runs = (0..RUNS).take_while(|_| started.elapsed() < TIME_FOR_RUNS);
        let times: Result<Vec<_>> = runs.map(|_| door.time(&steps, folder.path())).collect();
        let mut times = times.with_context(|| format!("{}, {size}, {door:?}", feature.name))?;
        times.sort_by(f64::total_cmp);
        Ok(times[times.len() / 2])
    };
    doors.iter().map(|&door| door.steps(feature).map(|it| median(door, it)).transpose()).collect()
}

/// The times in `rows`, one row for each size, that are out of proportion: by how much, and in words.
fn gaps(feature: &Feature, doors: &[Door], rows: &[Vec<Option<f64>>]) -> Vec<(f64, String)> {
    let mut gaps = Vec::new();
    let largest = &rows[rows.len() - 1];
    let quickest = largest.iter().flatten().fold(f64::INFINITY, |least, &time| least.min(time));
    for ((door, &large), &small) in doors.iter().zip(largest).zip(&rows[0]) {
        let (most_over_quickest, unnoticed) = door.allowance();
        let Some((large, small)) = large.filter(|&it| it > unnoticed).zip(small) else { continue };
        let bounds = [
            (large / quickest, most_over_quickest, "the quickest door"),
            (large / small, MOST_GROWTH, "the small input"),
        ];
        for (ratio, most, other) in bounds.into_iter().filter(|it| it.0 > it.1) {
            gaps.push((
                ratio / most,
                format!("{}, {door:?}: {ratio:.1} times {other}", feature.name),
            ));
        }
    }
    gaps
}

fn main() -> Result<()> {
    let Features { feature: features } = toml_edit::de::from_str(include_str!("features.toml"))?;
    let words = env::args().skip(1).filter(|word| !word.starts_with("--"));
    let (door_names, parts): (Vec<_>, Vec<_>) =
        words.partition(|word| Door::ALL.iter().any(|door| door.is_named(word)));
    let is_picked = |door: &Door| door_names.iter().any(|word| door.is_named(word));
    let doors =
        Vec::from_iter(Door::ALL.into_iter().filter(|it| door_names.is_empty() || is_picked(it)));
    let is_wanted =
        |it: &&Feature| parts.is_empty() || parts.iter().any(|part| it.name.contains(part));
    let seed = env::var("SEED").unwrap_or_else(|_| rand::random::<u32>().to_string());

    println!("Milliseconds for each size, with seed {seed}.\n");
    println!("|Feature|n|{}", String::from_iter(doors.iter().map(|door| format!("{door:?}|"))));
    println!("|{}", "-|".repeat(2 + doors.len()));
    let (mut all_gaps, mut failures) = (Vec::new(), 0);
    for feature in features.iter().filter(is_wanted) {
        let rows = feature.sizes.iter().map(|&size| measure(feature, size, &seed, &doors));
        let Ok(rows) = rows.collect::<Result<Vec<_>>>().inspect_err(|error| eprintln!("{error:#}"))
        else {
            failures += 1;
            continue;
        };
        let column = |door: usize| {
            let times = rows.iter().filter_map(|row| Some(format!("{:.0}", row[door]? * 1e3)));
            Some(Vec::from_iter(times).join(", ")).filter(|it| !it.is_empty()).unwrap_or("–".into())
        };
        let sizes = Vec::from_iter(feature.sizes.iter().map(u64::to_string)).join(", ");
        println!(
            "|{}|{sizes}|{}|",
            feature.name,
            Vec::from_iter((0..doors.len()).map(column)).join("|")
        );
        all_gaps.extend(gaps(feature, &doors, &rows));
    }
    all_gaps.sort_by(|one, other| other.0.total_cmp(&one.0));
    println!("\n{} times are out of proportion.", all_gaps.len());
    all_gaps.iter().for_each(|(_, gap)| println!("- {gap}"));
    ensure!(failures == 0, "{failures} features could not be timed");
    Ok(())
}
