//! Planning a fleet of gliders that collide into a picture in blocks.
//!
//! The picture is built from the inside outward, a row or a column at a time, by pairs of gliders
//! from the side that the row faces. Their paths are then clear of everything but their own row, and
//! the four sides can build at once. Each block gets the earliest time at which some recipe disturbs
//! nothing that is already planned.
//!
//! The gliders of one side all cross each other, which limits it to a block in about 19 generations.
//! A thin picture leaves two sides idle and is too slow, so it is planned again, with each block free
//! to come from any side. That takes several times as long to work out.

mod order;
mod recipe;

use anyhow::{Context, Result, ensure};
use lifelapse_core::{
    Cell, CellRect, Deadline, Rule, Snapshot,
    job::{Job, Progress},
    numbers::grouped,
};

use self::{
    order::Preference,
    recipe::{Act, Clashes, RECIPES},
};

/// The first plan is given up once it takes more than this many generations for each block.
const SLOWEST: i64 = 6;

/// A block may be built up to this many generations before the one that was planned last on its
/// side, and is looked for in windows of this many generations.
const SLACK: i64 = 24;
const WINDOW: i64 = 64;

/// The first gliders fly for a generation for every eight blocks, within these bounds.
const LEAD: [i64; 2] = [4, 120];

/// Gliders, and nothing else, that leave a picture in blocks for good.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fleet {
    /// The gliders. Each can have come from any distance.
    pub cells: Snapshot,
    /// The number of blocks, each of which takes two gliders.
    pub blocks: u64,
    /// The generation from which only the blocks are left.
    pub generations: u64,
    /// The rectangle of the blocks.
    pub picture: CellRect,
    /// A block that is built about an eighth of the way through. The picture's middle may be empty.
    pub(crate) early_block: Cell,
}

impl Fleet {
    /// The distance between the blocks of two neighbouring cells. The block of the cell (x, y) has
    /// its top-left cell at this multiple of x and y.
    pub const PITCH: i64 = 5;
    /// The most cells that a picture may have.
    pub const MAX_BLOCKS: u64 = 50_000;
    /// The most that a picture may be wide or high, in cells.
    pub const MAX_SIDE: u64 = 100_000;

    /// The number of gliders.
    pub fn gliders(&self) -> u64 {
        2 * self.blocks
    }
}

/// The [`Job`] that plans a [`Fleet`].
#[derive(Debug)]
pub struct FleetPlanner {
    /// Each block's top-left cell and the index of its side, in the order of planning.
    blocks: Vec<(Cell, usize)>,
    acts: Vec<Act>,
    /// The time of the latest act that was planned on each side.
    latest: [i64; 4],
    /// Whether this is the second plan, in which a block need not come from its own side.
    is_any_side: bool,
    clashes: Clashes,
}

impl FleetPlanner {
    /// Takes each cell that counts in the population of `picture` for a block, or says why that is too much.
    pub fn new(picture: &Snapshot) -> Result<Self> {
        let bounds = picture
            .bounds()
            .filter(|_| picture.population() > 0)
            .context("there are no live cells to build")?;
        let (count, most) = (picture.population(), Fleet::MAX_BLOCKS);
        ensure!(
            count <= most.into(),
            "a fleet builds at most {} blocks, and this has {} cells",
            grouped(most),
            grouped(count)
        );
        ensure!(
            bounds.width().max(bounds.height()) <= Fleet::MAX_SIDE,
            "a fleet builds a picture of at most {} cells each way",
            grouped(Fleet::MAX_SIDE)
        );
        // A picture that is far away is brought to the origin, so that its blocks are within the board.
        let is_far = bounds.left.abs().max(bounds.top.abs()) > 1 << 50;
        let origin = if is_far { bounds.corner() } else { Cell::default() };
        let place = |(cell, _): (Cell, u8)| {
            Cell::new(Fleet::PITCH * (cell.x - origin.x), Fleet::PITCH * (cell.y - origin.y))
        };
        let is_alive = |&(_, state): &(Cell, u8)| state % 2 == 1 || !picture.rule().has_marks();
        let places = picture.cells()?.into_iter().filter(is_alive).map(place);
        Ok(Self::of(places, false))
    }

    fn of(places: impl Iterator<Item = Cell>, is_any_side: bool) -> Self {
        let preference = if is_any_side { Preference::ShortLines } else { Preference::EqualShares };
        Self {
            blocks: order::of(places, preference),
            acts: Vec::new(),
            latest: [0; 4],
            is_any_side,
            clashes: Clashes::default(),
        }
    }

    /// The generations for which the first gliders fly.
    fn lead(&self) -> i64 {
        (self.blocks.len() as i64 / 8).clamp(LEAD[0], LEAD[1])
    }

    fn plan(&mut self, place: Cell, side: usize) -> Result<Act> {
        let (first, all_done) = ((self.latest[side] - SLACK).max(0), self.latest.iter().max());
        let last = all_done.unwrap_or(&0) + 16 * WINDOW;
        let sides = side..side + if self.is_any_side { 4 } else { 1 };
        let recipes = sides.flat_map(|side| &RECIPES[side % 4]);
        let in_window = |start: i64| {
            let is_near = |act: &&Act| may_clash(act, place, start, self.is_any_side);
            let mut near = Vec::from_iter(self.acts.iter().rev().filter(is_near));
            let acts = |time| recipes.clone().map(move |it| Act::new(it, place, time));
            (start..start + WINDOW).flat_map(acts).find(|act| {
                // What rules one candidate out is likely to rule out the next, so it is tried first.
                let mut contacts = Vec::new();
                let clash =
                    near.iter().position(|other| self.clashes.between(act, other, &mut contacts));
                clash.inspect(|&index| near[..=index].rotate_right(1)).is_none()
                    && !contacts.iter().any(|&time| act.clashes_at(time, &near))
            })
        };
        (first..last)
            .step_by(WINDOW as usize)
            .find_map(in_window)
            .context("a block has no clear path")
    }

    fn fleet(&self) -> Result<Fleet> {
        let lead = self.lead();
        let gliders = self.acts.iter().flat_map(|act| act.gliders);
        let cells = gliders.flat_map(|glider| glider.cells(-lead)).map(|cell| (cell, 1));
        let blocks =
            self.acts.iter().map(|act| CellRect::spanning(act.place, act.place.offset(1, 1)));
        let generations = lead + self.acts.iter().map(Act::end).max().unwrap_or(0);
        let early = self.acts.iter().min_by_key(|act| (lead + act.time).abs_diff(generations / 8));
        Ok(Fleet {
            cells: Snapshot::from_cells(Rule::LIFE, cells)?,
            blocks: self.acts.len() as u64,
            generations: generations as u64,
            early_block: early.map_or(Cell::default(), |act| act.place),
            picture: blocks.reduce(CellRect::union).context("there are no blocks")?,
        })
    }
}

impl Job for FleetPlanner {
    type Output = Fleet;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<Fleet>> {
        while let Some(&(place, side)) = self.blocks.get(self.acts.len()) {
            let act = self.plan(place, side)?;
            self.latest[side] = act.time;
            self.acts.push(act);
            if !self.is_any_side && self.lead() + act.end() > SLOWEST * self.blocks.len() as i64 {
                *self = Self::of(self.blocks.iter().map(|block| block.0), true);
            }
            if deadline.has_passed() {
                return Ok(Progress::Working(self.acts.len() as f32 / self.blocks.len() as f32));
            }
        }
        self.fleet().map(Progress::Done)
    }
}

/// Whether `act` could clash with one at `place` in the window that begins at `start`.
///
/// Two gliders that share their speed across or down keep the same distance that way, so they can
/// meet only if that is small. Anything else must be close, or on the same diagonal. There, a
/// finished block matters only to gliders from a side other than the one that the order gives.
fn may_clash(act: &Act, place: Cell, start: i64, is_any_side: bool) -> bool {
    const NEAR: i64 = 20;
    let (across, down) = ((place.x - act.place.x).abs(), (place.y - act.place.y).abs());
    let wait = start + WINDOW / 2 - act.time;
    let is_level = |cells: i64| (wait.abs() - 4 * cells).abs() <= WINDOW / 2 + 4 * NEAR;
    across.max(down) <= NEAR
        || is_level(across)
        || is_level(down)
        || ((across - down).abs() <= 2 * NEAR && (is_any_side || wait <= 2 * WINDOW))
}
