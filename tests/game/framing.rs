//! Which cells a link, a film and Go to bring into view.

use bevy::prelude::*;
use lifelapse_core::{Cell, CellRect};

use super::{player::Player, steps::perform};
use crate::{
    files::link::{LinkCommand, fragment},
    view::{PointedAt, ViewCommand},
};

pub const PHONE: [u32; 2] = [360, 640];
const DESKTOP: [u32; 2] = [1920, 1080];

pub fn receiving(link: &str, [width, height]: [u32; 2]) -> Player {
    let mut player = Player::cleared();
    player.resize(width, height);
    perform(&mut player, LinkCommand::Open { text: link.into(), may_run: false });
    player
}

/// Sends the view of `shown` from a window of one size to one of another. It checks that every live
/// cell of `shown` arrives in view, and returns the width of a cell there.
fn width_after_sending(pattern: &str, shown: CellRect, [from, to]: [[u32; 2]; 2]) -> f32 {
    let mut sender = Player::opening(pattern);
    sender.resize(from[0], from[1]);
    perform(&mut sender, ViewCommand::Frame(shown));
    perform(&mut sender, LinkCommand::Copy);
    let receiver = receiving(sender.clipboard(), to);
    let window = Rect::new(0.0, 0.0, to[0] as f32, to[1] as f32);
    assert_eq!(receiver.cells(), sender.cells());
    for cell in sender.cells().into_iter().map(|(x, y)| Cell::new(x, y)) {
        let is_in_view = window.contains(receiver.view().middle_of(cell));
        assert!(is_in_view || !shown.contains(cell), "{cell:?} of {pattern}");
    }
    receiver.view().cell_width()
}

#[test]
fn a_link_shows_what_the_sender_saw_on_a_screen_of_any_shape() {
    for (rule, left) in [("B3/S23", 0), ("B2/S34H", 0), ("B3/S23", -(1_i64 << 60))] {
        let head = format!("#CXRLE Pos={left},0\nx = 0, y = 0, rule = {rule}\n");
        let (wide, tall) = (format!("{head}o98bo39$o98bo!"), format!("{head}o28bo99$o28bo!"));
        let shown = |right, bottom| CellRect { left, top: 0, right: left + right, bottom };
        let width = width_after_sending(&wide, shown(100, 40), [DESKTOP, PHONE]);
        assert!(width > 1.5, "{width}");
        let width = width_after_sending(&tall, shown(30, 100), [PHONE, DESKTOP]);
        assert!(width > 4.5, "{width}");
    }
}

#[test]
fn a_link_does_not_shrink_a_glider_for_the_sake_of_empty_space_or_unseen_cells() {
    let shown = CellRect::around(Cell::default(), 300, 150);
    let width = width_after_sending("bo$2bo$3o5000$5000b3o!", shown, [DESKTOP, PHONE]);
    assert!((8.0..30.0).contains(&width), "{width}");
}

/// This link has been given out, and has only a place and a zoom.
#[test]
fn a_link_with_no_rectangle_opens_at_its_zoom() {
    let link = "#v1=eJwrLkhNTVGwVTAz0DPgKkgsLQbzSopKU7mSU3NyioEcJWXniCAfV4WA_GJbAx0DBffUPFuTmLwKoJSxjkIlhCoqzUkFspyMzfSDjYxj8pLyVYyA2DhfMSZPiassM7UcKFutADITyIg21FEwjNVRyE9LK04tAQkY6JnqKAAJoCBITXx5ZkpJBlDCCOguhVouAIHULnc";
    let player = receiving(link, PHONE);
    assert_eq!((player.cells().len(), player.view().cell_width()), (5, 20.0));
    assert_eq!(player.view().viewpoint.cell, [1, 1]);
}

#[test]
fn a_link_whose_rectangle_is_empty_or_damaged_keeps_its_place_and_zoom() {
    let with = |seen: &str| {
        let view = "{ cell = [50, 60], offset = [0.0, 0.0], cell_width = 4.0 }";
        let text =
            format!("speed = 8.0\npaused = true\ncells = '3o!'\nseen = {seen}\nview = {view}");
        let table: toml_edit::DocumentMut = text.parse().unwrap();
        let value: serde_json::Value = toml_edit::de::from_document(table).unwrap();
        receiving(&fragment::pack("#v1=", &value).unwrap(), PHONE)
    };
    let (min, max) = (i64::MIN, i64::MAX);
    let far = [format!("[{max}, {max}, {max}, {max}]"), format!("[{min}, {min}, {min}, {min}]")];
    let near = ["[40, 50, 20, 20]", "[0, 0, 0, 0]", "[9, 9, -20, -20]", "[1, 2]", "'x'", "[0.5]"];
    for seen in near.into_iter().chain(far.iter().map(String::as_str)) {
        let player = with(seen);
        let view = player.view().viewpoint;
        assert_eq!(
            (player.cells().len(), view.cell, view.cell_width),
            (3, [50, 60], 4.0),
            "{seen}"
        );
    }
    for seen in [format!("[{0}, {0}, {max}, {max}]", min / 2), "[0, 0, 1, 1]".into()] {
        let player = with(&seen);
        assert!(player.view().visible().contains(Cell::default()), "{seen}");
        assert!(player.view().cell_width() > 8.0, "{seen}");
    }
}

#[test]
fn a_page_that_shrinks_the_fit_leaves_the_film_as_it_was() {
    let mut player = Player::opening("x = 300, y = 1\no298bo!");
    player.tap("f");
    player.settle();
    let (width, filmed) = (player.view().cell_width(), player.view().filmed);
    player.open_page("Settings");
    assert!(player.view().cell_width() < width);
    assert_eq!(player.view().filmed.pixels_per_cell(), filmed.pixels_per_cell());
    assert_eq!(player.view().filmed.cell_at([2.0, 2.0]), filmed.cell_at([2.0, 2.0]));
    player.tap("]");
    assert_eq!(player.view().filmed.pixels_per_cell(), player.view().pixels_per_cell());
}

#[test]
fn a_cell_that_is_gone_to_from_afar_can_be_seen() {
    let mut player = Player::cleared();
    player.tap("[[[[[[[[\n");
    let before = player.app.world().resource::<PointedAt>().cursor.unwrap();
    player.tap("→");
    let after = player.app.world().resource::<PointedAt>().cursor.unwrap();
    assert!(player.view().middle_of(after).x > player.view().middle_of(before).x + 4.0);
    perform(&mut player, ViewCommand::CentreOn(Cell::new(9000, 7)));
    assert!(
        player.view().cell_width() >= 2.0 && player.view().visible().contains(Cell::new(9000, 7))
    );
}
