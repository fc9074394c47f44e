//! A pool of threads that work on tasks in parallel, and return the results in order.

use std::{
    collections::VecDeque,
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::FilmError;

/// Each thread holds a batch and an encoder, so limiting the threads bounds the memory.
const MAX_THREADS: usize = 4;
/// The frames of all the threads together have at most this many pixels, except that two threads
/// are always allowed.
const MAX_PIXELS: usize = 4 * 1920 * 1080;

/// The longest wait for a result, after which the caller can check its deadline.
const WAIT: Duration = Duration::from_millis(10);

pub(super) trait Task: Send + 'static {
    type Output: Send + 'static;

    /// Does a little work, and returns the result after the last step. A step must be short,
    /// because in a browser nothing else runs meanwhile.
    fn step(&mut self) -> Result<Option<Self::Output>, FilmError>;
}

enum Place<T: Task> {
    Thread(Receiver<Result<T::Output, FilmError>>),
    Here(T),
}

pub(super) struct WorkerPool<T: Task> {
    /// The film has a rayon pool of its own, because the global one may be stepping a board. This
    /// is `None` where threads cannot be started.
    pool: Option<ThreadPool>,
    /// The unfinished tasks, oldest first, each with its number of frames.
    tasks: VecDeque<(Place<T>, u32)>,
    is_dismissed: Arc<AtomicBool>,
}

impl<T: Task> WorkerPool<T> {
    pub fn new(threads: Option<NonZeroUsize>, [width, height]: [u32; 2]) -> Self {
        let most = (MAX_PIXELS / (width as usize * height as usize)).clamp(2, MAX_THREADS);
        let threads =
            threads.or(thread::available_parallelism().ok()).map(|threads| threads.get().min(most));
        // A task that panics is reported through its closed channel.
        let build = |threads| {
            ThreadPoolBuilder::new().num_threads(threads).panic_handler(drop).build().ok()
        };
        Self { pool: threads.and_then(build), tasks: VecDeque::new(), is_dismissed: Arc::default() }
    }

    /// Returns whether another task may be given. One more task than there are threads is allowed,
    /// so that a thread that finishes early has something to do.
    pub fn has_room(&self) -> bool {
        self.tasks.len() <= self.pool.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    pub fn give(&mut self, mut task: T, frames: u32) {
        let Some(pool) = &self.pool else {
            return self.tasks.push_back((Place::Here(task), frames));
        };
        let ((sender, receiver), is_dismissed) = (mpsc::channel(), Arc::clone(&self.is_dismissed));
        pool.spawn_fifo(move || {
            while !is_dismissed.load(Relaxed) {
                if let Some(result) = task.step().transpose() {
                    return drop(sender.send(result));
                }
            }
        });
        self.tasks.push_back((Place::Thread(receiver), frames));
    }

    /// Returns the oldest task's result and its number of frames, if the result is ready after a
    /// short wait or one more step.
    pub fn take(&mut self) -> Result<Option<(T::Output, u32)>, FilmError> {
        let result = match self.tasks.front_mut() {
            Some((Place::Here(task), _)) => task.step()?,
            Some((Place::Thread(receiver), _)) => match receiver.recv_timeout(WAIT) {
                Ok(result) => Some(result?),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(FilmError::codec("the encoder crashed"));
                }
            },
            None => return Err(FilmError::codec("a batch is missing")),
        };
        Ok(result.and_then(|result| Some((result, self.tasks.pop_front()?.1))))
    }
}

impl<T: Task> Drop for WorkerPool<T> {
    fn drop(&mut self) {
        self.is_dismissed.store(true, Relaxed);
    }
}
