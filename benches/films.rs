//! Benchmarks film export: speed and size against x264 on the same pictures, and how memory and
//! file size grow with a film's length.
#![expect(clippy::disallowed_types, reason = "a benchmark never runs in a browser")]

use std::{
    fs,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

/// The quantiser that `lifelapse render` uses when no size limit forces a coarser one.
const QUANTISER: u8 = 9;

/// Runs `program` `rounds` times, and returns the seconds and the peak megabytes of the fastest
/// run.
fn measure(folder: &Path, rounds: usize, program: &str, arguments: &str) -> Result<(f64, f64)> {
    let run = |_| {
        let (started, mut command) = (Instant::now(), Command::new(program));
        command.args(arguments.split_whitespace()).current_dir(folder).stderr(Stdio::null());
        let usage = command.spawn().with_context(|| format!("cannot run {program}"))?.wait4()?;
        ensure!(usage.status.success(), "{program} {arguments} failed");
        Ok((started.elapsed().as_secs_f64(), usage.rusage.maxrss as f64 / 1e6))
    };
    let runs = (0..rounds).map(run).collect::<Result<Vec<_>>>()?;
    runs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).context("no run")
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (folder, lifelapse) = (folder.path(), env!("CARGO_BIN_EXE_lifelapse"));
    let report = |name: &str, rounds, program, arguments: &str, output: &str| -> Result<[f64; 2]> {
        let (seconds, megabytes) =
            measure(folder, rounds, program, &format!("{arguments} {output}"))?;
        let size = fs::metadata(folder.join(output))?.len() as f64 / 1e6;
        println!("| {name} | {seconds:.2} | {megabytes:.0} | {size:.2} |");
        Ok([seconds, size])
    };
    println!("| Film, at 1080p | Seconds | Peak MB | File MB |\n| --- | --- | --- | --- |");

    // x264 is given raw pictures, so that its time is for encoding alone.
    let x264 = |name: &str, rounds, render: &str, setting: &str| {
        measure(folder, 1, lifelapse, &format!("{render} -o frames/"))?;
        measure(
            folder,
            1,
            "ffmpeg",
            "-y -framerate 30 -i frames/%04d.png -pix_fmt yuv420p raw.y4m",
        )?;
        let arguments = format!("-y -i raw.y4m -c:v libx264 -preset medium {setting}");
        report(
            &format!("{name}, x264 `medium {setting}`"),
            rounds,
            "ffmpeg",
            &arguments,
            "x264.mp4",
        )
    };
    let gun = "render gosper-glider-gun --size 1920x1080 --grid";
    let theirs = x264("Gosper gun, 300 frames", 3, gun, &format!("-qp {QUANTISER}"))?;
    let ours = report("Gosper gun, 300 frames", 3, lifelapse, &format!("{gun} -o"), "a.mp4")?;
    report("Gosper gun, 3,000 frames", 1, lifelapse, &format!("{gun} --frames 3000 -o"), "a.mp4")?;
    report("Gosper gun, 300 frames, GIF", 1, lifelapse, &format!("{gun} -o"), "a.gif")?;

    let window = "render --soup 192x108 --size 1920x1080 --view -96,-54,192,108 --speed 15 --grid --age --trails";
    x264("A window of soup, 300 frames", 1, window, "-b:v 8M")?;
    let limited = format!("{window} --max-size 10 -o");
    report("A window of soup, 300 frames, within 10 MB", 1, lifelapse, &limited, "a.mp4")?;

    let soup = "render --soup 1920x1080 --size 1920x1080 --view -960,-540,1920,1080";
    report("Soup at a pixel a cell, 300 frames", 1, lifelapse, &format!("{soup} -o"), "a.mp4")?;
    report(
        "Soup at a pixel a cell, 900 frames",
        1,
        lifelapse,
        &format!("{soup} --frames 900 -o"),
        "a.mp4",
    )?;
    let (speed, size) = (theirs[0] / ours[0], ours[1] / theirs[1]);
    println!("\nThe gun is filmed at {speed:.1} times x264's speed, in {size:.2} of its bytes.");
    Ok(())
}
