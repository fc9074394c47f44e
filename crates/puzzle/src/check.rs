//! The checks that make up a puzzle's goal: testing whether one is met, and explaining a failure.

use lifelapse_core::{
    Blocks, Cell, CellRect, LimitError, Snapshot, Universe,
    description::heading,
    numbers::{counted, grouped},
    periodic::repeat_of,
};

use super::object::Object;

/// A condition, with the place and the generations in which it must hold.
#[derive(Clone, Debug)]
pub struct Check {
    /// What must hold.
    pub condition: Condition,
    /// The rectangle to which the condition applies, or `None` for the whole board.
    pub within: Option<CellRect>,
    /// The first and the last generation in which the condition is tested.
    pub generations: [u64; 2],
    /// Whether the condition must hold in every one of `generations`. Otherwise one is enough.
    pub is_throughout: bool,
}

/// What a check asks of the cells that it looks at.
#[derive(Clone, Debug)]
pub enum Condition {
    /// There is no live cell.
    Empty,
    /// There is a live cell.
    Reached,
    /// The cells are the same as those that the puzzle gave at the start.
    Unchanged,
    /// The cells are this object and nothing else. If its heading matters, the pair holds the signs
    /// of its movement to the right and down.
    Is(Object, Option<[i64; 2]>),
    /// The cells repeat in place with exactly this period.
    Period(u64),
    /// The board does not settle or die before this generation. The judge tests this separately
    /// from the other conditions, with an [`Analysis`](lifelapse_core::Analysis).
    Lasts(u64),
}

impl Check {
    /// Returns how many generations past the tested one a player must watch to see the check's
    /// result. That is one period, for an object or an oscillator.
    pub fn time_to_show(&self) -> u64 {
        match &self.condition {
            Condition::Is(object, _) => object.period,
            Condition::Period(period) => *period,
            _ => 0,
        }
    }

    fn cells(&self, universe: &Universe) -> Result<Snapshot, LimitError> {
        let Some(rect) = self.within else { return Ok(universe.snapshot()) };
        let live = (0..).zip(states_in(rect, universe)).filter(|&(_, state)| state != 0);
        let width = rect.width() as i64;
        Snapshot::from_cells(
            universe.rule(),
            live.map(|(at, state)| (rect.corner().offset(at % width, at / width), state)),
        )
    }

    fn is_empty(&self, universe: &Universe) -> bool {
        self.within.map_or(universe.population() == 0, |rect| {
            states_in(rect, universe).iter().all(|&state| state == 0)
        })
    }

    pub(super) fn is_met(&self, universe: &Universe, given: &Snapshot) -> Result<bool, LimitError> {
        Ok(match &self.condition {
            Condition::Empty => self.is_empty(universe),
            Condition::Reached => !self.is_empty(universe),
            Condition::Unchanged => {
                let is_inside =
                    |(cell, _): &(Cell, u8)| self.within.is_none_or(|rect| rect.contains(*cell));
                given.cells()?.into_iter().filter(is_inside).eq(self.cells(universe)?.cells()?)
            }
            Condition::Is(object, _)
                if self.within.is_none() && !object.may_have(universe.population()) =>
            {
                false
            }
            Condition::Is(object, wanted) => {
                let found = object.heading_of(&self.cells(universe)?);
                found.is_some_and(|found| wanted.is_none_or(|wanted| wanted == found))
            }
            Condition::Period(period) => repeat_of(&self.cells(universe)?, *period)?
                .is_some_and(|repeat| (repeat.period, repeat.shift) == (*period, [0, 0])),
            Condition::Lasts(_) => true,
        })
    }

    /// Returns the check's rectangle if it is a single cell, which messages call the marked cell.
    pub(super) fn marked_cell(&self) -> Option<CellRect> {
        self.within.filter(|rect| (rect.width(), rect.height()) == (1, 1))
    }

    /// Returns a sentence that tells the player how `universe` fails this check. `before` holds the
    /// marked cell's state and its number of live neighbours in the previous generation.
    pub(super) fn why_not(
        &self,
        universe: &Universe,
        before: Option<(u8, u8)>,
    ) -> Result<String, LimitError> {
        let (cells, [first, last]) = (self.cells(universe)?, self.generations);
        let when = match (self.is_throughout || first == last, universe.generation()) {
            (true, 0) => "at the start".into(),
            (true, now) => format!("at generation {}", grouped(now)),
            _ if first == 0 => format!("by generation {}", grouped(last)),
            _ => format!("from generation {} to {}", grouped(first), grouped(last)),
        };
        let place = if self.within.is_some() { "the marked area" } else { "the board" };
        Ok(match (&self.condition, before) {
            (Condition::Empty | Condition::Reached, Some((state, neighbours)))
                if first == last || self.is_throughout =>
            {
                let outcome = match (state, cells.population()) {
                    (0, 0) => "stayed empty",
                    (0, _) => "was born",
                    (_, 0) => "died",
                    _ => "survived",
                };
                format!(
                    "The marked cell had {}, so it {outcome}.",
                    counted(neighbours, "neighbour")
                )
            }
            (Condition::Empty, _) if self.marked_cell().is_some() => {
                format!("The marked cell must be empty {when}.")
            }
            (Condition::Empty, _) if self.within.is_some() => {
                format!("There were cells in {place} {when}.")
            }
            (Condition::Empty, _) => {
                format!(
                    "That leaves {} at generation {}.",
                    counted(cells.population(), "cell"),
                    grouped(universe.generation())
                )
            }
            _ if universe.population() == 0 && universe.generation() == 0 => {
                "There are no cells yet.".into()
            }
            _ if universe.population() == 0 => {
                format!("Everything had died by generation {}.", grouped(universe.generation()))
            }
            (Condition::Reached, _) => format!("Nothing reached {place} {when}."),
            (Condition::Is(object, wanted), _) => match (object.heading_of(&cells), wanted) {
                (Some(found), &Some(wanted)) => {
                    format!(
                        "That is {}, but it flies {} and not {}.",
                        object.name,
                        heading(found),
                        heading(wanted)
                    )
                }
                _ if self.within.is_some() => {
                    format!("What is in {place} is not {} {when}.", object.name)
                }
                _ => format!("It was not {} and nothing else {when}.", object.name),
            },
            (&Condition::Period(period), _) => match repeat_of(&cells, period.max(64))? {
                Some(repeat) if repeat.shift != [0, 0] => {
                    "It flies away, and does not stay in its place.".into()
                }
                Some(repeat) if repeat.period == 1 => "It never changes.".into(),
                Some(repeat) => {
                    format!("It changes, and comes back every {} generations.", repeat.period)
                }
                None if period == 1 && last == 0 => "It changed.".into(),
                None if period == 1 => format!("It had not stopped changing {when}."),
                None => format!("It was not back after {period} generations."),
            },
            _ => format!("Something changed {place} {when}."),
        })
    }
}

/// Returns the state of each cell of `rect`, row by row.
fn states_in(rect: CellRect, universe: &Universe) -> Vec<u8> {
    let mut states = Vec::new();
    Blocks::covering(rect, 0).into_iter().for_each(|blocks| universe.sample(blocks, &mut states));
    states
}
