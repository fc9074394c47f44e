//! What comes back at the next launch.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{fs, path::Path, time::Duration};

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use lifelapse_film::Colour;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    files::drop_file,
    player::{GLIDER, Home, Player, at, list, new_home},
};
use crate::{
    open_boards::SettingsCommand,
    settings::{Settings, ThemeChoice, WhenSettled},
    storage::Autosave,
    toasts::Toasts,
};

pub fn settings(player: &Player) -> Settings {
    *player.app.world().resource()
}

fn with_settings_file(text: impl AsRef<[u8]>) -> Player {
    let home = new_home();
    fs::write(home.path().join("settings.toml"), text).unwrap();
    Player::returning(home)
}

fn boards(home: &Home) -> usize {
    list(&home.path().join("boards")).len()
}

/// Lets half a minute pass, and the save end.
pub fn autosave(player: &mut Player) {
    finish_saving(player);
    player.frame_of(Duration::from_secs(30));
    finish_saving(player);
}

pub fn finish_saving(player: &mut Player) {
    while player.app.world().resource::<Autosave>().is_saving() {
        player.frame_of(Duration::ZERO);
    }
    player.settle();
}

pub fn show_recent(player: &mut Player) {
    finish_saving(player);
    player.open_page("Files");
}

#[test]
fn a_board_with_no_room_for_its_start_is_saved_without_it_and_says_so_once() {
    const WARNING: &str = "“Mine” is too large to be saved with its start. When it is next opened, it will not rewind.";
    let mut player = Player::opening("#N Mine\nx = 3, y = 3\nbo$2bo$3o!");
    player.app.world_mut().resource_mut::<Autosave>().max_cells_bytes = 10;
    // A board that is at its start loses nothing by being saved without one.
    autosave(&mut player);
    assert_eq!(player.last_toast(), "");
    for expected in [WARNING, ""] {
        player.step(4);
        autosave(&mut player);
        assert_eq!(player.last_toast(), expected);
    }
    let player = Player::returning(player.quit());
    assert_eq!(player.cells(), GLIDER.map(|(x, y)| (x + 2, y + 2)));
    assert_eq!(player.board().timeline().first(), 8);
}

#[test]
fn the_board_its_start_the_view_and_the_settings_come_back_paused() {
    let mut player = Player::opening(
        "#CXRLE Pos=-70000000000,5 Gen=3\n#N Mine\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!",
    );
    let start = player.cells();
    player.step(4);
    let fourth = player.cells();
    player.step(4);
    player.click(at(9, 9));
    player.step(4);
    player.scroll(at(13, 2), 3.0);
    player.tap("g+ ");
    let before = (player.cells(), player.view().view, settings(&player));

    let mut player = Player::returning(player.quit());
    player.wait(0.5);
    assert_eq!((player.cells(), player.view().view, settings(&player)), before);
    assert_eq!((player.generation(), player.rule()), (15, "B36/S23".into()));
    assert!(
        player.find("30/s").is_some() && player.board().about().name.as_deref() == Some("Mine")
    );
    player.tap("⇱");
    assert_eq!(player.cells(), start);
    player.step(4);
    assert_eq!(player.cells(), fourth);
    player.step(8);
    assert_eq!((player.generation(), player.cells()), (15, before.0));
    assert_eq!(boards(&player.quit()), 1);
}

#[test]
fn a_game_that_never_closes_is_saved_every_half_minute() {
    let mut player = Player::cleared();
    player.draw_glider();
    autosave(&mut player);
    assert_eq!(player.app.world().resource::<Autosave>().time_to_next(), None);
    player.click(at(20, 0));
    assert_eq!(Player::returning(player.home).cells(), GLIDER);
}

#[test]
fn a_board_that_an_input_replaces_stays_under_recent() {
    let mut player = Player::opening("#N Mine\n3o!");
    player.click(at(20, 0));
    let mine = player.cells();
    let mut player = Player::opening_in(player.quit(), "#N Other\n2o$2o!");
    player.click(at(20, 0));
    let other = player.cells();
    player.open_page("Files");
    for (title, cells) in [("Mine", &mine), ("Other", &other), ("Mine", &mine)] {
        player.await_words(title);
        player.press(title);
        player.saved_files();
        assert_eq!(player.cells(), *cells);
    }
    let player = Player::returning(player.quit());
    assert_eq!((player.cells(), boards(&player.home)), (mine, 2));
}

#[test]
fn neither_rewinding_nor_clearing_before_a_quit_loses_a_drawing() {
    let mut player = Player::cleared();
    player.draw_glider();
    player.step(8);
    [(9, 9), (9, 10), (10, 9)].into_iter().for_each(|(x, y)| player.click(at(x, y)));
    player.step(4);
    let drawing = player.cells();
    player.tap("⇱");

    let mut player = Player::returning(player.quit());
    assert_eq!(player.cells(), GLIDER);
    player.tap("⇲");
    assert_eq!(player.cells(), drawing);
    player.tap("crrrc");

    let mut player = Player::returning(player.quit());
    assert_eq!((player.cells(), boards(&player.home)), (vec![], 2));
    player.open_page("Files");
    player.press("A board under B3/S23");
    player.saved_files();
    assert_eq!(player.cells(), drawing);
}

#[test]
fn two_windows_keep_both_boards_and_both_changes_of_settings() {
    let home = Player::cleared().quit();
    let [mut one, mut other] = [(); 2].map(|()| Player::returning(home.clone()));
    one.click(at(1, 1));
    one.tap("g");
    other.click(at(2, 2));
    other.open_page("Settings");
    other.press("60");
    one.quit();
    let player = Player::returning(other.quit());
    assert_eq!(boards(&home), 2);
    assert_eq!(
        (settings(&player).grid_lines, settings(&player).frames_per_second.get()),
        (false, 60)
    );
}

#[test]
fn a_bad_value_or_key_is_named_and_the_rest_of_the_file_is_kept() {
    let text = "\u{feff}# Mine\r\ndensity = 7\r\nvideo_seconds = 3 # short\r\ncolour = 1\r\nlive_colour = \"red\"\r\n";
    let mut player = with_settings_file(text);
    let stored = Settings { video_seconds: 3, colour_by_age: false, trails: false, ..default() };
    assert_eq!(settings(&player), stored);
    for words in [
        "density has a bad value (expected 0.01 to 1)",
        "colour is not a setting",
        "live_colour has a bad",
    ] {
        assert!(player.last_toast().contains(words), "{}", player.last_toast());
    }
    player.resize(1280, 1000);
    player.open_page("Settings");
    player.press("Restore the default settings");
    assert_eq!(settings(&player), Settings::default());
    let saved = fs::read_to_string(player.quit().path().join("settings.toml")).unwrap();
    for line in ["# Mine", "video_seconds = 10 # short", "colour = 1", "format = 1"] {
        assert!(saved.lines().any(|saved| saved == line), "{saved}");
    }
}

#[test]
fn a_line_that_is_not_understood_costs_no_other() {
    let bad_lines = [
        "density = ",
        "theme = \"paper",
        "theme = paper",
        "density: 0.5",
        "[settings]",
        "calm = [true,",
        "video_seconds = 4",
        "format = \"one\"",
        "remember to try B36/S23",
    ];
    for (bad, ending) in bad_lines.into_iter().zip(["\n", "\r\n"].into_iter().cycle()) {
        let mut player =
            with_settings_file(["video_seconds = 3", bad, "trails = true"].join(ending));
        assert_eq!(
            settings(&player),
            Settings { video_seconds: 3, colour_by_age: false, ..default() }
        );
        assert!(player.last_toast().contains(&format!("line 2, “{}”", bad.trim())), "{bad}");
        player.tap("g");
        let home = player.quit();
        let saved = fs::read_to_string(home.path().join("settings.toml")).unwrap();
        assert!(saved.contains(&format!("video_seconds = 3\n# {bad}\ntrails = true\n")), "{saved}");
    }
}

#[test]
fn a_damaged_file_is_set_aside() {
    let player = with_settings_file([0; 512]);
    assert!(player.last_toast().contains("set aside"), "{}", player.last_toast());
    let home = player.quit();
    assert_eq!(fs::read(home.path().join("settings.toml.unreadable-1")).unwrap(), [0; 512]);

    let board = list(&home.path().join("boards")).remove(0);
    let half = fs::read(&board).unwrap()[..1000].to_vec();
    fs::write(&board, &half).unwrap();
    let player = Player::returning(home);
    assert!(player.last_toast().contains("A saved board could not be read"));
    assert!(player.cells().len() > 1000);
    let _home = player.quit();
    assert_eq!(fs::read(board.with_added_extension("unreadable-1")).unwrap(), half);
}

#[test]
fn a_later_version_s_files_are_left_as_they_are() {
    let (home, text) = (new_home(), "format = 99\n[cells]\n");
    let files = ["settings.toml", "boards/later.toml"].map(|name| home.path().join(name));
    fs::create_dir(home.path().join("boards")).unwrap();
    files.iter().for_each(|file| fs::write(file, text).unwrap());
    let mut player = Player::returning(home);
    assert!(player.last_toast().contains("a later Lifelapse"), "{}", player.last_toast());
    player.tap("g");
    show_recent(&mut player);
    assert!(player.find("later").is_some());
    let _home = player.quit();
    assert_eq!(files.map(|file| fs::read_to_string(file).unwrap()), [text; 2]);
}

#[test]
fn a_board_that_needs_more_memory_stays_under_recent_until_there_is_more() {
    // Each cell takes a tile of its own.
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let cell = |_| format!("{}bo$", random.random_range(1..1_000_000_000));
    let cells: String = (0..60_000).map(cell).collect();
    let home = Player::opening(&format!("#N Wide\n{cells}!")).quit();
    fs::write(home.path().join("settings.toml"), "engine_mebibytes = 16").unwrap();

    let mut player = Player::returning(home);
    assert!(
        player.last_toast().starts_with("“Wide” cannot be opened now"),
        "{}",
        player.last_toast()
    );
    player.ask(SettingsCommand::Set(Settings::default()));
    show_recent(&mut player);
    player.press("Wide");
    player.saved_files();
    assert_eq!(player.universe().population(), 60_000);
}

#[test]
fn drawings_stay_until_they_are_deleted_and_only_twenty_soups_do() {
    let mut player = Player::cleared();
    for _ in 0..23 {
        player.click(at(0, 0));
        player.tap("r");
        drop_file(&mut player, "block.rle", "2o$2o!");
        player.tap("c");
    }
    let mut player = Player::returning(player.quit());
    assert_eq!(boards(&player.home), 23 + 20);
    show_recent(&mut player);
    player.press(icon::DOTS_THREE);
    assert_eq!(boards(&player.home), 43);
    player.press("Delete this board for good");
    assert_eq!(boards(&player.home), 42);
}

#[test]
fn a_window_does_not_replace_a_board_that_another_has_saved_since() {
    let mut one = Player::cleared();
    one.click(at(0, 0));
    autosave(&mut one);
    let mut other = Player::returning(one.home.clone());
    one.click(at(1, 1));
    one.quit();
    other.click(at(2, 2));
    assert_eq!(boards(&other.quit()), 2);
}

#[test]
fn a_board_that_could_not_be_stored_is_tried_again_each_minute_and_on_exit() {
    for has_waited in [false, true] {
        let mut player = Player::cleared();
        let obstacle = player.home.path().join("boards");
        fs::write(&obstacle, "").unwrap();
        player.draw_glider();
        player.tap("c");
        finish_saving(&mut player);
        assert!(player.last_toast().starts_with("The board was not saved"));
        fs::remove_file(obstacle).unwrap();
        (0..3 * u32::from(has_waited)).for_each(|_| autosave(&mut player));
        let player = Player::returning(if has_waited { player.home } else { player.quit() });
        assert_eq!((player.cells(), boards(&player.home)), (vec![], 2));
    }
}

#[test]
fn a_folder_that_cannot_be_written_gives_one_toast() {
    let mut player = Player::cleared();
    fs::write(player.home.path().join("boards"), "").unwrap();
    autosave(&mut player);
    assert!(player.last_toast().starts_with("The board was not saved: cannot write to"));
    autosave(&mut player);
    assert!(player.app.world().resource::<Toasts>().is_empty());
}

/// `tests/stored` has what each format version left in a home folder. Those files never change.
pub fn home_of_format(version: u32) -> Home {
    let (sample, home) = (
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/stored/format-{version}")),
        new_home(),
    );
    fs::create_dir(home.path().join("boards")).unwrap();
    for file in list(&sample.join("boards"))
        .into_iter()
        .chain(["settings.toml", "puzzles.toml", "collections.toml"].map(|name| sample.join(name)))
    {
        fs::copy(&file, home.path().join(file.strip_prefix(&sample).unwrap())).unwrap();
    }
    home
}

#[test]
fn format_1_opens_whole() {
    let mut player = Player::returning(home_of_format(1));
    assert_eq!(player.last_toast(), "");
    let expected = Settings {
        other_tabs: Default::default(),
        density: 0.5,
        when_settled: WhenSettled::NewSoup,
        theme: ThemeChoice(None),
        borrowed_theme: None,
        live_colour: Colour([0xff, 0x80, 0x00]),
        old_colour: Colour([0xff, 0x00, 0x00]),
        fading_colour: Colour([0x80, 0x40, 0x00]),
        background_colour: Colour([0x00, 0x00, 0x20]),
        grid_lines: false,
        colour_by_age: true,
        trails: true,
        calm: true,
        interface_scale: 1.0,
        video_seconds: 20,
        frames_per_second: 60.try_into().unwrap(),
        save_frames: true,
        engine_mebibytes: 1024,
        history_mebibytes: 64,
    };
    assert_eq!(settings(&player), expected);
    assert_eq!((player.generation(), player.rule()), (12, "B36/S23".into()));
    assert_eq!(
        player.cells(),
        [GLIDER.map(|(x, y)| (x + 3, y + 3)).into(), vec![(9, 9), (10, 9), (9, 10), (10, 10)]]
            .concat()
    );
    assert_eq!(
        (player.view().pixels_per_cell(), player.view().cell_at(at(0, 0))),
        (20.0, lifelapse_core::Cell::new(7, -2))
    );
    assert_eq!(player.board().timeline().forgotten().next(), Some(8..12));
    assert!(
        player.find("60/s").is_some()
            && player.board().about().author.as_deref() == Some("Richard Guy")
    );
    player.tap("⇱");
    assert_eq!(player.cells(), GLIDER);
}
