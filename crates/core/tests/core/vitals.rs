//! Heat, rotor and stator, against the figures that LifeWiki gives.

use std::collections::BTreeMap;

use lifelapse_core::{Analysis, Options, Snapshot, Vitals, library};

use crate::{GUN, cells_of};

fn vitals_of(cells: Snapshot) -> Option<Vitals> {
    Analysis::new(cells, Options::default()).with_vitals().finish().unwrap().vitals
}

fn famous(name: &str) -> Snapshot {
    library::named(name).unwrap().pattern(None).unwrap().snapshot
}

#[test]
fn oscillators_have_their_published_figures() {
    // Each row has the heat, the rotor, the stator, the volatility and the populations.
    let published = [
        ("Block", 0.0, 0, 4, 0.0, [4, 4]),
        ("Blinker", 4.0, 4, 1, 0.8, [3, 3]),
        ("Toad", 8.0, 8, 2, 0.8, [6, 6]),
        ("Beacon", 2.0, 2, 6, 0.25, [6, 8]),
        ("Pulsar", 42.67, 64, 24, 0.73, [48, 72]),
    ];
    for (name, heat, rotor, stator, volatility, populations) in published {
        let vitals = vitals_of(famous(name)).unwrap();
        assert!((vitals.heat().unwrap() - heat).abs() < 0.005, "{name}: {:?}", vitals.heat());
        assert!((vitals.volatility().unwrap() - volatility).abs() < 0.005, "{name}");
        let counts = (vitals.rotor(), vitals.stator(), vitals.populations);
        assert_eq!(counts, (Some(rotor), Some(stator), populations), "{name}");
    }
}

#[test]
fn what_moves_or_ends_has_no_rotor_and_what_grows_has_no_figures() {
    let glider = vitals_of(famous("Glider")).unwrap();
    assert_eq!((glider.heat(), glider.rotor(), glider.populations), (Some(4.0), None, [5, 5]));
    assert_eq!(vitals_of(famous("LWSS")).unwrap().heat(), Some(11.0));
    let methuselah = vitals_of(famous("R-pentomino")).unwrap();
    assert_eq!((methuselah.heat(), methuselah.populations), (None, [5, 319]));
    assert_eq!(vitals_of(cells_of(GUN)), None);
}

#[test]
fn each_cell_has_the_shortest_period_of_its_own_history() {
    let oscillators = library::all().iter().filter_map(|entry| match entry.claim {
        library::Claim::Oscillator { period: period @ ..=60 } => Some((entry, period as usize)),
        _ => None,
    });
    let mut has_mixed_periods = false;
    for (entry, period) in oscillators {
        let mut histories = BTreeMap::new();
        let mut cells = entry.pattern(None).unwrap().snapshot;
        for generation in 0..period {
            for (cell, state) in cells.cells().unwrap() {
                histories.entry(cell).or_insert(vec![0; period])[generation] = state;
            }
            cells = cells.advanced(1).unwrap();
        }
        let shortest = |states: &Vec<u8>| {
            (1..=period).find(|lag| (0..period).all(|at| states[at] == states[(at + lag) % period]))
        };
        let expected =
            histories.iter().map(|(&cell, states)| (cell, shortest(states).unwrap() as u64));
        let found = BTreeMap::from_iter(vitals_of(cells).unwrap().periods.unwrap());
        assert_eq!(found, expected.collect(), "{}", entry.name);
        has_mixed_periods |= found.values().any(|&it| it > 1 && it < period as u64);
    }
    assert!(has_mixed_periods);
}
