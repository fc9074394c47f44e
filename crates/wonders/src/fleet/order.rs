//! The order in which a picture's blocks are built, and the side that builds each.
//!
//! That is the reverse of taking the picture apart from the outside, a row or a column at a time.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use lifelapse_core::Cell;

/// What decides the side from which the next line is taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Preference {
    /// The side that has had the fewest blocks goes next, so that each gets about a quarter.
    EqualShares,
    /// A line's length counts against it too, so that a thin picture grows at its ends.
    ShortLines,
}

/// Returns each block with its side: 0 for the north, and so on clockwise.
pub fn of(blocks: impl Iterator<Item = Cell>, preference: Preference) -> Vec<(Cell, usize)> {
    // These are the rows with the x of each of their blocks, and the columns with each y.
    let mut lines = [(); 2].map(|()| BTreeMap::<i64, BTreeSet<i64>>::new());
    for Cell { x, y } in blocks {
        lines[0].entry(y).or_default().insert(x);
        lines[1].entry(x).or_default().insert(y);
    }
    let (mut shares, mut order) = ([0; 4], Vec::new());
    loop {
        let [rows, columns] = &lines;
        let outermost = [
            rows.first_key_value(),
            columns.last_key_value(),
            rows.last_key_value(),
            columns.first_key_value(),
        ];
        let weight = if preference == Preference::ShortLines { 2 } else { 0 };
        let offer = |side: usize| outermost[side].map(|(&at, line)| (side, at, line.len()));
        let cost = |&(side, _, length): &(usize, i64, usize)| {
            (shares[side] + weight * length, Reverse(shares[side] + length))
        };
        let Some((side, at, length)) = [0, 2, 1, 3].into_iter().filter_map(offer).min_by_key(cost)
        else {
            break;
        };
        shares[side] += length;
        // A line is built from its middle outward, since its ends have to wait for the next sides.
        let mut line = Vec::from_iter(lines[side % 2].remove(&at).into_iter().flatten().rev());
        let middle = line[length / 2];
        line.sort_by_key(|along| Reverse(along.abs_diff(middle)));
        for along in line {
            order.push(([Cell::new(along, at), Cell::new(at, along)][side % 2], side));
            let across = &mut lines[1 - side % 2];
            if across.get_mut(&along).is_some_and(|line| line.remove(&at) && line.is_empty()) {
                across.remove(&along);
            }
        }
    }
    order.reverse();
    order
}
