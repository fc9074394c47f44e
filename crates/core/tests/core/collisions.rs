//! Glider collisions, against the published list of those with two gliders.

use std::collections::BTreeMap;

use lifelapse_core::{
    Analysis, Clip, Deadline, Kind, Options, Snapshot, Split,
    job::{Job, Progress},
    library, periodic,
    workbench::{Collision, CollisionSearch, Target},
};

use crate::{GUN, cells_of};

fn search(target: Option<Target>, has_three: bool) -> Vec<Collision> {
    match CollisionSearch::new(target, has_three).advance(Deadline::NEVER).unwrap() {
        Progress::Done(found) => found,
        Progress::Working(_) => panic!("there was no deadline"),
    }
}

fn target(name: &str) -> Target {
    Target::of(&library::named(name).unwrap().pattern(None).unwrap().snapshot).unwrap()
}

/// Checks that the collision's gliders can have come from far away, by moving each back 100 cells.
fn assert_arrives_from_afar(collision: &Collision) {
    let parts = Split::new(collision.cells.clone(), 0).unwrap().advance(Deadline::NEVER);
    let mut earlier = Vec::new();
    for glider in parts.unwrap().unwrap() {
        let repeat = periodic::repeat_of(&glider, 4).unwrap().unwrap();
        let clip = Clip::whole(&glider).unwrap();
        let corner = clip.frame().corner().offset(-100 * repeat.shift[0], -100 * repeat.shift[1]);
        earlier.extend(clip.moved_to(corner).unwrap().cells().cells().unwrap());
    }
    assert_eq!(earlier.len(), 5 * collision.gliders);
    let earlier = Snapshot::from_cells(collision.cells.rule(), earlier).unwrap();
    assert_eq!(earlier.advanced(400).unwrap().with_generation(0), collision.cells);
}

#[test]
fn two_gliders_collide_in_the_71_published_ways() {
    let all = search(None, false);
    assert_eq!(all.len(), 71);
    all.iter().for_each(assert_arrives_from_afar);
    let making = |name| all.iter().filter(|it| it.makes(&target(name))).count();
    assert_eq!(
        ["Block", "Blinker", "Beehive", "Pond", "Glider", "Tub"].map(making),
        [6, 3, 1, 2, 2, 0]
    );
    assert_eq!(all.iter().filter(|it| it.census.species.is_empty()).count(), 28);
}

#[test]
fn three_gliders_make_the_objects_that_they_are_known_to() {
    let all = search(None, true);
    assert!(all.is_sorted_by_key(|it| (it.gliders, it.generations)));
    let three = BTreeMap::from_iter(all.iter().filter(|it| it.gliders == 3).map(|collision| {
        assert_arrives_from_afar(collision);
        let result = collision.cells.advanced(collision.generations).unwrap();
        let identity = Analysis::new(result, Options::default()).finish().unwrap();
        assert!(!matches!(identity.kind, Kind::Settles { .. } | Kind::Dies { .. }));
        (identity.apgcode.unwrap(), collision)
    }));
    for name in ["Tub", "Ship", "LWSS", "MWSS", "HWSS", "Pulsar", "Pentadecathlon", "Toad", "Barge"]
    {
        assert!(three.contains_key(target(name).apgcode()), "{name}");
    }
}

#[test]
fn a_target_gets_its_collisions_of_two_and_then_a_dozen_of_three() {
    let found = search(Some(target("Pond")), true);
    assert_eq!(Vec::from_iter(found.iter().map(|it| it.gliders)), [&[2; 2][..], &[3; 12]].concat());
    for collision in &found {
        assert_arrives_from_afar(collision);
        let at = |generation| Target::of(&collision.cells.advanced(generation).unwrap()).ok();
        assert_eq!(at(collision.generations), Some(target("Pond")));
        assert_eq!(at(collision.generations - 1), None);
    }
}

#[test]
fn what_cannot_be_a_target_is_refused_with_the_reason() {
    let reason = |text: &str| Target::of(&cells_of(text)).unwrap_err().to_string();
    assert!(reason(GUN).contains("still life, an oscillator or a spaceship"));
    assert!(reason("x = 2, y = 2, rule = B36/S23\n2o$2o!").contains("only in Life"));
    assert!(reason("x = 0, y = 0\n!").contains("no live cells"));
}

#[test]
fn a_spaceship_with_a_misplaced_spark_has_not_settled_yet() {
    let young = cells_of("2bo$2ob3o$2b3o$3b2o!");
    let identity = Analysis::new(young, Options::default()).finish().unwrap();
    assert_eq!(identity.kind, Kind::Settles { generation: 2, period: 2 });
}
