//! `lifelapse render`, with ffmpeg as the witness.
//!
//! These need ffmpeg, so `cargo test` leaves them out unless it is given `-- --ignored`.
#![expect(clippy::unwrap_used, clippy::disallowed_methods, reason = "tests panic, and use files")]

#[path = "support/pictures.rs"]
mod pictures;

use std::{fs, path::Path, process::Command};

use image::RgbImage;
use pictures::{Cells, Video, output_of, step};
use tempfile::TempDir;

const R_PENTOMINO: [(i32, i32); 5] = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)];

/// Each theme's live and dead colours.
const THEMES: [(&str, [u8; 3], [u8; 3]); 4] = [
    ("aurora", [0x6e, 0xe7, 0xb7], [0x0d, 0x12, 0x1c]),
    ("classic", [0xff; 3], [0; 3]),
    ("paper", [0x1d, 0x2a, 0x44], [0xf7, 0xf3, 0xe9]),
    ("beacon", [0xff, 0xb0, 0x00], [0x0a, 0x0f, 0x1a]),
];

fn render(pattern: &str, output: &str, arguments: &str) -> Video {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in.rle"), format!("#CXRLE Pos=0,0\n{pattern}")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifelapse"));
    command.args(["render", "in.rle", "-o", output]).args(arguments.split_whitespace());
    output_of(command.current_dir(&folder).env_remove("DISPLAY"));
    let numbered = if output.ends_with('/') { "%04d.png" } else { "" };
    Video::decode(&folder.path().join(Path::new(&format!("{output}{numbered}"))))
}

/// Runs a program in `folder`, and returns what it printed.
fn run(folder: &TempDir, program: &str, arguments: &str) -> String {
    let path = if program == "lifelapse" { env!("CARGO_BIN_EXE_lifelapse") } else { program };
    let output =
        output_of(Command::new(path).args(arguments.split_whitespace()).current_dir(folder));
    String::from_utf8(output).unwrap().trim().into()
}

fn distance(a: [u8; 3], b: [u8; 3]) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}

/// Returns the mean colour of the 3 × 3 pixels around a point.
fn colour_around(frame: &RgbImage, x: u32, y: u32) -> [u8; 3] {
    let pixels = || (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| frame[(x, y)]));
    [0, 1, 2].map(|channel| {
        (pixels().map(|pixel| f32::from(pixel[channel])).sum::<f32>() / 9.0).round() as u8
    })
}

#[test]
#[ignore = "needs ffmpeg"]
fn every_format_shows_the_right_cells_in_the_themes_colours() {
    for (theme, alive, dead) in THEMES {
        // Cells of 11 pixels straddle the boundaries of the codec's blocks.
        for (output, side) in [("a.mp4", 8), ("a.mp4", 11), ("a.gif", 8), ("frames/", 8)] {
            let arguments = format!(
                "--frames 70 --start 20 --step 2 --view -30,-20,60,40 --size {}x{} --theme {theme}",
                60 * side,
                40 * side
            );
            let video = render("b2o$2o$bo!", output, &arguments);
            assert_eq!(video.frames.len(), 70);
            let mut cells = (0..20).fold(Cells::from(R_PENTOMINO), |cells, _| step(&cells));
            let mut worst = 0;
            for frame in &video.frames {
                for (x, y) in (0..60).flat_map(|x| (0..40).map(move |y| (x, y))) {
                    let expected =
                        if cells.contains(&(x as i32 - 30, y as i32 - 20)) { alive } else { dead };
                    let colour = colour_around(frame, x * side + side / 2, y * side + side / 2);
                    worst = worst.max(distance(colour, expected));
                }
                cells = step(&step(&cells));
            }
            assert!(
                worst <= if output == "a.mp4" { 4 } else { 0 },
                "{output} at {side} in {theme} is off by {worst}"
            );
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn frames_duration_and_size_are_as_asked() {
    let cases = [
        (
            "b2o$2o$bo!",
            "a.mp4",
            "--frames 50 --fps 24 --size 321x243 --caption --grid",
            50,
            24,
            (322, 244),
        ),
        (
            "b2o$2o$bo!",
            "a.gif",
            "--frames 50 --fps 24 --size 321x243 --trails --age --camera follow",
            50,
            24,
            (321, 243),
        ),
        ("b2o$2o$bo!", "a.mp4", "--frames 200 --fps 60 --speed 0.5 --size 2x2", 200, 60, (2, 2)),
        ("b2o$2o$bo!", "a.mp4", "--frames 3 --fps 1 --size 3840x2160", 3, 1, (3840, 2160)),
        ("b2o$2o$bo!", "a.mp4", "--frames 1", 1, 30, (1280, 720)),
        ("b2o$2o$bo!", "a.gif", "--frames 1 --fps 10", 1, 10, (1280, 720)),
        ("b!", "a.mp4", "--frames 31 --size 160x90", 31, 30, (160, 90)),
        ("b!", "a.gif", "--frames 30 --speed 4 --size 160x90", 30, 30, (160, 90)),
        ("o$bo$2bo!", "a.mp4", "--frames 9 --size 160x90 --camera follow", 9, 30, (160, 90)),
        ("bo$2bo$3o!", "a.gif", "--loop --fps 8 --size 90x90", 4, 8, (90, 90)),
    ];
    for (pattern, output, arguments, frames, rate, size) in cases {
        let video = render(pattern, output, arguments);
        assert_eq!(
            (video.frames.len(), video.frames[0].dimensions()),
            (frames, size),
            "{arguments}"
        );
        assert!(video.description.starts_with(if output == "a.mp4" { "h264" } else { "gif" }));
        let seconds = frames as f64 / f64::from(rate);
        assert!((video.seconds - seconds).abs() < 0.006, "{arguments}: {} s", video.seconds);
    }
    assert_eq!(render("3o!", "a.png", "--size 7x5").frames[0].dimensions(), (7, 5));
}

#[test]
#[ignore = "needs ffmpeg"]
fn the_level_is_the_one_that_x264_picks_and_chroma_is_centred() {
    let folder = TempDir::new().unwrap();
    let probe = |fields: &str, file: &str| {
        run(
            &folder,
            "ffprobe",
            &format!("-v error -of csv=p=0 -show_entries stream={fields} {file}"),
        )
    };
    let sizes = [
        "320x240",
        "640x360",
        "1280x720",
        "1080x1080",
        "1080x1920",
        "1920x1080",
        "3840x2160",
        "4000x16",
    ];
    for (size, rate) in sizes.into_iter().flat_map(|size| [(size, 30), (size, 60)]) {
        run(
            &folder,
            "lifelapse",
            &format!("render glider --frames 6 --size {size} --fps {rate} -o a.mp4"),
        );
        run(&folder, "ffmpeg", "-v error -y -i a.mp4 -c:v libx264 -preset ultrafast b.mp4");
        assert_eq!(probe("level", "a.mp4"), probe("level", "b.mp4"), "{size} at {rate}");
        assert_eq!(probe("profile,chroma_location", "a.mp4"), "Constrained Baseline,center");
    }
    // Level 3.1 would hold these pictures, but no more than 14 Mbit/s, and level 4.2 no more than 50.
    run(
        &folder,
        "lifelapse",
        "render --soup 640x360 --view -320,-180,640,360 --frames 30 --age --trails -o a.mp4",
    );
    let (level, bit_rate) = (probe("level", "a.mp4"), probe("bit_rate", "a.mp4"));
    assert!(level == "50" && bit_rate.parse::<u32>().unwrap() > 50_000_000, "{level}, {bit_rate}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn ten_seconds_of_the_gun_take_half_a_megabyte_and_two_thirds_of_what_x264_does() {
    let folder = TempDir::new().unwrap();
    let gun = "render gosper-glider-gun --grid --size 1920x1080";
    run(&folder, "lifelapse", &format!("{gun} -o a.mp4"));
    run(&folder, "lifelapse", &format!("{gun} -o frames/"));
    // The film's own quantiser is 9 as well.
    let x264 = "-v error -r 30 -i frames/%04d.png -pix_fmt yuv420p -c:v libx264 -qp 9 b.mp4";
    run(&folder, "ffmpeg", x264);
    let [ours, theirs] =
        ["a.mp4", "b.mp4"].map(|file| fs::metadata(folder.path().join(file)).unwrap().len());
    assert!(ours <= 500_000 && 3 * ours <= 2 * theirs, "{ours} bytes against {theirs}");
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_window_of_soup_at_a_megabyte_a_second_shows_every_cell_of_every_generation() {
    let folder = TempDir::new().unwrap();
    let soup = "render --soup 192x108 --view -96,-54,192,108 --speed 15 --frames 60";
    run(&folder, "lifelapse", &format!("{soup} --size 192x108 -o cells/"));
    run(
        &folder,
        "lifelapse",
        &format!("{soup} --size 1920x1080 --grid --age --trails --max-size 2 -o a.mp4"),
    );
    assert!(fs::metadata(folder.path().join("a.mp4")).unwrap().len() <= 2_000_000);
    let [film, cells] =
        ["a.mp4", "cells/%04d.png"].map(|path| Video::decode(&folder.path().join(path)).frames);
    assert_eq!((film.len(), cells.len()), (60, 60));
    for (index, (frame, cells)) in film.iter().zip(&cells).enumerate() {
        // An old cell is greener than the brightest trail.
        let wrong = cells.enumerate_pixels().filter(|&(x, y, cell)| {
            (colour_around(frame, 10 * x + 5, 10 * y + 5)[1] > 110) != (cell.0 == THEMES[0].1)
        });
        assert_eq!(wrong.count(), 0, "frame {index}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_gif_of_many_colours_stays_close_to_the_true_frames() {
    let arguments =
        "--frames 30 --start 200 --size 400x300 --trails --age --grid --caption --camera follow";
    let [gif, pngs] =
        ["a.gif", "frames/"].map(|output| render("b2o$2o$bo!", output, arguments).frames);
    let errors = |(a, b): (&RgbImage, &RgbImage)| {
        a.pixels().zip(b.pixels()).filter(|(a, b)| distance(a.0, b.0) > 4).count()
    };
    assert!(gif.iter().zip(&pngs).map(errors).all(|pixels| pixels < 400 * 300 / 20));
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_reversed_gif_shows_the_generations_from_the_last_to_the_first() {
    let arguments =
        "--frames 150 --reverse --hold 0.2 --fps 10 --view -30,-20,60,40 --size 240x160";
    let video = render("b2o$2o$bo!", "a.gif", arguments);
    assert_eq!(video.frames.len(), 152);
    let mut cells = Cells::from(R_PENTOMINO);
    assert!(video.frames[151] == video.frames[149]);
    for frame in video.frames[..150].iter().rev() {
        for (x, y) in (0..60).flat_map(|x| (0..40).map(move |y| (x, y))) {
            let is_alive = cells.contains(&(x as i32 - 30, y as i32 - 20));
            assert_eq!(frame[(4 * x + 2, 4 * y + 2)].0 == THEMES[0].1, is_alive);
        }
        cells = step(&cells);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_guns_loop_is_what_a_long_run_shows_period_after_period() {
    const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";
    let flags = "--view -5,-5,80,60 --size 400x300 --age --trails";
    let looped = render(GUN, "frames/", &format!("{flags} --loop")).frames;
    let run = render(GUN, "frames/", &format!("{flags} --start 900 --frames 130")).frames;
    assert_eq!(looped.len(), 30);
    assert!(run[40..].windows(60).any(|frames| frames[..30] == looped && frames[30..] == looped));
}

#[test]
#[ignore = "needs ffmpeg"]
fn with_no_limit_every_generation_of_a_dense_soup_has_every_cell() {
    let folder = TempDir::new().unwrap();
    for (theme, alive, dead) in THEMES {
        let soup = "render --soup 1280x720 --view -640,-360,1280,720 --size 1280x720 --frames 12";
        run(&folder, "lifelapse", &format!("{soup} --theme {theme} -o {theme}.mp4"));
        run(&folder, "lifelapse", &format!("{soup} --theme {theme} -o {theme}/"));
        let [film, cells] = [".mp4", "/%04d.png"]
            .map(|ending| Video::decode(&folder.path().join(format!("{theme}{ending}"))).frames);
        assert_eq!((film.len(), cells.len()), (12, 12));
        // Four pixels share a hue, so it is a cell's brightness that says whether it is alive.
        let brightness = |colour: [u8; 3]| i32::from(image::Pixel::to_luma(&image::Rgb(colour))[0]);
        let [light, dark] = [alive, dead].map(brightness);
        let is_alive = |it: i32| (it - light).abs() < (it - dark).abs();
        for (index, (frame, cells)) in film.iter().zip(&cells).enumerate() {
            let pixels = frame.pixels().zip(cells.pixels());
            let wrong = pixels.filter(|(it, cell)| is_alive(brightness(it.0)) != (cell.0 == alive));
            assert_eq!(wrong.count(), 0, "frame {index} in {theme}");
        }
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_limit_says_how_many_pictures_it_cost() {
    let folder = TempDir::new().unwrap();
    let arguments = "render --soup 640x360 --view -320,-180,640,360 --size 640x360 --frames 30 \
        --max-size 0.5 -o a.mp4";
    let mut command = Command::new(env!("CARGO_BIN_EXE_lifelapse"));
    let said = command.args(arguments.split_whitespace()).current_dir(&folder).output().unwrap();
    let mut pictures = Video::decode(&folder.path().join("a.mp4")).frames;
    pictures.dedup();
    let words = format!("within 0.5 MB, {} of its 30 pictures were left out", 30 - pictures.len());
    let said = String::from_utf8(said.stderr).unwrap();
    assert!(said.contains(&words), "{said}");
}
