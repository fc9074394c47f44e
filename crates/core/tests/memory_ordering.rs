//! Model checks of the code through which HashLife's threads share one store.
//!
//! The three modules below are the store's own source files. They import their atomics from their
//! parent module, which here supplies loom's. Loom runs each test under the possible interleavings of its
//! threads, and lets a load return a stale value wherever the orderings allow one. So a missing
//! fence fails here, even on a processor that would hide it.

// Loom unwinds stacks of its own making, which aborts in the MinGW build that `.ci/windows` runs under
// Wine. The model is the same on every system.
#![cfg(not(all(windows, target_env = "gnu")))]

#[expect(dead_code, reason = "prefetching has no effect to check")]
#[path = "../src/cells/tree/bucket.rs"]
mod bucket;
#[expect(dead_code, reason = "prefetching has no effect to check")]
#[path = "../src/cells/tree/entries.rs"]
mod entries;
#[expect(dead_code, reason = "only a node's result is written while threads share it")]
#[path = "../src/cells/tree/node.rs"]
mod node;

use std::{
    array,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use loom::{
    sync::atomic::{AtomicU64, fence},
    thread::{self, yield_now},
};

use self::{
    bucket::{Bucket, CLAIMED, Place, UNKNOWN},
    entries::{BUCKET, Entries},
    node::{NODE_WORDS, Node, Quad},
};

// These stand in for the other names that the three files import from their parent.
type Id = u32;
const EMPTY: Id = 0;
fn prefetch<T>(_: *const T) {}
fn prefetch_to_write<T>(_: &T) {}

/// The smallest part of a store that shows each way in which threads share one.
#[derive(Default)]
struct Store {
    bucket: Bucket,
    index: [[AtomicU64; BUCKET]; 1],
    node: [AtomicU64; NODE_WORDS],
    /// One word for each id. As in the real store, records are written and read with no ordering
    /// of their own, so they are visible only if whatever passed their id on has synchronised.
    records: [AtomicU64; 3],
}

/// What every record holds once it has been written.
const CONTENTS: u64 = 77;

impl Store {
    fn place(&self) -> Place<'_> {
        Place(&self.bucket)
    }

    fn write_record(&self, id: Id) -> Id {
        self.records[id as usize].store(CONTENTS, Relaxed);
        id
    }

    fn is_written(&self, id: Id) -> bool {
        self.records[id as usize].load(Relaxed) == CONTENTS
    }
}

/// Runs `main` and `other` on two threads that share `store`, and returns what each returned.
///
/// A writer must be `main`, which loom runs first. Loom compares a store only with the latest access
/// to that word, so it misses the race with an earlier reader if the writer loads the word first.
fn race<T: 'static>(
    store: &Arc<Store>,
    main: impl FnOnce(&Store) -> T,
    other: impl FnOnce(&Store) -> T + 'static,
) -> [T; 2] {
    let shared = Arc::clone(store);
    let other = thread::spawn(move || other(&shared));
    [main(store), other.join().expect("the other thread should not panic")]
}

/// The square whose correct result is `id`. No two of these squares have a word in common.
fn square(id: Id) -> Quad {
    [100 + u64::from(id), 200 + u64::from(id)]
}

/// A store whose bucket holds the results from 1 to `newest`. Three results fill it.
fn with_results(newest: Id) -> Arc<Store> {
    let store = Arc::<Store>::default();
    (1..=newest).for_each(|id| store.place().set(square(id), id, false));
    store
}

#[test]
fn a_reader_never_sees_half_of_a_write() {
    // With no bound this takes minutes. Stale loads already show the reader every mixture of old
    // and new words, so further switches between the threads add little.
    let mut model = loom::model::Builder::new();
    model.preemption_bound.get_or_insert(1);
    // In a full bucket, the write moves result 2 into the word that holds the version, and result 3
    // elsewhere. In a bucket with one result, only the version in that word changes.
    for (newest, id) in [(3, 2), (3, 3), (1, 1)] {
        model.check(move || {
            let read = move |store: &Store| assert_eq!(store.place().get(square(id), true), id);
            race(&with_results(newest), |store| store.place().set(square(4), 4, true), read);
        });
    }
}

#[test]
fn two_writers_both_keep_their_results() {
    loom::model(|| {
        let store = with_results(3);
        let write = |id| move |store: &Store| store.place().set(square(id), id, true);
        race(&store, write(4), write(5));
        let found = array::from_fn(|id| store.place().get(square(id as Id + 1), true));
        assert_eq!(found, [UNKNOWN, UNKNOWN, 3, 4, 5]);
    });
}

#[test]
fn only_one_thread_wins_a_claim() {
    loom::model(|| {
        let claim = |claim| move |store: &Store| store.place().claim(square(1), claim, true);
        let found = race(&Arc::default(), claim(CLAIMED), claim(CLAIMED + 1));
        assert!(found == [UNKNOWN, CLAIMED] || found == [CLAIMED + 1, UNKNOWN], "{found:?}");
    });
}

#[test]
fn a_thread_that_finds_a_result_can_read_its_record() {
    let lookups: [fn(Place) -> Id; 2] =
        [|place| place.get(square(1), true), |place| place.claim(square(1), CLAIMED + 1, true)];
    for look_up in lookups {
        loom::model(move || {
            let store = Arc::<Store>::default();
            assert_eq!(store.place().claim(square(1), CLAIMED, false), UNKNOWN);
            let wait = move |store: &Store| match look_up(store.place()) {
                1 => assert!(store.is_written(1)),
                found => assert_eq!(found, CLAIMED),
            };
            race(&store, |store| store.place().set(square(1), store.write_record(1), true), wait);
        });
    }
}

#[test]
fn a_claim_that_is_given_up_can_be_taken_again() {
    loom::model(|| {
        // Another entry is in front of the claim, so giving it up has to hide it, not overwrite it.
        let store = Arc::<Store>::default();
        store.place().claim(square(1), CLAIMED, false);
        store.place().set(square(2), 2, false);
        let give_up = |store: &Store| {
            store.place().set(square(1), UNKNOWN, true);
            UNKNOWN
        };
        let take = |store: &Store| store.place().claim(square(1), CLAIMED + 1, true);
        let [_, before] = race(&store, give_up, take);
        let after = store.place().get(square(1), true);
        assert!(
            matches!((before, after), (CLAIMED, UNKNOWN))
                || (before, after) == (UNKNOWN, CLAIMED + 1)
        );
    });
}

/// The hash of [`CONTENTS`].
const HASH: u64 = 9;

/// Hash-conses [`CONTENTS`], using record `spare` if the index has no such record yet.
fn find_or_add(store: &Store, spare: Id) -> Option<Id> {
    let make = || Some(store.write_record(spare));
    Entries(&store.index).find_or_add(HASH, |id| store.is_written(id), make)
}

#[test]
fn two_threads_that_make_the_same_square_get_one_id() {
    loom::model(|| {
        let ids =
            race(&Arc::default(), |store| find_or_add(store, 1), |store| find_or_add(store, 2));
        assert!(matches!(ids, [Some(1), Some(1)] | [Some(2), Some(2)]), "{ids:?}");
    });
}

#[test]
fn a_thread_that_guesses_an_id_from_the_index_can_read_its_record() {
    loom::model(|| {
        let guess = |store: &Store| {
            let id = Entries(&store.index).search(HASH).guess();
            assert!(id == EMPTY || store.is_written(id));
        };
        race(&Arc::default(), |store| assert_eq!(find_or_add(store, 1), Some(1)), guess);
    });
}

#[test]
fn a_thread_that_finds_a_result_in_a_node_can_read_its_record() {
    loom::model(|| {
        let read = |store: &Store| {
            let node = Node(&store.node);
            assert!(!node.has(5) || store.is_written(node.result()));
        };
        race(&Arc::default(), |store| Node(&store.node).remember(5, store.write_record(1)), read);
    });
}
