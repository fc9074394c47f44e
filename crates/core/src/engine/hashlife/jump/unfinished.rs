//! What a stopped jump had found out about the squares that it was working on.
//!
//! A memo that cannot grow drops any result in time, and a collection drops them all. Without this, a jump
//! that is stopped often might then never get further.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use crate::cells::tree::{CLAIMED, Id, Quad, ids, quad};

/// The results of the five squares between a square's children, and of the four that come after them.
pub(in crate::engine::hashlife) type Parts = ([Id; 5], [Id; 4]);

pub(in crate::engine::hashlife) struct Stopped {
    pub quad: Quad,
    pub level: u32,
    pub parts: Parts,
}

#[derive(Default)]
pub(in crate::engine::hashlife) struct Unfinished {
    /// Those of the last stop, which are passed over unless they are [kept](Self::keep).
    latest: Vec<Stopped>,
    /// With whether a thread has taken each up again.
    squares: FxHashMap<Quad, (Stopped, AtomicBool)>,
    /// By level, how many no thread has.
    waiting: Vec<AtomicU32>,
}

impl Unfinished {
    #[inline(always)]
    pub fn has_level(&self, level: u32) -> bool {
        self.waiting.get(level as usize).is_some_and(|count| count.load(Relaxed) > 0)
    }

    pub fn take_up(&self, quad: Quad) -> Option<Parts> {
        let (square, is_taken) = self.squares.get(&quad)?;
        if !is_taken.swap(true, Relaxed) {
            self.waiting[square.level as usize].fetch_sub(1, Relaxed);
        }
        Some(square.parts)
    }

    /// Puts `stopped` in the place of those that were taken up.
    pub fn update(&mut self, stopped: Vec<Stopped>) {
        self.squares.retain(|_, (_, is_taken)| !*is_taken.get_mut());
        self.latest = stopped;
        // What came from here is not in the memo.
        if !self.waiting.is_empty() {
            self.keep();
        }
    }

    /// Has the jump go on from the latest too. That takes longer than finding their parts in the memo.
    pub fn keep(&mut self) {
        for square in self.latest.drain(..) {
            let level = square.level as usize;
            self.waiting.resize_with(self.waiting.len().max(level + 1), AtomicU32::default);
            if self.squares.insert(square.quad, (square, false.into())).is_none() {
                *self.waiting[level].get_mut() += 1;
            }
        }
    }

    /// Those of the squares that are kept.
    pub fn children(&self) -> impl Iterator<Item = Id> {
        self.squares.keys().flat_map(|&quad| ids(quad))
    }

    pub fn results(&self) -> impl Iterator<Item = Id> {
        let parts = self.squares.values().map(|(square, _)| square.parts);
        parts.flat_map(|(five, four)| five.into_iter().chain(four)).filter(|&id| id < CLAIMED)
    }

    pub fn rename(&mut self, new_id: impl Fn(Id) -> Id) {
        let new_id = |id| if id < CLAIMED { new_id(id) } else { id };
        let renamed = self.squares.drain().map(|(_, (square, _))| Stopped {
            quad: quad(ids(square.quad).map(new_id)),
            parts: (square.parts.0.map(new_id), square.parts.1.map(new_id)),
            ..square
        });
        *self = Self { latest: renamed.collect(), ..Self::default() };
        self.keep();
    }
}
