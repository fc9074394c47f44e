//! Measures the time that the game's own work takes in each frame. It opens a window, so it needs a
//! display.
#![expect(
    clippy::disallowed_types,
    clippy::disallowed_methods,
    reason = "a benchmark never runs in a browser"
)]

use std::{
    env, fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};

/// The name and the game's arguments for each scene. Each pattern is fitted to the window, so the
/// large ones are seen from far out. Files are in Golly's pattern folder, which `GOLLY_PATTERNS`
/// can name.
const SCENES: [(&str, &str); 8] = [
    ("First launch", ""),
    ("4096² soup, 15 a second", "--soup 4096x4096 --seed 0"),
    ("4096² soup, full speed", "--soup 4096x4096 --seed 0 --speed max"),
    ("Soup at one pixel a cell, full speed", "--soup 1200x590 --seed 0 --speed max"),
    (ZOOMING, "HashLife/metapixel-galaxy.mc.gz --speed 2^12"),
    ("Metapixel galaxy, full speed", "HashLife/metapixel-galaxy.mc.gz --speed max"),
    ("Unlimited novelty, full speed", "HashLife/unlimited-novelty.mc --speed max"),
    ("Life inside Life, the whole zoom", WONDER),
];

/// This stands for a file of that wonder, which is made first.
const WONDER: &str = "life-in-life";

/// The name of the scene in which `xdotool` zooms in to single cells, by one step each second.
const ZOOMING: &str = "Metapixel galaxy, 4,096 a second, zooming in";

/// How long each scene runs, which is long enough to include an autosave.
const DURATION: Duration = Duration::from_secs(35);

/// The number of first frames that are left out, since they load the fonts and compile the shaders.
const WARM_UP_FRAMES: usize = 5;

fn main() -> Result<()> {
    println!(
        "| Scene | Frames | Step | Paint | Interface | All: median | 99% | Longest | Over 12 |"
    );
    println!("|{}", " --- |".repeat(9));
    for (name, arguments) in SCENES {
        let frames = play(arguments, name == ZOOMING)?;
        let quantile = |share: f64, part: fn(&[f64; 3]) -> f64| {
            let mut times: Vec<f64> = frames.iter().map(part).collect();
            times.sort_by(f64::total_cmp);
            format!("{:.1}", times[((times.len() - 1) as f64 * share) as usize])
        };
        let total = |frame: &[f64; 3]| frame.iter().sum::<f64>();
        let columns = [
            quantile(0.5, |frame| frame[0]),
            quantile(0.5, |frame| frame[1]),
            quantile(0.5, |frame| frame[2]),
            quantile(0.5, total),
            quantile(0.99, total),
            quantile(1.0, total),
            frames.iter().filter(|frame| total(frame) > 12.0).count().to_string(),
        ];
        println!("| {name} | {} | {} |", frames.len(), columns.join(" | "));
    }
    Ok(())
}

/// Runs the game, and returns each frame's milliseconds of stepping, painting and interface.
fn play(arguments: &str, zooms: bool) -> Result<Vec<[f64; 3]>> {
    let home = tempfile::tempdir()?;
    let (program, mut arguments) =
        (env!("CARGO_BIN_EXE_lifelapse"), Vec::from_iter(arguments.split_whitespace()));
    let file = home.path().join("wonder.mc").display().to_string();
    if arguments == [WONDER] {
        let made = Command::new(program).args(["wonder", WONDER, "-o", &file]).output()?;
        ensure!(made.status.success(), "the wonder was not made");
        arguments = vec![&file];
    }
    let mut game = Command::new(program)
        .env("LIFELAPSE_HOME", home.path())
        .args(arguments)
        .current_dir(env::var_os("GOLLY_PATTERNS").unwrap_or("/usr/share/golly/Patterns".into()))
        .env("RUST_LOG", "error,lifelapse::frame_cost=debug")
        .stderr(Stdio::piped())
        .spawn()?;
    let zoom = format!(
        "search --sync --name Lifelapse sleep 2 windowfocus mousemove 520 250 key --delay 1000 --window 0{}",
        " bracketright".repeat(10)
    );
    let hand = zooms.then(|| Command::new("xdotool").args(zoom.split(' ')).spawn()).transpose()?;
    let started = Instant::now();
    let mut frames = Vec::new();
    for line in BufReader::new(game.stderr.take().context("no log")?).lines() {
        let line = line?;
        let parts = line.split(['=', ' ']).filter_map(|word| word.parse::<f64>().ok());
        match parts.map(|microseconds| microseconds / 1e3).collect::<Vec<_>>().try_into() {
            Ok(frame) => frames.push(frame),
            Err(_) => eprintln!("{line}"),
        }
        if frames.len() == WARM_UP_FRAMES {
            slow_software_renderer(game.id())?;
        }
        if started.elapsed() > DURATION {
            break;
        }
    }
    ensure!(
        hand.map(|mut hand| hand.wait()).transpose()?.is_none_or(|status| status.success()),
        "xdotool failed"
    );
    game.kill()?;
    game.wait()?;
    ensure!(frames.len() > WARM_UP_FRAMES, "the game did not run");
    Ok(frames.split_off(WARM_UP_FRAMES))
}

/// Gives the threads of Mesa's software renderer the lowest priority, if it is in use. Otherwise a
/// frame's time would include waiting for a core that a graphics card would have left free.
fn slow_software_renderer(process: u32) -> Result<()> {
    for thread in fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten() {
        if fs::read_to_string(thread.path().join("comm"))
            .is_ok_and(|name| name.starts_with("llvmpipe"))
        {
            let renice =
                Command::new("renice").args(["19", "-p"]).arg(thread.file_name()).output()?;
            ensure!(renice.status.success(), "renice failed");
        }
    }
    Ok(())
}
