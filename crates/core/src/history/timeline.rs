//! Timelines. A timeline is one branch of a run, from its start to the furthest generation reached.

use std::{ops::Range, sync::Arc};

use super::{History, Moment, Opening, Segment};
use crate::Edit;

/// The fewest populations that a long timeline keeps. It can have up to about three times as many
/// before they are thinned.
const POPULATIONS: u64 = 2048;

/// A plot does not join two populations that are further apart than the timeline's length divided
/// by this, since the line between them would be a visible guess.
const JOINED_SHARE: u64 = 16;

/// A place in a timeline where the cells do not follow from those before by the rule alone.
#[derive(Clone, Debug)]
pub struct Change {
    /// The moment just after the change.
    pub moment: Moment,
    /// The last generation that can be shown before the change.
    pub after: u64,
    /// The edits that were made. This is `None` if the change is a leap over forgotten generations.
    pub edits: Option<Arc<[Edit]>>,
}

/// The past and the known future of a [`Board`](crate::Board).
#[derive(Clone, Copy)]
pub struct Timeline<'a> {
    pub(crate) history: &'a History,
    /// The first moment of each segment. There is always at least one.
    pub(crate) path: &'a [Moment],
}

impl<'a> Timeline<'a> {
    /// The generation that the run started at.
    pub fn first(self) -> u64 {
        self.path[0].generation
    }

    /// The furthest generation reached.
    pub fn last(self) -> u64 {
        self.segments().next_back().map_or(self.first(), |segment| segment.reached)
    }

    /// Returns the moment of `generation`, after any edits made in it. The generation may be beyond
    /// the [`last`](Self::last). If it is before the start or is forgotten, the result is the next
    /// moment that can be shown.
    pub fn moment_at(self, generation: u64) -> Moment {
        let generation = generation.max(self.first());
        let later = self.path.partition_point(|start| start.generation <= generation);
        match self.path.get(later).and_then(|next| self.gap_before(*next)) {
            Some(gap) if gap.contains(&generation) => self.moment_at(gap.end),
            _ => self.path[later - 1].at(generation),
        }
    }

    /// The stretches of generations that cannot be shown again, in order.
    pub fn forgotten(self) -> impl Iterator<Item = Range<u64>> + 'a {
        self.path
            .iter()
            .filter_map(move |&start| self.gap_before(start))
            .filter(|gap| !gap.is_empty())
    }

    fn gap_before(self, start: Moment) -> Option<Range<u64>> {
        let parent = self.history.segments.get(&start.segment)?.parent?;
        Some(parent.generation.checked_add(1)?..start.generation)
    }

    /// The last generation that follows from `generation` by stepping alone, if an edit or a
    /// forgotten stretch comes after it.
    pub fn break_after(self, generation: u64) -> Option<u64> {
        Some(self.changes().find(|change| change.moment.generation > generation)?.after)
    }

    /// Each change after the run's first generation, in order.
    pub fn changes(self) -> impl Iterator<Item = Change> + 'a {
        let later = self.segments().filter(move |it| it.start.generation > self.first());
        later.filter_map(|Segment { start, parent, opening, .. }| {
            let edits = match opening {
                Opening::Edits(edits) => Some(Arc::clone(edits)),
                Opening::Snapshot(_) => None,
            };
            let after = parent.as_ref()?.generation.min(start.generation - 1);
            Some(Change { moment: *start, after, edits })
        })
    }

    /// The generation of each edit, in order.
    pub fn edits(self) -> impl Iterator<Item = u64> + 'a {
        self.path[1..].iter().map(|start| start.generation)
    }

    /// Returns generations with their populations, in order. Populations are sampled as the board
    /// steps, so a fast or long run has them for only some generations.
    pub fn populations(self) -> impl Iterator<Item = (u64, u128)> + 'a {
        let ends = self.segments().skip(1).map(|next| {
            next.parent.map_or(0, |end| (end.generation + 1).min(next.start.generation))
        });
        self.segments().zip(ends.map(Some).chain([None])).flat_map(|(segment, end)| {
            let samples = segment.populations.iter().copied();
            samples.take_while(move |&(generation, _)| end.is_none_or(|end| generation < end))
        })
    }

    /// Returns the [`populations`](Self::populations) in stretches that a plot may draw as one
    /// curve. Between two stretches, the generations are forgotten or no population was sampled for
    /// a long way.
    pub fn population_curves(self) -> Vec<Vec<(u64, u128)>> {
        let longest_step = ((self.last() - self.first()) / JOINED_SHARE).max(1);
        let forgotten = Vec::from_iter(self.forgotten());
        let populations = Vec::from_iter(self.populations());
        let is_joined = |&(from, _): &(u64, u128), &(to, _): &(u64, u128)| {
            to - from <= longest_step
                && !forgotten.iter().any(|gap| from < gap.end && gap.start < to)
        };
        populations.chunk_by(is_joined).map(Vec::from).collect()
    }

    fn segments(self) -> impl DoubleEndedIterator<Item = &'a Segment> {
        self.path.iter().filter_map(|start| self.history.segments.get(&start.segment))
    }
}

impl History {
    /// Adds a stored population at `moment`, unless its segment already has one for that generation
    /// or a later one.
    pub(crate) fn restore_population(&mut self, moment: Moment, population: u128) {
        let Some(segment) = self.segments.get_mut(&moment.segment) else { return };
        if segment.populations.last().is_none_or(|&(last, _)| last < moment.generation) {
            self.segment_bytes -= segment.bytes();
            segment.populations.push((moment.generation, population));
            self.segment_bytes += segment.bytes();
        }
    }

    /// Records the population at `moment`, which lies on `path`, unless that of a nearby generation
    /// is already known.
    pub(crate) fn note_population(
        &mut self,
        path: &[Moment],
        moment: Moment,
        population: impl FnOnce() -> u128,
    ) {
        let timeline = Timeline { history: self, path };
        let spacing = ((timeline.last() - timeline.first()) / POPULATIONS).max(1);
        let Some(segment) = self.segments.get_mut(&moment.segment) else { return };
        let samples = &segment.populations;
        let index = samples.partition_point(|&(generation, _)| generation < moment.generation);
        let mut neighbours = samples[index.saturating_sub(1)..].iter().take(2);
        if neighbours.any(|&(generation, _)| generation.abs_diff(moment.generation) < spacing) {
            return;
        }
        self.segment_bytes -= segment.bytes();
        segment.populations.insert(index, (moment.generation, population()));
        self.segment_bytes += segment.bytes();

        self.new_populations += 1;
        if self.new_populations as u64 >= POPULATIONS {
            self.new_populations = 0;
            for start in path {
                let Some(segment) = self.segments.get_mut(&start.segment) else { continue };
                segment.populations.dedup_by_key(|(generation, _)| *generation / spacing);
            }
        }
    }
}

impl std::fmt::Debug for Timeline<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Timeline")
            .field("first", &self.first())
            .field("last", &self.last())
            .finish_non_exhaustive()
    }
}
