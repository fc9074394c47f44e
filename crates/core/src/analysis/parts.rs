//! Splitting a pattern into independent parts, and finding the copies of one pattern inside
//! another.

use rustc_hash::FxHashSet;

use super::{census::Separation, sets::Label};
use crate::{Cell, Deadline, LimitError, Snapshot, engine::sparse::SparseStepper};

/// The largest population that can be split, since each cell takes about 300 bytes while it is
/// followed.
const MAX_SPLIT_CELLS: u128 = 1 << 21;

/// A multiple of the periods of nearly all that soups leave in place.
const ASH_PERIOD: u64 = 6;

/// The splitting of a pattern into parts that do not interact for a given time, by the method that
/// a census uses to separate objects. It can pause at a deadline.
pub struct Split {
    start: Snapshot,
    separation: Separation,
    /// Each cell at the start, with its state and its label.
    labelled: Vec<(Cell, u8, Label)>,
    remaining: u64,
    /// The cells as they were when they were last checked for having settled, and the generations
    /// since then.
    earlier: (Vec<(Cell, u8, Label)>, u64),
}

impl Split {
    /// Starts to split `start` into parts that do not interact for this many `generations`. The
    /// rule and the grid must be ones that allow a [census](super::Analysis::with_census).
    pub fn new(start: Snapshot, generations: u64) -> Result<Self, LimitError> {
        Separation::check(start.rule())?;
        if start.population() > MAX_SPLIT_CELLS {
            return Err(LimitError::PatternSize);
        }
        let separation = Separation::new(&start, 1)?;
        let (labelled, earlier) = (separation.labelled(), (separation.labelled(), 0));
        Ok(Self { labelled, start, separation, remaining: generations, earlier })
    }

    /// Works until the deadline, and returns the parts once they are known. They are in reading
    /// order, and each is as it was at the start.
    pub fn advance(&mut self, deadline: Deadline) -> Result<Option<Vec<Snapshot>>, LimitError> {
        while self.remaining > 0 && self.separation.population() > 0 {
            self.separation.step();
            self.remaining -= 1;
            self.earlier.1 += 1;
            if self.earlier.1 == ASH_PERIOD {
                self.separation.drop_settled(&self.earlier.0, ASH_PERIOD, self.remaining);
                self.earlier = (self.separation.labelled(), 0);
            }
            if self.separation.population() as u128 > MAX_SPLIT_CELLS {
                return Err(LimitError::PatternSize);
            } else if deadline.has_passed() && self.remaining > 0 {
                return Ok(None);
            }
        }
        self.labelled.iter_mut().for_each(|(.., label)| *label = self.separation.object_of(*label));
        self.labelled.sort_unstable_by_key(|&(cell, _, label)| (label, cell.y, cell.x));
        let mut parts: Vec<_> = self.labelled.chunk_by(|one, other| one.2 == other.2).collect();
        parts.sort_unstable_by_key(|part| (part[0].0.y, part[0].0.x));
        let snapshot = |part: &[(Cell, u8, Label)]| {
            Snapshot::from_cells_at(
                self.start.rule(),
                self.start.generation(),
                part.iter().map(|&(cell, state, _)| (cell, state)),
            )
        };
        parts.into_iter().map(snapshot).collect::<Result<_, _>>().map(Some)
    }
}

impl std::fmt::Debug for Split {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Split").field("start", &self.start).finish_non_exhaustive()
    }
}

impl Snapshot {
    /// Finds each copy of `part` in the same orientation and phase, and returns their top-left
    /// corners in reading order. If `is_alone` is true, a copy counts only if no other cell touches
    /// it.
    pub fn places_of(&self, part: &Self, is_alone: bool) -> Result<Vec<Cell>, LimitError> {
        let (mut wanted, Some(bounds)) = (part.cells()?, part.bounds()) else {
            return Ok(Vec::new());
        };
        let (anchor, state) = wanted[0];
        if is_alone {
            let mut seen: FxHashSet<_> = wanted.iter().map(|&(cell, _)| cell).collect();
            let ring = SparseStepper::new(crate::Rule::LIFE);
            let around =
                wanted.clone().into_iter().flat_map(|(cell, _)| ring.neighbours(cell).flatten());
            wanted.extend(around.filter(|&cell| seen.insert(cell)).map(|cell| (cell, 0)));
        }
        let shifts = self
            .cells()?
            .into_iter()
            .filter(|cell| cell.1 == state)
            .map(|(cell, _)| (cell.x - anchor.x, cell.y - anchor.y));
        let matches = |&(right, down): &(i64, i64)| {
            wanted.iter().all(|&(cell, state)| self.state(cell.offset(right, down)) == state)
        };
        Ok(shifts
            .filter(matches)
            .map(|(right, down)| bounds.corner().offset(right, down))
            .collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::random_cells;

    #[test]
    fn leaving_settled_objects_alone_changes_no_part() {
        for (rule, age) in [("Life", 600), ("Life", 2500), ("B36/S23:T256,256", 900)] {
            let start = random_cells(rule.parse().unwrap(), 250).advanced(age).unwrap();
            let [quick, thorough] = [0, ASH_PERIOD].map(|since_check| {
                let mut split = Split::new(start.clone(), 30).unwrap();
                // A count that is already past the period never comes to a check.
                split.earlier.1 = since_check;
                (split.advance(Deadline::NEVER).unwrap().unwrap(), split.separation.population())
            });
            assert!(quick.0 == thorough.0 && quick.1 <= thorough.1, "{rule}");
            assert!(age < 2500 || quick.1 < thorough.1, "nothing was left alone");
        }
    }
}
