//! The thread pools that stepping and searching run on.

use std::{
    iter,
    num::NonZeroUsize,
    sync::{Arc, Mutex, OnceLock},
    thread,
};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// A thread pool that is started when there is first enough work for it.
pub(crate) struct Workers {
    threads: Option<NonZeroUsize>,
    pool: OnceLock<Option<Arc<ThreadPool>>>,
}

impl Workers {
    pub fn new(threads: Option<NonZeroUsize>) -> Self {
        Self { threads, pool: OnceLock::new() }
    }

    /// The pool, or `None` if work must stay on the calling thread, as it does in a browser.
    pub fn pool(&self) -> Option<Arc<ThreadPool>> {
        let start = || {
            let threads = self.threads.or_else(|| thread::available_parallelism().ok())?;
            let builder = ThreadPoolBuilder::new().num_threads(threads.get());
            (threads.get() > 1).then(|| builder.build().ok().map(Arc::new))?
        };
        self.pool.get_or_init(start).clone()
    }
}

/// Threads that work alongside the calling thread. For a millisecond's work they are quicker than
/// [`Workers`], whose threads the system may all start on one core while the caller's core goes
/// idle.
pub(crate) struct Helpers(Option<ThreadPool>);

impl Helpers {
    /// Starts enough helpers to make `threads` with the caller, or one thread for each core if that
    /// is `None`. The total is never more than `most`.
    pub fn new(threads: Option<NonZeroUsize>, most: usize) -> Self {
        let start = || {
            let threads = threads.or_else(|| thread::available_parallelism().ok())?.get().min(most);
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads - 1).build().ok())?
        };
        Self((most > 1).then(start).flatten())
    }

    /// The number of threads, counting the caller.
    pub fn threads(&self) -> usize {
        1 + self.0.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    pub fn for_each<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync) {
        let items = Mutex::new(items.iter_mut());
        self.on_each_thread(|_| iter::from_fn(|| items.lock().ok()?.next()).for_each(&work));
    }

    /// Runs `work` once on every thread, passing it the thread's number. The caller is number 0.
    pub fn on_each_thread(&self, work: impl Fn(usize) + Sync) {
        let (Some(pool), work) = (&self.0, &work) else { return work(0) };
        pool.in_place_scope(|scope| {
            let busy = Arc::new(());
            for number in 1..self.threads() {
                let busy = Arc::clone(&busy);
                scope.spawn(move |_| {
                    work(number);
                    drop(busy);
                });
            }
            work(0);
            // The caller spins, because the helpers are nearly done and waking from sleep would
            // take longer.
            while Arc::strong_count(&busy) > 1 {
                thread::yield_now();
            }
        });
    }
}
