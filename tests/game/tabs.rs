//! Several open boards, and two of them side by side.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::fs;

use lifelapse_core::{Cell, CellRect, Rule, Soup};

use super::{
    opening::from_command_line,
    player::{GLIDER, Player, at, list},
    steps::{flip, perform},
};
use crate::{
    board::{LiveBoard, seek::SeekCommand},
    editing::EditCommand,
    files::{
        FileCommand,
        recent::{Recent, RecentCommand},
    },
    open_boards::{SettingsCommand, TabCommand, Tabs},
    settings::Settings,
    tabs::CompareCommand,
};

/// The population of each tab, and the index of the one that is shown.
fn tabs(player: &Player) -> (Vec<u128>, usize) {
    let tabs = player.app.world().resource::<Tabs>();
    let population = |board: &LiveBoard| board.universe().population();
    (tabs.all(player.board()).map(population).collect(), tabs.index())
}

/// Three tabs, which hold a glider, one cell and two cells.
fn three_tabs() -> Player {
    let mut player = Player::cleared();
    player.draw_glider();
    for cells in 1..=2 {
        player.ctrl("t");
        (0..cells).for_each(|x| player.click(at(5 * x, 9)));
    }
    player
}

#[test]
fn each_tab_has_its_own_cells_timeline_view_and_undo() {
    let mut player = three_tabs();
    assert_eq!(tabs(&player), (vec![5, 1, 2], 2));
    player.press("Board 1");
    player.step(4);
    player.tap("]");
    player.ctrl("⇞");
    player.ctrl("z");
    assert_eq!(
        (tabs(&player), player.generation(), player.view().cell_width()),
        ((vec![5, 1, 1], 2), 0, 10.0)
    );
    player.ctrl("⇟");
    assert_eq!((player.generation(), player.view().cell_width()), (4, 20.0));
    player.ctrl("z");
    assert_eq!(player.cells(), GLIDER);
}

#[test]
fn the_tabs_come_back_in_order_at_every_launch() {
    let mut player = three_tabs();
    perform(&mut player, TabCommand::Show(1));
    for round in 0..3 {
        player = Player::returning(player.quit());
        assert_eq!(tabs(&player), (vec![5, 1 + round, 2], 1));
        perform(&mut player, RecentCommand::List(true));
        assert!(player.app.world().resource::<Recent>().is_empty());
        perform(&mut player, TabCommand::Show(0));
        perform(&mut player, TabCommand::Show(1));
        player.click(at(round as i64, -9));
    }
    assert_eq!(list(&player.quit().path().join("boards")).len(), 3);
}

#[test]
fn a_closed_tab_stays_under_recent_and_the_last_one_takes_the_bar_away() {
    let mut player = three_tabs();
    perform(&mut player, TabCommand::Show(0));
    player.ctrl("w");
    assert_eq!(tabs(&player), (vec![1, 2], 0));
    perform(&mut player, TabCommand::Show(1));
    player.ctrl("w");
    player.ctrl("w");
    assert_eq!((tabs(&player), player.find("Board 1")), ((vec![1], 0), None));
    let mut player = Player::returning(player.quit());
    perform(&mut player, RecentCommand::List(true));
    assert_eq!((tabs(&player), player.app.world().resource::<Recent>().len()), ((vec![1], 0), 2));
}

#[test]
fn several_files_open_in_tabs_and_outlast_many_others() {
    let mut player = from_command_line("first.rle", "3o!", &["glider", "xs4_33"]);
    assert_eq!(tabs(&player), (vec![3, 5, 4], 0));
    assert!(
        ["first", "Glider", "xs4_33"].iter().all(|name| player.find(name).is_some()),
        "{}",
        player.words()
    );
    let path = |player: &Player, cells: usize| {
        let path = player.videos.path().join(format!("{cells}.rle"));
        fs::write(&path, format!("x = 99, y = 1\n{cells}o!")).unwrap();
        path
    };
    for cells in [7, 8] {
        player.ask(FileCommand::Open(path(&player, cells)));
    }
    player.saved_files();
    assert_eq!(tabs(&player), (vec![7, 5, 4, 8], 3));

    // Only twenty boards that nobody has edited are kept, besides those of the tabs.
    for cells in 10..35 {
        perform(&mut player, TabCommand::New);
        player.ask(FileCommand::Open(path(&player, cells)));
        player.saved_files();
        perform(&mut player, TabCommand::Close);
    }
    assert_eq!(tabs(&Player::returning(player.quit())), (vec![7, 5, 4, 8], 3));
}

#[test]
fn the_tabs_share_one_limit_of_memory() {
    let mut player = Player::cleared();
    let settings = Settings { engine_mebibytes: 64, ..*player.app.world().resource() };
    perform(&mut player, SettingsCommand::Set(settings));
    let soup = Soup::new(CellRect::around(Cell::default(), 5000, 5000), 0.5, 1);
    perform(
        &mut player,
        EditCommand::PickUp(soup.generate(Rule::LIFE).unwrap(), Default::default()),
    );
    perform(&mut player, EditCommand::Place);
    (0..5).for_each(|_| perform(&mut player, TabCommand::Duplicate));
    assert!(player.last_toast().contains("too much of the memory"), "{}", player.last_toast());
    let (count, now) = (tabs(&player).0.len(), player.app.world().resource::<Settings>());
    assert!((2..6).contains(&count) && (32..56).contains(&now.options().memory_mebibytes));
    assert_eq!(now.history_bytes(), settings.history_bytes() / count);
}

#[test]
fn two_tabs_run_in_step_and_their_differences_are_counted() {
    let mut player = Player::cleared();
    player.draw_glider();
    perform(&mut player, TabCommand::Duplicate);
    perform(&mut player, CompareCommand::With(0));
    player.await_words("No cell differs  ·  Board 1");
    assert!(
        player.view().area.width() < 640.0
            && player.view().shows(CellRect::around(Cell::new(1, 1), 3, 3))
    );
    for cell in [Cell::new(-20, 0), Cell::new(-21, 0), Cell::new(-22, 0), Cell::new(30, 0)] {
        perform(&mut player, EditCommand::Press { cell, shift: false });
        perform(&mut player, EditCommand::Release);
    }
    player.await_words("4 cells differ  ·  Board 1");
    player.ask(SeekCommand::GoTo(1001));
    player.await_words("3 cells differ  ·  Board 1");
    perform(&mut player, TabCommand::Show(0));
    assert!(player.generation() == 0 && player.view().area.width() > 1000.0);
}

#[test]
fn the_tabs_labels_and_collections_of_format_1_open() {
    let sample =
        std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/format-1/tabs");
    let home = super::player::new_home();
    for folder in ["", "boards", "collections"] {
        fs::create_dir_all(home.path().join(folder)).unwrap();
        for file in list(&sample.join(folder)).into_iter().filter(|it| it.is_file()) {
            fs::copy(&file, home.path().join(file.strip_prefix(&sample).unwrap())).unwrap();
        }
    }
    let mut player = Player::returning(home);
    assert_eq!(tabs(&player).0, [5, 3]);
    perform(&mut player, TabCommand::Show(0));
    let commentary = player.board().commentary().clone();
    assert_eq!(commentary.annotations[0].spots[0].cell(), lifelapse_core::Cell::new(5, 1));
    let stops = commentary.stops.iter().map(|it| (it.generation, &*it.caption));
    assert_eq!(Vec::from_iter(stops), [(0, "It starts here."), (40, "It has moved.")]);
    player.tap("l");
    player.tap("row-8");
    player.await_words("Row of 8");
}

#[test]
fn side_by_side_frames_both_boards() {
    let mut player = Player::cleared();
    let far = Cell::new(300, 200);
    flip(&mut player, far);
    player.ctrl("t");
    flip(&mut player, Cell::default());
    perform(&mut player, CompareCommand::With(0));
    player.wait(0.5);
    assert!(player.view().shows(CellRect::spanning(Cell::default(), far)));
}
