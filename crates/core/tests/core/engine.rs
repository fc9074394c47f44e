//! Tests of stepping and editing on both engines, against the naive reference.

use std::{collections::BTreeSet, num::NonZeroUsize, time::Duration};

use lifelapse_core::{
    Cell, CellRect, Deadline, Engine, LimitError, Options, Pattern, Rule, Snapshot, Soup, Universe,
};
use proptest::{collection::vec, prelude::*};

use crate::{
    naive::{Edges, Naive, NaiveRule, boards, cell_map, clumps, engines, hensel_names, on},
    seeded,
};

#[test]
fn a_bounded_grid_skips_the_cycle_that_it_has_come_to() {
    let start = |rule: &str| {
        Pattern::read(b"x = 3, y = 3\nbo$2bo$3o!", rule.parse().ok()).unwrap().snapshot
    };
    // A glider goes round a torus in four times the least common multiple of its sides.
    for (rule, period) in [("Life:T20,20", 80), ("Life:T23,17", 4 * 23 * 17)] {
        let [mut far, mut near] =
            [(); 2].map(|()| Universe::new(&start(rule), Options::default()).unwrap());
        for generations in [10u64.pow(15) + 3, 7, 10u64.pow(18)] {
            let target = far.generation() + generations;
            while far.generation() < target {
                far.advance(target - far.generation(), Deadline::after(Duration::ZERO)).unwrap();
            }
            (0..generations % period).for_each(|_| _ = near.advance(1, Deadline::NEVER).unwrap());
            assert_eq!(cell_map(&far.snapshot()), cell_map(&near.snapshot()), "{rule}");
        }
        // An edit must make the universe forget the cycle that it has found.
        let block = [(-8, 5), (-7, 5), (-8, 6), (-7, 6)].map(|(x, y)| Cell::new(x, y));
        [&mut far, &mut near]
            .into_iter()
            .for_each(|universe| universe.set_cells(&block, 1).unwrap());
        far.advance(50_001, Deadline::NEVER).unwrap();
        (0..50_001).for_each(|_| _ = near.advance(1, Deadline::NEVER).unwrap());
        assert_eq!(cell_map(&far.snapshot()), cell_map(&near.snapshot()), "{rule}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_generation_matches(mut naive in boards(), options in engines()) {
        let mut universe = naive.universe(options);
        for _ in 0..12 {
            naive.step(1);
            universe.advance(1, Deadline::NEVER).unwrap();
            naive.assert_matches(&universe);
        }
    }

    #[test]
    fn edits_wake_what_they_touch(
        mut naive in boards(),
        options in engines(),
        actions in vec((0..7u64, clumps(), 1..40usize, 0..4u8), 1..6),
    ) {
        let mut universe = naive.universe(options);
        for (generations, mut cells, keep, state) in actions {
            cells.truncate(keep);
            naive.set_cells(&cells, state);
            universe.set_cells(&cells, state).unwrap();
            prop_assert_eq!(universe.state(cells[0]), naive.cells.get(&cells[0]).copied().unwrap_or(0));
            naive.step(generations);
            universe.advance(generations, Deadline::NEVER).unwrap();
            naive.assert_matches(&universe);
        }
    }

    /// These runs are longer than the naive reference can follow in good time, so the engines check
    /// each other.
    #[test]
    fn the_engines_agree_however_a_run_is_divided(naive in boards(), legs in vec(0..130u64, 1..4)) {
        let whole = run(&naive.snapshot(), legs.iter().sum(), on(Engine::Tiles));
        for engine in [Engine::HashLife, Engine::Auto] {
            let mut universe = naive.universe(on(engine));
            legs.iter().for_each(|&leg| advance_in_slices(&mut universe, leg));
            prop_assert_eq!(&universe.snapshot(), &whole);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    /// These runs are long enough for tiles to fall asleep, be hit by gliders and be freed, and for
    /// cells to cross edges.
    #[test]
    fn long_runs_of_life_match(
        clumps in vec(clumps(), 1..5),
        options in engines(),
        edges in prop_oneof![Just(Edges::Plane), Just(Edges::Torus(0, 0)), Just(Edges::Torus(7, 0)), Just(Edges::Cross), Just(Edges::Sphere)],
    ) {
        let size = if edges == Edges::Plane { (0, 0) } else { (130, 130) };
        let mut naive = Naive::new(NaiveRule { edges, size, ..NaiveRule::life() }, clumps.concat().into_iter().map(|cell| (cell, 1)));
        let mut universe = naive.universe(options);
        for generations in [301, 200, 199] {
            naive.step(generations);
            universe.advance(generations, Deadline::NEVER).unwrap();
            naive.assert_matches(&universe);
        }
    }
}

fn run(start: &Snapshot, generations: u64, options: Options) -> Snapshot {
    let mut universe = Universe::new(start, options).unwrap();
    assert_eq!(universe.advance(generations, Deadline::NEVER), Ok(generations));
    universe.snapshot()
}

/// Advances with a deadline that has already passed, so that the engine is interrupted as often as
/// it can be.
fn advance_in_slices(universe: &mut Universe, mut generations: u64) {
    while generations > 0 {
        generations -= universe.advance(generations, Deadline::after(Duration::ZERO)).unwrap();
    }
}

fn soup(side: u32, seed: u64) -> Snapshot {
    Soup::new(CellRect::around(Cell::default(), side, side), 0.4, seed)
        .generate(Rule::LIFE)
        .unwrap()
}

fn limited(engine: Engine, threads: usize, mebibytes: u64) -> Options {
    let mut options = on(engine);
    (options.threads, options.memory_mebibytes) = (NonZeroUsize::new(threads), mebibytes);
    options
}

/// A small clump on each of 6,400 tile corners, which makes more tiles than one batch holds out of
/// few cells.
fn scattered(rule: NaiveRule) -> Naive {
    let clump = |seed: i64| {
        let (left, top) = ((seed % 80 - 40) * 64, (seed / 80 - 40) * 64);
        cell_map(&soup(4, seed as u64))
            .into_keys()
            .map(move |cell| (Cell::new(cell.x + left, cell.y + top), 1))
    };
    Naive::new(rule, (0..6400).flat_map(clump))
}

#[test]
fn threads_do_not_change_the_result() {
    let mut naive = scattered(NaiveRule { states: 4, ..NaiveRule::life() });
    let start = naive.snapshot();
    naive.step(6);
    for threads in [1, 2, 5] {
        assert_eq!(cell_map(&run(&start, 6, limited(Engine::Tiles, threads, 100))), naive.cells);
    }
}

#[test]
fn hashlife_gives_the_same_cells_on_any_number_of_threads() {
    for (rule, generations) in [("Life", 1500), ("LifeHistory", 200), ("345/2/4", 150)] {
        let start = soup(400, 2).with_rule(rule.parse().unwrap()).unwrap();
        let expected = run(&start, generations, on(Engine::Tiles));
        // With little memory, the threads are stopped to collect as well as at each deadline.
        for (threads, mebibytes) in [(2, 100), (5, 100), (3, 6)] {
            let options = limited(Engine::HashLife, threads, mebibytes);
            assert_eq!(run(&start, generations, options), expected, "{rule} on {threads}");
            let mut universe = Universe::new(&start, options).unwrap();
            advance_in_slices(&mut universe, generations);
            assert_eq!(universe.snapshot(), expected, "{rule} on {threads}, in slices");
        }
    }
}

#[test]
fn long_steps_give_what_single_ones_do() {
    let costly = ["B2-a/S12", "B02i3-a/S1c7e", "B3678/S34678", "B017/S1", "W110"];
    let tori = ["Life:T330,257", "Life:T75,0", "B2-a/S12:T128,72", "B2/S34H:T71,74"];
    let plain = ["Life", "B2/S34H", "B13/S012V", "B01/S3V", "B024/S1H"];
    for rule in plain.into_iter().chain(costly).chain(tori) {
        // The large soup gives full tiles side by side, and the small one gives debris that is far
        // apart.
        for (side, generations) in [(330, 251), (70, 613)] {
            let start = soup(side, 4).with_rule(rule.parse().unwrap()).unwrap().with_generation(1);
            let mut single = Universe::new(&start, on(Engine::Tiles)).unwrap();
            (0..generations).for_each(|_| _ = single.advance(1, Deadline::NEVER).unwrap());
            for threads in [1, 3] {
                let mut long = Universe::new(&start, limited(Engine::Tiles, threads, 100)).unwrap();
                [generations - 77, 77]
                    .into_iter()
                    .for_each(|leg| advance_in_slices(&mut long, leg));
                assert_eq!(long.snapshot(), single.snapshot(), "{rule}, {side} wide, on {threads}");
            }
        }
    }
}

#[test]
fn long_steps_go_round_a_torus() {
    // These are the smallest torus that takes long steps, the largest that does not, some with
    // edges on and near those of tiles, and two tubes.
    let sizes = [(6, 6), (5, 40), (7, 128), (128, 126), (131, 117), (120, 138), (0, 9), (66, 0)];
    let rules = [("3", "2 3"), ("3 6 7 8", "3 4 6 7 8"), ("0 1 7", "1"), ("2c 2e 2i 2k 2n", "1 2")];
    for (seed, size) in (0..).zip(sizes) {
        for (birth, survival) in rules {
            let [birth, survival] =
                [birth, survival].map(|list| list.split(' ').map(String::from).collect());
            let edges = Edges::Torus(0, 0);
            let rule = NaiveRule { birth, survival, edges, size, ..NaiveRule::life() };
            let mut naive = Naive::new(rule, cell_map(&soup(140, seed)));
            let mut universe = naive.universe(limited(Engine::Tiles, 1 + seed as usize % 2, 100));
            for generations in [45, 2, 36] {
                naive.step(generations);
                advance_in_slices(&mut universe, generations);
                naive.assert_matches(&universe);
                let corner = [Cell::new(-size.0 / 2, -size.1 / 2)];
                naive.set_cells(&corner, 1);
                universe.set_cells(&corner, 1).unwrap();
            }
        }
    }
}

#[test]
fn long_steps_know_every_class_of_neighbours() {
    for name in BTreeSet::from_iter(hensel_names()) {
        for rule in [format!("B{name}/S23"), format!("B3/S{name}")] {
            let start = soup(60, 7).with_rule(rule.parse().unwrap()).unwrap();
            let mut single = Universe::new(&start, on(Engine::Tiles)).unwrap();
            (0..42).for_each(|_| _ = single.advance(1, Deadline::NEVER).unwrap());
            assert_eq!(run(&start, 42, on(Engine::Tiles)), single.snapshot(), "{rule}");
        }
    }
}

#[test]
fn pieces_that_come_round_again_are_not_mistaken_for_one_another() {
    // The first rule settles into oscillators of many periods. Under the second, the same cells
    // have a different future when they are drawn in an odd generation.
    for (rule, side, generations) in [("B2-a/S12", 150, 301), ("B02i3-a/S1c7e", 8, 61)] {
        let (cells, empty) = (cell_map(&soup(side, 8)), Snapshot::empty(rule.parse().unwrap()));
        let [mut tiles, mut hashlife] = [Engine::Tiles, Engine::HashLife]
            .map(|engine| Universe::new(&empty, on(engine)).unwrap());
        for round in 0..4 {
            let cells = Vec::from_iter(cells.keys().map(|cell| cell.offset(6400 * round, 0)));
            for universe in [&mut tiles, &mut hashlife] {
                universe.set_cells(&cells, 1).unwrap();
                universe.advance(generations, Deadline::NEVER).unwrap();
            }
            assert_eq!(tiles.snapshot(), hashlife.snapshot(), "{rule}");
        }
    }
}

#[test]
fn the_cells_can_be_read_and_edited_between_any_two_slices() {
    // HashLife collects often in this memory, and the automatic choice changes engine.
    for engine in [Engine::HashLife, Engine::Auto] {
        let start = soup(500, 6);
        let mut sliced = Universe::new(&start, limited(engine, 2, 3)).unwrap();
        let mut whole = Universe::new(&start, on(Engine::Tiles)).unwrap();
        for slice in 0.. {
            let made = sliced.advance(1200 - sliced.generation(), Deadline::after(Duration::ZERO));
            whole.advance(made.unwrap(), Deadline::NEVER).unwrap();
            assert_eq!(sliced.snapshot(), whole.snapshot(), "slice {slice}");
            if slice % 97 == 0 && slice < 1000 {
                let cell = [Cell::new(slice % 500 - 250, 0)];
                [&mut sliced, &mut whole]
                    .into_iter()
                    .for_each(|it| it.set_cells(&cell, 1).unwrap());
            } else if sliced.generation() == 1200 {
                break;
            }
        }
    }
}

#[test]
fn a_small_cache_gives_way_to_cells_that_need_more() {
    let (start, mut options) = (soup(3000, 7), on(Engine::HashLife));
    options.cache_mebibytes = 1;
    assert_eq!(run(&start, 40, options), run(&start, 40, on(Engine::Tiles)));
}

#[test]
fn an_interrupted_generation_is_invisible_and_survives_an_edit() {
    let torus = NaiveRule { edges: Edges::Torus(0, 0), size: (5120, 5120), ..NaiveRule::life() };
    for (engine, threads, rule) in [
        (Engine::Tiles, 1, torus),
        (Engine::Tiles, 2, NaiveRule::life()),
        (Engine::HashLife, 1, NaiveRule::life()),
    ] {
        let mut naive = scattered(rule);
        let mut universe = naive.universe(limited(engine, threads, 100));
        for round in 0..3 {
            assert_eq!(universe.advance(1, Deadline::after(Duration::ZERO)), Ok(0));
            naive.assert_matches(&universe);

            let stroke: Vec<Cell> =
                (-2560..2560).map(|x| Cell::new(x, -2560 + 64 * round)).collect();
            naive.set_cells(&stroke, u8::from(round != 1));
            universe.set_cells(&stroke, u8::from(round != 1)).unwrap();
            advance_in_slices(&mut universe, 1);
            naive.step(1);
            naive.assert_matches(&universe);
        }
    }
}

#[test]
fn hashlife_collects_inside_a_jump_and_carries_on() {
    let start = soup(256, 3);
    let expected = run(&start, 5000, on(Engine::Tiles));
    for mebibytes in [1, 4] {
        assert_eq!(run(&start, 5000, limited(Engine::HashLife, 1, mebibytes)), expected);
    }
}

#[test]
fn the_automatic_choice_reaches_what_only_hashlife_can() {
    let start = soup(300, 5);
    assert_eq!(run(&start, 1 << 40, on(Engine::Auto)), run(&start, 1 << 40, on(Engine::HashLife)));
}

#[test]
fn the_edge_of_the_world_stops_a_glider_and_keeps_it() {
    let edge = CellRect::WORLD.right;
    let glider =
        Pattern::read(format!("#CXRLE Pos={},0\nbo$2bo$3o!", edge - 20).as_bytes(), None).unwrap();
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut naive = Naive::new(NaiveRule::life(), cell_map(&glider.snapshot));
        let mut universe = naive.universe(on(engine));
        for _ in 0..2 {
            assert_eq!(universe.advance(1000, Deadline::NEVER), Err(LimitError::Coordinates));
        }
        assert_eq!(universe.snapshot().bounds().unwrap().right, edge);
        naive.step(universe.generation());
        naive.assert_matches(&universe);
    }
}

#[test]
fn running_out_of_memory_keeps_the_last_whole_generation() {
    let start = soup(20, 1).with_rule("B2/S0".parse().unwrap()).unwrap();
    for engine in [Engine::Tiles, Engine::HashLife, Engine::Auto] {
        let mut universe = Universe::new(&start, limited(engine, 1, 1)).unwrap();
        assert_eq!(
            universe.advance(100_000, Deadline::NEVER),
            Err(LimitError::Memory { mebibytes: 1 })
        );
        assert!(universe.generation() > 300);
        assert_eq!(universe.snapshot(), run(&start, universe.generation(), on(Engine::Tiles)));
    }
}

#[test]
fn the_generation_count_stops_at_its_limit() {
    let blinker = Pattern::read(b"3o!", None).unwrap().snapshot;
    for engine in [Engine::Tiles, Engine::HashLife] {
        let mut universe = Universe::new(&blinker, on(engine)).unwrap();
        assert_eq!(universe.advance(u64::MAX, Deadline::NEVER), Ok(u64::MAX));
        assert_eq!(universe.snapshot().bounds().unwrap().height(), 3);
        assert_eq!(universe.advance(1, Deadline::NEVER), Err(LimitError::Generations));
    }
}
