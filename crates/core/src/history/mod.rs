//! The past of a board, kept as edits and occasional snapshots, and replayed on demand.
//!
//! Each edit starts a *segment*, which is a stretch of generations in which only the rule acts. An
//! edit that is made after rewinding starts a second branch, so the segments of a run form a tree.
//! A segment's checkpoints and populations hold for every branch that passes through it.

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

/// The identity of a *run*, which is all that has happened to a board since it was cleared, filled
/// or opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RunId(SegmentId);

/// The identity of a segment. It is unique within the process, and greater than that of the
/// segment's parent.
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

    /// Returns the moment that is `generations` later with no further edits, or `None` if the
    /// generation count would overflow.
    pub fn later(self, generations: u64) -> Option<Self> {
        Some(self.at(self.generation.checked_add(generations)?))
    }

    /// Returns the moment at `generation` in the same segment.
    pub(crate) fn at(self, generation: u64) -> Self {
        Self { generation, ..self }
    }
}

#[derive(Clone)]
struct Segment {
    start: Moment,
    /// The moment just before `start`. It has an earlier generation if the generations in between
    /// are forgotten.
    parent: Option<Moment>,
    opening: Opening,
    /// The furthest generation that has been stepped to.
    reached: u64,
    /// The known populations, each after its generation, in order of generation.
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
        // The size is doubled because the nodes of a B-tree map are about half full.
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
/// The size of a history grows with the edits made, and not with the generations stepped. A clone
/// shares its cells with the original, and can be sent to another thread.
#[derive(Clone, Default)]
pub struct History {
    segments: BTreeMap<SegmentId, Segment>,
    pub(crate) checkpoints: Checkpoints,
    /// The memory that the segments take.
    segment_bytes: usize,
    /// The number of populations that have been recorded since they were last thinned.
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

    /// The memory that the history takes, in bytes.
    pub fn bytes(&self) -> usize {
        self.segment_bytes + self.checkpoints.bytes()
    }

    /// Starts a segment from `snapshot`. Without a `parent` it begins a new run, and with one it
    /// continues that run after a forgotten stretch.
    pub(crate) fn push_snapshot(&mut self, parent: Option<Moment>, snapshot: Snapshot) -> Moment {
        let (generation, population) = (snapshot.generation(), snapshot.population());
        self.push(parent, generation, Opening::Snapshot(snapshot), Some(population))
    }

    /// Starts a segment by applying `edits` at `parent`. `population` is the population after them,
    /// if that is known.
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

    /// Returns the segment of `moment` and its ancestors, latest first. Each comes with its last
    /// moment on the path to `moment`.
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
