//! Finding a pattern's *main body*, which is all of it except the spaceships that are escaping.

use rustc_hash::FxHashMap;

use super::shape::Shape;
use crate::{Cell, CellRect, Snapshot, cells::tile::occupied, engine::sparse::SparseStepper};

/// Spaceships are recognised up to this size and period, on boards of up to this population.
const MAX_SHIP_CELLS: usize = 64;
pub(super) const MAX_SHIP_PERIOD: u64 = 16;
const MAX_POPULATION: u128 = 1 << 18;

/// The most tiles in a board that is too populous for spaceships to be recognised, but still has
/// its far outliers left out.
const MAX_TILES: u64 = 1 << 17;

impl Snapshot {
    /// Returns the bounding box of the cells, leaving out any small spaceships that are flying away
    /// from the rest. If there are only spaceships, the box holds them all.
    ///
    /// On a very large board the result is rougher. At worst it is the [`bounds`](Self::bounds), as
    /// it always is under a longer-range rule.
    pub fn main_body(&self) -> Option<CellRect> {
        if self.rule().has_marks() {
            let alive = self.unmarked().ok();
            return alive.and_then(|alive| alive.main_body()).or_else(|| self.bounds());
        }
        let body = match self.population() {
            _ if self.rule().is_long_range() => None,
            ..=MAX_POPULATION => self.cells().ok().and_then(|cells| without_ships(self, cells)),
            _ if self.tile_count() <= MAX_TILES => without_outliers(self),
            _ => None,
        };
        body.or_else(|| self.bounds())
    }
}

/// Finds the main body by working inward from each side until something that is not a spaceship is
/// met.
fn without_ships(snapshot: &Snapshot, mut cells: Vec<(Cell, u8)>) -> Option<CellRect> {
    let stepper = SparseStepper::unbounded(snapshot.rule());
    let reach = 2 * snapshot.rule().family().range();
    let mut unseen: FxHashMap<Cell, u8> = cells.iter().copied().collect();
    let (mut ships, mut shifts) = (Vec::new(), FxHashMap::default());
    let mut is_ship = |cell: Cell| {
        let Some(part) = cluster(cell, reach, &unseen) else { return !unseen.contains_key(&cell) };
        let Some((shape, bounds)) = Shape::of(part.clone()) else { return false };
        let find = |shape: &Shape| {
            shape
                .repeat(&stepper, snapshot.generation(), MAX_SHIP_PERIOD)
                .map_or([0, 0], |repeat| repeat.shift)
        };
        let shift = *shifts.entry(shape).or_insert_with_key(find);
        if shift != [0, 0] {
            for (cell, _) in &part {
                unseen.remove(cell);
            }
            ships.push((bounds, shift));
        }
        shift != [0, 0]
    };
    let mut ends = |cells: &[(Cell, u8)]| {
        let first = cells.iter().find(|(cell, _)| !is_ship(*cell))?.0;
        Some(CellRect::spanning(first, cells.iter().rfind(|(cell, _)| !is_ship(*cell))?.0))
    };
    let rows = ends(&cells)?;
    cells.sort_unstable_by_key(|(cell, _)| cell.x);
    let core = ends(&cells)?.union(rows);

    let is_escaping = |&(ship, [right, down]): &(CellRect, [i64; 2])| {
        (ship.right > core.right && right > 0)
            || (ship.left < core.left && right < 0)
            || (ship.bottom > core.bottom && down > 0)
            || (ship.top < core.top && down < 0)
    };
    let staying = ships.into_iter().filter(|ship| !is_escaping(ship));
    Some(staying.fold(core, |body, (ship, _)| body.union(ship)))
}

/// Returns the cells that are connected to `start` by steps of at most `reach`. Returns `None` if
/// `start` is not among `cells`, or if there are too many for a small spaceship.
pub(super) fn cluster(
    start: Cell,
    reach: i64,
    cells: &FxHashMap<Cell, u8>,
) -> Option<Vec<(Cell, u8)>> {
    let mut found = vec![(start, *cells.get(&start)?)];
    for index in 0..MAX_SHIP_CELLS {
        let Some(&(cell, _)) = found.get(index) else { return Some(found) };
        for near in (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| cell.offset(x, y)))
        {
            let entry = cells.get(&near).map(|&state| (near, state));
            found.extend(entry.filter(|entry| !found.contains(entry)));
        }
    }
    None
}

/// Estimates the main body of a large board from its tiles. It takes the rectangle that holds the
/// middle 98% of the cells along each axis, enlarges it by half, and returns the bounds of the
/// tiles inside that.
fn without_outliers(snapshot: &Snapshot) -> Option<CellRect> {
    let mut tiles = Vec::new();
    snapshot.for_each_tile(|pos, planes| {
        let cells = occupied(planes);
        tiles.extend(cells.bounds(pos).map(|bounds| (bounds, u128::from(cells.population()))));
    });
    let fringe = snapshot.population() / 100;
    let mut edge = |key: fn(&CellRect) -> i64| {
        tiles.sort_unstable_by_key(|(bounds, _)| key(bounds));
        let mut passed = 0;
        let is_past_the_fringe = |tile: &&(CellRect, u128)| {
            passed += tile.1;
            passed > fringe
        };
        tiles.iter().find(is_past_the_fringe).map(|tile| tile.0)
    };
    let keys: [fn(&CellRect) -> i64; 4] =
        [|rect| rect.left, |rect| rect.top, |rect| -rect.right, |rect| -rect.bottom];
    let core = keys.into_iter().filter_map(&mut edge).reduce(CellRect::union)?;
    let margin = (core.width().max(core.height()) / 4) as i64;
    let near = CellRect::spanning(
        core.corner().offset(-margin, -margin),
        Cell::new(core.right, core.bottom).offset(margin, margin),
    );
    tiles.into_iter().map(|tile| tile.0).filter(|&tile| near.encloses(tile)).reduce(CellRect::union)
}
