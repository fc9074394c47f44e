//! Running a program and measuring it.
#![expect(
    clippy::disallowed_types,
    clippy::disallowed_methods,
    reason = "a benchmark never runs in a browser"
)]

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wait4::Wait4;

pub struct Outcome {
    /// The time spent stepping, without starting the program or reading the file.
    pub seconds: f64,
    pub population: String,
    /// The peak resident memory of the process.
    pub megabytes: f64,
}

/// The lines that a program printed, each with its time in seconds since the program started, and
/// the program's peak megabytes.
pub type Transcript = (Vec<(f64, String)>, f64);

/// Runs `command` and records its output. Returns `None` if it fails, or if it takes longer than
/// `patience` and is killed.
pub fn transcript(command: &mut Command, patience: Duration) -> Result<Option<Transcript>> {
    let started = Instant::now();
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .with_context(|| format!("cannot run {command:?}"))?;
    let (output, (finished, lines)) = (child.stdout.take().context("no output")?, mpsc::channel());
    thread::spawn(move || {
        let lines = BufReader::new(output).lines().map_while(Result::ok);
        finished.send(lines.map(|line| (started.elapsed().as_secs_f64(), line)).collect())
    });
    let Ok(lines) = lines.recv_timeout(patience) else {
        child.kill()?;
        child.wait()?;
        return Ok(None);
    };
    let usage = child.wait4()?;
    Ok(usage.status.success().then(|| (lines, usage.rusage.maxrss as f64 / 1e6)))
}

/// Runs `lifelapse run` with `arguments` followed by `file`. Returns `None` if it fails or takes
/// longer than `patience`.
pub fn lifelapse(arguments: &str, file: &Path, patience: Duration) -> Result<Option<Outcome>> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifelapse"));
    command.args(["run", "--json"]).args(arguments.split_whitespace()).arg(file);
    let Some((lines, megabytes)) = transcript(&mut command, patience)? else { return Ok(None) };
    ensure!(lines.len() == 1, "expected one line of JSON");
    let report: Value = serde_json::from_str(&lines[0].1)?;
    Ok(Some(Outcome {
        seconds: report["step_seconds"].as_f64().context("no time")?,
        population: report["population"].as_str().context("no population")?.into(),
        megabytes,
    }))
}

/// The outcome with the median time. Of an even number, it is the slower of the middle two.
pub fn median(mut outcomes: Vec<Outcome>) -> Option<Outcome> {
    outcomes.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let middle = outcomes.len() / 2;
    outcomes.into_iter().nth(middle)
}
