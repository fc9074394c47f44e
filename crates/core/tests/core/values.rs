//! Tests of snapshots, universes, formats and errors as values that another program holds.

use std::collections::HashSet;

use lifelapse_core::{
    Cell, Deadline, Engine, Format, Options, Pattern, Rule, Snapshot, StateRole, Universe,
};

use crate::cells_of;

fn as_tree(cells: &Snapshot) -> Snapshot {
    cells_of(&Pattern::from(cells.clone()).to_text(Format::MACROCELL).unwrap())
}

#[test]
fn tiles_and_trees_give_the_same_states_and_hash_alike() {
    let tiles = cells_of("#CXRLE Pos=-65,-1\nx = 0, y = 0, rule = /2/4\nAB$.C200$300.A!");
    for held in [&tiles, &as_tree(&tiles)] {
        let places = [(-65, -1), (-64, -1), (-64, 0), (235, 200), (-65, 0), (i64::MIN, i64::MAX)];
        assert_eq!(places.map(|(x, y)| held.state(Cell::new(x, y))), [1, 2, 3, 1, 0, 0]);
    }
    assert_eq!(HashSet::from([as_tree(&tiles), tiles, cells_of("3o!")]).len(), 2);
}

#[test]
fn a_clone_of_a_universe_steps_by_itself() {
    let glider = cells_of("bo$2bo$3o!");
    for engine in [Engine::Auto, Engine::Tiles, Engine::HashLife] {
        let mut options = Options::default();
        options.engine = engine;
        let first = Universe::new(&glider, options).unwrap();
        let mut second = first.clone();
        second.advance(4, Deadline::NEVER).unwrap();
        assert_eq!(first.snapshot(), glider);
        assert_eq!(second.snapshot(), cells_of("#CXRLE Pos=1,1 Gen=4\nbo$2bo$3o!"));
        assert_eq!(second.snapshot(), glider.advanced(4).unwrap());
    }
}

#[test]
fn a_format_is_the_one_that_its_extension_asks_for() {
    for format in [Format::RLE, Format::PLAINTEXT, Format::LIFE_106, Format::MACROCELL] {
        let name = format!("a.{}", format.extension());
        assert_eq!(Format::for_file_name(&name), Some(format));
        assert_eq!(Format::for_file_name(&(name + ".gz")), Some(format.compressed()));
    }
}

#[test]
fn an_error_gives_its_line_and_cause() {
    let error = "x = 3, y = 3\nbo$2b?o!".parse::<Pattern>().unwrap_err();
    assert_eq!(error.line(), Some(2));
    assert_eq!(error.cause(), "the symbol '?' has no meaning in RLE");
}

#[test]
fn a_rule_says_what_its_states_are() {
    let star_wars: Rule = "345/2/4".parse().unwrap();
    let fading = |stage| StateRole::Fading { stage, stages: 2 };
    assert_eq!(
        [0, 1, 2, 3].map(|state| star_wars.role_of(state)),
        [StateRole::Empty, StateRole::Alive, fading(0), fading(1)]
    );
}
