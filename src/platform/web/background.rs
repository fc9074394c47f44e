//! Runs jobs in slices between frames, since a page has one thread.

use std::{
    cell::RefCell,
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, Weak},
    time::Duration,
};

use anyhow::Result;
use lifelapse_core::{
    Deadline,
    job::{Job, Progress},
};

use crate::platform::locked;

/// The time that a job with no end gets in each frame.
const ENDLESS_SHARE: Duration = Duration::from_millis(6);

thread_local! {
    /// The jobs that may have work left, in the order in which they get their turns.
    static QUEUE: RefCell<VecDeque<Weak<dyn Turn>>> = RefCell::default();
}

pub struct Background<J: Job>(Arc<Shared<J>>);

struct Shared<J: Job>(Mutex<State<J>>);

enum State<J: Job> {
    /// The job is still running. The number is its progress, from 0 to 1.
    Working(J, f32),
    Ended(Result<Option<J::Output>>),
}

impl<J: Job> Shared<J> {
    fn state(&self) -> MutexGuard<'_, State<J>> {
        locked(&self.0)
    }
}

trait Turn {
    /// Advances the job until `deadline`, and returns whether it has more to do.
    fn work(&self, deadline: Deadline) -> bool;

    fn is_endless(&self) -> bool;
}

impl<J: Job> Turn for Shared<J> {
    fn work(&self, deadline: Deadline) -> bool {
        let mut state = self.state();
        let State::Working(job, share) = &mut *state else { return false };
        match job.advance(deadline) {
            Ok(Progress::Working(new)) => *share = new,
            Ok(Progress::Done(output)) => *state = State::Ended(Ok(Some(output))),
            Err(error) => *state = State::Ended(Err(error)),
        }
        matches!(*state, State::Working(..))
    }

    fn is_endless(&self) -> bool {
        J::IS_ENDLESS
    }
}

/// Runs the queued jobs in turn until `deadline`, and returns whether any job was queued.
pub fn work(deadline: Deadline) -> bool {
    let (mut has_worked, mut served) = (false, Vec::new());
    while let Some(job) = QUEUE.with_borrow_mut(VecDeque::pop_front) {
        has_worked = true;
        match job.upgrade() {
            Some(turn) if turn.is_endless() => {
                served.extend(turn.work(Deadline::after(ENDLESS_SHARE)).then_some(job))
            }
            Some(turn) if turn.work(deadline) => {
                QUEUE.with_borrow_mut(|queue| queue.push_back(job))
            }
            _ => {}
        }
        if deadline.has_passed() {
            break;
        }
    }
    QUEUE.with_borrow_mut(|queue| queue.extend(served));
    has_worked
}

impl<J: Job> Background<J> {
    pub fn start(job: J) -> Result<Self> {
        let shared = Arc::new(Shared(Mutex::new(State::Working(job, 0.0))));
        let turn = Arc::downgrade(&shared);
        QUEUE.with_borrow_mut(|queue| queue.push_back(turn));
        Ok(Self(shared))
    }

    /// Returns the share of the job that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if let State::Working(_, share) = *self.0.state() { share } else { 1.0 }
    }

    pub fn cancel(&self) {
        if !self.has_ended() {
            *self.0.state() = State::Ended(Ok(None));
        }
    }

    pub fn has_ended(&self) -> bool {
        matches!(*self.0.state(), State::Ended(_))
    }

    /// Runs the job to its end, and returns its output, or `None` if it was cancelled.
    pub fn wait(self) -> Result<Option<J::Output>> {
        while self.0.work(Deadline::NEVER) {}
        match std::mem::replace(&mut *self.0.state(), State::Ended(Ok(None))) {
            State::Ended(outcome) => outcome,
            State::Working(..) => Ok(None),
        }
    }
}
