//! Threads that work on tasks side by side, and hand back the results in order.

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

/// Each thread has a batch and an encoder. These bound their memory: the most threads, and the most
/// pixels in the frames of all threads together, once there are two.
const MAX_THREADS: usize = 4;
const MAX_PIXELS: usize = 4 * 1920 * 1080;

/// The longest wait for a result, after which the caller can look at its deadline.
const WAIT: Duration = Duration::from_millis(10);

pub(super) trait Task: Send + 'static {
    type Output: Send + 'static;

    /// Does a little work: on a page, nothing else happens meanwhile.
    fn step(&mut self) -> Result<Option<Self::Output>, FilmError>;
}

enum Place<T: Task> {
    Thread(Receiver<Result<T::Output, FilmError>>),
    Here(T),
}

pub(super) struct WorkerPool<T: Task> {
    /// A pool of its own, since the global one may be stepping a board.
    pool: Option<ThreadPool>,
    /// Oldest first, each with its number of frames.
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

    /// One task may wait, so that a thread that finishes early has something to do.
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

    /// The oldest task's result and its frames, if that comes in a moment.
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
