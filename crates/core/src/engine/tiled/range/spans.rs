//! Cutting a row or a column of cells into spans that each lie in one tile, allowing for a grid's
//! walls and joins.

use std::{iter, ops::Range};

use crate::{Grid, Topology, cells::tile::SIDE, geometry::PIVOT};

/// Consecutive cells of a row or a column that are stored in one tile.
#[derive(Clone, Copy)]
pub(super) struct Span {
    /// The coordinate on the grid of the first cell, or `None` if the span is beyond a wall.
    pub source: Option<i64>,
    pub length: usize,
}

/// Cuts `line` into spans. It is a range of x if `axis` is 0, and of y if `axis` is 1.
pub(super) fn spans(
    line: Range<i64>,
    grid: Grid,
    axis: usize,
) -> impl Iterator<Item = Span> + Clone {
    let (side, rect) = (i64::from(grid.size()[axis]), grid.rect());
    let (first, pivot) = [(rect.left, PIVOT.x), (rect.top, PIVOT.y)][axis];
    let mut at = line.start;
    iter::from_fn(move || {
        let to_tile_end = |at: i64| SIDE as i64 - (at - pivot).rem_euclid(SIDE as i64);
        let inside = |at: i64| (Some(at), to_tile_end(at).min(first + side - at));
        let (source, length) = match side {
            0 => (Some(at), to_tile_end(at)),
            _ if grid.topology() == Topology::Torus => {
                inside(first + (at - first).rem_euclid(side))
            }
            _ if at < first => (None, to_tile_end(at).min(first - at)),
            _ if at >= first + side => (None, to_tile_end(at)),
            _ => inside(at),
        };
        let length = length.min(line.end - at);
        (length > 0).then(|| {
            at += length;
            Span { source, length: length as usize }
        })
    })
}
