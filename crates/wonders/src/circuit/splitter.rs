//! Finding a way for one glider to stop two, which is how a signal is copied.
//!
//! The signal's glider kicks a glider of a first stream back the way that it came. Before that can hit
//! the next, it crosses a second stream, and vanishes with a glider of that.

use std::sync::LazyLock;

use lifelapse_core::Cell;

use super::parts::PERIOD;
use crate::track::{CROSSINGS, Heading, SPAN, Track, cells_of, run};

/// The two streams, for a signal that heads south-east through the origin at time 0. The first
/// crosses it there, and the second flies beside it.
pub static SPLITTER: LazyLock<[Track; 2]> = LazyLock::new(|| {
    let signal = Track { heading: Heading::SE, lane: 0, time: 0 };
    let is_kick = |left: &[Cell]| Track::of(left, SPAN).is_some_and(|it| it.heading == Heading::NE);
    let kicks = CROSSINGS.iter().filter(|(_, left)| is_kick(left)).map(|(pair, _)| pair[1]);
    let with_second = |first: Track| {
        let beside = |lane| (-PERIOD / 2..PERIOD).map(move |time| Track { lane, time, ..signal });
        // The further lanes are tried first, to leave room for the gun. Both streams have one colour.
        let lanes = (14..=25).rev().filter(|lane| (lane - first.lane) % 2 == 0);
        lanes.flat_map(beside).map(|second| [first, second]).find(|&it| works(signal, it))
    };
    kicks.into_iter().find_map(with_second).expect("a glider can be kicked back into another")
});

/// Whether the `signal` takes one glider from each stream, and leaves the others alone.
fn works(signal: Track, streams: [Track; 2]) -> bool {
    let others = [-PERIOD, PERIOD].map(|later| streams.map(|it| it.delayed(later))).concat();
    let all = [&others[..], &streams, &[signal]].concat();
    run(&cells_of(&all, -2 * PERIOD), 5 * PERIOD) == cells_of(&others, 3 * PERIOD)
}
