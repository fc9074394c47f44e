//! The share of an array's run that one thread works on: a few boards, for some of the generations.

use std::{sync::Arc, vec};

use super::{Boards, dense::Dense, general::General, stack::Stack};
use crate::{Deadline, LimitError, Options, Rule, engine::kernel::BitKernel};

/// When every generation is looked at, the deadline is checked after this many cells of them.
const CELLS_PER_CHECK: usize = 1 << 20;

/// How all the boards of a run are stepped.
pub enum Method {
    Dense(Arc<BitKernel>),
    /// As universes under this rule, which has their grid.
    General(Rule),
}

enum Stepper {
    Dense(Box<Dense>),
    General(Box<General>),
}

/// Where a task puts what it sees in consecutive generations.
pub enum Sink<'a> {
    /// The boards' cells, with a slice for each generation that is still to come.
    Frames(vec::IntoIter<&'a mut [u8]>),
    /// The first board's population in every generation, then the second board's, and so on. The
    /// number says how many generations have been counted.
    Populations(&'a mut [i64], usize),
}

pub struct Task<'a> {
    boards: Boards<'a>,
    /// It is made only when the task begins, so that a large batch needs little memory.
    stepper: Option<Stepper>,
    /// The generations to make before the boards are next looked at.
    wait: u64,
    sink: Sink<'a>,
}

impl<'a> Task<'a> {
    pub fn new(boards: Boards<'a>, first_generation: u64, sink: Sink<'a>) -> Self {
        Self { boards, stepper: None, wait: first_generation, sink }
    }

    /// Works until the deadline, and returns whether the task is finished.
    pub fn advance(
        &mut self,
        method: &Method,
        options: Options,
        deadline: Deadline,
    ) -> Result<bool, LimitError> {
        let Self { boards, stepper, wait, sink } = self;
        let stepper = match (stepper, method) {
            (Some(stepper), _) => stepper,
            (none, Method::Dense(kernel)) => {
                let stack = Stack::new(boards.size, boards.count(), boards.wraps);
                let dense =
                    Dense::new(kernel.clone(), stack, boards.states, *wait, options.threads);
                none.insert(Stepper::Dense(dense.into()))
            }
            (none, &Method::General(rule)) => {
                none.insert(Stepper::General(General::new(rule, boards, options)?.into()))
            }
        };
        let mut unchecked = 0;
        loop {
            *wait -= match stepper {
                _ if *wait == 0 => 0,
                Stepper::Dense(dense) => dense.advance(*wait, deadline),
                Stepper::General(general) => general.advance(*wait, deadline)?,
            };
            if *wait == 0 {
                if sink.look_at(stepper, boards.count())? {
                    return Ok(true);
                }
                *wait = 1;
                unchecked += boards.states.len().max(CELLS_PER_CHECK / 64);
                if unchecked < CELLS_PER_CHECK {
                    continue;
                }
            }
            unchecked = 0;
            if deadline.has_passed() {
                return Ok(false);
            }
        }
    }
}

impl Sink<'_> {
    /// Takes in the current generation of `count` boards, and returns whether it was the last.
    fn look_at(&mut self, stepper: &Stepper, count: usize) -> Result<bool, LimitError> {
        match self {
            Self::Frames(frames) => {
                match (frames.next(), stepper) {
                    (Some(to), Stepper::Dense(dense)) => dense.stack.unpack(&dense.packed, to),
                    (Some(to), Stepper::General(general)) => general.write(to)?,
                    (None, _) => {}
                }
                Ok(frames.len() == 0)
            }
            Self::Populations(all, seen) => {
                let generations = all.len() / count;
                let counts = all[*seen..].iter_mut().step_by(generations);
                match stepper {
                    Stepper::Dense(dense) => dense.stack.count(&dense.packed, counts),
                    Stepper::General(general) => counts.for_each(|it| *it = general.population()),
                }
                *seen += 1;
                Ok(*seen == generations)
            }
        }
    }
}
