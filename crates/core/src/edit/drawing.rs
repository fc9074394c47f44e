//! The cells of drawn figures: lines, rectangles, ellipses and flood fills.

use crate::{Blocks, Cell, CellRect, LimitError, Universe};

/// The longest side of a figure. A pointer cannot cross more, so a longer one means that the view
/// has jumped.
const MAX_SIDE: u64 = 1 << 13;

/// The largest area that is flooded, in cells.
const MAX_FLOOD: u64 = 1 << 24;

/// The cells nearest to a straight line, both ends included, each touching the one before.
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y));
    let (from, steps) = if steps > MAX_SIDE { (to, 0) } else { (from, steps as i64) };
    let along = move |from: i64, to: i64, step: i64| {
        from + (2 * (to - from) * step + steps).div_euclid(2 * steps.max(1))
    };
    (0..=steps).map(move |step| Cell::new(along(from.x, to.x, step), along(from.y, to.y, step)))
}

/// The outline of the rectangle with these opposite corners, as a path on which each cell touches
/// the one before.
pub fn rectangle(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let corners = [from, Cell::new(to.x, from.y), to, Cell::new(from.x, to.y), from];
    (0..4).flat_map(move |side| line(corners[side], corners[side + 1]))
}

/// The outline of the ellipse that fills the rectangle with these opposite corners, as a path on
/// which each cell touches the one before.
pub fn ellipse(from: Cell, to: Cell) -> Vec<Cell> {
    let rect = CellRect::spanning(from, to);
    if rect.width().max(rect.height()) > MAX_SIDE {
        return vec![to];
    }
    let [width, height] = [rect.width(), rect.height()].map(|side| side as i64);
    // Coordinates are doubled and count from the centre, so that they are whole for any size.
    let is_inside =
        |x: i64, y: i64| (x * height).pow(2) + (y * width).pow(2) <= (width * height).pow(2);
    let [nearest_x, nearest_y] = [width, height].map(|side| (side + 1) % 2);
    let (mut x, mut y, mut quarter) = (nearest_x, height - 1, Vec::new());
    loop {
        quarter.push((x, y));
        (x, y) = match (x + 2 < width, y > nearest_y) {
            (false, false) => break,
            (true, can_descend) if is_inside(x + 2, y) || !can_descend => (x + 2, y),
            (true, _) if is_inside(x + 2, y - 2) => (x + 2, y - 2),
            _ => (x, y - 2),
        };
    }
    let cell = |(x, y): (i64, i64)| rect.corner().offset((x + width - 1) / 2, (y + height - 1) / 2);
    let half =
        Vec::from_iter(quarter.iter().map(|&(x, y)| (x, -y)).chain(quarter.iter().rev().copied()));
    half.iter().copied().chain(half.iter().rev().map(|&(x, y)| (-x, y))).map(cell).collect()
}

/// The cells inside `limit` that are in the same state as `start`, and are joined to it by their
/// sides.
pub fn flood(universe: &Universe, start: Cell, limit: CellRect) -> Result<Vec<Cell>, LimitError> {
    let is_small = limit.width().saturating_mul(limit.height()) <= MAX_FLOOD;
    let blocks = Blocks::covering(limit, 0).filter(|_| is_small).ok_or(LimitError::EditSize)?;
    let mut states = Vec::new();
    universe.sample(blocks, &mut states);
    let state = universe.state(start);
    let mut is_open = Vec::from_iter(states.into_iter().map(|other| other == state));
    let mut enter = |cell: &Cell| {
        let index =
            || (cell.y - limit.top) as usize * blocks.columns() + (cell.x - limit.left) as usize;
        limit.contains(*cell) && std::mem::take(&mut is_open[index()])
    };
    let (mut cells, mut done) = (Vec::from_iter(Some(start).filter(&mut enter)), 0);
    while let Some(&cell) = cells.get(done) {
        let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(x, y)| cell.offset(x, y));
        cells.extend(sides.into_iter().filter(&mut enter));
        done += 1;
    }
    Ok(cells)
}
