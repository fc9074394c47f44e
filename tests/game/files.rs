//! Opening and saving, from the point where a file has been chosen or dropped.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::fs;

use bevy::prelude::*;

use super::player::{GLIDER, Player};
use crate::files::FileCommand;

pub fn drop_file(player: &mut Player, name: &str, text: impl AsRef<[u8]>) {
    let path_buf = player.videos.path().join(name);
    fs::write(&path_buf, text).unwrap();
    player.send(FileDragAndDrop::DroppedFile { window: player.window, path_buf });
    player.saved_files();
}

fn save_as(player: &mut Player, name: &str) {
    let path = player.videos.path().join(name);
    player.ask(FileCommand::Save(path));
    player.saved_files();
}

const FILE: &str = "#CXRLE Pos=5000,-900 Gen=7\n#N <b>Far</b>\n#O Someone\n#C A comment\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n";

#[test]
fn a_dropped_file_is_opened_paused_fitted_and_described() {
    let mut player = Player::new();
    drop_file(&mut player, "far.rle", FILE);
    player.wait(0.5);
    assert_eq!(
        (player.generation(), player.cells()),
        (7, GLIDER.map(|(x, y)| (x + 5000, y - 900)).into())
    );
    let bounds = player.universe().snapshot().bounds();
    assert_eq!(player.view().visible().intersection(bounds.unwrap()), bounds);

    player.open_page("Files");
    assert!(
        ["<b>Far</b>", "Someone", "A comment", "Rule B36/S23"]
            .iter()
            .all(|words| player.find(words).is_some())
    );
    player.tap("c");
    assert!(player.find("Someone").is_none());
}

#[test]
fn a_picture_of_large_light_cells_opens_as_those_cells() {
    let is_alive =
        |x: u32, y: u32| GLIDER.contains(&(i64::from(x / 10) - 1, i64::from(y / 10) - 1));
    let picture = image::GrayImage::from_fn(50, 50, |x, y| [255 * u8::from(is_alive(x, y))].into());
    let mut png = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    let mut player = Player::cleared();
    drop_file(&mut player, "glider.png", png.into_inner());
    let corner = player.universe().snapshot().bounds().unwrap().corner();
    assert_eq!(player.cells(), GLIDER.map(|(x, y)| (x + corner.x, y + corner.y)));
}

#[test]
fn opening_keeps_history_marks() {
    let mut player = Player::cleared();
    drop_file(&mut player, "marked.rle", "x = 3, y = 1, rule = LifeHistory\nABC!");
    assert_eq!((player.rule(), player.cells().len()), ("LifeHistory".into(), 3));
}

#[test]
fn a_bad_file_is_named_and_changes_nothing() {
    let mut player = Player::opening("3o!");
    drop_file(&mut player, "page.html", "\n<html>");
    assert!(
        player.last_toast().contains("page.html cannot be opened: line 2, column 1"),
        "{}",
        player.last_toast()
    );
    assert_eq!(player.cells().len(), 3);
}

#[test]
fn saving_keeps_the_notes_and_adds_a_missing_extension() {
    let mut player = Player::cleared();
    drop_file(&mut player, "far.txt", FILE);
    save_as(&mut player, "copy");
    assert_eq!(player.last_toast(), "Saved copy.rle.");
    assert_eq!(fs::read_to_string(player.videos.path().join("copy.rle")).unwrap(), FILE);

    player.tap("c");
    save_as(&mut player, "copy");
    assert!(player.last_toast().contains("copy.rle already exists"));
}

#[test]
fn a_format_that_cannot_hold_the_cells_leaves_the_old_file() {
    let mut player = Player::opening("x = 2, y = 1, rule = /2/3\nAB!");
    let path = player.videos.path().join("old.cells");
    fs::write(&path, "O").unwrap();
    save_as(&mut player, "old.cells");
    assert!(
        player.last_toast().contains("old.cells was not saved: this format holds only two states")
    );
    assert_eq!(
        (player.saved_files(), fs::read_to_string(&path).unwrap()),
        (vec![path], "O".into())
    );
}

#[test]
fn a_file_that_was_copied_in_a_file_manager_opens() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("my row.rle");
    fs::write(&path, "4o!").unwrap();
    let path = path.display().to_string();
    for text in [format!("file://{}\r\n", path.replace(' ', "%20")), format!("\"{path}\""), path] {
        let mut player = Player::cleared();
        player.paste(&text);
        player.saved_files();
        assert_eq!(player.cells().len(), 4, "{text}");
    }
}
