//! The partial results of the squares that a jump was working on when it stopped.
//!
//! A memo that cannot grow drops every result sooner or later, and a garbage collection drops them
//! all. Without this record, a jump that is stopped often might never get any further.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use crate::cells::tree::{CLAIMED, Id, Quad, ids, quad};

/// The partial results of one square: those of the five squares between its children, and those of
/// its four quarters.
pub(in crate::engine::hashlife) type Parts = ([Id; 5], [Id; 4]);

pub(in crate::engine::hashlife) struct Stopped {
    pub quad: Quad,
    pub level: u32,
    pub parts: Parts,
}

#[derive(Default)]
pub(in crate::engine::hashlife) struct Unfinished {
    /// The squares of the latest stop. They are ignored unless [`keep`](Self::keep) is called.
    latest: Vec<Stopped>,
    /// The kept squares, each with whether a thread has resumed it.
    squares: FxHashMap<Quad, (Stopped, AtomicBool)>,
    /// For each level, the number of kept squares that no thread has resumed.
    waiting: Vec<AtomicU32>,
}

impl Unfinished {
    #[inline(always)]
    pub fn has_level(&self, level: u32) -> bool {
        self.waiting.get(level as usize).is_some_and(|count| count.load(Relaxed) > 0)
    }

    pub fn has(&self, quad: Quad) -> bool {
        self.squares.contains_key(&quad)
    }

    pub fn take_up(&self, quad: Quad) -> Option<Parts> {
        let (square, is_taken) = self.squares.get(&quad)?;
        if !is_taken.swap(true, Relaxed) {
            self.waiting[square.level as usize].fetch_sub(1, Relaxed);
        }
        Some(square.parts)
    }

    /// Forgets the squares that threads have resumed, and records the squares that have just
    /// `stopped`.
    pub fn update(&mut self, stopped: Vec<Stopped>) {
        self.squares.retain(|_, (_, is_taken)| !*is_taken.get_mut());
        self.latest = stopped;
        // Results that were resumed from here are not in the memo, so once any square is kept, all
        // later ones must be.
        if !self.waiting.is_empty() {
            self.keep();
        }
    }

    /// Makes the jump resume from the squares of the latest stop too. That is slower than finding
    /// their parts in the memo, so it is done only when the memo may lose them.
    pub fn keep(&mut self) {
        for square in self.latest.drain(..) {
            let level = square.level as usize;
            self.waiting.resize_with(self.waiting.len().max(level + 1), AtomicU32::default);
            if self.squares.insert(square.quad, (square, false.into())).is_none() {
                *self.waiting[level].get_mut() += 1;
            }
        }
    }

    /// The children of the kept squares, which a garbage collection must not drop.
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
