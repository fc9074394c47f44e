//! The places that undo and redo return to.

use std::{collections::VecDeque, mem};

use crate::Moment;

const MAX_STEPS: usize = 1 << 14;

/// A moment, and the future that it had.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub moment: Moment,
    /// The first moment of the timeline's last segment.
    pub tip: Moment,
}

/// What the board did last.
#[derive(Clone, Copy, Default, PartialEq)]
enum Latest {
    Edit,
    Step,
    #[default]
    Other,
}

#[derive(Default)]
pub(super) struct UndoStacks {
    /// In both, the next to be used is at the back.
    undo: VecDeque<Place>,
    redo: VecDeque<Place>,
    latest: Latest,
}

impl UndoStacks {
    pub fn note_edit(&mut self, before: Place) {
        self.push(before);
        self.latest = Latest::Edit;
    }

    /// Steps in a row are undone together.
    pub fn note_step(&mut self, before: Place) {
        if mem::replace(&mut self.latest, Latest::Step) != Latest::Step {
            self.push(before);
        }
    }

    pub fn note_seek(&mut self) {
        self.latest = Latest::Other;
    }

    pub fn is_amendable(&self) -> bool {
        self.latest == Latest::Edit
    }

    fn push(&mut self, place: Place) {
        if self.undo.len() == MAX_STEPS {
            self.undo.pop_front();
        }
        self.undo.push_back(place);
        self.redo.clear();
    }

    pub fn next(&self, is_undo: bool) -> Option<Moment> {
        if is_undo { &self.undo } else { &self.redo }.back().map(|place| place.moment)
    }

    /// Takes the place to undo or redo to, and leaves `here` for the way back.
    pub fn swap(&mut self, is_undo: bool, here: Place) -> Option<Place> {
        let (from, to) = if is_undo {
            (&mut self.undo, &mut self.redo)
        } else {
            (&mut self.redo, &mut self.undo)
        };
        let there = from.pop_back()?;
        to.push_back(here);
        Some(there)
    }

    pub fn places(&self) -> impl Iterator<Item = Place> + '_ {
        self.undo.iter().chain(&self.redo).copied()
    }

    /// Drops the furthest eighth, but never the next undo or redo. Says whether there were any.
    pub fn forget_some(&mut self) -> bool {
        let stack = if self.undo.len() > 1 { &mut self.undo } else { &mut self.redo };
        stack.drain(..stack.len().saturating_sub(1).div_ceil(8)).count() > 0
    }
}
