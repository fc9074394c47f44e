//! Fingers.

use bevy::{input::touch::TouchPhase::*, prelude::*};

use lifelapse_core::Cell;

use super::player::{Player, at};
use crate::{
    editing::{Brush, EditCommand, Placing, Selection},
    puzzles::OpenPuzzle,
    settings::Settings,
    ui::Slot,
};

fn phone() -> Player {
    let mut player = Player::cleared();
    player.hold_a_phone(360, 640);
    player
}

fn tap_on(player: &mut Player, words: &str) {
    let place = player.scroll_to(words);
    player.finger_tap(place);
    player.wait(0.5);
}

fn middle_of(player: &Player, x: i64, y: i64) -> Vec2 {
    player.view().middle_of(Cell::new(x, y))
}

/// Drags one finger through `points`, the first of which is where it lands.
fn swipe(player: &mut Player, points: &[Vec2]) {
    player.touch(&[(1, Started, points[0])]);
    points[1..].iter().for_each(|&point| player.touch(&[(1, Moved, point)]));
    player.touch(&[(1, Ended, points[points.len() - 1])]);
}

#[test]
fn a_tap_flips_the_cell_that_it_began_on_and_a_drag_draws() {
    let mut player = Player::cleared();
    let slipped = at(0, 0) + Vec2::X * 6.0;
    player.touch(&[(1, Started, at(0, 0)), (1, Moved, slipped), (1, Ended, slipped)]);
    player.touch(&[
        (2, Started, at(0, 5)),
        (2, Moved, at(2, 5)),
        (2, Moved, at(3, 5)),
        (2, Ended, at(3, 5)),
    ]);
    assert_eq!(player.cells(), [(0, 0), (0, 5), (1, 5), (2, 5), (3, 5)]);
}

#[test]
fn two_fingers_keep_their_cells_beneath_them_and_leave_none() {
    for early_drift in [0, 3] {
        let mut player = Player::cleared();
        let first = at(-10 + early_drift, 0);
        player.touch(&[(1, Started, at(-10, 0)), (1, Moved, first), (2, Started, at(10, 0))]);
        let held = [first, at(10, 0)].map(|point| player.view().cell_at(point));
        let ends = [at(-30, 9), at(20, 9)];
        player.touch(&[(1, Moved, ends[0]), (2, Moved, ends[1])]);
        assert_eq!(ends.map(|point| player.view().cell_at(point)), held);
        player.touch(&[(2, Ended, ends[1]), (1, Moved, at(0, 0)), (1, Ended, at(0, 0))]);
        assert_eq!(player.cells(), []);
    }
}

#[test]
fn a_finger_presses_buttons_pans_with_the_pan_tool_and_places_where_it_is_lifted() {
    let mut player = Player::cleared();
    let hand = player.find(egui_phosphor::regular::HAND).unwrap();
    player.touch(&[(1, Started, hand), (1, Ended, hand)]);
    player.touch(&[(1, Started, at(0, 0)), (1, Moved, at(7, 3)), (1, Ended, at(7, 3))]);
    player.paste("3o!");
    player.touch(&[(1, Started, at(0, 0)), (1, Moved, at(17, 3)), (1, Ended, at(17, 3))]);
    assert_eq!(player.cells(), [(9, 0), (10, 0), (11, 0)]);
}

#[test]
fn a_pinch_whose_first_finger_moves_early_keeps_redo_and_the_selection() {
    let pinch = |player: &mut Player| {
        let width = player.view().cell_width();
        player.touch(&[(1, Started, at(-10, 5)), (1, Moved, at(-14, 5)), (2, Started, at(10, 5))]);
        player.touch(&[(2, Moved, at(20, 5)), (2, Ended, at(20, 5)), (1, Ended, at(-14, 5))]);
        assert!(player.view().cell_width() > width);
    };
    let mut player = Player::cleared();
    player.draw_glider();
    player.ctrl("z");
    pinch(&mut player);
    player.ctrl("y");
    assert_eq!(player.cells().len(), 5);

    player.tap("s");
    player.ctrl("a");
    let selected = |player: &Player| player.app.world().resource::<Selection>().rect();
    let before = selected(&player);
    pinch(&mut player);
    assert!(before.is_some() && selected(&player) == before);
}

#[test]
fn a_pinch_with_a_finger_on_a_panel_changes_only_the_view() {
    for is_panel_first in [true, false] {
        let mut player = phone();
        player.finger_tap(Vec2::new(180.0, 300.0));
        let (cells, width) = (player.cells(), player.view().cell_width());
        let (button, board) = (player.find("Random").unwrap(), Vec2::new(180.0, 400.0));
        let mut landings = [(1, Started, button), (2, Started, board)];
        landings.rotate_left(usize::from(!is_panel_first));
        player.touch(&landings);
        player.touch(&[
            (2, Moved, board - Vec2::Y * 200.0),
            (1, Ended, button),
            (2, Ended, board - Vec2::Y * 200.0),
        ]);
        assert!(player.cells() == cells && player.view().cell_width() > 1.5 * width);
        tap_on(&mut player, "Random");
        assert!(player.cells().len() > 50, "the next tap is a click again");
    }
}

#[test]
fn with_explain_on_a_tap_explains_and_the_answer_stays() {
    let mut player = phone();
    player.ask(OpenPuzzle::This(lifelapse_puzzle::named("survive").unwrap(), None));
    player.settle();
    player.finger_tap(middle_of(&player, 1, 2));
    tap_on(&mut player, "Explain");
    let answers = [
        ((1, 2), "This live cell has 1 neighbour, so it dies."),
        ((1, 2), "This live cell has 1 neighbour, so it dies."),
        ((1, 1), "This empty cell has 2 neighbours, so it stays empty."),
    ];
    for ((x, y), answer) in answers {
        player.finger_tap(middle_of(&player, x, y));
        player.wait(0.6);
        assert!(player.words().contains(answer), "{}", player.words());
        assert_eq!(player.cells(), [(1, 2), (2, 2)]);
    }
    tap_on(&mut player, "Flip");
    assert_eq!(player.cells(), [(1, 1), (1, 2), (2, 2)]);
}

#[test]
fn a_swipe_that_starts_on_a_slider_scrolls_and_only_a_sideways_one_slides() {
    let mut player = phone();
    tap_on(&mut player, "Menu");
    tap_on(&mut player, "Settings");
    let density = |player: &Player| player.app.world().resource::<Settings>().density;
    let slider = player.control("Random density");
    let start = slider.center() + Vec2::X * 100.0;
    swipe(&mut player, &[0.0, 6.0, 30.0, 60.0].map(|up| start + Vec2::new(up / 5.0, -up)));
    let moved = player.control("Random density");
    assert!(density(&player) == 0.35 && moved.min.y < slider.min.y - 40.0);
    swipe(&mut player, &[0.0, 30.0, 400.0].map(|right| moved.center() + Vec2::X * right));
    assert_eq!(density(&player), 1.0);
}

#[test]
fn a_wide_brush_stays_with_its_own_board() {
    let mut player = phone();
    player.ask(EditCommand::SetBrush(Brush { size: 5, ..default() }));
    player.ask(OpenPuzzle::First);
    player.settle();
    player.finger_tap(middle_of(&player, 1, 2));
    assert_eq!(player.cells(), [(1, 2), (2, 2)]);
    tap_on(&mut player, "Leave");
    player.finger_tap(Vec2::new(180.0, 300.0));
    assert_eq!(player.cells().len(), 21);
}

#[test]
fn the_library_closes_on_a_phone_when_something_is_picked_up_or_opened() {
    let mut player = phone();
    for is_opened in [false, true] {
        tap_on(&mut player, "Menu");
        tap_on(&mut player, "Library");
        let glider = player.find("c/4 diagonal, period 4").unwrap();
        player.finger_tap(if is_opened { glider.with_x(325.0) } else { glider });
        player.saved_files();
        assert!(player.arrangement().place(Slot::Page).is_none());
        assert_eq!(player.app.world().resource::<Placing>().is_some(), !is_opened);
        player.tap("\u{1b}");
    }
    assert_eq!(player.cells().len(), 5);
}

#[test]
fn a_sheet_is_pulled_up_and_pushed_away_and_keeps_the_middle_of_the_board_in_view() {
    let mut player = phone();
    let middle = player.view().cell_at(Vec2::new(180.0, 320.0));
    player.tap("l");
    assert!(player.view().middle_of(middle).distance(player.view().area.center()) < 10.0);
    let mut tops = Vec::new();
    for down in [-100.0, 100.0, 100.0] {
        let heading = player.find("Library").unwrap();
        swipe(&mut player, &[0.0, 0.5, 1.0].map(|share| heading + Vec2::Y * share * down));
        tops.push(player.arrangement().place(Slot::Page).map(|it| it.rect.top()));
    }
    assert_eq!(tops, [Some(40.0), Some(256.0), None]);
}

#[test]
fn a_selection_is_saved_renamed_and_deleted_with_fingers() {
    let mut player = phone();
    player.finger_tap(Vec2::new(180.0, 300.0));
    player.ctrl("a");
    tap_on(&mut player, "Save");
    tap_on(&mut player, "A name for it");
    player.tap("Dot");
    tap_on(&mut player, "Save the selection");
    let files = |player: &Player| {
        Vec::from_iter(
            super::player::list(&player.home.path().join("library"))
                .iter()
                .map(|it| it.file_name().unwrap().display().to_string()),
        )
    };
    assert_eq!(files(&player), ["dot.rle"]);

    player.app.insert_resource(crate::toasts::Toasts::default());
    player.tap("l");
    tap_on(&mut player, "All kinds");
    tap_on(&mut player, "Your own");
    player.await_words("Dot");
    tap_on(&mut player, egui_phosphor::regular::DOTS_THREE);
    let field = player.control("A new name");
    player.finger_tap(field.max - 8.0);
    player.tap("ty");
    tap_on(&mut player, "Rename");
    player.await_words("dotty.rle");
    assert_eq!(files(&player), ["dotty.rle"]);
    tap_on(&mut player, egui_phosphor::regular::DOTS_THREE);
    tap_on(&mut player, "Delete");
    assert!(files(&player).is_empty());
}

#[test]
fn nothing_on_a_phone_speaks_of_keys_clicks_or_dropping() {
    let mut player = Player::new();
    player.hold_a_phone(768, 3000);
    let mut words = player.words();
    for page in ["Library", "Files", "Words", "Help"] {
        player.open_page(page);
        words += &player.words();
        player.tap("\u{1b}");
    }
    player.ask(OpenPuzzle::First);
    player.settle();
    words += &player.words();
    assert!(words.contains("Pinch to zoom") && words.contains("Tap inside the frame"));
    for word in ["Click", "click", "Space", "Ctrl", "Shift", "Wheel", "dropped"] {
        assert!(!words.split(|it: char| !it.is_alphabetic()).any(|it| it == word), "{word}");
    }
}

#[test]
fn a_part_that_is_tapped_onto_the_edge_of_its_frame_lands_inside() {
    let (mut player, puzzle) = (phone(), lifelapse_puzzle::named("not-gate").unwrap());
    let corner = puzzle.region.corner();
    player.ask(OpenPuzzle::This(puzzle, None));
    player.settle();
    tap_on(&mut player, "Gosper glider gun");
    player.finger_tap(middle_of(&player, corner.x, corner.y));
    assert_eq!(
        player.app.world().resource::<Selection>().rect().map(|it| it.corner()),
        Some(corner)
    );
}

#[test]
fn a_board_that_was_left_behind_a_sheet_comes_back_where_it_was() {
    let mut player = phone();
    player.finger_tap(Vec2::new(100.0, 300.0));
    let (x, y) = player.cells()[0];
    let place = middle_of(&player, x, y);
    player.open_page("Puzzles");
    assert!(middle_of(&player, x, y).y < place.y - 100.0);
    ["Keep a cell alive", "Leave"].into_iter().for_each(|words| tap_on(&mut player, words));
    assert!(middle_of(&player, x, y).distance(place) < 0.1);

    player.open_page("Settings");
    let mut player = Player::returning(player.quit());
    player.hold_a_phone(360, 640);
    assert!(middle_of(&player, x, y).distance(place) < 0.1);
}

#[test]
fn a_search_of_the_library_is_listed_from_its_first_match() {
    let mut player = phone();
    player.open_page("Library");
    player.scroll_to("Pulsar");
    tap_on(&mut player, "Name, p15 or c/4");
    player.tap("e");
    assert!(player.find("Glider").is_some(), "{}", player.words());
}

#[test]
fn a_message_leaves_the_field_that_it_is_about_in_sight() {
    let mut player = phone();
    player.open_page("Go to");
    tap_on(&mut player, "A generation or a cell");
    player.tap("soon\n");
    player.settle();
    assert!(player.control("Dismiss").min.y > player.control("A generation or a cell").max.y);
}
