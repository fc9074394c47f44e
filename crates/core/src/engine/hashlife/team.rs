//! How the threads of one HashLife jump hand each other work.
//!
//! An idle thread advertises the highest level of square that it will take, and a thread with many
//! squares to work out gives it half of them. While a thread waits for squares of some level, it
//! takes none of a higher level. Those might depend on a square that it has itself left unfinished,
//! which would deadlock.

use std::{
    hint,
    sync::{
        Mutex, PoisonError,
        atomic::{
            AtomicBool, AtomicU32,
            Ordering::{Acquire, Relaxed, Release},
        },
    },
    thread,
    time::Duration,
};

/// A member's state is one of these three, or while it waits, the highest level that it will take.
/// It is `CHOSEN` once another thread has reserved it, and `GIVEN` once its task is ready.
const BUSY: u32 = 0;
const CHOSEN: u32 = u32::MAX - 1;
const GIVEN: u32 = u32::MAX;

/// A waiting thread spins this many times before it yields its core. After `LOOKS_BEFORE_SLEEP`
/// spins it sleeps briefly instead.
const LOOKS_PER_YIELD: u32 = 64;
const LOOKS_BEFORE_SLEEP: u32 = 1 << 15;

/// One thread's mailbox. It has cache lines of its own, to avoid false sharing.
#[repr(align(128))]
struct Member<Task> {
    state: AtomicU32,
    /// The task that the thread has been given, with the level of its squares.
    task: Mutex<Option<(Task, u32)>>,
}

pub(super) struct Team<Task> {
    members: Vec<Member<Task>>,
    is_over: AtomicBool,
}

impl<Task> Team<Task> {
    pub fn new(threads: usize) -> Self {
        let member = |_| Member { state: BUSY.into(), task: None.into() };
        let members = (0..threads).map(member).collect();
        Self { members, is_over: AtomicBool::new(false) }
    }

    pub fn threads(&self) -> usize {
        self.members.len()
    }

    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    /// Reserves a member that is waiting for work of this level. The caller must then
    /// [give](Self::give) it a task.
    #[inline]
    pub fn choose(&self, level: u32) -> Option<usize> {
        self.members.iter().position(|Member { state, .. }| {
            let highest = state.load(Relaxed);
            (level..CHOSEN).contains(&highest)
                && state.compare_exchange(highest, CHOSEN, Acquire, Relaxed).is_ok()
        })
    }

    pub fn give(&self, member: usize, task: Task, level: u32) {
        let member = &self.members[member];
        *member.task.lock().unwrap_or_else(PoisonError::into_inner) = Some((task, level));
        member.state.store(GIVEN, Release);
    }

    /// Waits for `member` to be given a task of level `highest` or lower, and returns the task with
    /// its level. It returns `None` if `is_done` becomes true or the jump ends first.
    pub fn wait(
        &self,
        member: usize,
        highest: u32,
        is_done: impl Fn() -> bool,
    ) -> Option<(Task, u32)> {
        let Member { state, task } = &self.members[member];
        let withdraw = || state.compare_exchange(highest, BUSY, Relaxed, Relaxed).is_ok();
        state.store(highest, Release);
        let mut looks = 0u32;
        while state.load(Acquire) != GIVEN {
            if (is_done() || self.is_over()) && withdraw() {
                return None;
            }
            looks = looks.wrapping_add(1);
            if !looks.is_multiple_of(LOOKS_PER_YIELD) {
                hint::spin_loop();
            } else if looks > LOOKS_BEFORE_SLEEP && withdraw() {
                thread::sleep(Duration::from_micros(100));
                state.store(highest, Release);
            } else {
                thread::yield_now();
            }
        }
        state.store(BUSY, Relaxed);
        task.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
