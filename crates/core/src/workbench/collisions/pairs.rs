//! Listing the ways in which two gliders can collide.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::canonical;
use crate::{
    Rule,
    engine::sparse::SparseStepper,
    workbench::glider::{Glider, HEADINGS, fleet},
};

/// Two gliders that are still whole at time 0, and act on each other in the next generation.
pub(super) type Pair = [Glider; 2];

/// Gliders whose middles are further apart than this cannot act on each other.
const REACH: i64 = 6;

/// Returns each collision once, whatever its position, orientation and timing.
pub(super) fn all() -> Vec<Pair> {
    let first = Glider { heading: HEADINGS[0], lane: 0, crossing: 0 };
    let (mut seen, mut pairs) = (FxHashSet::default(), Vec::new());
    // The second glider crosses the first's path or meets it head on. The other heading across is a
    // mirror image.
    for (heading, crossings) in [(HEADINGS[1], -32..32), (HEADINGS[2], 0..8)] {
        // Moving a crossing glider by two lanes only moves the collision along the first one's path.
        let lanes = if heading == HEADINGS[1] { 0..2 } else { -12..13 };
        for (lane, crossing) in lanes.flat_map(|lane| crossings.clone().map(move |it| (lane, it))) {
            let pair = [first, Glider { heading, lane, crossing }];
            if let Some(time) = meeting(pair, -64..64)
                && seen.insert(canonical(&fleet(&pair, time)))
            {
                pairs.push(pair.map(|it| Glider { crossing: it.crossing - time, ..it }));
            }
        }
    }
    pairs
}

/// The first of the `times` after which two gliders do not both simply fly on.
pub(super) fn meeting(pair: Pair, mut times: Range<i64>) -> Option<i64> {
    let stepper = SparseStepper::new(Rule::LIFE);
    times.find(|&time| {
        let [one, other] = pair.map(|glider| glider.middle(time));
        (one.x - other.x).abs().max((one.y - other.y).abs()) <= REACH && {
            let (mut apart, mut together) = (fleet(&pair, time + 1), fleet(&pair, time));
            together.sort_unstable();
            together.dedup();
            together = stepper.next_generation(0, &together);
            together.sort_unstable();
            apart.sort_unstable();
            together != apart
        }
    })
}
