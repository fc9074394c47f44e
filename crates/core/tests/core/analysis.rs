//! Tests of identification and the census, against published facts and the naive reference.

use std::{collections::BTreeMap, task::Poll, time::Duration};

use lifelapse_core::{
    Analysis, Cell, CellRect, Deadline, Identity, Kind, LimitError, Options, Pattern, Settled,
    Settling, Snapshot, Universe,
};
use proptest::prelude::*;

use crate::{
    GUN, cells_of,
    naive::{boards, engines},
    seeded,
};

fn under(rule: &str, cells: &str) -> Snapshot {
    Pattern::read(cells.as_bytes(), Some(rule.parse().unwrap())).unwrap().snapshot
}

/// Runs an analysis to its end with an expired deadline, so that it pauses at every chance.
fn complete(mut analysis: Analysis) -> Identity {
    loop {
        if let Some(identity) = analysis.advance(Deadline::after(Duration::ZERO)).unwrap() {
            return identity;
        }
    }
}

fn identify(cells: Snapshot) -> Identity {
    complete(Analysis::new(cells, Options::default()))
}

fn census(cells: Snapshot) -> BTreeMap<String, usize> {
    let census =
        complete(Analysis::new(cells, Options::default()).with_census().unwrap()).census.unwrap();
    census
        .species
        .into_iter()
        .map(|species| (species.apgcode.unwrap_or_default(), species.places.len()))
        .collect()
}

fn counts<const N: usize>(counts: [(&str, usize); N]) -> BTreeMap<String, usize> {
    counts.map(|(code, count)| (code.to_owned(), count)).into()
}

#[test]
fn a_periodic_pattern_gets_catagolues_code_from_any_phase() {
    let cases = [
        ("Life", "xs4_33", 1, None),
        ("Life", "xs14_g88m952z121", 1, None),
        ("Life", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 3, None),
        ("Life", "xp15_4r4z4r4", 15, None),
        ("Life", "xq4_153", 4, Some("c/4 diagonal")),
        ("Life", "xq4_6frc", 4, Some("c/2 orthogonal")),
        ("tlife", "xq5_27", 5, Some("c/5 orthogonal")),
        ("/2/3", "xq1_03_3", 1, Some("c orthogonal")),
    ];
    for (rule, code, period, speed) in cases {
        let mut universe = Universe::new(&under(rule, code), Options::default()).unwrap();
        for _ in 0..4 {
            let Identity { kind, apgcode, .. } = identify(universe.snapshot());
            assert_eq!((apgcode.as_deref(), kind.period()), (Some(code), Some(period)));
            assert_eq!(kind.speed().map(|speed| speed.to_string()).as_deref(), speed);
            universe.advance(1, Deadline::NEVER).unwrap();
        }
    }
    // A cell with two more states to go is in the second layer and the fourth, but not the third.
    let fading = identify(under("/2/5", "2A$2B$2C$2D!")).apgcode.unwrap();
    assert!(fading.split('_').all(|layer| !layer.is_empty()), "{fading}");
    let speed = |period, shift| Kind::Spaceship { period, shift }.speed().unwrap().to_string();
    assert_eq!([speed(6, [-1, 2]), speed(5, [0, -2])], ["(2,1)c/6", "2c/5 orthogonal"]);
}

#[test]
fn published_fates_are_found() {
    let cases = [
        ("b2o$2o$bo!", Kind::Settles { generation: 1103, period: 1 }),
        ("#CXRLE Gen=1000\nb2o$2o$bo!", Kind::Settles { generation: 2103, period: 1 }),
        // The thunderbird's population is steady a generation before its cells are.
        ("3o2$bo$bo$bo!", Kind::Settles { generation: 243, period: 1 }),
        ("6bo$2o$bo3b3o!", Kind::Dies { generation: 130 }),
        ("b!", Kind::Dies { generation: 0 }),
        (GUN, Kind::Gun { period: 30 }),
        // This is the block-laying switch engine, Catagolue's yl144, which lays eight blocks in 288
        // generations.
        ("6bo$4bob2o$4bobo$4bo$2bo$obo!", Kind::LinearGrowth { period: 144, cells: 16 }),
    ];
    for (cells, kind) in cases {
        assert_eq!(identify(cells_of(cells)).kind, kind, "{cells}");
    }
}

#[test]
fn a_long_calm_before_a_collision_is_not_taken_for_the_end() {
    // The glider meets the block after about 8,000 generations.
    let kind = identify(cells_of("bo$2bo$3o2000$2002b2o$2002b2o!")).kind;
    assert!(
        matches!(
            kind,
            Kind::Settles { generation: 7900.., .. } | Kind::Dies { generation: 7900.. }
        ),
        "{kind:?}"
    );
    assert_eq!(identify(under("Life:K20*,20", "x = 3, y = 3\nbo$2bo$3o!")).apgcode, None);
    // Between walls a glider is no spaceship: it ends as a block.
    assert!(matches!(
        identify(under("Life:P900,900", "bo$2bo$3o!")).kind,
        Kind::Settles { generation: 1700.., .. }
    ));
    assert_eq!(
        identify(under("Life:T9,9", "x = 3, y = 3\nbo$2bo$3o!")).kind,
        Kind::Spaceship { period: 4, shift: [1, 1] }
    );
}

/// Watches `cells` for up to `limit` generations. If they settle, returns the generation at which
/// they did and how their population repeats.
pub fn watch(cells: &Snapshot, limit: u64) -> Option<(u64, Settled)> {
    let mut universe = Universe::new(cells, Options::default()).unwrap();
    let mut settling = Settling::default();
    while universe.generation() < limit {
        match settling
            .watch(&universe, Options::default(), Deadline::after(Duration::ZERO))
            .unwrap()
        {
            Poll::Ready(Some(settled)) => {
                return Some((universe.generation() - settled.age, settled));
            }
            Poll::Ready(None) => drop(universe.advance(1, Deadline::NEVER).unwrap()),
            Poll::Pending => {}
        }
    }
    None
}

/// Returns each generation whose population differs from that of the generation before, with the
/// new population.
fn changes(cells: &Snapshot, limit: u64) -> Vec<(u64, u128)> {
    let mut universe = Universe::new(cells, Options::default()).unwrap();
    let change = |generation| {
        let before = universe.population();
        universe.advance(1, Deadline::NEVER).unwrap();
        (universe.population() != before).then_some((generation, universe.population()))
    };
    (1..limit).filter_map(change).collect()
}

#[test]
fn a_board_has_settled_only_when_nothing_will_meet_anything() {
    // In one of the ways that a glider can hit a snake, it leaves a boat, so the population ends as
    // it began.
    let at_a_snake = |offset| cells_of(&format!("bo$2bo$3o1000${offset}b2obo${offset}bob2o!"));
    let keeps_its_population =
        |cells: &Snapshot| changes(cells, 4500).last().is_some_and(|&(_, last)| last == 11);
    let boat_bit = (990..1010).map(at_a_snake).find(keeps_its_population).unwrap();
    for cells in [
        cells_of("bo$2bo$3o2000$2002b2o$2002b2o!"),
        under("Life:P1000,1000", "x = 3, y = 3\nbo$2bo$3o!"),
        under("Life:T700,700", "#CXRLE Pos=-2,-2\n2o$2o10$11bo$12bo$10b3o!"),
        boat_bit,
    ] {
        let (last_change, _) = *changes(&cells, 12_000).last().unwrap();
        assert!(last_change > 1900, "{cells:?}");
        let (generation, settled) = watch(&cells, 30_000).unwrap();
        assert!(generation > 1900 && settled.spaceship.is_none(), "{cells:?}: {generation}");
        let soon = complete(Analysis::new(cells.clone(), Options::default()).with_limit(1536));
        assert!(matches!(soon.kind, Kind::Unknown { .. }), "{cells:?}: {soon:?}");
    }
    // This glider misses the block, both on the plane and on every lap of a torus.
    for rule in ["Life", "Life:T700,700"] {
        let cells = under(rule, "x = 50, y = 3\nbo40b2o$2bo39b2o$3o!");
        assert_eq!(watch(&cells, 1000).map(|(generation, _)| generation), Some(0), "{rule}");
    }
}

#[test]
fn a_lone_spaceship_is_called_one() {
    let glider = Some(Kind::Spaceship { period: 4, shift: [1, 1] });
    // The second pattern has a stray cell, which dies at once.
    for cells in ["bo$2bo$3o!", "bo9bo$2bo$3o!"].map(cells_of) {
        assert_eq!(watch(&cells, 1000).unwrap().1.spaceship, glider);
        assert_eq!(identify(cells).spaceship, glider);
    }
    assert_eq!(identify(cells_of("b2o$2o$bo!")).spaceship, None);
}

#[test]
fn an_explosion_is_given_up_early_and_a_gun_on_a_vast_torus_is_not_stepped_through() {
    let explosion = identify(under("345/2/4", "2A!"));
    assert!(explosion.is_explosion && matches!(explosion.kind, Kind::Unknown { limit: ..2000 }));

    let mut analysis = Analysis::new(under("Life:T100000,100000", GUN), Options::default());
    let mut furthest = 0.0;
    while analysis.advance(Deadline::after(Duration::ZERO)).unwrap().is_none() {
        furthest = analysis.progress();
    }
    assert!(furthest < 0.01, "{furthest}");
    assert_eq!(complete(analysis).kind, Kind::Unknown { limit: 1 << 17 });
}

#[test]
fn what_is_not_found_within_the_limit_is_unknown() {
    let limited = |cells| complete(Analysis::new(cells, Options::default()).with_limit(1000)).kind;
    assert_eq!(
        [cells_of("b2o$2o$bo!"), under("B1/S012345678", "o!")].map(limited),
        [Kind::Unknown { limit: 1000 }; 2]
    );
}

#[test]
fn the_r_pentomino_leaves_its_published_census() {
    let expected = [
        ("xs4_33", 8),
        ("xq4_153", 6),
        ("xs6_696", 4),
        ("xp2_7", 4),
        ("xs5_253", 1),
        ("xs7_2596", 1),
        ("xs6_356", 1),
    ];
    assert_eq!(census(cells_of("b2o$2o$bo!")), counts(expected));
}

#[test]
fn close_objects_count_apart_and_the_pieces_of_one_together() {
    assert_eq!(census(cells_of("2ob2o$2ob2o!")), counts([("xs4_33", 2)]));
    assert_eq!(census(cells_of("3o$bo!")), counts([("xp2_7", 4)]));
    let wholes = [
        "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        "xq4_6frc",
        "xq4_27deee6",
        "xs6_39c",
        "xp2_318c",
        "xp30_w33z8kqrqk8zzzx33",
    ];
    for code in wholes {
        assert_eq!(census(cells_of(code)), counts([(code, 1)]));
    }
}

#[test]
fn a_census_works_across_the_edges_of_a_torus_only() {
    let corners = under("Life:T8,8", "#CXRLE Pos=-4,-4\no6bo7$o6bo!");
    assert_eq!(census(corners), counts([("xs4_33", 1)]));
    let twisted = Analysis::new(under("Life:K8*,8", "2o$2o!"), Options::default()).with_census();
    assert_eq!(twisted.err(), Some(LimitError::CensusGrid));
}

#[test]
fn the_main_body_leaves_out_only_ships_that_are_escaping() {
    let mut gun = Universe::new(&cells_of(GUN), Options::default()).unwrap();
    gun.advance(30_000, Deadline::NEVER).unwrap();
    assert_eq!(gun.snapshot().main_body(), cells_of(GUN).bounds());
    // The first pattern has a glider that is approaching a block, and the second has two gliders
    // and nothing else.
    for cells in ["bo$2bo$3o50$50b2o$50b2o!", "bo$2bo$3o50$50b3o$50bo$51bo!"] {
        assert_eq!(cells_of(cells).main_body(), cells_of(cells).bounds());
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn the_outlook_is_the_next_generation(mut naive in boards(), options in engines(), generations in 0..3u64) {
        naive.step(generations);
        let mut universe = Universe::new(&naive.snapshot(), options).unwrap();
        if generations % 2 == 1 {
            // A snapshot of cells starts at generation 0, and under B0 the parity matters.
            naive.generation = 0;
            naive.step(1);
            universe.advance(1, Deadline::NEVER).unwrap();
        }
        let outlook = universe.outlook(CellRect::around(Cell::default(), 200, 200));
        naive.step(1);
        let next: BTreeMap<_, _> = outlook.into_iter().map(|(cell, outlook)| (cell, outlook.next)).filter(|&(_, next)| next != 0).collect();
        prop_assert_eq!(next, naive.cells);
    }
}
