//! Counting the objects in the *ash*, which is what a soup leaves once it repeats.
//!
//! Objects are separated by their *envelope*, the cells that are alive in any phase, so that the
//! parts stay apart in every phase.

use super::{
    arena::{Arena, STEP},
    cluster::Finder,
    grid::{ones, rows_of},
    known::Known,
    patch::Patch,
};
use crate::search::tally::{Code, Codes};

pub struct Ash<'a> {
    /// The settled arena. Its envelope must cover a whole period, and its `occupied` must have been
    /// tightened.
    pub arena: &'a mut Arena,
    pub period: u64,
    pub finder: &'a mut Finder,
    pub known: &'a mut Known,
    pub codes: &'a mut Codes,
}

impl Ash<'_> {
    /// Appends the ash's objects to `objects`, or returns `None` if they are too hard to count.
    /// This uses up the arena's cells.
    #[inline(always)]
    pub fn count(mut self, objects: &mut Vec<Code>) -> Option<()> {
        let before = objects.len();
        if self.period == STEP && self.count_islands(objects).is_some() {
            return Some(());
        }
        objects.truncate(before);
        self.count_clusters(objects)
    }

    /// Counts the ash island by island. That succeeds if each island behaves the same alone, as it
    /// nearly always does. It suits a cache better than counting clusters, because there are few
    /// kinds of island but no end to the ways in which they can lie near each other.
    #[inline(always)]
    fn count_islands(&mut self, objects: &mut Vec<Code>) -> Option<()> {
        // Nothing changed in the last step, so `previous` is a copy of the cells that can be used
        // up.
        let Arena { previous: cells, envelope, occupied, .. } = self.arena;
        for (strip, groups) in occupied.strips() {
            for group in ones(groups) {
                while let Some((y, seeds)) = cells.first_row(strip, group) {
                    let found = match Patch::take_island(envelope, cells, (strip, y), seeds) {
                        Some(patch) => self.known.patch(patch, self.codes),
                        None => {
                            let island =
                                self.finder.grow::<1>(envelope, (strip, y), seeds, usize::MAX)?;
                            self.known.island(island.take_with_envelope(cells)?, self.codes)
                        }
                    };
                    found?.iter().for_each(|&code| objects.push(code));
                }
            }
        }
        Some(())
    }

    fn count_clusters(&mut self, objects: &mut Vec<Code>) -> Option<()> {
        let Arena { cells, envelope, occupied, .. } = self.arena;
        for (strip, groups) in occupied.strips() {
            for y in rows_of(groups) {
                while let seeds @ 1.. = cells.row(strip, y) {
                    let Some(cluster) =
                        self.finder.grow::<2>(envelope, (strip, y), seeds, usize::MAX)
                    else {
                        let rest = cells.live_cells(occupied).into_iter().map(|cell| (cell, 1));
                        objects.extend(self.known.separate(rest, self.period, self.codes)?);
                        return Some(());
                    };
                    objects.extend(self.known.cluster(
                        cluster.take_from(cells)?,
                        self.period,
                        self.codes,
                    )?);
                }
            }
        }
        Some(())
    }
}
