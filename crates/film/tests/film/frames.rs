//! Tests that compare views and frames with geometry that is worked out independently.

use lifelapse_core::{Cell, CellRect};
use lifelapse_film::{Frame, Look, View};

use crate::{centred, drawn, plain, universe};

/// Draws a frame as text, with `#` for the live colour, `.` for the dead one, `+` for a grid line
/// and `~` for the area outside the grid.
fn sketch(frame: &Frame, look: Look) -> Vec<String> {
    let symbols = [
        (look.colours.alive, '#'),
        (look.colours.dead, '.'),
        (look.colours.grid_line(), '+'),
        (look.colours.outside(), '~'),
    ];
    let symbol = |pixel: &[u8; 3]| {
        symbols.iter().find(|(colour, _)| colour == pixel).map_or('?', |found| found.1)
    };
    frame
        .pixels()
        .chunks(frame.size()[0] as usize)
        .map(|row| row.iter().map(symbol).collect())
        .collect()
}

#[test]
fn whole_zooms_are_sharp_even_in_an_odd_size() {
    let frame = drawn(&universe("#CXRLE Pos=-1,-1\no$b2o!"), centred(2.0, [7, 5]), plain());
    assert_eq!(sketch(&frame, plain()), [".##....", ".##....", "...####", "...####", "......."]);
}

#[test]
fn grid_lines_stop_at_the_edge_of_a_bounded_board() {
    let look = Look::default();
    let frame = drawn(&universe("x = 2, y = 1, rule = Life:P2,1\no!"), centred(8.0, [20, 4]), look);
    let outside = "~".repeat(20);
    assert_eq!(
        sketch(&frame, look),
        [&outside, &outside, "~~++++++++++++++++~~", "~~+#######+.......~~"]
    );
}

#[test]
fn a_cell_gives_its_area_in_light_wherever_it_falls() {
    for (zoom, shift) in [(1.3, 0.0), (1.3, 0.41), (2.5, 0.77), (6.7, 0.2)] {
        let frame = drawn(
            &universe("o!"),
            View::new(Cell::default(), [shift, -shift], zoom, [24, 24]),
            plain(),
        );
        let light: f64 = frame.pixels().iter().map(|pixel| f64::from(pixel[0]) / 255.0).sum();
        assert!((light / (zoom * zoom) - 1.0).abs() < 0.01, "{light} at {zoom}");
    }
}

#[test]
fn a_lone_glider_shows_at_any_distance() {
    for doublings in [1, 5, 6, 20, 47] {
        let frame =
            drawn(&universe("bo$2bo$3o!"), centred(0.5f64.powi(doublings), [64, 64]), plain());
        assert!(frame.pixels().iter().any(|pixel| pixel[0] >= 70), "{doublings}");
        assert_eq!(frame.pixels()[0], [0; 3]);
    }
}

#[test]
fn a_far_cell_is_drawn_and_found_exactly() {
    let far = Cell::new(CellRect::WORLD.right - 9, -1_000_000_000_000_001);
    let view = View::new(far, [0.5, 0.5], 2.0, [6, 2]);
    let frame = drawn(&universe(&format!("#CXRLE Pos={},{}\no!", far.x, far.y)), view, plain());
    assert_eq!(sketch(&frame, plain()), ["..##..", "..##.."]);
    assert_eq!([1.9, 2.1, 3.9, 4.1].map(|x| view.cell_at([x, 1.0]).x - far.x), [-1, 0, 0, 1]);
}

#[test]
fn a_png_holds_the_frame() {
    let frame = drawn(&universe("bo$2bo$3o!"), centred(9.5, [77, 61]), Look::default());
    let decoded = image::load_from_memory(&frame.to_png().unwrap()).unwrap().into_rgb8();
    assert_eq!(decoded.dimensions(), (77, 61));
    assert_eq!(decoded.as_raw(), frame.pixels().as_flattened());
}

#[test]
fn each_state_of_decay_has_a_fainter_colour_of_its_own() {
    let frame = drawn(
        &universe("#CXRLE Pos=-3,-1\nx = 6, y = 1, rule = /2/6\nABCDE!"),
        centred(1.0, [6, 2]),
        plain(),
    );
    let [alive, first, .., last, dead] = frame.pixels()[..6] else { unreachable!() };
    assert_eq!(
        [alive, first, dead],
        [plain().colours.alive, plain().colours.fading, plain().colours.dead]
    );
    assert!(last != dead && frame.pixels()[1..6].is_sorted_by(|a, b| a[2] > b[2]));
}
