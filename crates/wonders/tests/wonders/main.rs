//! Each machine is run, and must do what it is said to.
#![expect(clippy::unwrap_used, reason = "tests panic")]

use std::collections::BTreeSet;

use lifelapse_core::{
    Cell, CellRect, Clip, Deadline, Edit, Format, Options, Pattern, Rule, Snapshot, Soup, Universe,
    job::{Job, Progress},
};
use lifelapse_wonders::{Fleet, FleetPlanner, adder::Adder, meta, shelf};
use proptest::{prelude::*, test_runner::RngSeed};

fn cells_of(text: &str) -> Snapshot {
    text.parse::<Pattern>().unwrap().snapshot
}

fn live(cells: &Snapshot) -> BTreeSet<Cell> {
    cells.cells().unwrap().into_iter().map(|(cell, _)| cell).collect()
}

fn soup(size: [u32; 2], density: f64, seed: u64, rule: &str) -> Snapshot {
    let area = CellRect::around(Cell::default(), size[0], size[1]);
    Soup::new(area, density, seed).generate(rule.parse().unwrap()).unwrap()
}

/// Plans a fleet, and checks that it is only gliders and leaves only the picture.
fn build(picture: &Snapshot) -> Fleet {
    let planned = FleetPlanner::new(picture).unwrap().advance(Deadline::NEVER).unwrap();
    let Progress::Done(fleet) = planned else { panic!("there was no deadline") };
    let gliders = u128::from(fleet.gliders());
    assert!((0..=4).all(|time| fleet.cells.advanced(time).unwrap().population() == 5 * gliders));
    let block = |it: Cell| {
        CellRect::spanning(Cell::new(5 * it.x, 5 * it.y), Cell::new(5 * it.x + 1, 5 * it.y + 1))
    };
    let blocks = BTreeSet::from_iter(live(picture).into_iter().flat_map(|it| block(it).cells()));
    let at = |generation| live(&fleet.cells.advanced(generation).unwrap());
    assert!(at(fleet.generations) == blocks && at(fleet.generations - 1) != blocks);
    fleet
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(33), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_picture_is_built(
        size in [1..28u32, 1..28u32],
        density in prop::sample::select(vec![0.03, 0.2, 0.5, 0.8, 0.95, 1.0]),
        seed: u64,
    ) {
        let picture = soup(size, density, seed, "Life");
        prop_assume!(picture.population() > 0);
        build(&picture);
    }
}

#[test]
fn names_and_solid_pictures_take_at_most_six_generations_a_block() {
    let name = |text| lifelapse_film::words::pattern(text, 16, Rule::LIFE).unwrap().snapshot;
    let pictures = [
        name("Ada"),
        name("Lifelapse"),
        soup([30, 30], 1.0, 0, "Life"),
        soup([100, 16], 1.0, 0, "Life"),
        soup([400, 300], 0.01, 0, "Life"),
    ];
    let small_or_thin = [[4, 4], [8, 8], [40, 6], [60, 1], [2, 60], [60, 3], [100, 4]];
    let pictures = pictures.into_iter().chain(small_or_thin.map(|it| soup(it, 1.0, 0, "Life")));
    for fleet in pictures.map(|picture| build(&picture)) {
        assert!(
            fleet.generations <= 6 * fleet.blocks,
            "{} for {}",
            fleet.generations,
            fleet.blocks
        );
    }
}

#[test]
fn a_cell_of_any_state_is_built_but_a_mark_is_not() {
    assert_eq!(build(&cells_of("x = 4, y = 1, rule = QuadLife\nABCD!")).blocks, 4);
    let marked = cells_of("x = 4, y = 1, rule = LifeHistory\nABCD!");
    let planned = FleetPlanner::new(&marked).unwrap().advance(Deadline::NEVER).unwrap();
    assert!(matches!(planned, Progress::Done(fleet) if fleet.blocks == 2));
}

#[test]
fn a_picture_past_the_limits_is_refused() {
    let cause = |cells: Snapshot| FleetPlanner::new(&cells).unwrap_err().to_string();
    assert!(cause(soup([300, 300], 1.0, 0, "Life")).contains("at most 50,000 blocks"));
    assert!(cause(cells_of("o200000bo!")).contains("100,000 cells each way"));
    assert!(cause(Snapshot::empty(Rule::LIFE)).contains("no live cells"));
}

#[test]
fn the_adder_gets_all_256_sums_as_its_switches_are_changed() {
    let adder = Adder::get().unwrap();
    let mut universe = Universe::new(&adder.adding([0, 0]), Options::default()).unwrap();
    // An odd stride visits every pair, and changes several bits at each step.
    for [one, other] in (0..256).map(|index| index * 101 % 256).map(|it: u32| [it / 16, it % 16]) {
        for (switches, number) in adder.inputs.iter().zip([one, other]) {
            for (bit, switch) in switches.iter().enumerate() {
                universe.set_cells(&switch.eater, u8::from(number >> bit & 1 == 0)).unwrap();
            }
        }
        universe.advance(Adder::DELAY + Adder::PERIOD, Deadline::NEVER).unwrap();
        assert_eq!(u32::from(adder.sum(&universe)), one + other, "{one} + {other}");
    }
    let bounds = universe.snapshot().bounds().unwrap();
    assert!(bounds.width() < 5000, "a glider has escaped");
}

/// Checks that a board's machine does what the board does, for so many periods.
fn assert_emulates(board: &Snapshot, periods: u64) {
    let mut universe = Universe::new(&meta::metafy(board).unwrap(), Options::default()).unwrap();
    let bounds = universe.snapshot().bounds().unwrap().with_margin(64);
    for period in 0..=periods {
        let read = meta::read(&universe.snapshot()).unwrap();
        assert_eq!(
            (live(&read), read.generation()),
            (live(&board.advanced(period).unwrap()), period)
        );
        assert_eq!(
            bounds.union(universe.snapshot().bounds().unwrap()),
            bounds,
            "a glider has escaped"
        );
        universe.advance(meta::PERIOD * u64::from(period < periods), Deadline::NEVER).unwrap();
    }
}

#[test]
fn a_unit_cell_gets_all_18_cases_of_the_rule() {
    let around = [(-1, -1), (1, 0), (-1, 1), (0, -1), (1, 1), (-1, 0), (1, -1), (0, 1)];
    for (is_alive, count) in (0..18).map(|case| (case >= 9, case % 9)) {
        let cells =
            around.iter().cycle().skip(count).take(count).chain(is_alive.then_some(&(0, 0)));
        let board = Snapshot::from_cells(
            "B3/S23:P3,3".parse().unwrap(),
            cells.map(|&(x, y)| (Cell::new(x, y), 1)),
        );
        let next = meta::metafy(&board.unwrap()).unwrap().advanced(meta::PERIOD).unwrap();
        let lives = meta::read(&next).unwrap().state(Cell::default()) == 1;
        assert_eq!(lives, count == 3 || (is_alive && count == 2), "{is_alive}, {count}");
    }
}

#[test]
fn a_glider_and_a_soup_of_unit_cells_run_as_in_life() {
    assert_emulates(&cells_of("#CXRLE Pos=-70,1000\nx = 3, y = 3\nbo$2bo$3o!"), 4);
    assert_emulates(&soup([6, 5], 0.5, 3, "B3/S23:P6,5"), 3);
}

#[test]
fn a_live_unit_cell_is_lit() {
    let middle = |text| {
        let middle = CellRect::around(Cell::new(meta::SIDE / 2, meta::SIDE / 2), 1400, 1400);
        Clip::cut(&meta::metafy(&cells_of(text)).unwrap(), middle).unwrap().cells().population()
    };
    assert!(middle("x = 1, y = 1, rule = B3/S23:P1,1\no!") > 4000);
    assert_eq!(middle("x = 1, y = 1, rule = B3/S23:P1,1\nb!"), 0);
}

#[test]
fn what_is_no_machine_or_is_between_periods_is_refused() {
    let machine = meta::metafy(&cells_of("x = 2, y = 2, rule = B3/S23:P2,2\n2o$2o!")).unwrap();
    let cause = |cells: &Snapshot| meta::read(cells).unwrap_err().to_string();
    assert!(cause(&machine.advanced(meta::PERIOD / 2).unwrap()).contains("between two periods"));
    for grid in ["", ":T30,30", ":T0,4096", ":T1073741824,1073741824", ":P9,9"] {
        assert!(
            cause(&cells_of(&format!("x = 3, y = 1, rule = B3/S23{grid}\n3o!")))
                .contains("no machine")
        );
    }
    let moved = Clip::whole(&machine).unwrap().moved_to(Cell::new(7, 7)).unwrap();
    assert_eq!(meta::read(moved.cells()).unwrap().population(), 4);
    let other = cells_of("3o!").edited(&Edit::SetRule("HighLife".parse().unwrap())).unwrap();
    assert!(meta::metafy(&other).unwrap_err().to_string().contains("only Life"));
    assert!(meta::metafy(&cells_of("o300bo!")).unwrap_err().to_string().contains("at most 256"));
}

#[test]
fn every_wonder_is_a_tour_of_under_a_minute_that_a_file_keeps() {
    for wonder in &shelf::ALL {
        assert!(wonder.cover().unwrap().population() > 0, "{}", wonder.slug);
        let pattern = wonder.pattern().unwrap();
        let again: Pattern = pattern.to_text(Format::MACROCELL).unwrap().parse().unwrap();
        for tour in [&pattern.commentary, &again.commentary] {
            assert!((10.0..60.0).contains(&tour.duration()), "{}", wonder.slug);
            assert!(tour.stops.is_sorted_by_key(|stop| stop.generation), "{}", wonder.slug);
        }
    }
}
