//! What needs an operating system: files, threads and signals.
#![expect(clippy::disallowed_methods, clippy::disallowed_types, reason = "this is their one home")]

mod background;
#[cfg(feature = "game")]
mod dialogs;
#[cfg(feature = "game")]
mod ending;
#[cfg(feature = "game")]
mod files;
mod interrupts;
mod storage;
#[cfg(all(windows, feature = "game"))]
mod windows;

use std::{env, io, process::Command, sync::LazyLock, time::Duration};

pub use lifelapse_files::{FilmFiles, OutputFile, default_video_folder, read_input};

#[cfg(all(windows, feature = "game"))]
pub use self::windows::{join_terminal, show_failure};
pub use self::{
    background::Background,
    interrupts::{
        INTERRUPTED_STATUS, answer_interrupt, catch_interrupts, is_interrupted, unless_answered,
    },
    storage::Storage,
};
#[cfg(feature = "game")]
pub use self::{
    dialogs::{ask_what_to_open, ask_where_to_save},
    ending::before_ending,
    files::{is_folder, open, pasted_file},
};
use super::Allowances;

/// Whether saved files have folders that can be shown.
pub const HAS_FOLDERS: bool = true;

/// Whether work can go on once the window has gone.
pub const CAN_FINISH_AT_EXIT: bool = true;

/// The size that E scales a larger window down to, as far as that keeps its cells.
pub const QUICK_FILM: [u32; 2] = [1920, 1080];

/// The most that the settings may give the engine, or history.
pub const MAX_MEBIBYTES: u64 = 1 << 20;

/// The engine's memory unless another is chosen: the power of two that is nearest to a fifth of the
/// machine's, or of its container's.
pub fn usual_mebibytes() -> u64 {
    static USUAL: LazyLock<u64> = LazyLock::new(|| {
        let mut system = sysinfo::System::new();
        system.refresh_memory();
        let bytes =
            system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory);
        1 << ((bytes >> 20) as f64 / 5.0).clamp(256.0, 8192.0).log2().round() as u32
    });
    *USUAL
}

/// What the machine can bear, whatever the settings say.
pub fn allowances() -> Allowances {
    Allowances { engine: MAX_MEBIBYTES, history: MAX_MEBIBYTES }
}

/// The desktop has no link to the licences, because its archive has them as a file beside the
/// program.
pub const SHOW_NOTICES: Option<fn()> = None;

/// How long a changed board of this population may go unsaved.
pub fn save_interval(_population: u128) -> Duration {
    Duration::from_secs(30)
}

/// The page that shared links lead to, if this build knows one.
pub fn link_base() -> Option<String> {
    option_env!("LIFELAPSE_WEB_URL").filter(|address| !address.is_empty()).map(Into::into)
}

pub fn has_mac_keys() -> bool {
    cfg!(target_os = "macos")
}

/// Whether files can be dropped on the window. winit reports drops everywhere but on Wayland.
pub fn takes_drops() -> bool {
    !is_on_wayland()
}

/// Whether the window is on Wayland, decided from the environment in the same way as winit does.
pub fn is_on_wayland() -> bool {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(target_os = "linux") && ["WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

/// Replaces this process with a new run of the program, with one environment variable changed. It
/// returns only if that fails.
pub fn start_again(variable: &str, value: &str) -> io::Result<std::convert::Infallible> {
    let mut command = Command::new(env::current_exe()?);
    command.args(env::args_os().skip(1)).env(variable, value);
    cfg_select! {
        unix => Err(std::os::unix::process::CommandExt::exec(&mut command)),
        // The new process is not waited for, since this one's window would stay on screen, frozen.
        _ => command.spawn().map(|_| std::process::exit(0)),
    }
}

/// Only Windows has to attach to its terminal. On other systems a program has it from the start.
#[cfg(not(all(windows, feature = "game")))]
pub fn join_terminal() {}

/// Prints why the program has to end.
#[cfg(not(all(windows, feature = "game")))]
pub fn show_failure(message: &str) {
    // Unlike `eprintln!`, this does not panic if standard error is closed.
    let _ = io::Write::write_all(&mut io::stderr(), format!("{message}\n").as_bytes());
}

/// Whether the main pointer is a finger.
pub fn is_for_fingers() -> bool {
    false
}
