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
    /// Stepping alone.
    pub seconds: f64,
    pub population: String,
    /// Peak resident memory.
    pub megabytes: f64,
}

/// What a program printed, each line with the seconds from its start, and its peak megabytes.
pub type Transcript = (Vec<(f64, String)>, f64);

/// `None` if the program was stopped for taking longer than `patience`.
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

/// `lifelapse run` with these arguments, and then `file`. `None` if it fails or takes too long.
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

/// The fastest of up to five runs, which stop once they have taken a second.
pub fn best(run: impl Fn() -> Result<Option<Outcome>>) -> Result<Option<Outcome>> {
    let (started, mut outcomes) = (Instant::now(), Vec::new());
    while outcomes.len() < 5 && started.elapsed() < Duration::from_secs(1) {
        let Some(outcome) = run()? else { break };
        outcomes.push(outcome);
    }
    Ok(quickest(outcomes))
}

pub fn quickest(outcomes: Vec<Outcome>) -> Option<Outcome> {
    outcomes.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}
