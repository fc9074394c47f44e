//! Tests of the library's claims, and of finding its patterns by name.

use std::collections::HashSet;

use lifelapse_core::{
    Analysis, Clip, Deadline, Kind, Options, Orientation, Rule, Snapshot, Universe,
    library::{self, Claim, Entry},
};

fn cells(entry: &Entry) -> Snapshot {
    entry.pattern(None).unwrap().snapshot
}

fn population_at(generation: u64, start: &Snapshot) -> u128 {
    let mut universe = Universe::new(start, Options::default()).unwrap();
    universe.advance(generation, Deadline::NEVER).unwrap();
    universe.population()
}

#[test]
fn every_pattern_does_what_it_claims() {
    for entry in library::all() {
        let (start, name) = (cells(entry), &entry.name);
        assert_eq!(
            start.rule(),
            entry.rule.as_deref().map_or(Rule::LIFE, |rule| rule.parse().unwrap()),
            "{name}"
        );
        match entry.claim {
            Claim::Quadratic => {
                let ratio =
                    population_at(1 << 15, &start) as f64 / population_at(1 << 14, &start) as f64;
                assert!((3.6..4.2).contains(&ratio), "{name}: {ratio}");
            }
            Claim::Copies { generations, copies } => {
                assert_eq!(
                    population_at(generations, &start),
                    start.population() * u128::from(copies),
                    "{name}"
                )
            }
            Claim::Reaches { generation, cells } => {
                assert_eq!(population_at(generation, &start), cells.into(), "{name}")
            }
            claim => {
                let found = Analysis::new(start, Options::default()).finish().unwrap();
                let seen = match found.kind {
                    Kind::StillLife => Claim::StillLife,
                    Kind::Oscillator { period } => Claim::Oscillator { period },
                    Kind::Spaceship { period, shift } => Claim::Spaceship { period, shift },
                    Kind::Gun { period } => Claim::Gun { period },
                    Kind::LinearGrowth { period, cells } => Claim::Grows { period, cells },
                    Kind::Settles { generation, .. } => Claim::Settles { generation },
                    Kind::Dies { generation } => Claim::Dies { generation },
                    other => panic!("{name} is {other:?}"),
                };
                assert_eq!((seen, found.apgcode), (claim, entry.apgcode.clone()), "{name}");
            }
        }
    }
}

#[test]
fn the_library_covers_every_category_and_period() {
    let keys: HashSet<_> =
        library::all().iter().map(|entry| library::slug(&entry.name).replace('-', "")).collect();
    assert!(keys.len() == library::all().len() && keys.len() >= 120);
    let categories: HashSet<_> = library::all().iter().map(|entry| entry.category).collect();
    assert_eq!(categories.len(), 9);
    for period in 2..=16 {
        assert!(
            library::all()
                .iter()
                .any(|entry| entry.claim == Claim::Oscillator { period } && entry.rule.is_none()),
            "{period}"
        );
    }
}

#[test]
fn a_pattern_is_found_by_any_spelling_and_named_in_any_orientation() {
    assert_eq!(library::named("l.w.s.s"), library::named("Lightweight-Spaceship"));
    assert!(library::named("lwss").is_some() && library::named("").is_none());
    let acorn = Clip::whole(&cells(library::named("acorn").unwrap())).unwrap();
    let turned = Orientation::ALL.map(|turn| acorn.turned(turn).unwrap().cells().clone());
    assert_eq!(HashSet::<&Snapshot>::from_iter(&turned).len(), 8);
    for cells in turned {
        let identity = Analysis::new(cells.clone(), Options::default()).finish().unwrap();
        assert_eq!(library::name_for(&identity, &cells), Some("Acorn"));
    }
}

#[test]
fn a_gun_is_named_in_any_phase_with_its_stream_and_says_what_it_fires() {
    let guns = library::all().iter().filter(|entry| matches!(entry.claim, Claim::Gun { .. }));
    for (index, entry) in guns.enumerate() {
        let running =
            Clip::whole(&cells(entry).advanced(200 + 37 * index as u64).unwrap()).unwrap();
        let turned = running.turned(Orientation::ALL[index % 8]).unwrap().cells().clone();
        let identity = Analysis::new(turned.clone(), Options::default()).finish().unwrap();
        assert_eq!(library::name_for(&identity, &turned), Some(&*entry.name));
        let fires = identity.gun.unwrap().fires;
        assert!(
            !fires.is_empty() && fires.iter().all(|code| code.starts_with("xq")),
            "{}",
            entry.name
        );
        if entry.name.contains("glider gun") {
            assert_eq!(fires, ["xq4_153"], "{}", entry.name);
        }
    }
}

/// Counts, for each row, the electrons that reach the rightmost column of a WireWorld pattern
/// within `generations`.
fn electrons_out(name: &str, generations: u64) -> Vec<(i64, usize)> {
    let start = cells(library::named(name).unwrap());
    let (last, mut counts) = (start.bounds().unwrap().right - 1, std::collections::BTreeMap::new());
    for generation in 0..generations {
        let cells = start.advanced(generation).unwrap().cells().unwrap();
        for (cell, state) in cells.into_iter().filter(|(cell, _)| cell.x == last) {
            *counts.entry(cell.y).or_default() += usize::from(state == 1);
        }
    }
    counts.into_iter().collect()
}

#[test]
fn wireworlds_parts_do_what_they_are_called() {
    let out = |name, generations| {
        Vec::from_iter(electrons_out(name, generations).into_iter().map(|row| row.1))
    };
    assert_eq!(out("WireWorld clock", 80), [10]);
    assert_eq!(out("WireWorld diodes", 100), [10, 0]);
    // In 36 generations, one clock fires three times and the other twice, and they coincide once.
    assert_eq!(out("WireWorld OR gate", 36), [4]);
    assert_eq!(out("WireWorld XOR gate", 36), [3]);
    // In 40 generations the upper clock fires twice, and once it coincides with the lower clock.
    assert_eq!(out("WireWorld AND-NOT gate", 40), [1]);
}

#[test]
fn langtons_ant_builds_its_published_highway() {
    let ant = cells(library::named("Langton's ant").unwrap());
    let kind = Analysis::new(ant, Options::default()).finish().unwrap().kind;
    assert_eq!(kind, Kind::LinearGrowth { period: 104, cells: 12 });
}
