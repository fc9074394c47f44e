//! Tests of titles, and of the explain overlay's numbers and marks.

use lifelapse_core::{Deadline, Options};
use lifelapse_film::{Camera, FilmError, Frame, Pace, Preview, Reel, Script};

use crate::{board, centred, plain, rate, staging};

/// Returns a reel of a blinker at the origin, with cells 40 pixels wide.
fn reel(explain: bool) -> Reel {
    let mut staging = staging([400, 400], Camera::Fixed(centred(40.0, [400, 400])), plain());
    staging.explain = explain;
    let script =
        Script::of_timeline(&board("#CXRLE Pos=-1,0\n3o!"), 0, 1, Pace::every(1), rate(30));
    Reel::new(script.unwrap(), staging, Options::default())
}

fn picture(reel: Reel) -> Frame {
    Preview::new(reel, [400, 400], 1).advance(Deadline::NEVER).unwrap().unwrap().remove(0)
}

fn cell_in(frame: &Frame, (x, y): (i32, i32)) -> Vec<[u8; 3]> {
    let (left, top) = ((200 + 40 * x) as usize, (200 + 40 * y) as usize);
    (top..top + 40).flat_map(|row| &frame.pixels()[row * 400 + left..][..40]).copied().collect()
}

#[test]
fn cells_look_alike_when_their_state_and_their_count_are() {
    let frame = picture(reel(true));
    // These cells are empty with 0, 1, 2 and 3 neighbours, and alive with 1 and 2.
    let kinds = [
        [(3, 3), (0, -2)],
        [(2, 0), (-2, -1)],
        [(1, 1), (-1, -1)],
        [(0, 1), (0, -1)],
        [(1, 0), (-1, 0)],
        [(0, 0), (0, 0)],
    ];
    let looks = kinds.map(|cells| cells.map(|cell| cell_in(&frame, cell)));
    assert!(looks.iter().all(|[one, other]| one == other));
    assert_eq!(std::collections::HashSet::<_>::from_iter(&looks).len(), 6);
}

#[test]
fn a_title_is_at_the_top_and_a_letter_that_no_font_has_is_refused() {
    let (titled, plain) = (picture(reel(false).titled("Été").unwrap()), picture(reel(false)));
    let top = 60 * 400;
    assert!(titled.pixels()[..top] != plain.pixels()[..top]);
    assert!(titled.pixels()[top..] == plain.pixels()[top..]);
    assert!(matches!(reel(false).titled("a\u{3fffd}"), Err(FilmError::Letter('\u{3fffd}'))));
}
