//! Measures the game's memory over twenty minutes at full speed, with seeks and exports. It needs a
//! display, `xdotool`, and Linux's `/proc`.
#![expect(clippy::disallowed_methods, reason = "a benchmark never runs in a browser")]

use std::{env, fs, process::Command, thread::sleep, time::Duration};

use anyhow::{Context, Result, ensure};

/// A pattern that grows for ever and never repeats, so that the engine and the history both reach
/// their memory limits.
const PATTERN: &str = "HashLife/unlimited-novelty.mc";
const MINUTES: u32 = 20;

/// The memory limits of the engine and of the history, in MiB.
const LIMITS: [u64; 2] = [2048, 256];

/// The `xdotool` commands that end each minute: export a video, drag along the timeline, and then
/// run on from the timeline's end.
const CHORES: &str = "search --name Lifelapse windowfocus key --window 0 e \
    mousemove 900 664 mousedown 1 sleep 2 mousemove 500 664 sleep 2 mouseup 1 sleep 3 \
    key --window 0 End sleep 3 key --window 0 space";

fn main() -> Result<()> {
    let (home, videos) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let settings = format!(
        "format = 1\nengine_mebibytes = {}\nhistory_mebibytes = {}\n",
        LIMITS[0], LIMITS[1]
    );
    fs::write(home.path().join("settings.toml"), settings)?;
    println!("The limits add up to {} MB.\n", ((LIMITS[0] + LIMITS[1]) << 20) / 1_000_000);
    let mut game = Command::new(env!("CARGO_BIN_EXE_lifelapse"))
        .args([PATTERN, "--speed", "max", "--output-dir"])
        .arg(videos.path())
        .env("LIFELAPSE_HOME", home.path())
        .env("RUST_LOG", "error,lifelapse=warn")
        .current_dir(env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()))
        .spawn()?;
    println!("| Minute | Generation | MB | Peak MB | Videos |\n|{}", " --- |".repeat(5));
    for minute in 1..=MINUTES {
        sleep(Duration::from_secs(50));
        ensure!(game.try_wait()?.is_none(), "the game has ended");
        let status = fs::read_to_string(format!("/proc/{}/status", game.id()))?;
        let megabytes = |key| -> Result<u64> {
            Ok(value(&status, key)?.trim_end_matches(" kB").parse::<u64>()? * 1024 / 1_000_000)
        };
        let saved = fs::read_dir(home.path().join("boards"))?.flatten().map(|file| file.path());
        let saved = saved.filter(|path| path.extension().is_some()).last().context("no save")?;
        println!(
            "| {minute} | {} | {} | {} | {} |",
            value(&fs::read_to_string(saved)?, "generation =")?.trim_matches('"'),
            megabytes("VmRSS:")?,
            megabytes("VmHWM:")?,
            fs::read_dir(&videos)?.count()
        );
        ensure!(Command::new("xdotool").args(CHORES.split_whitespace()).status()?.success());
    }
    game.kill()?;
    game.wait()?;
    Ok(())
}

/// Returns the rest of the first line of `text` that starts with `key`.
fn value<'a>(text: &'a str, key: &str) -> Result<&'a str> {
    let found = text.lines().find_map(|line| line.strip_prefix(key));
    found.map(str::trim).with_context(|| format!("there is no {key}"))
}
