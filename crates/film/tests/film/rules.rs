//! Tests of drawing hexagonal cells, and of the colours of a rule's states.

use std::collections::HashSet;

use lifelapse_core::{Cell, Lattice, Options, Rule, Snapshot, Universe};
use lifelapse_film::{Frame, Look, Painter, Theme, View};

fn drawn(rule: &str, cell: Cell, view: View, look: Look) -> Frame {
    let cells = Snapshot::from_cells(rule.parse().unwrap(), [(cell, 1)]).unwrap();
    Frame::draw(
        &mut Painter::default(),
        &Universe::new(&cells, Options::default()).unwrap(),
        view,
        look,
    )
}

#[test]
fn a_cell_is_a_regular_hexagon_just_where_it_can_be_pointed_at() {
    let mut look = Look::default();
    look.grid_lines = false;
    for cell in [Cell::new(0, 0), Cell::new(-3, 1 << 59)] {
        let view = View::new(cell, [0.5; 2], 100.0, [200, 200]);
        let (frame, view) = (drawn("B2/S34H", cell, view, look), view.on(Lattice::Hexagonal));
        for (index, &pixel) in frame.pixels().iter().enumerate() {
            let point = [index % 200, index / 200].map(|pixel| pixel as f64 + 0.5);
            let [x, y] = point.map(|at| (at - 100.0).abs());
            let beyond = x.max(x / 2.0 + y * 0.75f64.sqrt()) - 50.0;
            if beyond.abs() > 1.0 {
                let expected = if beyond < 0.0 { look.colours.alive } else { look.colours.dead };
                assert_eq!(
                    (pixel, view.cell_at(point) == cell),
                    (expected, beyond < 0.0),
                    "{point:?}"
                );
            }
        }
    }
}

#[test]
fn a_table_keeps_its_own_colours_under_age_and_trails() {
    let mut look = Look::default();
    (look.age, look.trails) = (true, true);
    let frame = drawn(
        "WireWorld",
        Cell::default(),
        View::new(Cell::default(), [0.5; 2], 9.0, [9, 9]),
        look,
    );
    assert_eq!(frame.pixels()[40], [64, 160, 255]);
}

#[test]
fn every_state_stands_out_on_every_theme() {
    let plain =
        Rule::from_table("Plain", "n_states:40\nneighborhood:Moore\nsymmetries:none").unwrap();
    let named = ["WireWorld", "LifeSuper", "LifeInvestigator"]
        .map(|name| Rule::parse_with(name, true, None).unwrap());
    for (theme, rule) in Theme::ALL
        .iter()
        .flat_map(|theme| named.into_iter().chain([plain]).map(move |rule| (theme, rule)))
    {
        let colours = Vec::from_iter(
            (0..rule.states()).map(|state| theme.colours.of_state(rule, state as u8)),
        );
        for colour in &colours[1..] {
            let distance: u32 = (0..3)
                .map(|channel| u32::from(colour[channel].abs_diff(colours[0][channel])))
                .sum();
            assert!(distance >= 100, "{colour:?} of {rule} on {}", theme.name);
        }
        assert!(
            HashSet::<_>::from_iter(&colours).len() + 1 >= colours.len(),
            "{rule} on {}",
            theme.name
        );
    }
}

#[test]
fn life_in_colours_has_a_shape_and_a_colour_for_each_state_on_every_theme() {
    let (rule, view) =
        ("QuadLife".parse().unwrap(), View::new(Cell::default(), [0.5; 2], 12.0, [12, 12]));
    for theme in Theme::ALL {
        let mut look = Look::default();
        (look.colours, look.grid_lines) = (theme.colours, false);
        let frames = [0, 1, 2, 3, 4].map(|state| {
            let cells = Snapshot::from_cells(rule, [(Cell::default(), state)]).unwrap();
            super::drawn(&Universe::new(&cells, Options::default()).unwrap(), view, look)
        });
        let middle = |frame: &Frame| frame.pixels()[6 * 12 + 6];
        for (index, one) in frames.iter().enumerate() {
            for other in &frames[..index] {
                let distance = middle(one)
                    .into_iter()
                    .zip(middle(other))
                    .map(|(a, b)| u32::from(a.abs_diff(b)));
                assert!(distance.sum::<u32>() >= 130, "state {index} on {}", theme.name);
                let is_empty = |pixel: &[u8; 3]| *pixel == theme.colours.dead;
                let pixels = one.pixels().iter().zip(other.pixels());
                let unlike = pixels.filter(|(a, b)| is_empty(a) != is_empty(b)).count();
                assert!(unlike >= 8, "state {index} differs in {unlike} pixels");
            }
        }
    }
}
