//! Forgetting the oldest segments of a history, when its edits alone outgrow the memory budget.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{History, Moment, Opening, Segment};
use crate::Snapshot;

impl History {
    /// The memory that thinning cannot free, which is that of the segments and the anchors.
    pub(crate) fn fixed_bytes(&self) -> usize {
        let anchors = self.checkpoints.anchors().map(|(_, snapshot)| snapshot.bytes());
        self.segment_bytes + anchors.sum::<usize>()
    }

    /// The memory of the snapshots that `path` starts from, which does not count against the
    /// budget. They are the run's first state, and the state after each forgotten stretch.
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

    /// Shortens the path to `tip`, so that it leaps from the run's start to an anchor that comes
    /// before every moment in `kept`. The segments in between then lead nowhere, and
    /// [`sweep`](Self::sweep) drops them.
    pub(crate) fn cut_short(&mut self, tip: Moment, kept: impl Iterator<Item = Moment>) {
        let ends: FxHashMap<_, _> = self.ancestry(tip).map(|(_, end)| (end.segment, end)).collect();
        // This finds where each other branch forks from the path to `tip`. One pass is enough,
        // since a parent's id is less than its children's.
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
            // Edits that were made before the first step are kept as part of the run's start.
            let start_end = way.iter().find(|(start, _)| start.generation == first.generation);
            let parent = match start_end {
                _ if anchor.generation == first.generation => None,
                // The kept start must end before the generation of the next edit, which would
                // otherwise be shown without that edit.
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
