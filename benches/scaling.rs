//! Measures how time and memory grow with a soup's area, a glider's age and a file's size.
#![expect(
    clippy::disallowed_types,
    clippy::disallowed_methods,
    reason = "a benchmark never runs in a browser"
)]

mod support;

use std::{
    fs::{self, File},
    io::{BufRead, BufReader, BufWriter, Write},
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use support::{Outcome, lifelapse, median};

const PATIENCE: Duration = Duration::from_secs(300);

fn run(arguments: &str, file: &Path) -> Result<Outcome> {
    lifelapse(arguments, file, PATIENCE)?.context("lifelapse failed")
}

fn report(name: &str, run: impl Fn() -> Result<Outcome>) -> Result<()> {
    let Outcome { seconds, population, megabytes } =
        median((0..3).map(|_| run()).collect::<Result<_>>()?).context("no run")?;
    println!("| {name} | {seconds:.3} | {megabytes:.0} | {population} |");
    Ok(())
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (file, joined) = (folder.path().join("a.rle"), folder.path().join("b.rle"));
    println!("| Work | Seconds | Peak MB | Population |\n| --- | --- | --- | --- |");

    for side in [1295, 4096, 12_953] {
        run(&format!("--soup {side}x{side} -g 0 -o"), &file)?;
        report(&format!("Soup {side}², 256 generations"), || run("-g 256", &file))?;
    }

    fs::write(&file, "bo$2bo$3o!")?;
    for generations in ["1e6", "1e7"] {
        report(&format!("A glider on tiles, {generations} generations"), || {
            run(&format!("-g {generations} --engine tiles"), &file)
        })?;
    }

    let sizes = [
        ("3790x3790", "a square"),
        ("11990x11990", "a square"),
        ("14400000x1", "one row"),
        ("144000000x1", "one row"),
    ];
    for (size, shape) in sizes {
        match size.split_once('x') {
            Some((length, "1")) => write_row(length.parse()?, &file)?,
            _ => drop(run(&format!("--soup {size} -g 0 -o"), &file)?),
        }
        join_lines(&file, &joined)?;
        for (file, lines) in [(&file, "in lines"), (&joined, "on one line")]
            .into_iter()
            .skip(usize::from(shape == "one row"))
        {
            let whole_run = || {
                let started = Instant::now();
                run("-g 0", file)
                    .map(|outcome| Outcome { seconds: started.elapsed().as_secs_f64(), ..outcome })
            };
            report(
                &format!(
                    "Loading {:.0} MB of RLE: {shape}, {lines}",
                    fs::metadata(file)?.len() as f64 / 1e6
                ),
                whole_run,
            )?;
        }
    }
    Ok(())
}

/// Writes an RLE file of a single row of random runs, about `length` cells long.
fn write_row(length: u64, path: &Path) -> Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    writeln!(out, "x = 0, y = 1")?;
    for _ in 0..length / 4 {
        out.write_all([&b"bo"[..], b"2bo", b"3b2o", b"5bo"][rand::random_range(0..4)])?;
    }
    Ok(out.write_all(b"!")?)
}

/// Copies an RLE file, and joins all the lines after its header into one.
fn join_lines(from: &Path, to: &Path) -> Result<()> {
    let (mut lines, mut out) =
        (BufReader::new(File::open(from)?), BufWriter::new(File::create(to)?));
    let mut is_header = true;
    while let Some(&first) = lines.fill_buf()?.first() {
        let buffer = lines.fill_buf()?;
        let end = buffer.iter().position(|&byte| byte == b'\n');
        out.write_all(&buffer[..end.map_or(buffer.len(), |end| end + usize::from(is_header))])?;
        is_header &= first != b'x';
        let used = end.map_or(buffer.len(), |end| end + 1);
        lines.consume(used);
    }
    Ok(())
}
