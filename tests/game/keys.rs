//! The table of keys, which the features fill in between them.

use super::player::Player;
use crate::command::{Bindings, bindings::on_a_mac};

fn labels() -> Vec<String> {
    let player = Player::cleared();
    let labels = Vec::from_iter(
        player.app.world().resource::<Bindings>().iter().filter_map(|it| it.label()),
    );
    assert!(["Space", "C", "R", "E"].iter().all(|key| labels.iter().any(|label| label == key)));
    labels
}

#[test]
fn no_two_commands_have_the_same_key() {
    let player = Player::cleared();
    let mut seen = Vec::new();
    for binding in player.app.world().resource::<Bindings>().iter() {
        for shortcut in binding.shortcuts {
            assert!(!seen.contains(&shortcut), "{:?}", binding.command);
            seen.push(shortcut);
        }
    }
}

#[test]
fn the_manual_has_every_key() {
    let manual = include_str!("../../docs/playing.md");
    let rows = manual
        .lines()
        .skip_while(|line| !line.starts_with("| Input"))
        .take_while(|line| line.starts_with('|'));
    let inputs = rows.filter_map(|row| row.split('|').nth(1)).flat_map(str::split_whitespace);
    let keys = Vec::from_iter(inputs.map(|key| key.trim_end_matches(',').trim_matches('`')));
    for label in labels() {
        assert!(keys.contains(&&*label), "{label}");
    }
}

#[test]
fn a_mac_is_shown_no_key_that_its_system_takes() {
    let taken =
        ["F1", "F11", "Ctrl+Space", "Cmd+Space", "Cmd+Q", "Cmd+H", "Cmd+M", "Cmd+W", "Cmd+Tab"];
    // Only the desktop's tabs have Ctrl+W, and there it closes one as it does in any program.
    for label in labels().iter().filter(|it| *it != "Ctrl+W").map(|label| on_a_mac(label)) {
        assert!(!taken.contains(&&*label), "{label}");
    }
}
