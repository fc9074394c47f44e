//! Running an answer in each of a puzzle's cases, to see whether it meets the goal.

use std::sync::Arc;

use anyhow::Result;
use lifelapse_core::{
    Analysis, Deadline, Kind, Options, Universe,
    job::{Job, Progress},
    numbers::grouped,
    periodic::small_options,
};

use super::{Case, Condition, Drawing, Puzzle};

/// An answer fails if the population grows past this many cells.
const MAX_POPULATION: u128 = 100_000;

/// How many generations the analysis may run past the lifespan that a puzzle requires. It can tell
/// that a board has settled only after watching it for some time.
const TIME_TO_SEE_SETTLING: u64 = 2048;

/// The verdict on an answer.
#[derive(Clone, Debug, PartialEq)]
pub struct Judgement {
    /// Whether the answer passed every case.
    pub is_solved: bool,
    /// A sentence that explains the verdict to the player.
    pub reason: String,
    /// The index of the case that failed, or 0 if none did.
    pub case: usize,
    /// The generation by which the result can be seen in that case.
    pub generation: u64,
}

/// The [`Job`] that runs an answer in each of a puzzle's cases.
pub struct Judge {
    puzzle: Arc<Puzzle>,
    drawing: Drawing,
    /// For each case that has passed so far, the generation by which its success can be seen.
    passed: Vec<u64>,
    trial: Option<CaseRun>,
}

/// The result of one case: the generation by which it can be seen, and the reason if it is a
/// failure.
type Ending = (u64, Option<String>);

impl Judge {
    /// Prepares to judge `drawing` as an answer to `puzzle`.
    pub fn new(puzzle: Arc<Puzzle>, drawing: Drawing) -> Self {
        Self { puzzle, drawing, passed: Vec::new(), trial: None }
    }

    fn failure(&self, generation: u64, reason: String) -> Judgement {
        Judgement { is_solved: false, reason, case: self.passed.len(), generation }
    }
}

impl std::fmt::Debug for Judge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Judge").field("passed", &self.passed).finish_non_exhaustive()
    }
}

impl Job for Judge {
    type Output = Judgement;

    fn advance(&mut self, deadline: Deadline) -> Result<Progress<Judgement>> {
        if let Some(fault) = self.puzzle.fault_in(&self.drawing) {
            return Ok(Progress::Done(self.failure(0, fault)));
        }
        while let Some(case) = self.puzzle.cases.get(self.passed.len()) {
            let mut trial =
                self.trial.take().map_or_else(|| CaseRun::new(case, &self.drawing), Ok)?;
            let ending = loop {
                match trial.advance(case, deadline)? {
                    Some(ending) => break ending,
                    None if deadline.has_passed() => {
                        self.trial = Some(trial);
                        return Ok(Progress::Working(
                            self.passed.len() as f32 / self.puzzle.cases.len() as f32,
                        ));
                    }
                    None => {}
                }
            };
            match ending {
                (generation, None) => self.passed.push(generation),
                (generation, Some(why)) => {
                    let reason =
                        if case.name.is_empty() { why } else { format!("{}: {why}", case.name) };
                    return Ok(Progress::Done(self.failure(generation, reason)));
                }
            }
        }
        let reason = "It meets the goal.".into();
        Ok(Progress::Done(Judgement {
            is_solved: true,
            reason,
            case: 0,
            generation: self.passed[0],
        }))
    }
}

/// The state of one case that is being run.
struct CaseRun {
    universe: Universe,
    /// The index of each check that is still undecided. If the check has a marked cell, the pair
    /// holds that cell's state and its number of live neighbours in the previous generation.
    open: Vec<(usize, Option<(u8, u8)>)>,
    /// The generation by which a player can see that all the decided checks were met.
    seen_by: u64,
    /// If the case has a [`Condition::Lasts`], the generation that the board must last to, and the
    /// analysis that finds when it settles.
    lifespan: Option<(u64, Analysis)>,
}

impl CaseRun {
    fn new(case: &Case, drawing: &Drawing) -> Result<Self> {
        let start = case.start(drawing)?;
        let lasts = case.checks.iter().filter_map(|check| match check.condition {
            Condition::Lasts(generation) => Some(generation),
            _ => None,
        });
        let analysis = |least: u64| {
            Analysis::new(start.clone(), Options::default())
                .with_limit(least + TIME_TO_SEE_SETTLING)
        };
        Ok(Self {
            universe: Universe::new(&start, small_options())?,
            open: (0..case.checks.len()).map(|index| (index, None)).collect(),
            seen_by: 0,
            lifespan: lasts.max().map(|least| (least, analysis(least))),
        })
    }

    /// Tests the undecided checks on one generation and steps the board. Once every check is
    /// decided, it works on the lifespan instead. Returns the case's result when that is known.
    fn advance(&mut self, case: &Case, deadline: Deadline) -> Result<Option<Ending>> {
        if self.open.is_empty() {
            return self.measure_lifespan(deadline);
        }
        let (now, population) = (self.universe.generation(), self.universe.population());
        if population > MAX_POPULATION {
            return Ok(Some((
                now,
                Some(format!("It grew past {} cells.", grouped(MAX_POPULATION))),
            )));
        }
        for (index, before) in std::mem::take(&mut self.open) {
            let check = &case.checks[index];
            // An empty board stays empty, so each remaining check can be decided at once.
            let [first, last] =
                check.generations.map(|generation| if population == 0 { now } else { generation });
            let is_met =
                if now < first { None } else { Some(check.is_met(&self.universe, &case.given)?) };
            let seen_by = now + if population == 0 { 0 } else { check.time_to_show() };
            match is_met.filter(|&is_met| is_met != check.is_throughout || now >= last) {
                Some(true) => self.seen_by = self.seen_by.max(seen_by),
                Some(false) => {
                    return Ok(Some((seen_by, Some(check.why_not(&self.universe, before)?))));
                }
                None => {
                    let outlook =
                        check.marked_cell().and_then(|cell| self.universe.outlook(cell).pop());
                    self.open.push((index, outlook.map(|(_, it)| (it.state, it.neighbours))));
                }
            }
        }
        self.universe.advance(1, Deadline::NEVER)?;
        Ok(None)
    }

    fn measure_lifespan(&mut self, deadline: Deadline) -> Result<Option<Ending>> {
        let Some((least, analysis)) = &mut self.lifespan else {
            return Ok(Some((self.seen_by, None)));
        };
        let Some(identity) = analysis.advance(deadline)? else { return Ok(None) };
        let (generation, what) = match identity.kind {
            Kind::Dies { generation } => (generation, "died out"),
            Kind::Settles { generation, .. } => (generation, "settled"),
            kind if kind.shift().is_some() => (0, "settled"),
            _ => (*least, ""),
        };
        Ok(Some(match generation {
            _ if generation >= *least => (self.seen_by.max(*least), None),
            0 => (1, Some(format!("It had {what} from the start."))),
            _ => (generation, Some(format!("It {what} at generation {}.", grouped(generation)))),
        }))
    }
}
