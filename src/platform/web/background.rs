//! Runs jobs in short turns between the page's other tasks, since a page has one thread.
//!
//! A turn draws no frame, which without a GPU would take far longer than the turn.

use std::{
    cell::{Cell, RefCell},
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, Weak},
    time::Duration,
};

use anyhow::Result;
use lifelapse_core::{
    Deadline,
    job::{Job, Progress},
};
use wasm_bindgen::prelude::*;

use super::page;
use crate::platform::{Instant, locked, wake};

/// A turn lasts as long as the page's other work since the last one, within these bounds, so that jobs get
/// half of the time even where frames are slow.
const SHORTEST_TURN: Duration = Duration::from_millis(8);
const LONGEST_TURN: Duration = Duration::from_millis(64);

/// A job with no end rests for this long after each turn, to spare a phone's battery.
const REST_MILLISECONDS: u32 = 8;

thread_local! {
    /// The jobs that may have work left, in the order in which they get their turns.
    static QUEUE: RefCell<VecDeque<Weak<dyn Turn>>> = RefCell::default();
    /// When the last turn ended, if any job was left.
    static STOPPED: Cell<Option<Instant>> = Cell::default();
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

/// Gives the next job its turn, and asks the page for another if any job is left.
#[wasm_bindgen(js_name = takeTurn)]
pub fn take_turn() {
    let waited = STOPPED.take().map_or(Duration::ZERO, |stopped| stopped.elapsed());
    if let Some(job) = QUEUE.with_borrow_mut(VecDeque::pop_front).and_then(|job| job.upgrade()) {
        match job.work(Deadline::after(waited.clamp(SHORTEST_TURN, LONGEST_TURN))) {
            true => QUEUE.with_borrow_mut(|queue| queue.push_back(Arc::downgrade(&job))),
            false => wake(),
        }
    }
    let rest = |job: &Weak<dyn Turn>| match job.upgrade() {
        Some(job) if job.is_endless() => REST_MILLISECONDS,
        _ => 0,
    };
    if let Some(rest) = QUEUE.with_borrow(|queue| queue.iter().map(rest).min()) {
        STOPPED.set(Some(Instant::now()));
        page::ask_for_turn(rest);
    }
}

impl<J: Job> Background<J> {
    pub fn start(job: J) -> Result<Self> {
        let shared = Arc::new(Shared(Mutex::new(State::Working(job, 0.0))));
        let turn = Arc::downgrade(&shared);
        QUEUE.with_borrow_mut(|queue| queue.push_back(turn));
        page::ask_for_turn(0);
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
