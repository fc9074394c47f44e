//! The native module of the Python package. It only converts between Python's values and those of
//! the other crates. The public API is the Python code in `python/lifelapse`, where `_native.pyi`
//! lists what this module exports.
#![cfg(feature = "extension")]

mod arrays;
mod cells;
mod errors;
mod files;
mod film;
mod rules;
mod search;
mod wonders;
mod workbench;

use std::{
    sync::{Mutex, mpsc},
    time::Duration,
};

use lifelapse_core::{
    Deadline,
    job::{Job, Progress},
};
use pyo3::prelude::*;

/// Long work checks for Ctrl+C at this interval.
const SLICE: Duration = Duration::from_millis(50);

/// Does `work` in slices with the GIL released, until it gives its result or Ctrl+C is pressed.
fn complete<T: Send>(
    py: Python<'_>,
    mut work: impl FnMut(Deadline) -> errors::Result<Option<T>> + Send,
) -> errors::Result<T> {
    loop {
        if let Some(result) = py.detach(|| work(Deadline::after(SLICE)))? {
            return Ok(result);
        }
        py.check_signals()?;
    }
}

/// Runs `job` to its end with the GIL released, unless Ctrl+C is pressed.
fn finish<J: Job>(py: Python<'_>, mut job: J) -> errors::Result<J::Output> {
    complete(py, |deadline| match job.advance(deadline)? {
        Progress::Working(_) => Ok(None),
        Progress::Done(output) => Ok(Some(output)),
    })
}

/// Runs `work`, which cannot pause but is sure to end, on another thread. After Ctrl+C this returns
/// at once, and the thread finishes in the background.
#[expect(clippy::disallowed_methods, reason = "Python never runs in a browser")]
fn abandonable<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> errors::Result<T> + Send + 'static,
) -> errors::Result<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    let receiver = Mutex::new(receiver);
    complete(py, |_| match receiver.lock().map(|receiver| receiver.recv_timeout(SLICE)) {
        Ok(Ok(result)) => result.map(Some),
        Ok(Err(mpsc::RecvTimeoutError::Timeout)) => Ok(None),
        _ => Err(errors::invalid("the work crashed")),
    })
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::{populations, step, trajectory},
        cells::Cells,
        errors::LimitError,
        files::{from_library, library_names, load, moved_script, read, save, write},
        film::render,
        rules::RuleHandle,
        search::HaulHandle,
        wonders::build,
        wonders::metafy,
        wonders::unit_cell,
        workbench::collisions,
    };
}
