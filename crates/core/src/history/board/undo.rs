//! The places that undo and redo return to.

use std::{collections::VecDeque, mem, sync::Arc};

use crate::{Commentary, Moment};

const MAX_STEPS: usize = 1 << 14;

/// A moment, together with the branch of the history that the board was on, and its commentary.
#[derive(Clone)]
pub(super) struct Place {
    pub moment: Moment,
    /// The first moment of the timeline's last segment.
    pub tip: Moment,
    pub commentary: Arc<Commentary>,
}

/// What the board did last, which decides whether the next action joins its undo step.
#[derive(Clone, Copy, Default, PartialEq)]
enum Latest {
    Edit,
    Step,
    #[default]
    Other,
}

#[derive(Default)]
pub(super) struct UndoStacks {
    /// In both stacks, the next place to return to is at the back.
    undo: VecDeque<Place>,
    redo: VecDeque<Place>,
    latest: Latest,
}

impl UndoStacks {
    pub fn note_edit(&mut self, before: Place) {
        self.push(before);
        self.latest = Latest::Edit;
    }

    /// Records that the board is stepping from `before`. Consecutive steps are undone together.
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

    /// Pops the place that an undo or a redo goes to, and pushes `here` onto the other stack.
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

    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.undo.iter().chain(&self.redo)
    }

    /// Drops the most distant eighth of the undo stack, or of the redo stack once that is all there
    /// is to drop. The next undo and redo are always kept. Returns whether anything was dropped.
    pub fn forget_some(&mut self) -> bool {
        let stack = if self.undo.len() > 1 { &mut self.undo } else { &mut self.redo };
        stack.drain(..stack.len().saturating_sub(1).div_ceil(8)).count() > 0
    }
}
