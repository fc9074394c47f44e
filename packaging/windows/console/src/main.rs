//! The console launcher for Windows, which ships as `lifelapse.com` beside `lifelapse.exe`.
//!
//! `lifelapse.exe` is a GUI program, so that a double click opens no console. But a command prompt
//! does not wait for a GUI program or take its exit status. Typing `lifelapse` finds the `.com`
//! first, and this launcher runs the `.exe`, waits for it and passes its status on.

use std::{env, process, thread, time::Duration};

fn main() {
    // A running subcommand receives Ctrl+C too, so the launcher waits a moment for it to clean up.
    // The game is not attached to the console, so it does not receive Ctrl+C and stays open.
    let _ = ctrlc::set_handler(|| {
        thread::sleep(Duration::from_secs(2));
        process::exit(130);
    });
    let status = env::current_exe().and_then(|path| {
        process::Command::new(path.with_extension("exe")).args(env::args_os().skip(1)).status()
    });
    let status = status.inspect_err(|error| eprintln!("error: cannot run lifelapse.exe: {error}"));
    process::exit(status.ok().and_then(|status| status.code()).unwrap_or(1));
}
