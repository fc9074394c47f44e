//! E, checked through the PNG frames that it can save beside the video.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{fs, path::Path, time::Duration};

use bevy::{prelude::*, window::WindowCloseRequested};

use super::player::{GLIDER, Player, at, list, new_home, plain_home};
use crate::{export::ExportDialog, settings::Settings, view::draw::WindowPainter};

/// A glider on a paused board, in a small window of odd size, with frames being saved.
fn export_dialog() -> Player {
    let mut player = Player::plain();
    player.draw_glider();
    player.open_page("Settings");
    player.press("Save the frames as PNGs too");
    player.tap("\u{1b}h");
    player.resize(321, 241);
    player
}

/// The live cells in each frame of the one export made, read at the first zoom.
fn filmed(player: &mut Player) -> Vec<Vec<(i64, i64)>> {
    let [frames, video] = &player.saved_files()[..] else {
        panic!("expected a video and its frames")
    };
    assert_eq!(player.last_toast(), format!("Saved {}.", video.file_name().unwrap().display()));
    assert_eq!(&fs::read(video).unwrap()[4..8], b"ftyp");
    list(frames).iter().map(|png| cells_in(png)).collect()
}

fn cells_in(png: &Path) -> Vec<(i64, i64)> {
    let picture = image::open(png).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (322, 242));
    let is_alive = |&(x, y): &(i64, i64)| {
        picture[((165 + 10 * x) as u32, (125 + 10 * y) as u32)].0
            == Settings::default().look().colours.alive
    };
    (-12..12).flat_map(|y| (-16..16).map(move |x| (x, y))).filter(is_alive).collect()
}

fn glider_after(generations: i64) -> Vec<(i64, i64)> {
    assert_eq!(generations % 4, 0);
    GLIDER.map(|(x, y)| (x + generations / 4, y + generations / 4)).into()
}

#[test]
fn a_pattern_that_was_fitted_beside_a_page_is_filmed_in_the_middle() {
    let mut player = Player::opening_in(plain_home(), "2o$2o!");
    player.open_page("Settings");
    player.press("Save the frames as PNGs too");
    player.tap("f ");
    assert!(player.view().point_of(lifelapse_core::Cell::new(1, 1)).x < 500.0);
    player.wait(0.1);
    player.tap(" \u{1b}e");
    for png in list(&player.saved_files()[0]) {
        let picture = image::open(png).unwrap().into_rgb8();
        let is_alive = |x| picture[(x, 350)].0 == Settings::default().look().colours.alive;
        assert_eq!([610, 630, 650, 670].map(is_alive), [false, true, true, false]);
    }
}

#[test]
fn the_film_has_the_pace_seen_and_nothing_done_while_paused() {
    let mut player = export_dialog();
    player.tap(" ");
    player.wait(0.57);
    player.tap(" ");
    // The film covers running time, a pan there and back, and a cell that dies at once.
    player.wait(1.0);
    let (here, there) = (Vec2::new(20.0, 200.0), Vec2::new(120.0, 200.0));
    player.drag(MouseButton::Right, here, there);
    player.drag(MouseButton::Right, there, here);
    player.click(here);
    player.wait(1.0);
    player.tap(" ");
    player.wait(0.55);
    player.tap(" e");

    let frames = filmed(&mut player);
    assert_eq!(frames.len(), 34);
    // The film has two frames to each generation.
    for (frame, generations) in [(0, 0), (1, 0), (8, 4), (9, 4), (16, 8), (24, 12), (33, 16)] {
        assert_eq!(frames[frame], glider_after(generations), "frame {frame}");
    }
    assert_eq!(frames[17], [glider_after(8), vec![(-14, 8)]].concat());
}

#[test]
fn a_long_run_gives_the_last_ten_seconds_and_goes_on() {
    let mut player = export_dialog();
    player.tap("---- ");
    (0..50).for_each(|_| player.frame_of(Duration::from_millis(250)));
    player.tap("e");
    player.wait(1.0);
    assert_eq!(player.generation(), 13);

    let frames = filmed(&mut player);
    assert_eq!(frames.len(), 300);
    assert_eq!((&frames[60], &frames[299]), (&glider_after(4), &glider_after(12)));
}

#[test]
fn length_and_frame_rate_are_settings() {
    let mut player = export_dialog();
    player.resize(1280, 720);
    player.tap("h");
    player.open_page("Settings");
    player.press("24");
    player.slide("Length", 0.0);
    player.resize(321, 241);
    player.tap(" ");
    player.wait(2.0);
    player.tap("e");
    assert_eq!(filmed(&mut player).len(), 24);
}

#[test]
fn a_slip_of_c_loses_no_film() {
    let mut player = export_dialog();
    player.tap(" ");
    player.wait(0.3);
    player.tap("ce");
    assert_eq!(filmed(&mut player).last(), Some(&glider_after(4)));
}

#[test]
fn two_exports_in_one_second_get_two_names() {
    let mut player = export_dialog();
    player.tap(" ");
    player.wait(0.2);
    player.tap("ee");
    assert_eq!(player.saved_files().len(), 4);
}

#[test]
fn before_anything_has_moved_it_says_so() {
    let mut player = export_dialog();
    player.wait(0.5);
    player.tap("e");
    assert!(player.saved_files().is_empty());
    assert!(player.last_toast().starts_with("Nothing has moved yet"));
}

#[test]
fn a_folder_that_cannot_be_written_is_named() {
    let blocker = tempfile::NamedTempFile::new().unwrap();
    let folder = blocker.path().join("videos");
    let mut player = Player::launch(|launch| launch.output_dir = folder.clone());
    player.wait(0.2);
    player.tap("e");
    assert!(
        player.last_toast().contains(&format!("cannot write to the folder {}", folder.display()))
    );
}

#[test]
fn cancelling_leaves_nothing() {
    let mut player = export_dialog();
    player.resize(1920, 1080);
    player.tap("hr ");
    (0..40).for_each(|_| player.frame_of(Duration::from_millis(250)));
    player.tap("e");
    player.press("Cancel");
    assert!(player.saved_files().is_empty());
    assert_eq!(player.last_toast(), "The export was cancelled.");
}

#[test]
fn closing_the_game_finishes_the_video() {
    let mut player = export_dialog();
    player.tap(" ");
    player.wait(0.5);
    player.type_in("e");
    player.send(WindowCloseRequested { window: player.window });
    while player.app.should_exit().is_none() {
        player.frame_of(Duration::ZERO);
    }
    let is_video = |path: &Path| path.extension().is_some_and(|kind| kind == "mp4");
    assert!(list(player.videos.path()).iter().any(|path| is_video(path)));
}

#[test]
fn the_film_ends_on_the_windows_picture_trails_and_all() {
    let mut player = export_dialog();
    player.resize(1280, 720);
    player.tap("h");
    player.open_page("Look");
    ["Ember", "Trails", "Colour by age", "Calm: soften flashing"]
        .into_iter()
        .for_each(|name| player.press(name));
    player.tap("\u{1b}h+++r");
    player.resize(320, 240);
    // The board runs faster than the film's frames, with single steps, a stroke and a jump on the
    // way.
    for keys in [" ,,,", " .."] {
        player.tap(" ");
        player.wait(0.1);
        player.tap(keys);
        player.wait(0.1);
    }
    player.click(Vec2::new(100.0, 100.0));
    player.tap(" ");
    player.wait(0.1);
    player.tap(" e");
    let frames = list(&player.saved_files()[0]);
    let last = image::open(frames.last().unwrap()).unwrap().into_rgb8();

    let (mut painter, look) = (
        player.app.world().resource::<WindowPainter>().0.clone(),
        player.app.world().resource::<Settings>().look(),
    );
    let window =
        lifelapse_film::Frame::draw(&mut painter, player.universe(), player.view().view, look);
    assert!(window.pixels().as_flattened() == last.as_raw());
    assert!(std::collections::HashSet::<_>::from_iter(window.pixels()).len() > 12);
}

/// Opens the dialog over a glider that has not moved, and waits for its preview.
fn with_dialog() -> Player {
    let mut player = Player::plain();
    player.draw_glider();
    player.shift(|player| player.tap("E"));
    let export_dialog =
        |player: &Player| player.app.world().resource::<ExportDialog>().frames.len();
    while export_dialog(&player) == 0 || player.find("Looping GIF").is_none() {
        player.settle();
    }
    player
}

fn choose(player: &mut Player, current: &str, new: &str) {
    player.press(current);
    player.press(new);
}

#[test]
fn the_dialog_films_a_range_beyond_the_present() {
    let mut player = with_dialog();
    assert!(player.find("10.0 s, 301 frames, generations 0 to 150").is_some());
    player.click(player.find("150").unwrap() + Vec2::X * 30.0);
    player.tap("\u{8}\u{8}\u{8}8\n");
    choose(&mut player, "1080p", "Small");
    choose(&mut player, "Fit the whole run", "Fixed");
    player.press("PNGs");
    player.press("Make it");
    let frames = list(&player.saved_files()[0]);
    assert_eq!((frames.len(), player.generation()), (17, 0));

    // The film shows the window at half its size.
    let last = image::open(&frames[16]).unwrap().into_rgb8();
    let is_alive = |&(x, y): &(i64, i64)| {
        last[((at(x, y).x / 2.0) as u32, (at(x, y).y / 2.0) as u32)].0[1] > 128
    };
    let cells: Vec<_> =
        (-9..9).flat_map(|y| (-9..9).map(move |x| (x, y))).filter(is_alive).collect();
    assert_eq!((last.dimensions(), cells), ((640, 360), glider_after(8)));
}

#[test]
fn the_dialog_makes_a_loop_or_a_picture_and_plain_e_stays_an_mp4() {
    let mut player = with_dialog();
    player.press("Looping GIF");
    assert!(fs::read(&player.saved_files()[0]).unwrap().starts_with(b"GIF89a"));

    player.shift(|player| player.tap("E"));
    player.press("Last seconds");
    player.await_words(
        "That is not possible: nothing has moved yet; run the board, or choose a range.",
    );
    player.press("One PNG");
    choose(&mut player, "1080p", "Vertical");
    player.await_words("Generation 0");
    player.press("Make it");
    player.saved_files();
    player.tap(" ");
    player.wait(0.2);
    player.tap("e");
    let files = player.saved_files();
    let of_type =
        |extension| files.iter().find(|path| path.extension().unwrap() == extension).unwrap();
    assert_eq!((files.len(), image::image_dimensions(of_type("png")).unwrap()), (3, (1080, 1920)));
    assert_eq!(&fs::read(of_type("mp4")).unwrap()[4..8], b"ftyp");
}

#[test]
fn the_dialog_names_the_file_and_tells_its_size_within_a_limit() {
    let mut player = Player::returning(new_home());
    player.tap("cr");
    player.shift(|player| player.tap("E"));
    choose(&mut player, "1080p", "720p");
    choose(&mut player, "Fit the whole run", "Fixed");
    choose(&mut player, "No limit", "5 MB");
    let name = format!("{}.mp4", player.app.world().resource::<ExportDialog>().name);
    player.await_words(&format!("{name}, about 5 MB"));
    player.press("Make it");
    let film = player.saved_files().remove(0);
    assert!(film.ends_with(name));
    assert!((4_000_000..=5_000_000).contains(&fs::metadata(film).unwrap().len()));
}

#[test]
fn e_keeps_a_window_of_soup_within_ten_megabytes() {
    let mut player = Player::returning(new_home());
    player.tap("cr ");
    (0..160).for_each(|_| player.frame_of(Duration::from_secs(1) / 15));
    player.tap(" e");
    let bytes = fs::metadata(&player.saved_files()[0]).unwrap().len();
    assert!((8_000_000..=10_000_000).contains(&bytes), "{bytes}");
}

#[test]
fn e_fits_a_large_window_into_1080p() {
    let mut player = export_dialog();
    player.resize(1000, 3000);
    player.tap(" ");
    player.wait(0.1);
    player.tap("e");
    assert_eq!(image::image_dimensions(&list(&player.saved_files()[0])[0]).unwrap(), (360, 1080));
}

#[test]
fn a_backward_film_ends_on_its_first_generation_and_pauses_there() {
    let mut player = with_dialog();
    player.click(player.find("150").unwrap() + Vec2::X * 30.0);
    player.tap("\u{8}\u{8}\u{8}8\n");
    choose(&mut player, "1080p", "Small");
    player.press("PNGs");
    player.press("Make it");
    let forward = player.saved_files().remove(0);
    player.shift(|player| player.tap("E"));
    player.click(player.find("150").unwrap() + Vec2::X * 30.0);
    player.tap("\u{8}\u{8}\u{8}8\n");
    player.press("Backwards, with a pause at the end");
    player.press("Make it");
    let backward = player.saved_files().into_iter().find(|path| *path != forward).unwrap();

    let read = |folder| Vec::from_iter(list(folder).iter().map(|png| fs::read(png).unwrap()));
    let mut expected = read(&forward);
    assert!(expected[0] != expected[16]);
    expected.reverse();
    expected.extend(vec![expected[16].clone(); 2 * 30]);
    assert!(read(&backward) == expected);
}

#[test]
fn a_small_gif_keeps_the_windows_grid_lines() {
    let mut player = with_dialog();
    choose(&mut player, "1080p", "Small");
    choose(&mut player, "Fit the whole run", "Fixed");
    player.press("GIF");
    player.press("Make it");
    let first = image::open(&player.saved_files()[0]).unwrap().into_rgb8();
    let colours = Settings::default().look().colours;
    let mut expected = [colours.dead; 10];
    (expected[0], expected[5]) = (colours.grid_line(), colours.grid_line());
    assert_eq!(std::array::from_fn(|x| first[(x as u32, 2)].0), expected);
}

#[test]
fn a_picture_of_the_window_is_copied() {
    let mut player = Player::plain();
    player.draw_glider();
    player.open_page("Share");
    player.press("Copy a picture");
    while player.copied_picture().is_none() {
        player.settle();
    }
    let picture = player.copied_picture().unwrap();
    let is_alive = |&(x, y): &(i64, i64)| {
        picture.pixels()[at(x, y).y as usize * 1280 + at(x, y).x as usize]
            == Settings::default().look().colours.alive
    };
    let cells = (-9..9).flat_map(|y| (-9..9).map(move |x| (x, y))).filter(is_alive);
    assert_eq!((picture.size(), Vec::from_iter(cells)), ([1280, 720], GLIDER.into()));
}

#[test]
fn a_video_that_is_too_large_to_send_says_so_and_offers_a_smaller_copy() {
    // This rule keeps a soup boiling, and at two pixels to a cell no picture is like the one before.
    let soup =
        lifelapse_core::Soup::new(lifelapse_core::CellRect::around(default(), 640, 360), 0.5, 1);
    let soup = soup.generate("B1357/S1357".parse().unwrap()).unwrap();
    let text = lifelapse_core::Pattern::from(soup).to_text(lifelapse_core::Format::RLE).unwrap();
    let mut player = Player::opening_in(plain_home(), &text);
    player.tap("+ ");
    player.wait(1.7);
    player.tap(" e");
    let size = |path: &Path| fs::metadata(path).unwrap().len();
    let whole = size(&player.saved_files()[0]);
    let megabytes = whole.div_ceil(100_000) as f64 / 10.0;
    assert!(player.last_toast().starts_with(&format!("The video is {megabytes} MB")), "{whole}");
    player.press("Make a copy of 10 MB");
    let [small, kept] = &player.saved_files()[..] else { panic!("expected two videos") };
    assert!(size(small) <= 10_000_000 && size(kept) == whole);
    assert!(player.last_toast().starts_with("To keep the video within 10 MB, "));
}
