//! One thread's share of a search, which can pause anywhere in a soup.

use std::{fmt::Write, ops::Range, sync::Mutex};

use super::{
    Lifespan, Queue,
    fast::{self, FastPath},
    general::{self, GeneralPath},
    haul::Haul,
    tally::{Batch, Codes, Tally},
};
use crate::{Analysis, Deadline, Kind, Rule, Snapshot, SoupSymmetry};

pub struct Worker {
    rule: Rule,
    symmetry: SoupSymmetry,
    /// The current soup's seed, and the length in bytes of the root that it starts with.
    seed: (String, usize),
    fast: FastPath,
    codes: Codes,
    /// The soups counted so far. The current soup is the one after them.
    tally: Tally,
    /// The end of the range of soups that this worker has taken on.
    end: u64,
    stage: Stage,
    /// A soup's exact lifespan is measured only if it may be longer than this.
    pub lifespan_to_beat: u64,
    pub lifespans: Vec<Lifespan>,
    pub batches: Vec<Batch>,
}

enum Stage {
    Idle,
    Fast,
    General(Box<GeneralPath>),
    /// The worker is measuring the lifespan of the soup that it has just counted.
    Timing(Box<Analysis>),
}

impl Worker {
    pub fn new(haul: &Haul) -> Self {
        Self {
            rule: haul.rule(),
            symmetry: haul.symmetry(),
            seed: (haul.root().into(), haul.root().len()),
            fast: FastPath::new(haul.rule),
            codes: Codes::default(),
            tally: Tally::default(),
            end: 0,
            stage: Stage::Idle,
            lifespan_to_beat: u64::MAX,
            lifespans: Vec::new(),
            batches: Vec::new(),
        }
    }

    pub fn is_idle(&self) -> bool {
        matches!(self.stage, Stage::Idle) && self.tally.soups.end == self.end
    }

    /// Works until the deadline, or until there are no more soups.
    pub fn work(&mut self, queue: &Mutex<Queue>, deadline: Deadline) {
        loop {
            if self.is_idle() {
                self.batches.extend(self.tally.take(&self.codes));
                let Some(Range { start, end }) =
                    queue.lock().ok().and_then(|mut queue| queue.take())
                else {
                    return;
                };
                self.tally.soups = start..start;
                self.end = end;
            }
            self.step(deadline);
            if deadline.has_passed() {
                return self.batches.extend(self.tally.take(&self.codes));
            }
        }
    }

    fn step(&mut self, deadline: Deadline) {
        match &mut self.stage {
            Stage::Idle => {
                let (seed, root_length) = &mut self.seed;
                seed.truncate(*root_length);
                _ = write!(seed, "{}", self.tally.soups.end);
                self.fast.start(self.symmetry.rows(seed));
                self.stage = Stage::Fast;
                self.step(deadline);
            }
            Stage::Fast => match self.fast.advance(&mut self.codes) {
                None => {}
                Some(fast::Outcome::Settled) => {
                    self.tally.add(Some(self.fast.objects()));
                    self.finish(self.fast.generation());
                }
                Some(_) => self.stage = Stage::General(Box::new(GeneralPath::new(self.soup()))),
            },
            Stage::General(general) => {
                let (objects, generations) = match general.advance(&mut self.codes, deadline) {
                    None => return,
                    Some(general::Outcome::Settled(objects, generations)) => {
                        (Some(objects), generations)
                    }
                    Some(general::Outcome::Grows(objects)) => (Some(objects), 0),
                    Some(general::Outcome::Unresolved) => (None, 0),
                };
                self.tally.add(objects.as_deref());
                self.finish(generations);
            }
            Stage::Timing(analysis) => {
                let Some(identity) = analysis.advance(deadline).transpose() else { return };
                if let Ok(Kind::Settles { generation, .. } | Kind::Dies { generation }) =
                    identity.map(|it| it.kind)
                {
                    self.lifespans.push(Lifespan {
                        index: self.tally.soups.end - 1,
                        generations: generation,
                    });
                }
                self.stage = Stage::Idle;
            }
        }
    }

    /// Finishes a soup that settled within `generations`, and starts timing it if it may be among
    /// the longest-lived.
    fn finish(&mut self, generations: u64) {
        self.stage = match generations > self.lifespan_to_beat {
            true => Stage::Timing(Box::new(Analysis::new(self.soup(), general::options()))),
            false => Stage::Idle,
        };
    }

    fn soup(&self) -> Snapshot {
        self.symmetry.soup(&self.seed.0, self.rule).unwrap_or_else(|_| Snapshot::empty(self.rule))
    }
}
