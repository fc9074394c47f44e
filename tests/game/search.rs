//! The soup search and its collection.
#![expect(clippy::disallowed_methods, reason = "tests look at the files that the game saves")]

use std::{fs, thread::sleep, time::Duration};

use lifelapse_core::{CellRect, Deadline, Haul, Pattern, Rule, Search, SoupSymmetry};

use super::{
    player::{Player, new_home},
    storage::home_of_format,
};
use crate::{
    platform::Storage,
    search::{
        SoupSearch,
        collections::{Collection, Collections},
        opening::{FindCommand, Opening},
    },
    storage::Contents,
};

fn collection(player: &Player) -> Option<Collection> {
    let findings = player.app.world().resource::<SoupSearch>().findings.as_ref()?;
    let longest_lived = findings.longest_lived.iter().map(|&(_, soup)| soup).collect();
    Some(Collection { haul: findings.haul.clone(), longest_lived })
}

#[track_caller]
fn wait_until(player: &mut Player, is_so: impl Fn(&Player) -> bool) {
    for _ in 0..6000 {
        player.settle();
        if is_so(player) {
            return player.arrive();
        }
        sleep(Duration::from_millis(5));
    }
    panic!("it never came about");
}

fn search_past(player: &mut Player, soups: u64) -> Collection {
    player.press("Start searching");
    wait_until(player, |player| collection(player).is_some_and(|it| it.haul.soups() > soups));
    player.press("Stop");
    collection(player).unwrap()
}

fn mark(player: &Player) -> Option<CellRect> {
    player.app.world().resource::<Opening>().mark(player.board())
}

fn marked_cells(player: &Player) -> usize {
    let (place, cells) = (mark(player).unwrap(), player.universe().snapshot().cells().unwrap());
    cells.iter().filter(|(cell, _)| place.contains(*cell)).count()
}

#[test]
fn the_collection_fills_up_and_goes_on_at_the_next_launch() {
    let mut player = Player::opening("3o!");
    player.open_page("Search");
    let first = search_past(&mut player, 50);
    assert!(player.last_toast().starts_with("New in your collection: "), "{}", player.last_toast());
    assert_eq!(player.cells().len(), 3);

    let mut player = Player::returning(player.quit());
    player.open_page("Search");
    assert_eq!(collection(&player).as_ref(), Some(&first));
    let Collection { haul, longest_lived } = search_past(&mut player, first.haul.soups());
    let empty = Haul::new(first.haul.root(), Rule::LIFE, SoupSymmetry::default()).unwrap();
    let mut at_once = Search::new(empty, 0..haul.soups(), None);
    at_once.advance(Deadline::NEVER).unwrap();
    assert_eq!((&haul, longest_lived.len()), (at_once.haul(), 10));
}

/// The sample holds the first 100 soups of `k_lifelapse`.
#[test]
fn a_stored_find_opens_its_soup_at_its_birth() {
    let mut player = Player::opening_in(home_of_format(1), "3o!");
    player.open_page("Search");
    assert!(
        player.words().to_lowercase().contains("16 kinds from 100 soups"),
        "{}",
        player.words()
    );
    player.press("Beacon");
    wait_until(&mut player, |player| mark(player).is_some());
    let soup: Pattern = "hashsoup/C1/k_lifelapse78/b3s23".parse().unwrap();
    let born = player.generation() - 24;
    assert_eq!(
        player.universe().snapshot().cells(),
        soup.snapshot.advanced(born + 24).unwrap().cells()
    );
    assert!([6, 8].contains(&marked_cells(&player)));
    assert_eq!(player.view().visible().intersection(mark(&player).unwrap()), mark(&player));
    assert_eq!(player.board().timeline().first(), 0);

    // The find is there from its birth on, and was not there one period earlier.
    let place = mark(&player).unwrap();
    let around = CellRect {
        left: place.left - 1,
        top: place.top - 1,
        right: place.right + 1,
        bottom: place.bottom + 1,
    };
    let near = |generation| {
        let cells = soup.snapshot.advanced(generation).unwrap().cells().unwrap();
        Vec::from_iter(cells.into_iter().filter(|(cell, _)| around.contains(*cell)))
    };
    assert!(near(born) == near(born + 10_000) && near(born) != near(born - 2));

    player.press("Film its birth…");
    let spec = player.app.world().resource::<crate::export::ExportDialog>().spec().unwrap();
    assert!(spec.range[0] < born && born < spec.range[1] && spec.title == "Beacon");
    player.tap("\u{1b}");
    player.tap("c");
    assert_eq!(mark(&player), None);

    player.press("Longest-lived");
    let longest = collection(&player).unwrap().longest_lived[0].generations;
    player.press(&lifelapse_core::numbers::counted(longest, "generation"));
    wait_until(&mut player, |player| player.generation() == longest);
}

#[test]
fn the_mark_flies_with_a_spaceship_and_holds_all_of_an_oscillator_or_of_growth() {
    let mut player = Player::cleared();
    let open = |player: &mut Player, index: u64, apgcode: &str| {
        let address = format!("hashsoup/C1/k_lifelapse{index}/b3s23");
        player.ask(FindCommand::OpenFind { address, apgcode: apgcode.into() });
        wait_until(player, |player| {
            player.board().about().title().is_some_and(|title| title.contains(&index.to_string()))
        });
    };
    open(&mut player, 12_822, "xq4_27deee6");
    let first = mark(&player);
    player.step(40);
    assert!(mark(&player) != first && [13, 18].contains(&marked_cells(&player)));
    // A pentadecathlon sweeps 16 cells by 9, and has from 12 to 40 cells.
    open(&mut player, 113_090, "xp15_4r4z4r4");
    let place = mark(&player).unwrap();
    assert!([(16, 9), (9, 16)].contains(&(place.width(), place.height())));
    player.step(300);
    let counts = Vec::from_iter((0..15).map(|_| {
        player.step(1);
        marked_cells(&player)
    }));
    assert_eq!((counts.iter().min(), counts.iter().max()), (Some(&12), Some(&40)));
    open(&mut player, 49_622, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac");
    assert!(
        player.last_toast().starts_with("Block-laying switch engine")
            && marked_cells(&player) > 100
    );
}

#[test]
fn a_rule_that_cannot_be_searched_says_why() {
    let mut player = Player::opening("x = 2, y = 1, rule = B2/S\n2o!");
    player.open_page("Search");
    player.press("Start searching");
    wait_until(&mut player, |player| player.last_toast().contains("B2/S is explosive"));
    assert!(player.find("Start searching").is_some());

    let mut player = Player::opening("x = 2, y = 1, rule = WireWorld\n2C!");
    player.open_page("Search");
    assert!(
        player.find("Start searching").is_none() && player.words().contains("cannot be searched")
    );
}

#[test]
fn a_damaged_collection_is_set_aside_and_that_of_a_later_version_is_left() {
    let damaged = "[[collections]]\nhaul = '@ROOT k'";
    for (text, name) in
        [(damaged, "collections.toml.unreadable-1"), ("format = 99", "collections.toml")]
    {
        let home = new_home();
        fs::write(home.path().join("collections.toml"), text).unwrap();
        let mut player = Player::returning(home);
        player.open_page("Search");
        assert!(player.last_toast().starts_with("The collection could not be read"));
        search_past(&mut player, 0);
        assert_eq!(fs::read_to_string(player.quit().path().join(name)).unwrap(), text);
    }
}

#[test]
fn a_window_that_is_behind_does_not_undo_another_s_search() {
    let home = home_of_format(1);
    let storage = Storage::at(home.path());
    let stored = Collections::load(&storage).unwrap().0.0;
    let empty = |root| Collection {
        haul: Haul::new(root, Rule::LIFE, SoupSymmetry::default()).unwrap(),
        longest_lived: Vec::new(),
    };
    Collections(vec![empty("k_lifelapse"), empty("k_new")]).save(&storage).unwrap();
    assert_eq!(Collections::load(&storage).unwrap().0.0, [stored[0].clone(), empty("k_new")]);
}

#[test]
fn the_collections_of_two_windows_that_began_at_once_are_shown_as_one() {
    let home = home_of_format(1);
    let empty = Haul::new("k_second", Rule::LIFE, SoupSymmetry::default()).unwrap();
    let mut search = Search::new(empty, 0..20, None);
    search.advance(Deadline::NEVER).unwrap();
    let second = Collection { haul: search.haul().clone(), longest_lived: Vec::new() };
    Collections(vec![second]).save(&Storage::at(home.path())).unwrap();
    let mut player = Player::opening_in(home, "3o!");
    player.open_page("Search");
    assert!(player.words().to_lowercase().contains("from 120 soups"), "{}", player.words());
}
