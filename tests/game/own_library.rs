//! Renaming and deleting the player's own patterns.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{fs, path::PathBuf};

use bevy::prelude::*;
use lifelapse_core::Pattern;
use lifelapse_files::library::{Entry, Section, entries};

use super::{
    player::Player,
    steps::{offered, perform},
};
use crate::{discover::library::LibraryCommand, storage::Store};

fn own_entries(player: &Player) -> Vec<Entry> {
    let mut all = entries(&player.app.world().resource::<Store>().library());
    all.retain(|entry| entry.section == Section::Own);
    all
}

pub fn own_entry(player: &Player, name: &str) -> Box<Entry> {
    own_entries(player).into_iter().find(|entry| entry.name == name).unwrap().into()
}

fn own_names(player: &Player) -> Vec<String> {
    own_entries(player).into_iter().map(|entry| entry.name).collect()
}

fn own_file(player: &Player, name: &str) -> PathBuf {
    player.app.world().resource::<Store>().library().create().unwrap().join(name)
}

fn rename(player: &mut Player, old: &str, new: &str) {
    let entry = own_entry(player, old);
    perform(player, LibraryCommand::Rename(entry, new.into()));
}

#[test]
fn renaming_keeps_the_notes_and_the_format_and_never_replaces_another_pattern() {
    let mut player = Player::opening("3o!");
    let text = "!Name: Old\n!Author: Ann\n!A remark\n.O\n..O\nOOO\n";
    fs::write(own_file(&player, "old.cells"), text).unwrap();
    let mut old = "Old";
    for name in ["グライダー", "طائرة شراعية", "../Glider", "GLIDER"] {
        rename(&mut player, old, name);
        assert_eq!(own_names(&player), [name]);
        old = name;
    }
    let written = fs::read_to_string(own_file(&player, "glider.cells")).unwrap();
    let mut expected: Pattern = text.parse().unwrap();
    expected.name = Some("GLIDER".into());
    assert!(written.starts_with("!Name: GLIDER") && written.parse() == Ok(expected), "{written}");

    perform(&mut player, LibraryCommand::Add("一".into()));
    perform(&mut player, LibraryCommand::Add("二".into()));
    for refused in ["一", " ", "?"] {
        rename(&mut player, "二", refused);
        assert!(player.last_toast().contains("“二” was not renamed"), "{}", player.last_toast());
        assert_eq!(own_names(&player), ["GLIDER", "一", "二"]);
    }
}

#[test]
fn renaming_leaves_the_contents_alone_where_writing_them_would_lose_something() {
    let mut player = Player::opening("3o!");
    let two = "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n";
    fs::write(own_file(&player, "two.rle"), two).unwrap();
    rename(&mut player, "two", "both");
    assert_eq!(fs::read_to_string(own_file(&player, "both.rle")).unwrap(), two);
    fs::write(own_file(&player, "named.rle"), format!("#N Named\n{two}")).unwrap();
    rename(&mut player, "Named", "Other");
    assert!(player.last_toast().contains("without losing"), "{}", player.last_toast());
    assert_eq!(own_names(&player), ["both", "Named"]);
}

#[test]
fn a_deleted_pattern_comes_back_even_if_another_has_taken_its_name() {
    let mut player = Player::opening("3o!");
    let text = "#N Mine\n#C A remark\n2o$2o!";
    fs::write(own_file(&player, "mine.rle"), text).unwrap();
    let entry = own_entry(&player, "Mine");
    perform(&mut player, LibraryCommand::Delete(entry));
    assert!(own_names(&player).is_empty());
    let undo = offered(&player, "Undo").unwrap();
    perform(&mut player, LibraryCommand::Add("mine".into()));
    perform(&mut player, undo);
    assert_eq!(own_names(&player), ["Mine", "mine"]);
    assert_eq!(fs::read_to_string(own_file(&player, "mine-2.rle")).unwrap(), text);
}
