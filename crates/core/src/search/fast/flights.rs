//! The spaceships that have been taken out of the arena, and putting them back.
//!
//! Moving them by arithmetic is exact, because each is put back before it comes near enough to
//! anything to be affected.

use super::{
    arena::{Arena, INSIDE, WHOLE},
    ships::Flight,
};
use crate::search::tally::Code;

/// A spaceship in flight is left unchecked for the largest of these numbers of steps for which its
/// way is clear.
const SAFE_STEPS: [i64; 3] = [1, 4, 16];

/// A spaceship's surroundings are mostly empty, so it can be put back even if they reach this many
/// cells beyond [`INSIDE`].
const SPARE_CELLS: i64 = 12;

#[derive(Default)]
pub struct Flights {
    near: Vec<Flight>,
    /// The spaceships that have flown beyond the arena.
    escaped: Vec<Flight>,
    /// The arena's current step, and the next step at which any spaceship must be checked.
    pub now: i64,
    due: i64,
    /// How many times a spaceship has been taken out or put back.
    pub changes: u64,
}

impl Flights {
    pub fn clear(&mut self) {
        self.near.clear();
        self.escaped.clear();
    }

    pub fn add(&mut self, flight: Flight) {
        self.near.push(flight);
        self.due = self.now;
        self.changes += 1;
    }

    pub fn may_meet(&mut self, flight: &Flight) -> bool {
        self.near
            .iter_mut()
            .chain(&mut self.escaped)
            .any(|other| flight.may_meet(other.at(self.now)))
    }

    /// Whether no spaceship in flight will ever return to where the arena has had cells.
    pub fn have_left(&mut self, arena: &mut Arena) -> bool {
        let bounds = (!self.near.is_empty()).then(|| arena.ever_occupied().bounds()).flatten();
        bounds.is_none_or(|bounds| {
            self.near.iter_mut().all(|flight| flight.at(self.now).has_left(bounds))
        })
    }

    pub fn objects(&self) -> impl Iterator<Item = &Code> {
        self.near.iter().chain(&self.escaped).flat_map(|flight| &flight.ship.objects)
    }

    /// Puts back the spaceships that something could affect in the arena's next step, and moves the
    /// rest on by a step. It returns `None` if one is too near the edge to put back.
    #[inline(always)]
    pub fn step(&mut self, arena: &mut Arena) -> Option<()> {
        let mut index = 0;
        if self.due <= self.now {
            self.due = i64::MAX;
            while let Some(flight) = self.near.get_mut(index) {
                if flight.safe_until <= self.now {
                    for steps in SAFE_STEPS {
                        match flight.at(self.now).surroundings_for(steps).intersection(WHOLE) {
                            Some(near) if arena.occupied.meets(near) => break,
                            _ => flight.safe_until = self.now + steps,
                        }
                    }
                }
                if flight.safe_until <= self.now {
                    INSIDE.grown(SPARE_CELLS).encloses(flight.surroundings()).then_some(())?;
                    arena.flip(self.near.swap_remove(index).bitmap());
                    // Whatever hits this spaceship may send debris toward any of the others, so all
                    // are checked again.
                    self.near.iter_mut().for_each(|flight| flight.safe_until = self.now);
                    index = 0;
                    self.changes += 1;
                } else if flight.surroundings().intersection(WHOLE).is_none() {
                    self.escaped.push(self.near.swap_remove(index));
                } else {
                    index += 1;
                    self.due = self.due.min(flight.safe_until);
                }
            }
        }
        self.now += 1;
        Some(())
    }
}
