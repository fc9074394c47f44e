//! Access to the player's own board, which is the one that is saved, wherever it is.

use std::ops::{Deref, DerefMut};

use bevy::{ecs::system::SystemParam, prelude::*};
use lifelapse_core::{Deadline, RunId, Snapshot, Speed};
use lifelapse_film::Viewpoint;

use super::{Tabs, Waiting};
use crate::board::LiveBoard;

/// The board that is the player's, whether it is on screen or waiting.
#[derive(SystemParam)]
pub struct OwnBoard<'w> {
    live: ResMut<'w, LiveBoard>,
    waiting: ResMut<'w, Waiting>,
    pub tabs: ResMut<'w, Tabs>,
}

impl OwnBoard<'_> {
    /// The board's viewpoint and speed, if it is waiting. Otherwise they are in the resources.
    pub fn left_at(&self) -> Option<(Viewpoint, Speed)> {
        self.waiting.0.as_ref().map(|waiting| (waiting.viewpoint, waiting.timer.speed))
    }

    /// The run that each tab is on, in the order of the tabs.
    pub fn open_runs(&self) -> Vec<RunId> {
        self.tabs.all(self).map(|board| board.moment().run()).collect()
    }

    pub fn set_every_history_budget(&mut self, bytes: usize) {
        self.set_history_budget(bytes);
        self.tabs.others.iter_mut().for_each(|tab| tab.board.set_history_budget(bytes));
    }

    /// Calls [`Board::snapshot_by`](lifelapse_core::Board::snapshot_by) without marking the
    /// resource as changed.
    pub fn snapshot_by(&mut self, deadline: Deadline) -> Option<Snapshot> {
        match &mut self.waiting.bypass_change_detection().0 {
            Some(waiting) => waiting.board.snapshot_by(deadline),
            None => self.live.bypass_change_detection().snapshot_by(deadline),
        }
    }
}

impl Deref for OwnBoard<'_> {
    type Target = LiveBoard;

    fn deref(&self) -> &LiveBoard {
        self.waiting.0.as_ref().map_or(&self.live, |waiting| &waiting.board)
    }
}

impl DerefMut for OwnBoard<'_> {
    fn deref_mut(&mut self) -> &mut LiveBoard {
        match &mut self.waiting.0 {
            Some(waiting) => &mut waiting.board,
            None => &mut self.live,
        }
    }
}
