//! The dialog that turns a photo into cells.

use std::io::Cursor;

use image::{GrayImage, ImageFormat};

use super::{files::drop_file, player::Player};

/// A player who has dropped a photo on a blinker. The photo is black on the left, and fades to
/// white on the right.
fn with_photo() -> Player {
    let fade = GrayImage::from_fn(480, 240, |x, _| [(x * 256 / 480) as u8].into());
    let mut jpeg = Cursor::new(Vec::new());
    fade.write_to(&mut jpeg, ImageFormat::Jpeg).unwrap();
    let mut player = Player::opening("3o!");
    drop_file(&mut player, "fade.jpg", jpeg.into_inner());
    player
}

/// The shares of the left and the right half that are alive, in tenths.
fn halves(player: &mut Player) -> [usize; 2] {
    player.press("Open it");
    player.saved_files();
    let cells = player.cells();
    let left = cells.iter().filter(|(x, _)| *x < 120).count();
    [left, cells.len() - left].map(|count| (count as f64 / 1440.0 - 0.2).round() as usize)
}

#[test]
fn a_photo_is_dithered_with_light_parts_alive_on_a_dark_theme() {
    let mut player = with_photo();
    assert!(player.find("240 × 120 cells").is_some());
    assert_eq!(halves(&mut player), [2, 7]);
}

#[test]
fn it_can_be_thresholded_and_inverted() {
    let mut player = with_photo();
    player.press("Threshold");
    player.press("Invert: the light parts are alive");
    assert_eq!(halves(&mut player), [10, 0]);
}

#[test]
fn enter_accepts_it() {
    let [mut entered, mut clicked] = [with_photo(), with_photo()];
    entered.tap("\n");
    clicked.press("Open it");
    [&mut entered, &mut clicked].into_iter().for_each(|player| _ = player.saved_files());
    assert_eq!((entered.find("Open it"), entered.cells()), (None, clicked.cells()));
}

#[test]
fn until_it_is_accepted_the_board_stays_whatever_is_pressed() {
    let mut player = with_photo();
    player.tap("cr");
    player.tap("\u{1b}");
    assert_eq!((player.find("Open it"), player.cells().len()), (None, 3));
}
