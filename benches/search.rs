//! Compares `lifelapse search` with apgsearch through a yardstick: the number of soups that each
//! searches in the time that `bgolly` takes for 1,024 generations of a 4096² soup.

#[path = "support/golly.rs"]
mod golly;
#[expect(dead_code, reason = "a search has no population")]
mod support;

use std::process::Command;

use anyhow::{Context, Result, ensure};
use golly::{PATIENCE, bgolly};
use serde_json::Value;
use support::{lifelapse, transcript};

/// The soups of Life in C1 that apgsearch 5.2 searches in the yardstick's time, on one core of an
/// AMD EPYC (Zen 3, AVX2).
const APGSEARCH: f64 = 17_000.0;

const ROUNDS: usize = 3;

/// Each search's number of soups, number of threads and other arguments. The searches of 200,000
/// soups are long enough to meet switch engines.
const ROWS: [(u64, u32, &str); 6] = [
    (20_000, 1, ""),
    (20_000, 2, ""),
    (200_000, 1, ""),
    (200_000, 2, ""),
    (10_000, 1, "--symmetry D8_1"),
    (20_000, 1, "--rule B36/S23"),
];

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("soup.rle");
    lifelapse("--soup 4096x4096 -g 0 -o", &file, PATIENCE)?.context("no soup")?;
    // `bgolly` and the searches take turns, so that a slow spell of the machine affects both.
    let (mut golly, mut ours) = (Vec::new(), ROWS.map(|_| (Vec::new(), 0.0)));
    for _ in 0..ROUNDS {
        golly.push(bgolly("QuickLife", 1024, &file)?.context("bgolly failed")?.seconds);
        for (row, (times, megabytes)) in ROWS.into_iter().zip(&mut ours) {
            let (seconds, peak) = search(row)?;
            times.push(seconds);
            *megabytes = peak.max(*megabytes);
        }
    }
    let golly = median(golly);
    println!("bgolly took {golly:.2} s. The target is 34,000 for Life in C1 on one thread.\n");
    println!(
        "| Search | Soups | Threads | Seconds | Soups in bgolly's time | Times apgsearch | MB |"
    );
    println!("|{}", " --- |".repeat(7));
    for ((soups, threads, arguments), (times, megabytes)) in ROWS.into_iter().zip(ours) {
        let seconds = median(times);
        let done = soups as f64 * golly / seconds;
        let (name, ratio) = match arguments {
            "" => ("Life, C1", format!("{:.2}", done / APGSEARCH)),
            _ => (arguments, "–".into()),
        };
        println!(
            "| {name} | {soups} | {threads} | {seconds:.2} | {done:.0} | {ratio} | {megabytes:.0} |"
        );
    }
    Ok(())
}

/// Runs one search, and returns its seconds and its peak megabytes. The kernel is held to AVX2, the
/// instruction set on which apgsearch was measured.
fn search((soups, threads, arguments): (u64, u32, &str)) -> Result<(f64, f64)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifelapse"));
    let arguments =
        format!("search --json --root k_lifelapse --soups {soups} --threads {threads} {arguments}");
    command.args(arguments.split_whitespace()).env("LIFELAPSE_SIMD", "avx2");
    let (lines, megabytes) = transcript(&mut command, PATIENCE)?.context("the search failed")?;
    let report: Value = serde_json::from_str(&lines.first().context("no report")?.1)?;
    ensure!(report["soups"] == soups, "some soups are missing");
    Ok((report["search_seconds"].as_f64().context("no time")?, megabytes))
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}
