//! `lifelapse run` and Golly's `bgolly`, on the same files in the same run.
#![expect(clippy::disallowed_types, reason = "a benchmark never runs in a browser")]

use std::{
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Name, the arguments that make the soup, and generations.
const SUITE: [(&str, &str, u64); 4] = [
    ("Soup 4096²", "--soup 4096x4096", 1024),
    ("Soup 1024²", "--soup 1024x1024", 16_384),
    ("Soup 1024², Day & Night", "--soup 1024x1024 --density 0.5 --rule B3678/S34678", 4096),
    ("Soup 1024², bounded plane", "--soup 1024x1024 --rule B3/S23:P1024,1024", 1024),
];

/// Each program's best of this many runs counts.
const RUNS: usize = 3;

struct Outcome {
    seconds: f64,
    population: String,
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("start.rle");
    println!("| Work | Generations | QuickLife | Lifelapse | Ratio | One thread | Ratio |");
    println!("| --- | --- | --- | --- | --- | --- | --- |");
    for (name, soup, generations) in SUITE {
        lifelapse(&format!("{soup} -g 0 -o"), &file)?;
        let golly = best(|| bgolly(generations, &file))?;
        let mut row = format!("| {name} | {generations} | {:.2} s |", golly.seconds);
        for threads in ["", "--threads 1"] {
            let ours = best(|| lifelapse(&format!("-g {generations} {threads}"), &file))?;
            ensure!(ours.population == golly.population, "{name}: the populations differ");
            row += &format!(" {:.3} s | {:.1} |", ours.seconds, golly.seconds / ours.seconds);
        }
        println!("{row}");
    }
    Ok(())
}

fn best(run: impl Fn() -> Result<Outcome>) -> Result<Outcome> {
    let outcomes = (0..RUNS).map(|_| run()).collect::<Result<Vec<_>>>()?;
    outcomes.into_iter().min_by(|a, b| a.seconds.total_cmp(&b.seconds)).context("no run")
}

fn lifelapse(arguments: &str, file: &Path) -> Result<Outcome> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifelapse"));
    let output =
        command.args(["run", "--json"]).args(arguments.split_whitespace()).arg(file).output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: Value = serde_json::from_slice(&output.stdout)?;
    Ok(Outcome {
        seconds: report["step_seconds"].as_f64().context("no time")?,
        population: report["population"].as_str().context("no population")?.into(),
    })
}

/// Timed from its first population line to its last, so that reading the file is left out.
fn bgolly(generations: u64, file: &Path) -> Result<Outcome> {
    let arguments = format!("-a QuickLife -M 4096 -b -m {generations} -i {generations}");
    let mut command = Command::new("bgolly");
    command.args(arguments.split(' ')).arg(file).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut golly = command.spawn().context("cannot run bgolly, which comes with Golly")?;
    let (mut started, mut outcome) = (None, None);
    for line in BufReader::new(golly.stdout.take().context("no output")?).lines() {
        if let Some((_, population)) = line?.split_once(" pop ") {
            let seconds = started.get_or_insert_with(Instant::now).elapsed().as_secs_f64();
            outcome = Some(Outcome { seconds, population: population.replace(',', "") });
        }
    }
    golly.wait()?;
    outcome.context("bgolly gave no population")
}
