//! Tests of films that run backwards.

use lifelapse_core::{Cell, Deadline, Edit};
use lifelapse_film::{Camera, Pace, Script};

use crate::{board, filmed, plain, rate, staging};

#[test]
fn a_reversed_film_has_the_very_same_frames_with_effects_and_edits_too() {
    let mut board = board("b2o$2o$bo!");
    board.advance(90, Deadline::NEVER).unwrap();
    board.edit(vec![Edit::Draw((0..5).map(|x| Cell::new(x, 3)).collect(), 1)]).unwrap();
    let cases = [
        (1, Pace::every(1), Camera::Fit, true),
        (300, Pace::every(1), Camera::Fit, false),
        (200, Pace::every(3), Camera::Follow, true),
        (400, Pace::per_second(7.0), Camera::Fit, true),
    ];
    for (frames, pace, camera, has_effects) in cases {
        let mut look = plain();
        (look.age, look.trails, look.calm) = (has_effects, has_effects, has_effects);
        let script = || Script::of_timeline(&board, 0, frames, pace, rate(30)).unwrap();
        let mut expected = filmed(script(), staging([96, 64], camera, look));
        expected.reverse();
        expected.extend(vec![expected[frames as usize - 1].clone(); 3]);
        let backward = script().reversed().held(3).unwrap();
        assert!(filmed(backward, staging([96, 64], camera, look)) == expected, "{frames} frames");
    }
}
