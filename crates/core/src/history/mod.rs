//! The past of a board, kept as edits and occasional snapshots, and replayed on demand.
//!
//! An edit starts a *segment*, in which only the rule acts. An edit made in the past starts a second
//! branch, so segments form a tree for each run. Whatever is learnt about a segment, its snapshots
//! and populations, holds for every branch that passes through it.

mod board;
mod checkpoints;
mod forget;
mod replay;
mod timeline;

use std::{
    collections::BTreeMap,
    iter,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use self::checkpoints::Checkpoints;
pub(crate) use self::replay::Cursor;
pub use self::{
    board::{Board, StoredRun},
    replay::Replay,
    timeline::{Change, Timeline},
};
use crate::{Edit, Snapshot};

/// Names a run: what has happened to a board since it was cleared, filled or opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunId(SegmentId);

/// Unique in the process, and greater than its parent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SegmentId(u64);

impl SegmentId {
    fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Relaxed))
    }
}

/// A point in a [`History`]. Along one timeline, later moments compare greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Moment {
    run: RunId,
    pub(crate) segment: SegmentId,
    generation: u64,
}

impl Moment {
    /// The run that this is a moment of.
    pub fn run(self) -> RunId {
        self.run
    }

    /// The generation count at this moment.
    pub fn generation(self) -> u64 {
        self.generation
    }

    /// So many generations on, with no more edits, unless the count would overflow.
    pub fn later(self, generations: u64) -> Option<Self> {
        Some(self.at(self.generation.checked_add(generations)?))
    }

    /// Another generation of the same segment.
    pub(crate) fn at(self, generation: u64) -> Self {
        Self { generation, ..self }
    }
}

#[derive(Clone)]
struct Segment {
    start: Moment,
    /// The moment before `start`. Its generation is earlier if what lay between is forgotten.
    parent: Option<Moment>,
    opening: Opening,
    /// The furthest generation that has been stepped to.
    reached: u64,
    /// Generations and their populations, in order.
    populations: Vec<(u64, u128)>,
}

/// How a segment's first state comes about.
#[derive(Clone)]
enum Opening {
    Snapshot(Snapshot),
    Edits(Arc<[Edit]>),
}

impl Segment {
    /// The segment's first state, if that is stored and not made by edits.
    fn snapshot(&self) -> Option<&Snapshot> {
        match &self.opening {
            Opening::Snapshot(snapshot) => Some(snapshot),
            Opening::Edits(_) => None,
        }
    }

    fn bytes(&self) -> usize {
        // A map's nodes are about half full.
        2 * size_of::<Self>()
            + match &self.opening {
                Opening::Snapshot(snapshot) => snapshot.bytes(),
                Opening::Edits(edits) => edits.iter().map(Edit::bytes).sum(),
            }
            + self.populations.capacity() * size_of::<(u64, u128)>()
    }
}

/// Every moment of a board that can be shown again.
///
/// Its size follows the edits made and not the generations stepped. A clone shares the cells, and
/// can go to another thread.
#[derive(Clone, Default)]
pub struct History {
    segments: BTreeMap<SegmentId, Segment>,
    pub(crate) checkpoints: Checkpoints,
    /// What the segments take.
    segment_bytes: usize,
    /// Populations noted since they were last thinned.
    new_populations: usize,
}

impl History {
    /// Whether a [`Replay`] can reach `moment`.
    pub fn holds(&self, moment: Moment) -> bool {
        self.segments.get(&moment.segment).is_some_and(|segment| segment.start <= moment)
    }

    /// Whether any of `run` is remembered.
    pub fn holds_run(&self, run: RunId) -> bool {
        self.segments.range(run.0..).any(|(_, segment)| segment.start.run == run)
    }

    /// The memory taken.
    pub fn bytes(&self) -> usize {
        self.segment_bytes + self.checkpoints.bytes()
    }

    /// Starts a segment from `snapshot`: a new run, or a leap from `parent` over what is unknown.
    pub(crate) fn push_snapshot(&mut self, parent: Option<Moment>, snapshot: Snapshot) -> Moment {
        let (generation, population) = (snapshot.generation(), snapshot.population());
        self.push(parent, generation, Opening::Snapshot(snapshot), Some(population))
    }

    /// Starts a segment by editing `parent`, which leaves `population` cells, if that is known.
    pub(crate) fn push_edits(
        &mut self,
        parent: Moment,
        edits: Vec<Edit>,
        population: Option<u128>,
    ) -> Moment {
        self.push(Some(parent), parent.generation, Opening::Edits(edits.into()), population)
    }

    fn push(
        &mut self,
        parent: Option<Moment>,
        generation: u64,
        opening: Opening,
        population: Option<u128>,
    ) -> Moment {
        let id = SegmentId::next();
        let start = Moment { run: parent.map_or(RunId(id), Moment::run), segment: id, generation };
        let populations = Vec::from_iter(population.map(|population| (generation, population)));
        let segment = Segment { start, parent, opening, reached: generation, populations };
        self.segment_bytes += segment.bytes();
        self.segments.insert(id, segment);
        start
    }

    pub(crate) fn absorb(&mut self, mut other: Self) {
        self.segments.append(&mut other.segments);
        self.segment_bytes += other.segment_bytes;
        self.checkpoints.absorb(other.checkpoints);
    }

    pub(crate) fn note_reached(&mut self, moment: Moment) {
        if let Some(segment) = self.segments.get_mut(&moment.segment) {
            segment.reached = segment.reached.max(moment.generation);
        }
    }

    /// The segment of `moment` and those before it, latest first, each with the last moment in it
    /// that leads there.
    fn ancestry(&self, moment: Moment) -> impl Iterator<Item = (&Segment, Moment)> {
        let find = |moment: Moment| Some((self.segments.get(&moment.segment)?, moment));
        iter::successors(find(moment), move |(segment, _)| find(segment.parent?))
    }

    /// The first moment of each segment that leads to `tip`, in order.
    pub(crate) fn path_to(&self, tip: Moment) -> Vec<Moment> {
        let mut path: Vec<_> = self.ancestry(tip).map(|(segment, _)| segment.start).collect();
        path.reverse();
        path
    }
}

impl std::fmt::Debug for History {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("History").field("bytes", &self.bytes()).finish_non_exhaustive()
    }
}
