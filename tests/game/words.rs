//! The text tool.

use bevy::input::{
    ButtonState,
    keyboard::{Key, KeyCode},
};

use super::player::{Player, at};

#[test]
fn typed_words_are_stamped_and_their_keys_do_nothing_else() {
    let mut player = Player::opening("#CXRLE Pos=0,-20\n2o$2o!");
    player.tap("t");
    player.tap("crI");
    player.tap("\u{8}\u{8}\u{8}I");
    player.tap("\n");
    player.click(at(0, 10));
    let letter = Vec::from_iter(player.cells().into_iter().skip(4).map(|(_, y)| y));
    assert_eq!(letter[letter.len() - 1] - letter[0] + 1, 16);
    player.ctrl("z");
    assert_eq!(player.cells().len(), 4);
}

#[test]
fn a_letter_that_the_font_lacks_is_named() {
    let mut player = Player::cleared();
    player.tap("t");
    player.tap("a漢");
    player.press("Stamp it");
    assert!(player.words().contains("the font has no '漢' (U+6F22)"), "{}", player.words());
}

#[test]
fn each_key_of_a_slow_frame_has_its_own_modifiers() {
    let mut player = Player::cleared();
    player.tap("t");
    player.type_in("old");
    player.key(KeyCode::ControlLeft, Key::Control, ButtonState::Pressed, false);
    player.type_in("a");
    player.key(KeyCode::ControlLeft, Key::Control, ButtonState::Released, false);
    player.type_in("new");
    player.key(KeyCode::ControlLeft, Key::Control, ButtonState::Pressed, false);
    player.settle();
    assert!(player.find("new").is_some(), "{}", player.words());

    // Ctrl is still down from the frame before.
    player.type_in("a");
    player.key(KeyCode::ControlLeft, Key::Control, ButtonState::Released, false);
    player.tap("last");
    assert!(player.find("last").is_some(), "{}", player.words());
}

#[test]
fn the_library_gets_what_is_typed_after_it_is_opened_over_the_words() {
    let mut player = Player::cleared();
    player.tap("t");
    player.press("Library");
    player.tap("acorn");
    player.await_words("Acorn");
    assert!(player.find("Lightweight spaceship").is_none());
}
