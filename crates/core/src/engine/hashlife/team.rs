//! How the threads of one jump hand each other work.
//!
//! A thread with nothing to do says what level of nodes it will take. One that has several to work
//! out gives it half of them. While it waits for nodes of some level, a thread takes none higher:
//! those might need a node that it has itself left unfinished.

use std::{
    hint, mem,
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

use crate::cells::tree::Id;

/// A thread's states, besides the highest level that it will take.
const BUSY: u32 = 0;
const CHOSEN: u32 = u32::MAX - 1;
const GIVEN: u32 = u32::MAX;

/// A waiting thread looks this many times before it lets others have its core, and that many times
/// before it sleeps for a moment.
const LOOKS_PER_YIELD: u32 = 64;
const LOOKS_BEFORE_SLEEP: u32 = 1 << 15;

/// On cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct Member {
    state: AtomicU32,
    /// Nodes and their level.
    task: Mutex<(Vec<Id>, u32)>,
}

pub(super) struct Team {
    members: Vec<Member>,
    is_over: AtomicBool,
}

impl Team {
    pub fn new(threads: usize) -> Self {
        let members = (0..threads).map(|_| Member::default()).collect();
        Self { members, is_over: AtomicBool::new(false) }
    }

    pub fn end(&self) {
        self.is_over.store(true, Relaxed);
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Relaxed)
    }

    /// Says whether a thread has taken on these nodes.
    #[inline]
    pub fn offer(&self, nodes: &[Id], level: u32) -> bool {
        self.members.iter().any(|Member { state, task }| {
            let highest = state.load(Relaxed);
            let is_taken = (level..CHOSEN).contains(&highest)
                && state.compare_exchange(highest, CHOSEN, Acquire, Relaxed).is_ok();
            if is_taken {
                let task = &mut *task.lock().unwrap_or_else(PoisonError::into_inner);
                task.0.clear();
                task.0.extend(nodes);
                task.1 = level;
                state.store(GIVEN, Release);
            }
            is_taken
        })
    }

    /// Waits until `is_done`, the jump is over, or there are nodes of at most level `highest` for
    /// this `member`. In the last case it puts them in `nodes`, and returns their level.
    pub fn wait(
        &self,
        member: usize,
        highest: u32,
        is_done: impl Fn() -> bool,
        nodes: &mut Vec<Id>,
    ) -> Option<u32> {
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
        let task = &mut *task.lock().unwrap_or_else(PoisonError::into_inner);
        mem::swap(nodes, &mut task.0);
        state.store(BUSY, Relaxed);
        Some(task.1)
    }
}
