//! Running a last action, such as saving the board, when the process is ended from outside the
//! game's own exit path.

use std::{sync::OnceLock, thread};

use super::interrupts::has_insisted;

static ACTION: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Registers `action` to run if Windows logs off or if the process calls `exit`, as Xlib does when
/// the display is lost. Other systems send a signal on logging off, and that is handled as an
/// interrupt.
pub fn before_ending(action: impl Fn() + Send + Sync + 'static) {
    if ACTION.set(Box::new(action)).is_ok() {
        shutdown_hooks::add_shutdown_hook(at_exit);
        #[cfg(windows)]
        super::windows::before_logging_off(act);
    }
}

fn act() {
    ACTION.get().inspect(|action| action());
}

extern "C" fn at_exit() {
    // The action runs on a new thread, because the exiting thread's thread-local values have
    // already been destroyed.
    if !has_insisted() {
        let _ = thread::Builder::new().spawn(act).map(thread::JoinHandle::join);
    }
}
