//! The thread pools that stepping and searching run on.

use std::{
    hint, iter, mem,
    num::NonZeroUsize,
    sync::{Arc, Mutex, OnceLock, mpsc},
    thread,
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Deadline, deadline::Instant};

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

    /// Does `work` on each of `items`, and hardly waits for a helper that the system has put aside.
    /// Such a helper keeps its item, and the caller does the work again on the `spare` for that index.
    pub fn outrun<T: Send + 'static>(
        &self,
        items: &mut Vec<T>,
        spare: impl Fn(usize) -> T,
        work: impl Fn(&mut T) + Clone + Send + 'static,
    ) {
        let Some(pool) = &self.0 else { return items.iter_mut().for_each(work) };
        let mut done = Vec::from_iter(items.iter().map(|_| None));
        let waiting = Arc::new(Mutex::new(mem::take(items).into_iter().enumerate()));
        let ((sender, finished), again) = (mpsc::channel(), work.clone());
        let take_turns = move || {
            let finish = |(index, mut item)| {
                work(&mut item);
                sender.send((index, item))
            };
            iter::from_fn(|| waiting.lock().ok()?.next()).map(finish).count()
        };
        for helper in iter::repeat_n(take_turns.clone(), pool.current_num_threads()) {
            pool.spawn(move || _ = helper());
        }
        let started = Instant::now();
        let own = take_turns().max(1) as u32;
        let (patience, mut missing) = (Deadline::after(started.elapsed() / own), done.len());
        while missing > 0 {
            match finished.try_recv() {
                Ok((index, item)) => (done[index], missing) = (Some(item), missing - 1),
                Err(_) if patience.has_passed() => break,
                // Yielding could give the core away for far longer than the work takes.
                Err(_) => hint::spin_loop(),
            }
        }
        let redo = |index| {
            let mut item = spare(index);
            again(&mut item);
            item
        };
        items.extend(done.into_iter().enumerate().map(|(at, it)| it.unwrap_or_else(|| redo(at))));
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

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_helper_that_never_finishes_is_outrun() {
        let (helpers, caller) = (Helpers::new(NonZeroUsize::new(2), 2), thread::current().id());
        let [is_stuck, is_over] = [(); 2].map(|()| Arc::new(AtomicBool::new(false)));
        let (mut items, may_return) = (vec![0, 10, 20], Arc::clone(&is_over));
        let work = move |item: &mut usize| {
            let is_caller = thread::current().id() == caller;
            is_stuck.fetch_or(!is_caller, SeqCst);
            while !if is_caller { &is_stuck } else { &may_return }.load(SeqCst) {
                thread::yield_now();
            }
            *item += 1;
        };
        helpers.outrun(&mut items, |index| 10 * index, work);
        is_over.store(true, SeqCst);
        assert_eq!(items, [1, 11, 21]);
    }
}
