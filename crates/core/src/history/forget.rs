//! Dropping the oldest segments, when edits alone outgrow the budget.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{History, Moment, Opening, Segment};
use crate::Snapshot;

impl History {
    /// What thinning cannot free.
    pub(crate) fn fixed_bytes(&self) -> usize {
        let anchors = self.checkpoints.anchors().map(|(_, snapshot)| snapshot.bytes());
        self.segment_bytes + anchors.sum::<usize>()
    }

    /// The states that `path` starts from, which come on top of the budget: the run's first, and
    /// any after what is forgotten.
    pub(crate) fn exempt_bytes(&self, path: &[Moment]) -> usize {
        let segments = path.iter().filter_map(|start| self.segments.get(&start.segment));
        segments.filter_map(Segment::snapshot).map(Snapshot::bytes).sum()
    }

    /// Drops every segment that does not lead to one of `tips`.
    pub(crate) fn sweep(&mut self, tips: impl Iterator<Item = Moment>) {
        let mut wanted = FxHashSet::default();
        for tip in tips {
            let mut ancestors = self.ancestry(tip).map(|(segment, _)| segment.start.segment);
            ancestors.all(|id| wanted.insert(id));
        }
        self.segments.retain(|id, _| wanted.contains(id));
        self.segment_bytes = self.segments.values().map(Segment::bytes).sum();
        let segments = &self.segments;
        self.checkpoints.retain(|moment| {
            let segment = segments.get(&moment.segment);
            segment.is_some_and(|segment| segment.snapshot().is_none() || segment.start < moment)
        });
    }

    /// Makes the way to `tip` leap from the run's start to an anchor that comes before all of
    /// `kept`. What lay between then leads nowhere, and can be swept.
    pub(crate) fn cut_short(&mut self, tip: Moment, kept: impl Iterator<Item = Moment>) {
        let ends: FxHashMap<_, _> = self.ancestry(tip).map(|(_, end)| (end.segment, end)).collect();
        // Where each other branch leaves the way. Parents come first.
        let mut forks = FxHashMap::default();
        for (id, segment) in self.segments.iter().filter(|(id, _)| !ends.contains_key(id)) {
            let fork = segment.parent.map(|parent| *forks.get(&parent.segment).unwrap_or(&parent));
            forks.extend(fork.map(|fork| (*id, fork)));
        }
        let in_run = kept.filter(|moment| moment.run == tip.run);
        let floor = in_run.map(|moment| *forks.get(&moment.segment).unwrap_or(&moment)).min();
        let anchors = self.checkpoints.anchors().filter(|&(anchor, _)| {
            Some(anchor) <= floor && ends.get(&anchor.segment).is_some_and(|&end| anchor <= end)
        });
        let anchors: Vec<_> =
            anchors.map(|(anchor, snapshot)| (anchor, snapshot.clone())).collect();

        for (anchor, snapshot) in anchors {
            let way: Vec<_> =
                self.ancestry(anchor).map(|(segment, end)| (segment.start, end)).collect();
            let Some(&(first, _)) = way.last() else { continue };
            // What was drawn before the first step is part of the start.
            let start_end = way.iter().find(|(start, _)| start.generation == first.generation);
            let parent = match start_end {
                _ if anchor.generation == first.generation => None,
                // It ends before the next edit's generation, which would show without that edit.
                Some(&(_, end)) if end.segment != anchor.segment => {
                    let next = way.iter().rfind(|(start, _)| start.generation > first.generation);
                    next.map(|(next, _)| end.at(end.generation.min(next.generation - 1)))
                }
                _ => continue,
            };
            if let Some(segment) = self.segments.get_mut(&anchor.segment) {
                segment.start = anchor;
                segment.parent = parent;
                segment.opening = Opening::Snapshot(snapshot);
                segment.populations.retain(|&(generation, _)| generation >= anchor.generation);
            }
        }
    }
}
