//! The order in which a picture's blocks are built, and the side that builds each.
//!
//! That is the reverse of taking the picture apart from the outside, a row or a column at a time. The
//! side that will then have had the fewest blocks goes next, so that each gets about a quarter of the
//! work whatever the picture's shape.

use std::collections::{BTreeMap, BTreeSet};

use lifelapse_core::Cell;

/// Returns each block with its side: 0 for the north, and so on clockwise.
pub fn of(blocks: impl Iterator<Item = Cell>) -> Vec<(Cell, usize)> {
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
        let offer =
            |side: usize| outermost[side].map(|(&at, line)| (shares[side] + line.len(), side, at));
        let Some((share, side, at)) =
            [0, 2, 1, 3].into_iter().filter_map(offer).min_by_key(|it| it.0)
        else {
            break;
        };
        shares[side] = share;
        // Opposite sides work in the same direction, so that neither waits for a whole line of another.
        for along in lines[side % 2].remove(&at).unwrap_or_default().into_iter().rev() {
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
