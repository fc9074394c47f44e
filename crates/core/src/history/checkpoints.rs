//! Checkpoints, which are snapshots that are kept only to make seeking faster, and the choice of
//! which to drop.

use std::{collections::BTreeMap, time::Duration};

use super::Moment;
use crate::Snapshot;

/// The most checkpoints that are kept. With this many, replaying to any moment takes a few percent
/// of the work that has been done since that moment.
const MAX_CHECKPOINTS: usize = 256;

#[derive(Clone)]
struct Checkpoint {
    snapshot: Snapshot,
    /// The stepping time from the previous checkpoint to this one.
    gap: Duration,
    /// The value of [`Checkpoints::clock`] when this checkpoint was taken.
    taken: Duration,
    /// Whether this checkpoint is an *anchor*, which is never thinned, so that the edits before it
    /// can later be forgotten.
    is_anchor: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Checkpoints {
    by_moment: BTreeMap<Moment, Checkpoint>,
    /// The total stepping time that has been reported with checkpoints, by which their ages are
    /// measured.
    clock: Duration,
}

impl Checkpoints {
    /// Adds a checkpoint that took `gap` of stepping time to reach from the previous one.
    pub fn insert(&mut self, moment: Moment, snapshot: Snapshot, gap: Duration, is_anchor: bool) {
        self.clock += gap;
        if let Some(known) = self.by_moment.get_mut(&moment) {
            return known.is_anchor |= is_anchor;
        }
        if let Some((_, next)) = self.by_moment.range_mut(moment..=moment.at(u64::MAX)).next() {
            next.gap = next.gap.saturating_sub(gap);
        }
        self.by_moment.insert(moment, Checkpoint { snapshot, gap, taken: self.clock, is_anchor });
    }

    pub fn absorb(&mut self, mut other: Self) {
        self.by_moment.append(&mut other.by_moment);
    }

    /// Returns the latest checkpoint at or before `moment` in the same segment.
    pub fn before(&self, moment: Moment) -> Option<(Moment, &Snapshot)> {
        let (found, checkpoint) = self.by_moment.range(moment.at(0)..=moment).next_back()?;
        Some((*found, &checkpoint.snapshot))
    }

    pub(super) fn anchors(&self) -> impl Iterator<Item = (Moment, &Snapshot)> {
        let anchors = self.by_moment.iter().filter(|(_, checkpoint)| checkpoint.is_anchor);
        anchors.map(|(moment, checkpoint)| (*moment, &checkpoint.snapshot))
    }

    pub(super) fn retain(&mut self, is_wanted: impl Fn(Moment) -> bool) {
        self.by_moment.retain(|&moment, _| is_wanted(moment));
    }

    pub fn bytes(&self) -> usize {
        self.by_moment.values().map(|checkpoint| checkpoint.snapshot.bytes()).sum()
    }

    /// Drops checkpoints until there are at most [`MAX_CHECKPOINTS`] and they take at most `bytes`,
    /// or until only anchors are left.
    ///
    /// Each time, it drops the checkpoint whose loss leaves the smallest gap for its age. This
    /// keeps the recent past dense, and the replay to any moment a small share of the work done
    /// since. The furthest checkpoint is dropped last, since returning to the end of the timeline
    /// depends on it.
    pub fn thin(&mut self, bytes: usize) {
        while self.by_moment.len() > MAX_CHECKPOINTS || self.bytes() > bytes {
            let next_gaps = self.by_moment.values().skip(1).map(|next| next.gap);
            let costs = self.by_moment.iter().zip(next_gaps.chain([Duration::MAX])).filter_map(
                |((&moment, checkpoint), next_gap)| {
                    let age =
                        self.clock.saturating_sub(checkpoint.taken) + Duration::from_micros(1);
                    let cost = checkpoint.gap.saturating_add(next_gap).div_duration_f64(age);
                    // A checkpoint that exceeds the budget by itself is dropped first, so that it
                    // does not push out all the others.
                    let cost = if checkpoint.snapshot.bytes() > bytes { -1.0 } else { cost };
                    (!checkpoint.is_anchor).then_some((moment, checkpoint.gap, cost))
                },
            );
            let Some((moment, gap, _)) = costs.min_by(|a, b| a.2.total_cmp(&b.2)) else { return };
            self.by_moment.remove(&moment);
            if let Some((_, next)) = self.by_moment.range_mut(moment..).next() {
                next.gap += gap;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cell, CellRect, History, Rule, Soup};

    #[test]
    fn a_long_run_keeps_few_snapshots_with_the_recent_ones_dense() {
        let (empty, mut checkpoints) = (Snapshot::empty(Rule::LIFE), Checkpoints::default());
        let start = History::default().push_snapshot(None, empty.clone());
        for generation in 1..=10_000 {
            let gap = Duration::from_millis(5);
            checkpoints.insert(start.at(generation), empty.clone(), gap, false);
            checkpoints.thin(usize::MAX);
        }
        assert_eq!(checkpoints.by_moment.len(), MAX_CHECKPOINTS);
        for generation in 0..=10_000 {
            let found = checkpoints.before(start.at(generation)).map_or(0, |(at, _)| at.generation);
            assert!(generation - found <= (10_000 - generation) / 16, "{generation} from {found}");
        }
    }

    fn soup(side: u32) -> Snapshot {
        Soup::new(CellRect::around(Cell::default(), side, side), 0.5, 0)
            .generate(Rule::LIFE)
            .unwrap()
    }

    /// Simulates a run to generation 100,000 with room for only eight snapshots. Returns its
    /// checkpoints, its first moment and that room in bytes.
    fn cramped_run(cells: &Snapshot) -> (Checkpoints, Moment, usize) {
        let (mut checkpoints, room) = (Checkpoints::default(), 8 * cells.bytes());
        let start = History::default().push_snapshot(None, cells.clone());
        for step in 1..=100 {
            checkpoints.insert(start.at(1000 * step), cells.clone(), Duration::from_secs(1), false);
            checkpoints.thin(room);
        }
        (checkpoints, start, room)
    }

    #[test]
    fn time_spent_in_the_past_leaves_a_way_back_to_the_end() {
        let cells = soup(10);
        let (mut checkpoints, start, room) = cramped_run(&cells);
        for generation in 40_001..40_100 {
            checkpoints.insert(start.at(generation), cells.clone(), Duration::from_secs(1), false);
            checkpoints.thin(room);
        }
        let nearest = checkpoints.before(start.at(100_000)).unwrap().0.generation;
        assert_eq!(nearest, 100_000);
    }

    #[test]
    fn a_snapshot_that_cannot_fit_costs_no_other() {
        let (mut checkpoints, start, room) = cramped_run(&soup(10));
        checkpoints.insert(start.at(100_001), soup(1000), Duration::from_secs(1), false);
        checkpoints.thin(room);
        assert_eq!(checkpoints.by_moment.len(), 8);
    }
}
