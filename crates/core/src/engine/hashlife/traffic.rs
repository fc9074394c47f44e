//! Streams of spaceships, and the lanes that they keep to.
//!
//! A *lane* is one of the parallel lines of cells along an [`Axis`]. A *stream* is a band of
//! neighbouring lanes whose cells all repeat after [`PERIOD`] generations, moved by the same distance
//! along the axis. So it never leaves its lanes, and streams with a gap between them never meet.

use std::{array, ops::RangeInclusive};

use fearless_simd::Level;

use crate::{
    cells::{
        tile::SIDE,
        tree::{LEAF_SIDE, PLANE_WORDS},
    },
    engine::kernel::{BitKernel, Windows},
};

/// The period of the glider and of the three small orthogonal spaceships.
const PERIOD: usize = 4;

/// The distances along an axis that a stream may move in one period.
const SPEEDS: RangeInclusive<i32> = -2..=2;

/// The bits that hold a lane's number in a packed [`Stream`].
const LANE_BITS: u32 = 29;

/// The highest level of square whose lanes fit in those bits.
pub(super) const MAX_LEVEL: u32 = LANE_BITS - 2;

/// A direction of travel, given as what a step to the right and a step down add to a cell's lane.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    right: i32,
    down: i32,
}

impl Axis {
    pub const ALL: [Self; 4] = [
        Self { right: 1, down: -1 },
        Self { right: 1, down: 1 },
        Self { right: 0, down: 1 },
        Self { right: 1, down: 0 },
    ];

    /// The lane of a cell. Lane 0 goes through a square's top-left cell.
    pub fn lane(self, column: i32, row: i32) -> i32 {
        self.right * column + self.down * row
    }

    /// The lanes that cross a square of this level.
    pub fn lanes(self, level: u32) -> RangeInclusive<i32> {
        let last = (1 << level) - 1;
        self.lane(0, last).min(0)..=self.lane(last, last).max(self.lane(last, 0))
    }

    /// Two cells that have a neighbour in common are at most this many lanes apart.
    fn reach(self) -> i32 {
        2 * (self.right + self.down.abs())
    }

    /// One plane of a leaf, with the cells of the lanes below `cut` alive.
    pub fn leaf_below(self, cut: i32) -> [u64; PLANE_WORDS] {
        let row = |row: usize| {
            let room = cut - self.lane(0, row as i32);
            let columns = if self.right == 0 { room.signum() * LEAF_SIDE as i32 } else { room };
            (1 << columns.clamp(0, LEAF_SIDE as i32)) - 1_u64
        };
        array::from_fn(|word| row(2 * word) | row(2 * word + 1) << LEAF_SIDE)
    }

    /// A bit for each lane of a tile, from the lowest, that has a live cell in `rows`.
    fn occupied(self, rows: [u64; SIDE]) -> u128 {
        let lowest = *self.lanes(SIDE.ilog2()).start();
        let lanes = |(row, cells): (usize, u64)| {
            let cells = if self.right == 0 { (cells != 0).into() } else { u128::from(cells) };
            cells << (self.lane(0, row as i32) - lowest)
        };
        rows.into_iter().enumerate().map(lanes).fold(0, |all, lanes| all | lanes)
    }
}

#[derive(Clone, Copy, Default)]
struct Stream {
    first: i32,
    last: i32,
    /// A bit for each of [`SPEEDS`] that fits what is seen of the stream. Several do if it is seen
    /// only at a square's edge.
    speeds: u8,
}

/// The streams of a square that holds nothing else, in the order of their lanes.
#[derive(Clone, Copy, Default)]
pub(super) struct Traffic {
    streams: [Stream; PLANE_WORDS],
    count: usize,
}

impl Traffic {
    /// Finds the streams in a tile, by stepping it for one period. It returns `None` if the tile
    /// holds anything else. What is beyond the tile is unknown, so each generation is looked at one
    /// cell further from the edges.
    pub fn of_tile(
        start: [u64; SIDE],
        axis: Axis,
        (kernel, level): (&BitKernel, Level),
    ) -> Option<Self> {
        let inside = |margin: usize, cells: &dyn Fn(usize) -> u64| -> [u64; SIDE] {
            let (columns, rows) = (u64::MAX << (2 * margin) >> margin, margin..SIDE - margin);
            array::from_fn(|row| if rows.contains(&row) { cells(row) & columns } else { 0 })
        };
        let Windows(rows) = &mut Windows(start.map(|row| [row; _]));
        let (mut swept, mut end) = (start, start);
        for generation in 1..=PERIOD {
            kernel.step_windows(level, &mut rows[..SIDE + 2 - 2 * generation], 0, 1);
            end = inside(generation, &|row| rows[row - generation][0]);
            swept = array::from_fn(|row| swept[row] | end[row]);
        }
        let misfits: [u128; 5] = array::from_fn(|index| {
            let speed = SPEEDS.start() + index as i32;
            let moved = |row: usize| {
                let row = start[row.wrapping_add_signed((speed * axis.right) as isize)];
                row.rotate_left((speed * axis.down) as u32)
            };
            axis.occupied(inside(PERIOD, &|row| moved(row) ^ end[row]))
        });

        let (mut traffic, mut lanes) = (Self::default(), axis.occupied(swept));
        let lowest = *axis.lanes(SIDE.ilog2()).start();
        while lanes != 0 {
            let bit = lanes.trailing_zeros();
            let fits = |speeds, misfits: &u128| speeds << 1 | u8::from(misfits >> bit & 1 == 0);
            let (lane, speeds) = (lowest + bit as i32, misfits.iter().rev().fold(0, fits));
            traffic.add(Stream { first: lane, last: lane, speeds }, axis)?;
            lanes &= lanes - 1;
        }
        Some(traffic)
    }

    /// Adds the streams of a smaller square, whose lane 0 is this one's lane `offset`. It returns
    /// `None` if there are then too many, or if two of different speeds could meet.
    #[inline(always)]
    pub fn add_packed(
        &mut self,
        words: impl Iterator<Item = u64>,
        offset: i32,
        axis: Axis,
    ) -> Option<()> {
        let lane = |bits: u64| ((bits << (64 - LANE_BITS)) as i64 >> (64 - LANE_BITS)) as i32;
        for word in words.take_while(|&word| word != 0) {
            let [first, last] = [word, word >> LANE_BITS].map(|bits| lane(bits) + offset);
            self.add(Stream { first, last, speeds: (word >> (2 * LANE_BITS)) as u8 }, axis)?;
        }
        Some(())
    }

    pub fn len(&self) -> usize {
        self.count
    }

    /// The streams as the words of a leaf, so that the store can hash-cons them.
    pub fn packed(&self) -> [u64; PLANE_WORDS] {
        let lane = |lane: i32| lane as u64 & ((1 << LANE_BITS) - 1);
        let word = |it: &Stream| {
            lane(it.first) | lane(it.last) << LANE_BITS | u64::from(it.speeds) << (2 * LANE_BITS)
        };
        array::from_fn(|index| self.streams[..self.count].get(index).map_or(0, word))
    }

    /// Adds a stream, and makes one stream of it and all those that it could touch.
    #[inline(always)]
    fn add(&mut self, mut new: Stream, axis: Axis) -> Option<()> {
        let (streams, reach) = (&self.streams[..self.count], axis.reach());
        let start = streams.iter().take_while(|old| old.last + reach < new.first).count();
        let mut end = start;
        while let Some(old) = streams.get(end).filter(|old| old.first - reach <= new.last) {
            let (first, last) = (new.first.min(old.first), new.last.max(old.last));
            new = Stream { first, last, speeds: new.speeds & old.speeds };
            end += 1;
        }
        let count = self.count + 1 - (end - start);
        if new.speeds == 0 || count > self.streams.len() {
            return None;
        }
        if end != start + 1 && end != self.count {
            self.streams.copy_within(end..self.count, start + 1);
        }
        (self.streams[start], self.count) = (new, count);
        Some(())
    }

    /// The lanes before which to cut the square, so that no part holds streams that pass each other.
    /// What stands still goes with the stream after it.
    pub fn cuts(&self) -> impl Iterator<Item = i32> {
        let still = 1 << -SPEEDS.start();
        let moving = self.streams[..self.count].iter().filter(move |it| it.speeds & still == 0);
        let pairs = moving.clone().zip(moving.skip(1));
        pairs.filter(|(one, next)| one.speeds & next.speeds == 0).map(|(one, _)| one.last + 1)
    }
}
