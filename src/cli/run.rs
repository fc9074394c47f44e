//! `lifelapse run`: steps a pattern with no window.

use std::{
    io::{self, Write},
    num::{NonZeroU64, NonZeroUsize},
    path::{Path, PathBuf},
    task::Poll,
    time::Duration,
};

use anyhow::{Context, Result, anyhow};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use lifelapse_core::{
    Deadline, Engine, Format, Options, Pattern, Settled, Settling, Snapshot, Universe, Warning,
    WriteError, description,
    numbers::{grouped, parse_count},
};
use serde_json::json;

use super::{SLICE, check_interrupt, input::Input, progress_bar, tell, wrong_usage};
use crate::platform::{self, Instant, OutputFile};

/// If a run took longer than this and its result is too large for the chosen format, the result is
/// also saved as a macrocell file so that the work is not lost.
const LONG_RUN: Duration = Duration::from_secs(5);

#[derive(Args)]
#[command(group = super::input::required())]
pub struct Run {
    #[command(flatten)]
    input: Input,
    /// How many more generations to run, such as 1000000, 1e6 or 2^20
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true, required_unless_present = "until_stable")]
    generations: Option<u64>,
    /// Save the result as .rle, .cells, .lif or .mc, each perhaps .gz; or - for RLE on standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Stop early once the population repeats, and nothing will ever meet anything
    #[arg(long)]
    until_stable: bool,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
    /// The engine to step with
    #[arg(long, value_parser = engines(), default_value = "auto")]
    engine: Engine,
    /// Threads to step with [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The most memory for the engine [default: about a fifth of the machine's, and up to 2048 if the cells need it]
    #[arg(long, value_name = "MIB")]
    memory: Option<NonZeroU64>,
}

fn engines() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(["auto", "tiles", "hashlife"]).map(|name| match name.as_str() {
        "tiles" => Engine::Tiles,
        "hashlife" => Engine::HashLife,
        _ => Engine::Auto,
    })
}

impl Run {
    pub fn execute(self) -> Result<()> {
        let to_stdout = self.output.as_deref() == Some(Path::new("-"));
        let path = self.output.as_deref().filter(|_| !to_stdout);
        if to_stdout && self.json {
            wrong_usage("run", "--json and -o - cannot both have standard output");
        }
        let format =
            path.map_or(Some(Format::RLE), |path| Format::for_file_name(&path.to_string_lossy()));
        let format = format.unwrap_or_else(|| {
            wrong_usage("run", "the extension of -o picks the format: .rle, .cells, .lif or .mc, each perhaps with .gz")
        });
        let cannot_write = || format!("cannot write {}", path.unwrap_or(Path::new("-")).display());
        let file = path.map(OutputFile::new).transpose().with_context(cannot_write)?;

        let mut pattern = self.input.load_for_subcommand()?;
        let rule = pattern.snapshot.rule();
        format.check_holds(rule).map_err(|error| {
            let remedy = if rule.has_marks() { ", or --marks=false drops the marks" } else { "" };
            anyhow!("{}: {error}{remedy}", cannot_write())
        })?;
        let started = Instant::now();
        let mut universe = Universe::new(&pattern.snapshot, self.options())?;
        let settled = self.step(&mut universe)?;
        let population = universe.population();
        let step_seconds = started.elapsed().as_secs_f64();
        if universe.generation() != pattern.snapshot.generation() {
            pattern.snapshot = universe.snapshot();
        }
        drop(universe);

        if self.until_stable {
            tell(describe_settling(settled, pattern.snapshot.generation()));
        }
        if let Some((file, path)) = file.zip(path) {
            let written = file.write(|file| write(&pattern, format, file));
            let is_too_large =
                |error: &anyhow::Error| matches!(error.downcast_ref(), Some(WriteError::TooLarge));
            if written.as_ref().is_err_and(is_too_large) && step_seconds > LONG_RUN.as_secs_f64() {
                save_as_macrocell(&pattern, path)?;
            }
            written.with_context(cannot_write)?;
        }
        let mut stdout = io::stdout().lock();
        match (to_stdout, self.json) {
            (true, _) => write(&pattern, format, stdout)?,
            (_, true) => {
                writeln!(stdout, "{}", report_json(&pattern.snapshot, population, step_seconds))?
            }
            _ => writeln!(stdout, "{}", report_text(&pattern.snapshot, population))?,
        }
        Ok(())
    }

    fn options(&self) -> Options {
        let mut options = Options::default();
        options.engine = self.engine;
        options.threads = self.threads.map(super::capped);
        let chosen = self.memory.map(NonZeroU64::get);
        options.cache_mebibytes = chosen.unwrap_or_else(platform::usual_mebibytes);
        let usual = options.memory_mebibytes.max(options.cache_mebibytes);
        options.memory_mebibytes = chosen.unwrap_or(usual);
        options
    }

    fn step(&self, universe: &mut Universe) -> Result<Option<Settled>> {
        let total = self.generations.unwrap_or(u64::MAX - universe.generation());
        let bar = match self.generations {
            Some(total) => progress_bar(total, "{wide_bar} {human_pos} of {human_len}, {elapsed}")?,
            None => progress_bar(total, "{human_pos} generations")?,
        };

        let mut settling = self.until_stable.then(Settling::default);
        // Detecting that the pattern has settled needs the population of every generation.
        let stride = if self.until_stable { 1 } else { u64::MAX };
        let (mut done, mut is_new) = (0, true);
        loop {
            check_interrupt()?;
            if let Some(settling) = settling.as_mut().filter(|_| is_new) {
                match settling.watch(universe, self.options(), Deadline::after(SLICE))? {
                    Poll::Pending => continue,
                    Poll::Ready(None) => {}
                    Poll::Ready(settled) => return Ok(settled),
                }
            }
            if done == total {
                return Ok(None);
            }
            let stepped = universe.advance(stride.min(total - done), Deadline::after(SLICE));
            let stepped = stepped.with_context(|| {
                format!("stopped at generation {}", grouped(universe.generation()))
            })?;
            (done, is_new) = (done + stepped, stepped > 0);
            bar.set_position(done);
        }
    }
}

/// A writer that fails once Ctrl+C has been pressed.
struct Interruptible<W>(W);

impl<W: Write> Write for Interruptible<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check_interrupt()?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn write(pattern: &Pattern, format: Format, out: impl Write) -> Result<()> {
    match pattern.write(format, Interruptible(out)) {
        Ok(None) => {}
        Ok(Some(note @ Warning::NotSaved(_))) => tell(format_args!("note: {note}")),
        Ok(Some(warning)) => tell(format_args!("warning: {warning}")),
        // The I/O error is unwrapped so that `main` can recognise a closed pipe.
        Err(WriteError::Io(error)) => return Err(error.into()),
        Err(error) => return Err(error.into()),
    }
    Ok(check_interrupt()?)
}

/// Saves `pattern` under a free name beside `path` as a macrocell file, which can hold a pattern of
/// any size.
fn save_as_macrocell(pattern: &Pattern, path: &Path) -> Result<()> {
    let numbered = (2..).map(|number| format!("{number}.mc"));
    let mut names =
        ["mc".into()].into_iter().chain(numbered).map(|it| path.with_added_extension(it));
    let free = names.find(|name| !name.exists()).context("there is no free name")?;
    OutputFile::new(&free)?.write(|file| write(pattern, Format::MACROCELL, file))?;
    tell(format_args!("note: so that the run is not lost, it was saved as {}", free.display()));
    Ok(())
}

fn describe_settling(settled: Option<Settled>, generation: u64) -> String {
    match settled {
        Some(Settled { spaceship: Some(ship), .. }) => {
            description::sentence(description::describe_kind(ship, generation))
        }
        Some(Settled { period, age, .. }) => format!(
            "Settled: the population has had period {period} since generation {}.",
            grouped(generation - age)
        ),
        None => format!("Not settled by generation {}.", grouped(generation)),
    }
}

fn report_text(snapshot: &Snapshot, population: u128) -> String {
    let bounds = snapshot.bounds().map_or("none".into(), |bounds| {
        format!("{} x {} at ({}, {})", bounds.width(), bounds.height(), bounds.left, bounds.top)
    });
    let (generation, rule) = (snapshot.generation(), snapshot.rule());
    format!(
        "generation  {generation}\npopulation  {population}\nrule        {rule}\nbounds      {bounds}"
    )
}

/// Returns the report for `--json`. Its integers are strings, because they can be too large for a
/// JSON reader's doubles.
fn report_json(snapshot: &Snapshot, population: u128, step_seconds: f64) -> serde_json::Value {
    let bounds = snapshot.bounds().map(|bounds| {
        json!({
            "x": bounds.left.to_string(),
            "y": bounds.top.to_string(),
            "width": bounds.width().to_string(),
            "height": bounds.height().to_string(),
        })
    });
    json!({
        "generation": snapshot.generation().to_string(),
        "population": population.to_string(),
        "rule": snapshot.rule().to_string(),
        "bounds": bounds,
        "step_seconds": step_seconds,
    })
}
