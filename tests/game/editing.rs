//! The brush, selections and the clipboard.

use bevy::prelude::*;
use egui_phosphor::regular as icon;

use super::player::{GLIDER, Player, at};
use crate::editing::Selection;

fn select(player: &mut Player, from: (i64, i64), to: (i64, i64)) {
    player.tap("s");
    player.drag(MouseButton::Left, at(from.0, from.1), at(to.0, to.1));
}

/// A glider that is selected, and a lone cell at (5, 0).
fn with_selected_glider() -> Player {
    let mut player = Player::cleared();
    player.draw_glider();
    player.click(at(5, 0));
    select(&mut player, (0, 0), (2, 2));
    player
}

/// The board's cells from (0, 0), with `o` for a live one and `/` between rows.
fn drawn(picture: &str) -> Vec<(i64, i64)> {
    let rows = (0..).zip(picture.split('/'));
    rows.flat_map(|(y, row)| {
        (0..).zip(row.chars()).filter(|&(_, c)| c == 'o').map(move |(x, _)| (x, y))
    })
    .collect()
}

#[test]
fn each_key_changes_the_selection_alone_and_is_one_undo() {
    let mut player = with_selected_glider();
    type Change = fn(&mut Player);
    let cases: [(Change, &str); 9] = [
        (|player| player.tap(">"), "o....o/o.o/oo"),
        (|player| player.tap("<"), ".oo..o/o.o/..o"),
        (|player| player.tap("x"), ".o...o/o/ooo"),
        (|player| player.tap("y"), "ooo..o/..o/.o"),
        (|player| player.tap("↓"), ".....o/.o/..o/ooo"),
        (|player| player.tap("⌦"), ".....o"),
        (|player| player.shift(|player| player.tap("⌦")), ".o/..o/ooo"),
        (|player| player.ctrl(" "), ".....o/o.o/.oo/.o"),
        (
            |player| player.drag(MouseButton::Left, at(1, 1), at(8, 2)),
            ".....o/........o/.........o/.......ooo",
        ),
    ];
    let (before, view) = (player.cells(), player.view().view);
    for (change, picture) in cases {
        change(&mut player);
        assert_eq!((player.cells(), player.generation()), (drawn(picture), 0), "{picture}");
        player.ctrl("z");
        assert_eq!((player.cells(), player.view().view), (before.clone(), view));
    }
}

#[test]
fn a_selection_passes_over_other_cells_without_taking_them() {
    let mut player = with_selected_glider();
    player.tap(&"→".repeat(8));
    assert_eq!(player.cells(), drawn(".....o...o/..........o/........ooo"));
}

#[test]
fn only_the_carried_cells_are_marked_cut_and_deleted() {
    let mut player = Player::cleared();
    drawn("oo........o/oo/........o/...........o")
        .into_iter()
        .for_each(|(x, y)| player.click(at(x, y)));
    select(&mut player, (0, 0), (3, 3));
    player.tap(&"→".repeat(8));
    let carried = |player: &Player| {
        let ghost = player.app.world().resource::<Selection>().carried();
        ghost.map(|ghost| ghost.clip.cells().population())
    };
    assert_eq!((player.cells().len(), carried(&player)), (7, Some(4)));
    let beneath = drawn("..........o//........o/...........o");
    player.ctrl("x");
    assert_eq!(*player.clipboard(), "x = 2, y = 2, rule = B3/S23\n2o$2o!\n");
    assert_eq!((player.cells(), carried(&player)), (beneath.clone(), None));

    // Two undos go back to before the cut, and before the last nudge.
    player.ctrl("zz");
    player.tap("⌦");
    assert_eq!(player.cells(), beneath);
}

#[test]
fn a_paste_onto_an_empty_board_keeps_its_credits_and_is_brought_into_view() {
    let mut player = Player::cleared();
    player.paste("#N Far apart\n#O Someone\nx = 0, y = 0, rule = LifeHistory\nAB900$900.C!");
    assert!(player.last_toast().contains("own, LifeHistory"), "{}", player.last_toast());
    player.click(at(40, 20));
    let (about, bounds) = (player.board().about(), player.universe().snapshot().bounds());
    assert_eq!(
        (about.name.as_deref(), about.author.as_deref()),
        (Some("Far apart"), Some("Someone"))
    );
    assert_eq!(player.view().visible().intersection(bounds.unwrap()), bounds);

    player.paste("#N Another\no!");
    player.tap("\n");
    assert_eq!(player.board().about().name.as_deref(), Some("Far apart"));
    player.ctrl("zz");
    assert!(player.cells().is_empty() && player.board().about().is_empty());
}

#[test]
fn a_selection_is_filled_at_random_and_escape_lets_it_go() {
    let mut player = Player::cleared();
    select(&mut player, (-10, -10), (9, 9));
    player.press("More");
    player.press("Fill at random");
    let cells = player.cells();
    assert!((80..200).contains(&cells.len()));
    assert!(cells.iter().all(|(x, y)| (-10..10).contains(x) && (-10..10).contains(y)));
    player.tap("\u{1b}⌦");
    assert_eq!(player.cells(), cells);
    assert!(player.last_toast().starts_with("Select something first"));
}

#[test]
fn cut_gives_rle_and_a_paste_follows_the_pointer_until_it_is_placed() {
    let mut player = with_selected_glider();
    player.ctrl("x");
    assert_eq!(*player.clipboard(), "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    player.tap(" ");
    player.ctrl("v");
    player.wait(0.5);
    assert_eq!((player.cells(), player.generation()), (vec![(5, 0)], 0));

    player.tap("x→");
    player.shift(|player| player.click(at(0, 1)));
    assert_eq!(player.cells(), drawn(".o...o/o/ooo"));
    player.point_at(at(7, 1));
    player.tap("\n\n");
    assert_eq!(player.cells(), drawn(".o...o..o/o......o/ooo....ooo"));
}

#[test]
fn a_paste_adds_overwrites_or_cancels() {
    let mut player = Player::cleared();
    player.drag(MouseButton::Left, at(0, 0), at(1, 0));
    for (blend, picture) in [("Replace", "o.o"), ("XOR", ".oo"), ("Add", "ooo")] {
        player.paste("obo!");
        player.press(blend);
        player.click(at(1, 0));
        assert_eq!(player.cells(), drawn(picture), "{blend}");
        player.ctrl("z");
    }
}

#[test]
fn every_text_format_pastes_and_other_text_gives_a_toast() {
    let mut player = Player::cleared();
    let texts = [
        "!Name: x\r\n.O.\r\n..O\r\nOOO\r\n",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
        "[M2]\n.*$..*$***$\n4 0 0 0 1\n",
        "xq4_456",
    ];
    for text in texts {
        player.paste(text);
        player.click(at(1, 1));
        assert_eq!(player.cells(), GLIDER, "{text}");
        player.tap("c");
    }
    for (text, toast) in
        [("Dear all,", "The text on the clipboard is no pattern"), (" ", "There is no text")]
    {
        player.paste(text);
        assert!(player.last_toast().starts_with(toast), "{}", player.last_toast());
    }
}

#[test]
fn a_pasted_rule_comes_to_an_empty_board_and_is_offered_to_another() {
    let mut player = Player::opening("x = 0, y = 0, rule = B3/S23:T60,40\n!");
    player.paste("x = 2, y = 1, rule = /2/3\nAB!");
    player.click(at(0, 0));
    assert_eq!((player.rule(), player.cells().len()), ("/2/3:T60,40".into(), 2));

    player.paste("x = 3, y = 1, rule = B36/S23\n3o!");
    assert!(player.find("Use B36/S23:T60,40").is_some());
    player.click(at(0, 9));
    assert_eq!(player.rule(), "/2/3:T60,40");
    player.press("Use B36/S23:T60,40");
    assert_eq!(player.rule(), "B36/S23:T60,40");

    let before = player.cells().len();
    player.paste("x = 3, y = 1, rule = /2/4\nABC!");
    player.click(at(-50, 0));
    assert_eq!(player.last_toast(), "That is beyond the edge of the board.");
    player.click(at(0, -9));
    assert!(player.last_toast().ends_with("Cells in states that it lacks were left out."));
    player.press("Use /2/4:T60,40");
    assert_eq!((player.rule(), player.cells().len()), ("/2/4:T60,40".into(), before + 3));
}

#[test]
fn a_huge_tree_goes_through_the_clipboard_as_a_tree() {
    let mut text = "[M2]\n**$**$\n".to_owned();
    (4..=30).for_each(|level| text += &format!("{level}{}\n", format!(" {}", level - 3).repeat(4)));
    let mut player = Player::opening(&text);
    player.ctrl("a");
    player.tap(">→");
    player.ctrl("x");
    assert!(player.clipboard().starts_with("[M2]") && player.universe().population() == 0);
    player.ctrl("v");
    player.click(at(0, 0));
    assert_eq!(player.universe().population(), 4 << 54);
}

#[test]
fn shift_draws_one_straight_line_whatever_way_the_pointer_takes() {
    let mut player = Player::cleared();
    player.shift(|player| player.stroke(&[at(0, 0), at(20, -9), at(3, 3)]));
    assert_eq!(player.cells(), drawn("o/.o/..o/...o"));
}

#[test]
fn the_brush_has_a_width_and_a_state() {
    let mut player = Player::opening("x = 0, y = 0, rule = /2/5\n!");
    player.tap("b");
    player.press("4");
    player.slide("Brush width", 1279.0);
    player.drag(MouseButton::Left, at(0, 0), at(10, 0));
    let cells = player.universe().snapshot().cells().unwrap();
    assert!(cells.iter().all(|&(_, state)| state == 4));
    // The stroke is a disc of radius 16, dragged for ten cells.
    assert!(cells.len().abs_diff(804 + 320) < 16, "{}", cells.len());
}

#[test]
fn strokes_and_soups_take_the_symmetry_and_a_seed_makes_a_soup_again() {
    let mut player = Player::cleared();
    player.press(icon::PAINT_BRUSH);
    player.press("None");
    player.press("Quarter turn");
    // The symmetry is about the middle of the board's rectangle.
    let middle = player.view().visible().centre();
    player.click(at(middle.x + 5, middle.y + 2));
    assert_eq!(
        player.cells(),
        [(2, -5), (-5, -2), (5, 2), (-2, 5)].map(|(x, y)| (middle.x + x, middle.y + y))
    );

    player.tap("r");
    let (soup, seed) = (player.cells(), player.board().about().soup.unwrap().seed.to_string());
    assert!(soup.len() > 1000 && soup.iter().all(|&(x, y)| soup.contains(&(-1 - y, x))));
    assert!(player.find(&seed).is_some());
    player.tap("r");
    let field = player.control("Seed");
    player.click(field.max - 5.0);
    player.tap(&("\u{8}".repeat(12) + &seed));
    player.press("Make this soup");
    assert_eq!(player.cells(), soup);
}

#[test]
fn the_pan_tool_drags_the_view_and_no_cell() {
    let mut player = Player::cleared();
    player.tap("p");
    player.drag(MouseButton::Left, at(0, 0), at(7, 3));
    player.tap("d");
    player.click(at(0, 0));
    assert_eq!(player.cells(), [(-7, -3)]);
}

#[test]
fn a_selected_spaceship_steps_back_as_well_as_forward_and_the_steps_are_counted() {
    let mut player = Player::cleared();
    player.draw_glider();
    player.tap("s");
    player.drag(MouseButton::Left, at(-1, -1), at(4, 4));
    player.shift(|player| player.tap("AAAAAAAA"));
    assert_eq!(player.cells(), GLIDER.map(|(x, y)| (x - 2, y - 2)));
    assert!(player.words().contains("8 steps back"));
    player.tap("aaaaaaaaaaaa");
    assert_eq!(player.cells(), GLIDER.map(|(x, y)| (x + 1, y + 1)));
    assert!(player.words().contains("4 steps on") && player.generation() == 0);

    let mut player = Player::opening("b2o$2o$bo!");
    player.ctrl("a");
    player.shift(|player| player.tap("A"));
    assert!(player.last_toast().contains("only a spaceship or an oscillator"));
}

/// A glider at (0, 0) under `rule`, which is selected.
fn with_selected_glider_under(rule: &str) -> Player {
    let mut player =
        Player::opening(&format!("#CXRLE Pos=0,0\nx = 3, y = 3, rule = {rule}\nbo$2bo$3o!"));
    player.ctrl("a");
    player
}

#[test]
fn a_selection_goes_round_a_torus_and_stops_at_a_wall() {
    let mut player = with_selected_glider_under("B3/S23:T8,8");
    for distance in 1..=9 {
        player.tap("→");
        let mut expected = GLIDER.map(|(x, y)| ((x + distance + 4) % 8 - 4, y));
        expected.sort_by_key(|&(x, y)| (y, x));
        assert_eq!(player.cells(), expected, "{distance}");
    }
    let mut player = with_selected_glider_under("B3/S23:P8,8");
    player.tap("→→→");
    assert_eq!(player.cells(), GLIDER.map(|(x, y)| (x + 1, y)));
    assert!(player.last_toast().contains("would not all fit"), "{}", player.last_toast());
}

#[test]
fn a_cut_that_the_clipboard_refuses_erases_nothing() {
    let mut player = with_selected_glider();
    player.have_clipboard_refuse();
    player.ctrl("x");
    assert_eq!(player.cells().len(), 6);
    player.tap(" ");
    player.wait(0.2);
    assert!(player.generation() > 0);
}

#[test]
fn text_that_names_no_rule_keeps_the_chosen_one() {
    for text in ["bo$2bo$3o!", ".O\n..O\nOOO", "xq4_153"] {
        let mut player = Player::opening("x = 1, y = 1, rule = B36/S23\no!");
        player.tap("c");
        player.paste(text);
        player.click(at(9, 9));
        assert_eq!((player.cells().len(), player.rule()), (5, "B36/S23".into()), "{text}");
    }
}
