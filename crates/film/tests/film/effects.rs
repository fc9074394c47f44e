//! Tests of the age, trails and calm effects, and of the themes.

use lifelapse_core::{Cell, Deadline, Universe};
use lifelapse_film::{Frame, Look, Painter, Rgb, Theme, View};

use crate::{centred, drawn, plain, universe};

/// A blinker around (0, 0), a block at (-4, -4) and a cell at (3, 3) that dies at once.
const SCENE: &str = "#CXRLE Pos=-4,-4\n2o$2o3$3b3o3$7bo!";

/// The colours of `cell` in the first 40 generations, at one pixel a cell.
fn colours_of(cell: (usize, usize), look: Look) -> Vec<Rgb> {
    let (mut universe, mut painter) = (universe(SCENE), Painter::default());
    let colour = |_| {
        let frame = Frame::draw(&mut painter, &universe, centred(1.0, [10, 10]), look);
        universe.advance(1, Deadline::NEVER).unwrap();
        frame.pixels()[cell.1 * 10 + cell.0]
    };
    (0..40).map(colour).collect()
}

fn with(change: impl FnOnce(&mut Look)) -> Look {
    let mut look = plain();
    change(&mut look);
    look
}

#[test]
fn a_lasting_cell_turns_to_the_old_colour_and_a_newborn_one_does_not() {
    let look = with(|look| look.age = true);
    let block = colours_of((1, 1), look);
    assert_eq!((block[0], block[39]), (look.colours.alive, look.colours.old));
    assert!(block.is_sorted_by(|a, b| a[0] >= b[0]));
    assert_eq!(colours_of((5, 4), look)[38..], [look.colours.dead, look.colours.alive]);
}

#[test]
fn a_trail_fades_to_nothing() {
    let trail = colours_of((8, 8), with(|look| look.trails = true));
    assert!(trail[10] != [0; 3] && trail[33] == [0; 3] && trail.is_sorted_by(|a, b| a[2] >= b[2]));
}

#[test]
fn calm_cuts_a_blinkers_flash_to_a_quarter_and_keeps_the_live_cell_brighter() {
    let blinker = colours_of((5, 4), with(|look| look.calm = true));
    assert!((20..=64).contains(&(blinker[39][0] - blinker[38][0])), "{:?}", &blinker[38..]);
}

#[test]
fn trails_stay_on_their_cells_as_the_view_pans_and_go_when_time_goes_back() {
    let look = with(|look| look.trails = true);
    let (start, mut later, mut painter) = (universe(SCENE), universe(SCENE), Painter::default());
    later.advance(1, Deadline::NEVER).unwrap();
    let mut draw = |universe: &Universe, x| {
        Frame::draw(
            &mut painter,
            universe,
            View::new(Cell::new(x, 0), [0.0; 2], 1.0, [10, 10]),
            look,
        )
    };
    draw(&start, 0);
    let trail = draw(&later, 0).pixels()[88];
    assert!(trail != [0; 3] && draw(&later, 3).pixels()[85] == trail);
    assert_eq!(draw(&start, 0).pixels(), drawn(&start, centred(1.0, [10, 10]), plain()).pixels());
}

/// Returns a colour's relative luminance, as WCAG defines it.
fn luminance(colour: Rgb) -> f64 {
    let linear = colour.map(|channel| ((f64::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
    0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]
}

#[test]
fn every_theme_is_legible_by_brightness_alone() {
    for theme in Theme::ALL {
        for (colour, least) in
            [(theme.colours.alive, 7.0), (theme.colours.old, 4.0), (theme.colours.fading, 2.0)]
        {
            let ratio = (luminance(colour) + 0.05) / (luminance(theme.colours.dead) + 0.05);
            assert!(ratio.max(1.0 / ratio) >= least, "{}: {ratio}", theme.name);
        }
    }
}
