//! Labels, arrows, boxes and tours.

use bevy::{input::touch::TouchPhase, prelude::*};
use lifelapse_core::{
    Cell, Commentary, Pattern,
    commentary::{Figure, Spot},
};

use super::{
    files::drop_file,
    player::{GLIDER, Player, at},
    steps::{flip, perform},
};
use crate::{
    board::{seek::SeekCommand, timer::SimulationTimer},
    commentary::{AnnotateCommand, TourCommand},
    export::{ExportCommand, ExportDialog, ExportDialogCommand},
    open_boards::TabCommand,
    ui::{PanelCommand, menu},
    view::ViewCommand,
};

/// A glider with a label, and a tour of five seconds that follows it and then zooms out.
pub const TOURED: &str = "#N A tour\n#C [[ LABEL 1 -3 16 \"A glider\" ZOOM 16 \"Here it is.\" PAUSE 1\n\
    #C T 40 GPS 20 X 10 Y 10 \"It moves one cell in four generations, and goes on for ever if nothing is in its way.\"\n\
    #C PAUSE 1 PAUSE 1 ZOOM 4 \"Far away\" ]]\nx = 3, y = 3\nbo$2bo$3o!";

fn commentary(player: &Player) -> Commentary {
    Commentary::clone(player.board().commentary())
}

fn is_paused(player: &Player) -> bool {
    player.app.world().resource::<SimulationTimer>().paused
}

fn labelled() -> Player {
    let mut player = Player::cleared();
    player.draw_glider();
    player.tap("w");
    player.click(at(1, -4));
    for letters in ["A ", "glider", "\n"] {
        player.tap(letters);
    }
    player
}

#[test]
fn a_label_is_typed_moved_and_deleted_and_each_is_one_step_to_undo() {
    let mut player = labelled();
    let label = |player: &Player| {
        commentary(player).annotations.pop().map(|it| (it.figure, it.spots[0].cell()))
    };
    let placed = |x, y| Some((Figure::Label("A glider".into()), Cell::new(x, y)));
    assert_eq!(label(&player), placed(1, -4));
    assert!(player.find("A glider").unwrap().distance(at(1, -4)) < 4.0);
    player.drag(MouseButton::Left, at(2, -4), at(12, 1));
    assert_eq!(label(&player), placed(11, 1));
    player.press("Delete");
    assert_eq!((label(&player), player.cells()), (None, GLIDER.into()));

    for expected in [placed(11, 1), placed(1, -4), None] {
        player.ctrl("z");
        assert_eq!((label(&player), player.cells()), (expected, GLIDER.into()));
    }
    player.ctrl("y");
    player.click(at(1, -4));
    player.tap("!\n");
    player.settle();
    assert_eq!(label(&player).unwrap().0, Figure::Label("A glider!".into()));
}

#[test]
fn a_finger_draws_arrows_and_boxes_and_a_second_finger_takes_one_back() {
    let mut player = Player::cleared();
    player.hold_a_phone(390, 800);
    player.open_page("Labels");
    let drag = |player: &mut Player, from: Cell, to: Cell, last: (u64, TouchPhase)| {
        let [from, to] = [from, to].map(|cell| player.view().middle_of(cell));
        player.touch(&[
            (1, TouchPhase::Started, from),
            (1, TouchPhase::Moved, to),
            (last.0, last.1, to),
        ]);
        player.settle();
    };
    player.press("Arrow");
    drag(&mut player, Cell::new(-9, 0), Cell::new(0, 5), (1, TouchPhase::Ended));
    drag(&mut player, Cell::new(0, 5), Cell::new(3, 5), (1, TouchPhase::Ended));
    player.press("Box");
    drag(&mut player, Cell::new(5, -9), Cell::new(8, -5), (1, TouchPhase::Ended));
    drag(&mut player, Cell::new(-9, -9), Cell::new(-5, -5), (2, TouchPhase::Started));
    let [arrow, outline] = &commentary(&player).annotations[..] else { panic!() };
    assert_eq!(arrow.spots, [Cell::new(-9, 0), Cell::new(3, 5)].map(Spot::middle_of));
    let corners = [(5, -9), (9, -9), (9, -4), (5, -4), (5, -9)];
    assert_eq!(outline.spots, corners.map(|(x, y)| Spot::near(Cell::new(x, y), [0.0; 2])));
    assert_eq!(player.cells(), []);
}

#[test]
fn labels_travel_in_copies_and_links_and_come_back_after_a_restart() {
    let mut player = labelled();
    player.step(8);
    let made = commentary(&player).annotations;
    player.ctrl("c");
    let copied = player.clipboard().clone();
    assert!(copied.contains("[[ LABEL -1 -6 10 \"A glider\" ]]"), "{copied}");
    player.share_link();
    let link = player.clipboard().clone();

    let mut player = Player::returning(player.quit());
    assert_eq!(commentary(&player).annotations, made);
    player.tap("c");
    assert!(commentary(&player).is_empty());
    player.paste(&link);
    player.saved_files();
    assert_eq!(commentary(&player).annotations, made);

    player.paste(&copied);
    player.click(player.view().middle_of(Cell::new(13, 3)));
    let places = commentary(&player).annotations.into_iter().map(|it| it.spots[0].cell());
    assert_eq!(Vec::from_iter(places), [Cell::new(1, -4), Cell::new(11, -4)]);
    player.ctrl("z");
    assert_eq!((commentary(&player).annotations, player.cells().len()), (made, 5));
}

#[test]
fn a_file_opens_with_its_own_view_and_speed() {
    let mut player = Player::cleared();
    drop_file(
        &mut player,
        "a.rle",
        "#C [[ X 20 ZOOM 7 GPS 4 AUTOSTART THEME 2 ]]\nx = 3, y = 3\nbo$2bo$3o!",
    );
    let view = player.view();
    assert!((view.cell_width() - 7.0).abs() < 1e-3);
    assert!((view.point_of(Cell::new(21, 1)).x - view.area.center().x).abs() < 30.0);
    player.wait(2.1);
    assert_eq!(player.generation(), 8);
}

#[test]
fn a_tour_plays_to_its_end_and_space_pauses_it() {
    let mut player = Player::opening(TOURED);
    assert!(
        player.find("Here it is.").is_some() && player.find("1 / 3").is_some(),
        "{}",
        player.words()
    );
    player.tap(" ");
    player.wait(2.0);
    player.tap(" ");
    let paused_at = player.generation();
    assert!((18..=21).contains(&paused_at), "{paused_at}");
    player.wait(1.0);
    player.step(3);
    player.tap("[");
    player.tap(" ");
    player.wait(1.5);
    assert_eq!((player.generation(), is_paused(&player)), (40, false));
    assert!(player.view().point_of(Cell::new(11, 11)).distance(player.view().area.center()) < 1.5);
    player.wait(2.0);
    assert!(is_paused(&player) && player.find("Far away").is_some());
    assert!((player.view().cell_width() - 4.0).abs() < 1e-3);

    // Space starts it again, and moving the camera pauses it.
    player.tap(" ");
    player.wait(1.5);
    assert!(player.generation() < 15 && !is_paused(&player));
    player.tap("]");
    player.wait(0.1);
    assert!(is_paused(&player));
}

#[test]
fn next_and_previous_go_from_stop_to_stop() {
    let mut player = Player::opening(TOURED);
    let mut after = |key: &str| {
        player.tap(key);
        player.wait(3.0);
        assert!(is_paused(&player));
        (
            player.generation(),
            player.view().cell_width().round(),
            player.words().contains("Far away"),
        )
    };
    let stops = [(0, 16.0, false), (40, 16.0, false), (40, 4.0, true)];
    assert_eq!(
        ["⇟", "⇟", "⇟", "⇞", "⇞", "⇞"].map(&mut after),
        [1, 2, 2, 1, 0, 0].map(|it| stops[it])
    );
    player.tap("\u{1b}");
    assert!(player.find("Here it is.").is_none());
}

#[test]
fn a_recorded_tour_is_sent_from_its_first_stop_and_fits_a_phone() {
    let mut player = Player::cleared();
    player.draw_glider();
    let mut seen = Vec::new();
    for (generation, zoom, caption) in
        [(0, ViewCommand::Fit, "Start"), (400, ViewCommand::Fit, "End")]
    {
        player.ask(SeekCommand::GoTo(generation));
        player.arrive();
        perform(&mut player, zoom);
        seen.push(player.view().visible().with_margin(-1));
        perform(&mut player, AnnotateCommand::AddStop);
        player.tap(caption);
        player.tap("\n");
    }
    player.ctrl("c");
    assert!(player.last_toast().ends_with("It begins where its tour does, at generation 0."));
    let copy: Pattern = player.clipboard().parse().unwrap();
    let stops = copy.commentary.stops.iter().map(|it| (it.generation, &*it.caption));
    assert_eq!(Vec::from_iter(stops), [(0, "Start"), (400, "End")]);

    player.share_link();
    let link = player.clipboard().clone();
    let mut friend = Player::cleared();
    friend.hold_a_phone(390, 800);
    friend.paste(&link);
    friend.saved_files();
    assert_eq!(friend.cells(), GLIDER);
    for (index, seen) in seen.into_iter().enumerate() {
        perform(&mut friend, TourCommand::GoTo(index));
        friend.wait(1.0);
        assert!(friend.view().shows(seen), "{seen:?} is not in {:?}", friend.view().visible());
    }
    assert_eq!(friend.generation(), 400);
    assert_eq!(commentary(&Player::returning(player.quit())).stops.len(), 2);
}

#[test]
fn the_tour_is_filmed_from_the_share_page() {
    let mut player = Player::opening(TOURED);
    player.open_page("Share");
    player.press("Film the tour");
    let dialog = player.app.world().resource::<ExportDialog>();
    assert_eq!(dialog.summary, Some(Ok((151, [0, 40]))));
    let spec = crate::export::FilmSpec { size: [160, 96], ..dialog.spec().unwrap().clone() };
    perform(&mut player, ExportDialogCommand::Revise(spec));
    perform(&mut player, ExportCommand::Chosen);
    assert_eq!(player.saved_files().len(), 1);
}

#[test]
fn a_copy_of_a_tab_has_the_whole_tour_and_an_edit_that_shortens_a_tour_is_told_of() {
    let mut player = Player::opening(TOURED);
    perform(&mut player, TourCommand::GoTo(1));
    perform(&mut player, TabCommand::Duplicate);
    assert_eq!(player.generation(), 40);
    perform(&mut player, TourCommand::GoTo(0));
    assert_eq!(player.generation(), 0);

    perform(&mut player, TourCommand::GoTo(1));
    perform(&mut player, TourCommand::End);
    flip(&mut player, Cell::new(30, 30));
    player.ctrl("c");
    assert_eq!(
        player.last_toast(),
        "Copied 6 cells as RLE. Its tour cannot go back before generation 40."
    );
}

#[test]
fn a_sheet_that_comes_and_goes_neither_pauses_a_tour_nor_moves_its_view() {
    let mut player = Player::cleared();
    player.hold_a_phone(360, 640);
    player.paste(TOURED);
    player.tap("\n");
    for command in [TourCommand::GoTo(1), TourCommand::Play] {
        perform(&mut player, command);
        player.wait(0.9);
        let before = (player.view().visible(), is_paused(&player));
        for _ in 0..2 {
            perform(&mut player, PanelCommand::TogglePage(menu::PAGE));
            player.settle();
        }
        assert_eq!((player.view().visible(), is_paused(&player)), before);
    }
}
