//! What Windows needs of a program that has both a window and a command line.

use std::{
    io::{self, Write},
    os::windows::io::AsRawHandle,
    thread,
};

use winsafe::{HWND, PidParent, co, gui, prelude::*};

/// Attaches the process to the console that started it, since a GUI program has none of its own.
/// The game does not attach while it runs, because closing that console would then kill it at once.
pub fn join_terminal() {
    // The error is ignored, because a program started by a double click has no parent console.
    let _ = winsafe::AttachConsole(PidParent::Parent);
}

/// Prints why the program has to end, or shows it in a box if there is nowhere to print.
pub fn show_failure(message: &str) {
    join_terminal();
    if io::stderr().as_raw_handle().is_null() {
        let _ = HWND::NULL.MessageBox(message, "Lifelapse", co::MB::ICONERROR);
    } else {
        let _ = writeln!(io::stderr(), "{message}");
    }
}

/// Calls `action` when Windows logs off. Windows announces that to each window with
/// `WM_ENDSESSION`, which winit ignores, so a hidden window on its own thread listens for it.
pub(super) fn before_logging_off(action: fn()) {
    let listen = move || {
        let unseen = gui::WindowMainOpts { style: co::WS::OVERLAPPED, ..Default::default() };
        let window = gui::WindowMain::new(unseen);
        window.on().wm_end_session(move |message| {
            if message.is_session_being_ended {
                action();
            }
            Ok(())
        });
        let _ = window.run_main(Some(co::SW::HIDE));
    };
    let _ = thread::Builder::new().spawn(listen);
}
