//! The speed, the name and the messages with which a file opens.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::fs;

use clap::Parser;
use image::ImageFormat;
use lifelapse_core::Speed;

use super::{
    backward_films::{photo, picture},
    files::drop_file,
    framing::{PHONE, receiving},
    own_library::own_entry,
    player::{Player, plain_home},
    steps::perform,
};
use crate::{
    board::{
        BoardCommand,
        timer::{SimulationTimer, TimeCommand},
    },
    cli::play::Play,
    discover::library::LibraryCommand,
    editing::{EditCommand, SoupCommand},
    files::{FileCommand, ReadPasted, link::LinkCommand},
    platform::Storage,
    toasts::Toasts,
};

/// Starts the game as `lifelapse FILE --paused` does with further `flags`, for a new file.
pub fn from_command_line(name: &str, contents: impl AsRef<[u8]>, flags: &[&str]) -> Player {
    #[derive(Parser)]
    struct Arguments {
        #[command(flatten)]
        play: Play,
    }
    let home = plain_home();
    let path = home.path().join(name);
    fs::write(&path, contents).unwrap();
    let arguments = [&["lifelapse", path.to_str().unwrap(), "--paused"], flags].concat();
    let launch = Arguments::parse_from(arguments).play.launch(Storage::at(home.path())).unwrap();
    Player { home, ..Player::launch(|usual| *usual = launch) }
}

/// Two blocks that are 3,000 cells apart.
const MACHINE: &str = "2o$2o2997$2998b2o$2998b2o!";

fn speed(player: &Player) -> f64 {
    player.app.world().resource::<SimulationTimer>().speed.per_second()
}

#[test]
fn a_large_machine_opens_faster_and_the_next_board_does_not() {
    let mut player = Player::cleared();
    perform(&mut player, TimeCommand::SetSpeed(Speed::from(30.0)));
    drop_file(&mut player, "machine.rle", MACHINE);
    assert_eq!(speed(&player), 1000.0);
    drop_file(&mut player, "blinker.rle", "3o!");
    assert_eq!(speed(&player), 30.0);
    drop_file(&mut player, "dense.rle", "600o$".repeat(600) + "!");
    assert_eq!(speed(&player), 30.0);

    perform(&mut player, BoardCommand::Clear);
    perform(&mut player, ReadPasted(MACHINE.into()));
    perform(&mut player, EditCommand::Place);
    assert_eq!(speed(&player), 1000.0);
    perform(&mut player, TimeCommand::SetSpeed(Speed::from(4.0)));
    perform(&mut player, LinkCommand::Copy);
    assert_eq!(speed(&receiving(player.clipboard(), PHONE)), 4.0);

    perform(&mut player, LibraryCommand::Add("Machine".into()));
    let entry = own_entry(&player, "Machine");
    perform(&mut player, LibraryCommand::Open(entry));
    assert_eq!(speed(&player), 1000.0);
}

#[test]
fn the_command_line_opens_a_large_machine_faster_unless_it_gives_a_speed() {
    assert_eq!(speed(&from_command_line("a.rle", MACHINE, &[])), 1000.0);
    assert_eq!(speed(&from_command_line("a.rle", MACHINE, &["--speed", "2"])), 2.0);
    assert_eq!(speed(&from_command_line("a.rle", "3o!", &[])), 15.0);
}

#[test]
fn a_file_with_no_name_inside_is_called_by_its_files_name() {
    let title = |player: &Player| player.board().about().title().unwrap();
    let mut player = from_command_line("My gun v1.2.rle", "3o!", &[]);
    assert_eq!(title(&player), "My gun v1.2");
    drop_file(&mut player, "row.cells", "OOO");
    assert_eq!(title(&player), "row");
    perform(&mut player, FileCommand::OpenBytes(".rle".into(), b"3o!".to_vec().into()));
    assert_eq!(title(&player), ".rle");
    drop_file(&mut player, "other.rle", "#N Blinker\n3o!");
    assert_eq!(title(&player), "Blinker");
}

#[track_caller]
fn assert_plain_toasts(player: &Player, file: &str) {
    let toasts = player.app.world().resource::<Toasts>();
    assert!(!toasts.is_empty(), "{file}");
    for text in toasts.iter().map(|toast| &toast.text) {
        let faults = ["--", " 1 cells", " 1 live cells", "drawer", "Space"];
        assert!(text.ends_with('.') && !faults.iter().any(|it| text.contains(it)), "{text}");
    }
}

#[test]
fn awkward_files_are_explained_in_sentences_with_no_flags() {
    // This R-pentomino has no margin, so either shade could be the live cells.
    let is_dark =
        |x: u32, y: u32| [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)].contains(&(x / 10, y / 10));
    let unclear = picture(ImageFormat::Png, [30, 30], |x, y| if is_dark(x, y) { 0 } else { 255 });
    let warned_of: [(&str, &[u8], &[&str]); 5] = [
        ("unclear.png", &unclear, &[]),
        ("photo.jpg", &photo(), &["--rule", "B36/S23"]),
        ("short.rle", b"#C A remark\nx = 9, y = 9\n3o$", &[]),
        ("outside.rle", b"x = 3, y = 1, rule = B3/S23:P2,2\n3o!", &[]),
        ("latin.rle", b"#N Caf\xe9\n3o!", &[]),
    ];
    let refused: [(&str, &[u8]); 4] = [
        ("table.rle", b"x = 1, y = 1, rule = NoSuchTable\no!"),
        ("pairs.txt", b"1 2\n"),
        ("array.npy", b"\x93NUMPY\x01\x00"),
        ("cut.png", &unclear[..60]),
    ];
    for (name, contents, flags) in warned_of {
        assert_plain_toasts(&from_command_line(name, contents, flags), name);
    }
    let mut player = Player::cleared();
    for (name, contents) in refused.into_iter().chain(warned_of.map(|it| (it.0, it.1))) {
        drop_file(&mut player, name, contents);
        assert_plain_toasts(&player, name);
    }
    perform(&mut player, SoupCommand::Randomize);
    let comments = &player.board().about().comments;
    assert!(comments[0].contains("seed") && !comments[0].contains("--"), "{comments:?}");
}
