//! Tests of the real binary in a real window, driven and observed by other programs.
//!
//! These need the packages that `.ci/run` installs, so `cargo test` leaves them out unless it is
//! given `-- --ignored`.
#![expect(clippy::unwrap_used, clippy::disallowed_methods, reason = "tests panic, and use files")]

mod desktop;
#[path = "../support/pictures.rs"]
mod pictures;
mod screenshots;
mod systems;

use std::{fs, thread::sleep, time::Duration};

use desktop::{Desktop, PANEL, eventually};
use pictures::{Cells, Video, step};
use screenshots::{cells_in, differences, differences_lower};

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn a_glider_is_drawn_run_and_filmed() {
    let desktop = Desktop::new();
    let mut game = desktop.launch(&[]);
    eventually("a soup", || (cells_in(&desktop.screenshot()).len() > 100).then_some(()));

    desktop.xdotool("key space c");
    let glider = Cells::from([(-9, -10), (-8, -9), (-10, -8), (-9, -8), (-8, -8)]);
    for (x, y) in &glider {
        desktop.xdotool(&format!("mousemove {} {} click 1", 405 + 10 * x, 305 + 10 * y));
    }
    eventually("the glider", || (cells_in(&desktop.screenshot()) == glider).then_some(()));

    desktop.xdotool("key space");
    eventually("it to fly", || {
        cells_in(&desktop.screenshot()).first().filter(|cell| cell.0 >= -5).map(drop)
    });
    desktop.xdotool("key space e");
    let video = Video::decode(&game.saved_video());
    assert_eq!(video.description, "h264,802,602,yuv420p,bt709,30/1");
    assert!((video.seconds - video.frames.len() as f64 / 30.0).abs() < 0.01);

    // The film must show every generation, even if the window was too slow to draw them all.
    let (mut expected, mut generation) = (glider.clone(), 0);
    assert_eq!(cells_in(&video.frames[0]), glider);
    for (index, frame) in video.frames.iter().enumerate() {
        if cells_in(frame) != expected {
            (expected, generation) = (step(&expected), generation + 1);
        }
        assert_eq!(cells_in(frame), expected, "frame {index}");
    }
    assert!(generation >= 17);
    assert!(
        video.frames.len().abs_diff(2 * generation + 1) <= generation / 2,
        "{} frames",
        video.frames.len()
    );

    // The film ends on the picture that the window shows, in the same colours.
    let (last, window) = (video.frames.last().unwrap(), desktop.screenshot());
    assert_eq!(cells_in(&window), expected);
    let share = differences(last, &window, 4);
    assert!(share < 0.05, "{share} of the pixels differ; the grid lines alone are 0.19");
    game.interrupt();
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and ffmpeg"]
fn a_pattern_is_pasted_rewound_copied_and_outlives_a_kill() {
    let desktop = Desktop::new();
    let game = desktop.launch(&[]);
    let shows = |what: &str, cells: &Cells| {
        eventually(what, || (cells_in(&desktop.screenshot()) == *cells).then_some(()))
    };
    let glider = Cells::from([(-9, -10), (-8, -9), (-10, -8), (-9, -8), (-8, -8)]);
    let after = |generations: usize| (0..generations).fold(glider.clone(), |cells, _| step(&cells));

    let _other_program =
        desktop.offer("#C From a forum\r\nx = 3, y = 3, rule = Life\r\nbo$2bo$3o!");
    desktop.xdotool("key c ctrl+v mousemove 315 215 click 1");
    shows("the pasted glider", &glider);
    desktop.xdotool(&format!("key{}", " period".repeat(12)));
    shows("generation 12", &after(12));

    // The timeline's track runs from about x = 113 to x = 595, in pixels.
    desktop.xdotool("mousemove 560 555 mousedown 1 sleep 0.5 mousemove 354 555");
    shows("generation 6, in mid-drag", &after(6));
    desktop.xdotool("mousemove 274 555 sleep 0.5 mouseup 1");
    shows("generation 4", &after(4));
    desktop.xdotool("key ctrl+c");
    eventually("the copy", || {
        (desktop.clipboard() == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n").then_some(())
    });

    eventually("the half minute to pass", || desktop.has_saved_board().then_some(()));
    drop(game);
    let mut game = desktop.launch(&[]);
    shows("the saved board", &after(4));
    desktop.xdotool("key Home");
    shows("its start", &glider);
    game.interrupt();
    let _game = desktop.launch(&[]);
    shows("the board as it was on exit", &glider);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn dense_soup_is_filmed_as_shown_between_whole_zooms() {
    let desktop = Desktop::new();
    let mut game =
        desktop.launch(&["--soup", "1000x1000", "--rule", "B1357/S1357", "--speed", "60"]);
    desktop.xdotool("mousemove 400 300 key bracketright click 4");
    sleep(Duration::from_secs(3));
    desktop.xdotool("key space e");
    let video = Video::decode(&game.saved_video());
    // The toasts about the video cover part of the board until they expire. The soup was fitted
    // below the bars, and the film, which has none, has it in the middle.
    eventually("the window to be like the film", || {
        let (film, window) = (video.frames.last().unwrap(), desktop.screenshot());
        (0..50).find(|&rows| differences_lower(film, &window, rows, 80) < 0.05)
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn the_window_and_the_film_show_the_same_ages_and_trails() {
    let desktop = Desktop::new();
    // At 24 frames a second, the film has no spare frames for generations that the window skips, so
    // the two should show the same trails.
    desktop.write_settings(
        "theme = 'neon'\ncolour_by_age = true\ntrails = true\nsave_frames = true\n\
         video_seconds = 1\nframes_per_second = 24",
    );
    let mut game = desktop.launch(&["--speed", "60"]);
    sleep(Duration::from_secs(3));
    desktop.xdotool("key space e");
    let video = game.saved_video();
    let folder = format!("{}-frames", video.with_extension("").display());
    let last =
        eventually("the frames", || image::open(format!("{folder}/0024.png")).ok()).into_rgb8();
    assert_eq!(differences(&last, &desktop.screenshot(), 2), 0.0);
    assert!(
        last.pixels().map(|pixel| pixel.0).collect::<std::collections::HashSet<_>>().len() > 40
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn the_window_and_the_film_show_the_same_hexagons() {
    let desktop = Desktop::new();
    desktop.write_settings("save_frames = true\nvideo_seconds = 1");
    let mut game = desktop.launch(&["--rule", "HexLife"]);
    sleep(Duration::from_secs(3));
    desktop.xdotool("key space e");
    let folder = format!("{}-frames", game.saved_video().with_extension("").display());
    let last = eventually("the frames", || image::open(format!("{folder}/0030.png")).ok());
    assert_eq!(differences(&last.into_rgb8(), &desktop.screenshot(), 3), 0.0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn an_interrupted_export_leaves_no_file() {
    let desktop = Desktop::new();
    let mut game = desktop.launch(&["--soup", "1000x1000"]);
    sleep(Duration::from_secs(5));
    desktop.xdotool("key e");
    game.interrupt();
    assert_eq!(fs::read_dir(&game.videos).unwrap().count(), 0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn a_toast_outlasts_the_sleep_before_it() {
    let desktop = Desktop::new();
    let _game = desktop.launch(&["--paused"]);
    let has_toast = || (desktop.screenshot()[(218, 120)].0 == PANEL).then_some(());
    sleep(Duration::from_secs(7));
    assert_eq!(has_toast(), None);
    desktop.xdotool("key e");
    sleep(Duration::from_secs(1));
    eventually("the toast that nothing has moved", has_toast);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn a_paused_game_sleeps_while_it_waits_to_save() {
    let desktop = Desktop::new();
    let game = desktop.launch(&["--paused", "pulsar"]);
    eventually("a second with no work", || {
        let before = game.ticks();
        sleep(Duration::from_secs(1));
        (game.ticks() <= before + 1).then_some(())
    });
    assert!(!desktop.has_saved_board());
}

#[test]
#[ignore = "needs Xvfb, xdotool and ffmpeg"]
fn the_title_names_the_pattern_and_one_pixel_is_room_enough() {
    let desktop = Desktop::new();
    let mut game = desktop.launch(&["pulsar"]);
    let is_titled = |title: &str| {
        (desktop.xdotool("search --name Lifelapse getwindowname").trim() == title).then_some(())
    };
    eventually("the pattern's title", || is_titled("Pulsar - Lifelapse"));

    desktop.xdotool("search --name Lifelapse windowsize --sync 1 1");
    desktop.xdotool("key --delay 300 f l i n F1 Escape shift+e Escape r space");
    desktop.xdotool("sleep 1 key e");
    assert!(!Video::decode(&game.saved_video()).frames.is_empty());
    desktop.xdotool("key c");
    eventually("the plain title", || is_titled("Lifelapse"));
}
