//! The text tool.

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    window::PrimaryWindow,
};
use bevy_egui::EguiContext;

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
fn a_letter_that_no_font_has_is_named() {
    let mut player = Player::cleared();
    player.tap("t");
    player.tap("a\u{3fffd}");
    player.press("Stamp it");
    assert!(player.words().contains("(U+3FFFD)"), "{}", player.words());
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
    player.open_page("Library");
    player.tap("acorn");
    player.await_words("Acorn");
    assert!(player.find("Lightweight spaceship").is_none());
}

/// Presses and releases a key that types `text`.
fn type_with(player: &mut Player, key_code: KeyCode, key: &str, text: &str) {
    let (logical_key, window) = (Key::Character(key.into()), window_of(player));
    for (state, text) in [(ButtonState::Pressed, Some(text.into())), (ButtonState::Released, None)]
    {
        let logical_key = logical_key.clone();
        player.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
    }
}

fn window_of(player: &mut Player) -> Entity {
    let world = player.app.world_mut();
    world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap()
}

#[track_caller]
fn assert_typed(player: &mut Player, text: &str) {
    player.settle();
    assert!(player.find(text).is_some(), "{}", player.words());
}

#[test]
fn a_dead_key_puts_its_accent_on_the_next_letter() {
    let mut player = Player::cleared();
    player.tap("t");
    player.type_in("Jos");
    for state in [ButtonState::Pressed, ButtonState::Released] {
        player.key(KeyCode::Quote, Key::Dead(Some('´')), state, false);
    }
    type_with(&mut player, KeyCode::KeyE, "e", "é");
    assert_typed(&mut player, "José");
}

#[test]
fn a_letter_typed_with_alt_graph_is_not_a_shortcut() {
    let control = (KeyCode::ControlLeft, Key::Control);
    let alt_graph = (KeyCode::AltRight, Key::AltGraph);
    let alt = (KeyCode::AltLeft, Key::Alt);
    for held in [vec![alt_graph.clone()], vec![control.clone(), alt_graph], vec![control, alt]] {
        let mut player = Player::cleared();
        player.tap("t");
        player.type_in("B");
        held.iter().for_each(|it| player.key(it.0, it.1.clone(), ButtonState::Pressed, false));
        player.settle();
        type_with(&mut player, KeyCode::KeyA, "ą", "ą");
        held.iter().for_each(|it| player.key(it.0, it.1.clone(), ButtonState::Released, false));
        player.type_in("k");
        assert_typed(&mut player, "Bąk");
        player.ctrl("a");
        player.type_in("new");
        assert_typed(&mut player, "new");
    }
}

#[test]
fn an_input_method_shows_its_unfinished_text_and_then_replaces_or_drops_it() {
    let mut player = Player::cleared();
    player.tap("t");
    let window = window_of(&mut player);
    let unfinished = |text: &str| Ime::Preedit { window, value: text.into(), cursor: None };
    let finished = |text: &str| Ime::Commit { window, value: text.into() };
    player.type_in("a");
    player.send(unfinished("やま"));
    assert_typed(&mut player, "aやま");
    player.send(unfinished(""));
    player.send(finished("山"));
    assert_typed(&mut player, "a山");
    player.send(unfinished("た"));
    assert_typed(&mut player, "a山た");
    player.send(unfinished(""));
    assert_typed(&mut player, "a山");

    // On X11 a dead key's letter is finished at once, between ordinary keys.
    player.type_in("b");
    player.send(finished("é"));
    player.type_in("c");
    assert_typed(&mut player, "a山béc");
}

#[test]
#[ignore = "needs system fonts"]
fn a_field_draws_other_scripts_with_the_systems_fonts() {
    let mut player = Player::cleared();
    player.tap("t");
    let count_lines = |player: &mut Player| {
        let world = player.app.world_mut();
        let mut context = world.query::<&mut EguiContext>().single_mut(world).unwrap();
        let textures = context.get_mut().tex_manager();
        let is_a_line = |name: &str| ["山田", "محمد علي"].contains(&name);
        textures.read().allocated().filter(|(_, texture)| is_a_line(&texture.name)).count()
    };
    player.tap("山田 and محمد علي");
    assert_typed(&mut player, "山田 and محمد علي");
    assert_eq!(count_lines(&mut player), 2);
    player.ctrl("a");
    player.tap("plain");
    assert_eq!(count_lines(&mut player), 0);
}
