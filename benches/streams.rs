//! Times `lifelapse run` against the StreamLife of `gol_engines_cli`, on machines that are driven by
//! streams of spaceships.
//!
//! Arguments such as `demonoid.mc.gz:20` replace Golly's patterns. The number is the base-2 logarithm
//! of the generations.

#[expect(dead_code, reason = "only Golly's patterns are used")]
#[path = "support/golly.rs"]
mod golly;
mod support;

use std::{env, path::Path, process::Command};

use anyhow::{Context, Result, ensure};
use golly::{PATIENCE, patterns};
use support::{Outcome, lifelapse, median, transcript};

const ROWS: [&str; 3] = [
    "HashLife/demonoid-c512-hashlife-friendly.mc.gz:21",
    "HashLife/linear-propagator-p237228340.mc.gz:25",
    "Life/Signal-Circuitry/single-channel-spiral-growth.rle.gz:15",
];

const ROUNDS: usize = 3;

fn main() -> Result<()> {
    let mut rows = Vec::from_iter(env::args().skip(1).filter(|it| !it.starts_with('-')));
    if rows.is_empty() {
        rows.extend(ROWS.map(|row| patterns().join(row).display().to_string()));
    }
    let folder = tempfile::tempdir()?;
    let tree = folder.path().join("start.mc");
    println!("| Pattern | Generations | gol_engines | Lifelapse | Ratio | MB | gol_engines' MB |");
    println!("|{}", " --- |".repeat(7));
    for row in &rows {
        let (file, log2) = row.rsplit_once(':').context("a row is FILE:LOG2")?;
        let mut convert = Command::new(env!("CARGO_BIN_EXE_lifelapse"));
        convert.args(["run", file, "-g", "0", "-o"]).arg(&tree);
        transcript(&mut convert, PATIENCE)?.with_context(|| format!("cannot read {file}"))?;
        let (mut theirs, mut ours) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            theirs.extend(stream_life(&tree, log2)?);
            ours.extend(lifelapse(&format!("-g 2^{log2}"), &tree, PATIENCE)?);
        }
        let theirs = median(theirs).context("gol_engines failed")?;
        let ours = median(ours).context("lifelapse failed")?;
        ensure!(ours.population == theirs.population, "the populations of {file} differ");
        println!(
            "| {} | 2^{log2} | {:.2} | {:.2} | **{:.1}** | {:.0} | {:.0} |",
            Path::new(file).file_prefix().unwrap_or_default().display(),
            theirs.seconds,
            ours.seconds,
            theirs.seconds / ours.seconds,
            ours.megabytes,
            theirs.megabytes
        );
    }
    Ok(())
}

/// Runs `gol_engines_cli` on two threads. The time leaves out preparing its memory and reading the file.
fn stream_life(file: &Path, log2: &str) -> Result<Option<Outcome>> {
    let mut command = Command::new("gol_engines_cli");
    command.arg("update").arg(file).arg("-o").arg(file.with_file_name("end.mc"));
    command.args(["-m", "4", "-w", "2", "-e", "streamlife", "-p", "-g", log2]);
    Ok(transcript(&mut command, PATIENCE)?.and_then(|(lines, megabytes)| {
        let line = |start: &str| lines.iter().find(|(_, line)| line.starts_with(start));
        let population = line("Population")?.1.replace(|it: char| !it.is_ascii_digit(), "");
        Some(Outcome { seconds: line("Updated")?.0 - line("Loaded")?.0, population, megabytes })
    }))
}
