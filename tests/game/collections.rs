//! Folders and archives of patterns in the library.
#![expect(clippy::disallowed_methods, reason = "tests make the files that the game reads")]

use std::{
    fs,
    io::{Cursor, Write},
};

use zip::{ZipWriter, write::SimpleFileOptions};

use super::{files::drop_file, player::Player, steps::perform};
use crate::files::{BackupCommand, FileCommand};

/// Five thousand rows of cells, and some files that are no patterns.
fn files() -> impl Iterator<Item = (String, Vec<u8>)> {
    let row = |cells: usize| {
        let text = format!(
            "#N Row {cells}\n#C It has quite {cells}x cells.\nx = {cells}, y = 1\n{cells}o!"
        );
        (format!("rows/{cells:04}.rle"), text.into_bytes())
    };
    let others = [
        ("a-broken.rle", &b"x = 3, y = 3\nb%%o!"[..]),
        ("a.mc.gz", b"\x1f\x8b\x08\0"),
        (".hidden.rle", b"o!"),
        ("notes.txt", b"Hello"),
    ];
    (1..=5000).map(row).chain(others.map(|(name, bytes)| (name.into(), bytes.into())))
}

fn archive() -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files() {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(&bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn search_and_open(player: &mut Player) {
    player.tap("l");
    player.tap("quite 4321x");
    player.await_words("Row 4321");
    assert!(
        player.find("It has quite 4321x cells.").is_some() && player.find("Row 4320").is_none()
    );
    player.press(egui_phosphor::regular::PLAY);
    player.saved_files();
    assert_eq!(player.cells().len(), 4321);
}

#[test]
fn a_folder_is_browsed_and_searched_and_a_bad_file_costs_only_itself() {
    let mut player = Player::cleared();
    let folder = player.videos.path().join("My patterns");
    fs::create_dir_all(folder.join("rows")).unwrap();
    files().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
    perform(&mut player, FileCommand::Open(folder.clone()));
    player.await_words("Row 1");
    assert!(player.texts().len() < 100, "only the rows in sight are laid out");
    player.press("a-broken");
    assert!(
        player.last_toast().contains("a-broken.rle cannot be opened"),
        "{}",
        player.last_toast()
    );
    player.press("All collections");
    assert!(player.find("5,002 patterns").is_some(), "{}", player.words());

    let videos = std::mem::replace(&mut player.videos, tempfile::tempdir().unwrap());
    let mut player = Player::returning(player.quit());
    search_and_open(&mut player);
    drop(videos);
    perform(&mut player, FileCommand::OpenBytes("more.zip".into(), archive().into()));
    player.await_words("All collections");
    player.press("All collections");
    assert!(player.words().contains("It cannot be read"), "{}", player.words());
}

#[test]
fn an_archive_is_kept_goes_into_a_backup_and_can_be_taken_out() {
    let mut player = Player::cleared();
    for _ in 0..2 {
        drop_file(&mut player, "Wiki.zip", archive());
        player.await_words("Row 1");
    }
    perform(&mut player, BackupCommand::BackUp);
    let is_backup = |path: &std::path::PathBuf| path.to_string_lossy().contains("backup");
    let backup = fs::read(player.saved_files().into_iter().find(is_backup).unwrap()).unwrap();
    player.press("All collections");
    player.click_control("Take it out of the library");
    assert!(super::player::list(&player.home.path().join("collections")).is_empty());
    player.press("Undo");
    player.await_words("Wiki");

    let mut other = Player::cleared();
    drop_file(&mut other, "backup.zip", backup);
    search_and_open(&mut other);
}
