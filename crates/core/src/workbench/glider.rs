//! Gliders whose cells at any time are known by arithmetic.

use crate::Cell;

/// The four phases of a glider that heads south-east. The next is the first again, one cell on.
const PHASES: [[(i64, i64); 5]; 4] = [
    [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)],
    [(-1, 0), (1, 0), (0, 1), (1, 1), (0, 2)],
    [(1, 0), (-1, 1), (1, 1), (0, 2), (1, 2)],
    [(0, 0), (1, 1), (2, 1), (0, 2), (1, 2)],
];

/// The ways that a glider can head, as its steps to the right and down.
pub(super) const HEADINGS: [[i64; 2]; 4] = [[1, 1], [-1, 1], [-1, -1], [1, -1]];

/// Gliders on one lane must be at least this many generations apart.
pub(super) const CLOSEST_SPACING: u64 = 14;

/// A glider of Life that flies for ever. Every glider is one of these in exactly one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glider {
    /// Its steps to the right and down, each 1 or −1.
    pub heading: [i64; 2],
    /// The column in which it crosses row 0.
    pub lane: i64,
    /// The time at which it crosses that row.
    pub crossing: i64,
}

impl Glider {
    /// A cell that is at most two from all of the glider's cells at this time.
    #[inline]
    pub fn middle(self, time: i64) -> Cell {
        let steps = (time - self.crossing).div_euclid(4);
        Cell::new(self.lane + self.heading[0] * steps, self.heading[1] * steps)
    }

    /// Its five cells at this time.
    #[inline]
    pub fn cells(self, time: i64) -> [Cell; 5] {
        let (middle, [right, down]) = (self.middle(time), self.heading);
        let phase = PHASES[(time - self.crossing).rem_euclid(4) as usize];
        phase.map(|(x, y)| Cell::new(middle.x + right * x, middle.y + down * y))
    }
}

/// The live cells of all the `gliders` at this time.
pub(super) fn fleet(gliders: &[Glider], time: i64) -> Vec<(Cell, u8)> {
    gliders.iter().flat_map(|glider| glider.cells(time)).map(|cell| (cell, 1)).collect()
}
