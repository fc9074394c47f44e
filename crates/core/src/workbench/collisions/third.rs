//! Firing a third glider at each collision of two, on every lane and at every time.
//!
//! There are about a million such collisions, so each is run on one tile, and given up when it
//! outgrows that. What looks right here is run again on the engine before it is reported.

use rustc_hash::FxHashMap;

use super::{
    MAX_KEPT, Target, apgcode_of,
    pairs::{Pair, meeting},
};
use crate::{
    Cell, Rule, Snapshot,
    analysis::Separation,
    cells::{
        level,
        tile::{SIDE, Tile, set_bits},
    },
    engine::kernel::BitKernel,
    rule::LifeLike,
    workbench::glider::{Glider, HEADINGS},
};

/// The third glider must arrive within this many generations of the first two meeting.
const LATEST_ARRIVAL: usize = 128;

/// A collision is put back in the middle of its tile every so many generations, and is given up
/// after so many such rounds, or when it is wider or higher than this.
const ROUND: usize = 12;
const MAX_ROUNDS: usize = 50;
const MAX_SIDE: u32 = 54;

/// The cell (0, 0) is in this row and column of a tile.
const MIDDLE: i64 = SIDE as i64 / 2;

/// The lanes of each heading that cross a tile.
const LANES: i64 = 2 * SIDE as i64;

/// One generation of a pair's collision.
struct Frame {
    cells: Tile,
    /// The cells near enough to those for a glider there to act on them.
    reach: Tile,
}

pub(super) struct Thirds {
    target: Option<Target>,
    kernel: BitKernel,
    /// The number of lanes that have been tried, over all pairs and headings.
    tried: i64,
    /// The present pair's collision, from time 0.
    frames: Vec<Frame>,
    /// For each result that has been met, its apgcode if it is wanted.
    products: FxHashMap<[u64; SIDE], Option<String>>,
    /// For each wanted result, the times in which the quickest collisions so far made it.
    times: FxHashMap<String, Vec<usize>>,
}

impl Thirds {
    pub fn new(target: Option<Target>) -> Self {
        let (kernel, (frames, products, times)) =
            (BitKernel::without_decay(LifeLike::LIFE), Default::default());
        Self { target, kernel, tried: 0, frames, products, times }
    }

    pub fn progress(&self, pairs: usize) -> f32 {
        self.tried as f32 / (4 * LANES * pairs as i64) as f32
    }

    /// Tries one lane at every time, and returns the collisions that may be worth keeping. Returns
    /// `None` once all lanes have been tried.
    pub fn try_next_lane(&mut self, pairs: &[Pair]) -> Option<Vec<[Glider; 3]>> {
        let pair = *pairs.get((self.tried / LANES / 4) as usize)?;
        if self.tried % (4 * LANES) == 0 {
            self.film(pair);
        }
        let (heading, lane) =
            (HEADINGS[(self.tried / LANES % 4) as usize], self.tried % LANES - LANES / 2);
        self.tried += 1;
        let crossings = -4 * MIDDLE..self.frames.len() as i64 + 4 * MIDDLE;
        let thirds = crossings.map(|crossing| Glider { heading, lane, crossing });
        Some(
            thirds
                .filter(|&it| self.is_worth_keeping(pair, it))
                .map(|it| [pair[0], pair[1], it])
                .collect(),
        )
    }

    fn step(&self, tile: &mut Tile, generations: usize) {
        self.kernel.step_lone_tile(level::chosen(), tile, generations);
    }

    /// Notes the pair's collision until it has settled, since a later glider finds nothing new.
    fn film(&mut self, pair: Pair) {
        let mut cells = Tile::EMPTY;
        pair.iter().for_each(|glider| add(&mut cells, glider.cells(0)));
        self.frames.clear();
        const RIM: u64 = 0xf800_0000_0000_001f;
        let has_repeated =
            |frames: &[Frame]| matches!(frames, [.., a, _, b, _, _] if a.cells.0 == b.cells.0);
        while self.frames.len() < LATEST_ARRIVAL
            && (cells.rows() | cells.columns()) & RIM == 0
            && !has_repeated(&self.frames)
        {
            let wide = cells.0.map(|row| row | row << 1 | row << 2 | row >> 1 | row >> 2);
            let around = |row: usize| wide[row.saturating_sub(2)..SIDE.min(row + 3)].iter();
            let reach = Tile(std::array::from_fn(|row| around(row).fold(0, |all, row| all | row)));
            self.frames.push(Frame { cells: Tile(cells.0), reach });
            self.step(&mut cells, 1);
        }
    }

    fn is_worth_keeping(&mut self, pair: Pair, third: Glider) -> bool {
        let is_near = |(time, frame): (usize, &Frame)| {
            third.cells(time as i64).iter().any(|&cell| has(&frame.reach, cell))
        };
        let Some(arrival) = self.frames.iter().enumerate().position(is_near) else { return false };
        let mut cells = Tile(self.frames[arrival].cells.0);
        add(&mut cells, third.cells(arrival as i64));
        let Some(rounds) = self.settle(&mut cells) else { return false };
        if self.target.as_ref().is_some_and(|it| !it.populations.contains(&cells.population())) {
            return false;
        }
        let target = &self.target;
        let product = self.products.entry(cells.0).or_insert_with(|| wanted(&cells, target));
        let Some(product) = product.clone() else { return false };
        let (time, room) = (arrival + ROUND * rounds, if target.is_some() { MAX_KEPT } else { 1 });
        // The times are only as exact as a round, so a collision that is a little slower is kept too.
        let quicker = self
            .times
            .get(&product)
            .map_or(0, |times| times.partition_point(|&it| it + ROUND <= time));
        let is_kept = quicker < room
            && pair.iter().all(|&other| meeting([other, third], -8 * MIDDLE..0).is_none())
            && self.needs_all(third, &cells, time);
        if is_kept {
            let times = self.times.entry(product).or_default();
            times.insert(times.partition_point(|&it| it <= time), time);
        }
        is_kept
    }

    /// Whether the result is anything but the third glider flying on, after the other two have
    /// vanished by themselves.
    fn needs_all(&self, third: Glider, result: &Tile, time: usize) -> bool {
        let has_vanished = self.frames.last().is_some_and(|frame| frame.cells.is_empty());
        let mut alone = Tile::EMPTY;
        add(
            &mut alone,
            Glider { lane: 0, crossing: third.crossing.rem_euclid(4), ..third }
                .cells(time as i64 % 4),
        );
        !(has_vanished && centre(&mut alone) && alone.0 == result.0)
    }

    /// Runs `cells` until they repeat, and returns the number of rounds after which they began to.
    fn settle(&self, cells: &mut Tile) -> Option<usize> {
        // Comparing with the last round finds the periods that divide 12, and comparing with every
        // fifth finds those that divide 60.
        let (mut last, mut fifth) = ([0; SIDE], [0; SIDE]);
        for round in 0..MAX_ROUNDS {
            if !centre(cells) {
                return None;
            } else if cells.0 == last {
                return Some(round - 1);
            } else if round % 5 == 0 && std::mem::replace(&mut fifth, cells.0) == cells.0 {
                return Some(round - 5);
            }
            last = cells.0;
            self.step(cells, ROUND);
        }
        None
    }
}

#[inline]
fn has(tile: &Tile, cell: Cell) -> bool {
    let (column, row) = ((cell.x + MIDDLE) as usize, (cell.y + MIDDLE) as usize);
    (column | row) < SIDE && tile.0[row] >> column & 1 == 1
}

/// Adds a glider, which must lie inside the tile.
fn add(tile: &mut Tile, cells: [Cell; 5]) {
    cells.iter().for_each(|cell| tile.0[(cell.y + MIDDLE) as usize] |= 1 << (cell.x + MIDDLE));
}

/// Moves the cells to the middle of the tile. Returns false if there are none, or they spread too far.
fn centre(tile: &mut Tile) -> bool {
    let [rows, columns] = [tile.rows(), tile.columns()];
    let spare = |mask: u64| mask.leading_zeros() + mask.trailing_zeros();
    if rows == 0 || spare(rows).min(spare(columns)) < SIDE as u32 - MAX_SIDE {
        return false;
    }
    let turn = |mask: u64| (SIDE as u32 + spare(mask) / 2 - mask.trailing_zeros()) % SIDE as u32;
    let (down, right, before) = (turn(rows) as usize, turn(columns), tile.0);
    tile.0[..down].copy_from_slice(&before[SIDE - down..]);
    tile.0[down..].copy_from_slice(&before[..SIDE - down]);
    tile.0.iter_mut().for_each(|row| *row = row.rotate_left(right));
    true
}

/// The apgcode of a result, if it is the target or, with no target, a single object.
fn wanted(tile: &Tile, target: &Option<Target>) -> Option<String> {
    let rows = (0..).zip(tile.0);
    let cells = rows.flat_map(|(y, row)| set_bits(row).map(move |x| (Cell::new(x as i64, y), 1)));
    let cells = Vec::from_iter(cells);
    if let Some(target) = target {
        return apgcode_of(cells).filter(|code| *code == target.apgcode);
    }
    let census = Separation::at_a_glance(&Snapshot::from_cells(Rule::LIFE, cells).ok()?).ok()?;
    match &census.species[..] {
        [only] if only.places.len() == 1 => only.apgcode.clone(),
        _ => None,
    }
}
