//! Backward films that end on words or a photo.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{fs, io::Cursor};

use bevy::prelude::*;
use image::{GrayImage, ImageFormat, RgbImage};
use lifelapse_core::{About, Cell, CellRect, Rule};
use lifelapse_film::{FilmFormat, words};

use super::{
    files::drop_file,
    player::{Player, list},
    steps::{flip, offered, perform},
};
use crate::{
    board::{
        BoardCommand,
        seek::{SeekCommand, UndoCommand},
        timer::TimeCommand,
    },
    command::Command,
    editing::{EditCommand, SoupCommand},
    export::{ExportCommand, ExportDialog, ExportDialogCommand, FilmSpec, Finales, Source},
    files::photo::PhotoCommand,
    view::ViewCommand,
};

/// Writes `text` and puts it down with its middle at `cell`.
fn write(player: &mut Player, text: &str, cell: Cell) {
    let pattern = words::pattern(text, words::DEFAULT_SIZE, Rule::LIFE).unwrap();
    perform(player, EditCommand::PickUpWords(pattern.snapshot.clone(), About::of(&pattern)));
    flip(player, cell);
}

fn spec(player: &Player) -> FilmSpec {
    player.app.world().resource::<ExportDialog>().spec().unwrap().clone()
}

fn revise(player: &mut Player, change: impl FnOnce(&mut FilmSpec)) {
    let mut spec = spec(player);
    change(&mut spec);
    perform(player, ExportDialogCommand::Revise(spec));
}

/// Makes the dialog's film, small and short, and returns its first and its last frame.
fn ends_of_film(player: &mut Player) -> [RgbImage; 2] {
    revise(player, |spec| {
        (spec.format, spec.size, spec.speed) = (FilmFormat::Pngs, [320, 180], 300.0);
    });
    perform(player, ExportCommand::Chosen);
    let folder = player.saved_files().into_iter().find(|path| path.is_dir()).unwrap();
    let frames = list(&folder);
    let ends = [&frames[0], &frames[frames.len() - 1]];
    let ends = ends.map(|path| image::open(path).unwrap().into_rgb8());
    fs::remove_dir_all(folder).unwrap();
    ends
}

/// The pixels of `frame` that are far brighter than its corner lie within this rectangle.
fn bright_part(frame: &RgbImage) -> URect {
    let brightness = |pixel: &image::Rgb<u8>| pixel.0.into_iter().map(u32::from).sum::<u32>();
    let least = brightness(&frame[(0, 0)]) + 200;
    let bright = frame.enumerate_pixels().filter(|(.., pixel)| brightness(pixel) > least);
    bright.map(|(x, y, _)| URect::new(x, y, x + 1, y + 1)).reduce(|a, b| a.union(b)).unwrap()
}

fn finale_population(player: &Player) -> Option<u128> {
    let finale = player.app.world().resource::<Finales>().of(player.board());
    finale.map(|finale| finale.cells().population())
}

#[test]
fn a_backward_film_ends_on_the_words_whatever_has_happened_since() {
    let mut player = Player::plain();
    write(&mut player, "Hello", Cell::new(25, -10));
    let offer = offered(&player, "Film it backwards").unwrap();
    perform(&mut player, offer.clone());
    let [noise, words] = ends_of_film(&mut player);
    let part = bright_part(&words);
    assert!(noise != words && part.width() > 200, "{part:?}");
    assert!(part.center().as_vec2().distance(Vec2::new(160.0, 90.0)) < 3.0, "{part:?}");

    flip(&mut player, Cell::new(25, -10));
    player.step(5);
    flip(&mut player, Cell::new(0, 0));
    perform(&mut player, SeekCommand::GoTo(2));
    perform(&mut player, ViewCommand::Frame(CellRect::around(Cell::new(900, 900), 300, 300)));
    perform(&mut player, offer);
    assert!(ends_of_film(&mut player)[1] == words);

    perform(&mut player, ExportDialogCommand::Toggle);
    revise(&mut player, |spec| spec.is_reversed = false);
    assert_eq!(spec(&player).source, Source::Range);
    revise(&mut player, |spec| spec.is_reversed = true);
    assert!(ends_of_film(&mut player)[1] == words);
}

#[test]
fn the_words_to_film_belong_to_their_board_and_leave_out_the_soup_beneath() {
    let mut player = Player::plain();
    write(&mut player, "I", Cell::new(0, -10));
    let one = finale_population(&player).unwrap();
    write(&mut player, "I", Cell::new(0, 10));
    assert_eq!(finale_population(&player), Some(2 * one));
    perform(&mut player, SoupCommand::Randomize);
    assert_eq!((finale_population(&player), offered(&player, "Film it backwards")), (None, None));
    perform(&mut player, UndoCommand::Undo);
    assert_eq!(finale_population(&player), Some(2 * one));

    perform(&mut player, SoupCommand::Randomize);
    write(&mut player, "I", Cell::new(0, 0));
    perform(&mut player, UndoCommand::Undo);
    write(&mut player, "I", Cell::new(20, 0));
    assert_eq!(finale_population(&player), Some(one));
}

pub fn picture(
    format: ImageFormat,
    [width, height]: [u32; 2],
    shade: impl Fn(u32, u32) -> u8,
) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = GrayImage::from_fn(width, height, |x, y| [shade(x, y)].into());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

pub fn photo() -> Vec<u8> {
    picture(ImageFormat::Jpeg, [120, 80], |x, y| (55 + x + y) as u8)
}

#[test]
fn a_photo_is_offered_as_a_backward_film() {
    let mut player = Player::plain();
    drop_file(&mut player, "fade.jpg", photo());
    perform(&mut player, PhotoCommand::Accept);
    assert_eq!(player.board().about().title().as_deref(), Some("fade"));
    let offer = offered(&player, "Film it backwards").unwrap();
    player.step(3);
    perform(&mut player, offer);
    let part = bright_part(&ends_of_film(&mut player)[1]);
    assert!(part.height() > 140, "{part:?}");
    assert!(part.center().as_vec2().distance(Vec2::new(160.0, 90.0)) < 3.0, "{part:?}");
}

#[test]
fn the_dialog_keeps_a_title_for_the_board_that_it_was_typed_for() {
    let mut player = Player::opening("3o!");
    perform(&mut player, ExportDialogCommand::Toggle);
    revise(&mut player, |spec| spec.title = "For Ann".into());
    let title_after = |player: &mut Player, command: Command| {
        perform(player, ExportDialogCommand::Toggle);
        perform(player, command);
        perform(player, ExportDialogCommand::Toggle);
        spec(player).title
    };
    assert_eq!(title_after(&mut player, TimeCommand::Step.into()), "For Ann");
    assert_eq!(title_after(&mut player, BoardCommand::Clear.into()), "");
    assert_eq!(title_after(&mut player, UndoCommand::Undo.into()), "For Ann");
}

#[test]
fn words_clear_a_random_board_around_them_and_no_other() {
    let mut alone = Player::cleared();
    write(&mut alone, "Ada", Cell::default());
    let letters = alone.universe().snapshot().bounds().unwrap();
    let near = |player: &Player| {
        let is_near = |&(x, y): &(i64, i64)| letters.with_margin(3).contains(Cell::new(x, y));
        Vec::from_iter(player.cells().into_iter().filter(is_near))
    };
    let mut random = Player::new();
    write(&mut random, "Ada", Cell::default());
    assert!(near(&random) == near(&alone) && random.cells().len() > 2 * near(&random).len());

    let mut drawn = Player::cleared();
    flip(&mut drawn, letters.corner().offset(-1, -1));
    write(&mut drawn, "Ada", Cell::default());
    assert_eq!(near(&drawn).len(), near(&alone).len() + 1);
}
