//! Tests of the fast path against the general census, and of the general path on growing patterns.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    fast::{self, FastPath},
    general::{GeneralPath, Outcome},
    tally::{Code, Codes},
};
use crate::{
    Analysis, Cell, Deadline, Options, Pattern, Rule, Snapshot, SoupSymmetry, format::hashsoup,
    library,
};

fn counted(objects: &[Code], codes: &Codes) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    objects.iter().for_each(|&code| *counts.entry(codes.apgcode(code).into()).or_default() += 1);
    counts
}

/// Asserts that the fast path's census of each soup is the general one, and returns how many soups
/// it gave up.
fn compare(rule: Rule, soups: impl Iterator<Item = [u32; 32]>) -> usize {
    let (mut fast, mut codes, mut given_up) =
        (FastPath::new(rule.two_state_square().unwrap()), Codes::default(), 0);
    for (index, rows) in soups.enumerate() {
        fast.start(rows);
        if std::iter::repeat_with(|| fast.advance(&mut codes)).flatten().next()
            != Some(fast::Outcome::Settled)
        {
            given_up += 1;
            continue;
        }
        let square = (0..32).flat_map(|y| (0..32).map(move |x| (x, y)));
        let alive = square.filter(|&(x, y)| rows[y as usize] >> x & 1 == 1);
        let soup =
            Snapshot::from_cells(rule, alive.map(|(x, y)| (hashsoup::CORNER.offset(x, y), 1)))
                .unwrap();
        let census =
            Analysis::new(soup, Options::default()).with_census().unwrap().finish().unwrap().census;
        let expected =
            census.unwrap().species.into_iter().map(|it| (it.apgcode.unwrap(), it.places.len()));
        assert_eq!(counted(fast.objects(), &codes), expected.collect(), "soup {index} of {rule}");
    }
    given_up
}

fn soups(symmetry: SoupSymmetry, count: u32) -> impl Iterator<Item = [u32; 32]> {
    (0..count).map(move |index| symmetry.rows(&format!("k_seeded{index}")))
}

#[test]
fn the_fast_path_agrees_with_the_general_census_on_life() {
    assert_eq!(compare(Rule::LIFE, soups(SoupSymmetry::default(), 600)), 0);
    assert_eq!(
        compare(Rule::LIFE, SoupSymmetry::all().flat_map(|symmetry| soups(symmetry, 12))),
        0
    );
}

#[test]
fn the_fast_path_agrees_on_each_kind_of_rule() {
    // This is Life, except that a cell dies between its north and south-east neighbours, so the
    // rule has no symmetry.
    let table = (0..512_u32).map(|index| {
        let (is_alive, count) = (index & 16 != 0, (index & !16).count_ones());
        count == 3 || is_alive && count == 2 && index != 16 | 128 | 1
    });
    let bytes = Vec::from_iter(table)
        .chunks(8)
        .map(|bits| bits.iter().fold(0, |byte, &bit| byte << 1 | u8::from(bit)))
        .collect::<Vec<_>>();
    let map =
        format!("MAP{}", base64::Engine::encode(&base64::prelude::BASE64_STANDARD_NO_PAD, bytes));
    let rules = [
        "B36/S23",
        "B3678/S34678",
        "B3/S2-i34q",
        "B2-a/S12",
        "B2/S013V",
        "B0123478/S01234678",
        "B0124/S0",
        &map,
    ];
    for rule in rules {
        let given_up = compare(rule.parse().unwrap(), soups(SoupSymmetry::default(), 60));
        assert!(given_up <= 6, "{given_up} soups of {rule}");
    }
}

/// Gliders meet, miss and brush past each other and some blocks, long after they have been taken
/// out of the arena.
#[test]
fn the_fast_path_agrees_on_spaceships_that_fly_through_ash() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(18);
    let parts = [[2, 4, 7], [7, 4, 2], [2, 1, 7], [7, 1, 2], [3, 3, 0]];
    let board = |_| {
        let mut rows = [0; 32];
        for _ in 0..6 {
            let (part, x, y) =
                (parts[rng.random_range(0..5)], rng.random_range(0..30), rng.random_range(0..30));
            rows[y..].iter_mut().zip(part).for_each(|(row, cells): (_, u32)| *row |= cells << x);
        }
        rows
    };
    assert!(compare(Rule::LIFE, (0..500).map(board)) <= 5);
}

fn general(cells: Snapshot) -> Option<BTreeMap<String, usize>> {
    let (mut path, mut codes) = (GeneralPath::new(cells), Codes::default());
    match std::iter::repeat_with(|| path.advance(&mut codes, Deadline::NEVER)).flatten().next()? {
        Outcome::Settled(objects, _) | Outcome::Grows(objects) => Some(counted(&objects, &codes)),
        Outcome::Unresolved => None,
    }
}

fn growth_in(cells: Snapshot) -> Vec<(String, usize)> {
    general(cells).unwrap().into_iter().filter(|(code, _)| !code.starts_with('x')).collect()
}

/// The expected names are those that Catagolue uses.
#[test]
fn growth_is_named_as_apgsearch_names_it() {
    let named = |name: &str| library::named(name).unwrap().pattern(None).unwrap().snapshot;
    let rle = |text: &str| text.parse::<Pattern>().unwrap().snapshot;
    let block_layer = rle("6bo$4bob2o$4bobo$4bo$2bo$obo!");
    let cases = [
        (block_layer.clone(), "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
        (rle("x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!"), "zz_REPLICATOR"),
        (rle("x = 4, y = 3, rule = B2/S\n2o$3bo$bobo!"), "zz_EXPLOSIVE"),
    ];
    for (cells, name) in cases {
        assert_eq!(growth_in(cells), [(name.into(), 1)]);
    }
    // The gun adds a glider of five cells every 30 generations.
    assert!(
        matches!(&growth_in(named("Gosper glider gun"))[..], [(name, 1)] if name.starts_with("yl30_1_5_"))
    );

    // Two switch engines count as two growths, and a pond that lies apart from them is counted too.
    let cells = block_layer.cells().unwrap();
    let turned = cells.iter().map(|&(cell, state)| (Cell::new(-cell.x, 900 + cell.y), state));
    let pond = rle("b2o$o2bo$o2bo$b2o!")
        .cells()
        .unwrap()
        .into_iter()
        .map(|(cell, state)| (cell.offset(0, -5000), state));
    let both =
        Snapshot::from_cells(Rule::LIFE, cells.iter().copied().chain(turned).chain(pond)).unwrap();
    let (one, two) = (general(block_layer).unwrap(), general(both).unwrap());
    assert_eq!(two["yl144_1_16_afb5f3db909e60548f086e22ee3353ac"], 2);
    assert_eq!(two["xs8_6996"], 2 * one.get("xs8_6996").unwrap_or(&0) + 1);
}

/// Beside a growth, objects are labelled only once, and here a collision comes after that.
#[test]
fn objects_that_one_collision_leaves_are_counted_apart() {
    // These gliders make a honey farm, which is four beehives.
    let gliders = "o$b2o$2o6$10b3o$10bo$11bo!".parse::<Pattern>().unwrap().snapshot;
    let mut separation = crate::analysis::Separation::among_growth(&gliders, 64, 1 << 20).unwrap();
    let census = std::iter::repeat_with(|| separation.advance().unwrap()).flatten().next().unwrap();
    let counts = census.species.iter().map(|it| (it.apgcode.as_deref(), it.places.len()));
    assert_eq!(Vec::from_iter(counts), [(Some("xs6_696"), 4)]);
}
