//! Tests of soups, against their definition worked out one cell at a time.

use std::collections::BTreeMap;

use lifelapse_core::{Cell, CellRect, LimitError, Rule, Soup};

use crate::naive::cell_map;

/// Makes a xoshiro256++ generator seeded by SplitMix64, following their authors' description. It is
/// written out here so that a new version of `rand` cannot change people's soups unnoticed.
fn generator(mut seed: u64) -> impl FnMut() -> u64 {
    let mut s = [(); 4].map(|()| {
        seed = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ z >> 31
    });
    move || {
        let [a, b, c, d] = s;
        s = [a ^ b ^ d, a ^ b ^ c, a ^ c ^ b << 17, (b ^ d).rotate_left(45)];
        a.wrapping_add(d).rotate_left(23).wrapping_add(a)
    }
}

#[test]
fn a_seed_gives_the_documented_cells() {
    let area = CellRect::around(Cell::default(), 150, 7);
    let mut next = generator(42);
    let mut expected = BTreeMap::new();
    for y in -3..4 {
        for left in [-75, -11, 53] {
            let words = [(); 16].map(|()| next());
            for x in left..(left + 64).min(75) {
                let number: u64 =
                    (0..16).map(|place| (words[place] >> (x - left) & 1) << place).sum();
                if (number as f64) < (0.35f64 * 65536.0).round() {
                    expected.insert(Cell::new(x, y), 1);
                }
            }
        }
    }
    assert_eq!(cell_map(&Soup::new(area, 0.35, 42).generate(Rule::LIFE).unwrap()), expected);
}

#[test]
fn the_density_is_the_share_of_live_cells() {
    let area = CellRect::around(Cell::new(-5, 9), 1000, 1000);
    let population =
        |density| Soup::new(area, density, 0).generate(Rule::LIFE).unwrap().population();
    assert_eq!((population(0.0), population(1.0)), (0, 1_000_000));
    // The tolerance is five standard deviations.
    assert!(population(0.35).abs_diff(350_000) < 2400);
}

#[test]
fn a_soup_stays_inside_a_bounded_grid_and_a_huge_one_is_refused() {
    let huge = Soup::new(CellRect::around(Cell::default(), 1_000_000, 1_000_000), 1.0, 0);
    assert_eq!(huge.generate("Life:P30,21".parse().unwrap()).unwrap().population(), 630);
    assert_eq!(huge.generate(Rule::LIFE), Err(LimitError::PatternSize));
}
