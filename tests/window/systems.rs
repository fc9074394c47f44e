//! Tests of the game on the display servers and graphics drivers that Linux players have.

use crate::{
    desktop::{Desktop, eventually},
    pictures::{Cells, step},
    screenshots::cells_in,
};

const NO_VULKAN: (&str, &str) = ("VK_ICD_FILENAMES", "none");
const NO_OPENGL: (&str, &str) = ("__EGL_VENDOR_LIBRARY_FILENAMES", "none");

/// Pastes a glider, steps it and copies it. Then kills the display, and checks that the game has
/// saved the board.
fn play_and_log_off(mut desktop: Desktop, has_signal: bool) {
    let _other_program = desktop.offer("bo$2bo$3o!");
    let game = desktop.launch(&[]);
    let shows = |cells: &Cells| {
        eventually("the glider", || (cells_in(&desktop.screenshot()) == *cells).then_some(()))
    };
    let glider = Cells::from([(-9, -10), (-8, -9), (-10, -8), (-9, -8), (-8, -8)]);
    // The Wayland compositor draws the pointer into screenshots, so the pointer is moved away.
    desktop.xdotool("key c ctrl+v sleep 1 mousemove 315 215 click 1 sleep 1 mousemove 780 30");
    shows(&glider);
    desktop.xdotool("key period");
    shows(&step(&glider));
    desktop.xdotool("key ctrl+c sleep 1");
    eventually("the copy", || desktop.clipboard().ends_with("\nobo$b2o$bo!\n").then_some(()));
    let saved = desktop.log_off(game, has_signal);
    assert!(saved.contains("\nobo$b2o$bo!"), "{saved}");
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip, ffmpeg and Mesa's OpenGL"]
fn with_no_vulkan_it_plays_through_opengl() {
    let mut desktop = Desktop::new();
    // `WAYLAND_DISPLAY` names a compositor that has gone, so the game must fall back to X11.
    desktop.variables.extend([NO_VULKAN, ("WAYLAND_DISPLAY", "gone")]);
    play_and_log_off(desktop, false);
}

#[test]
#[ignore = "needs Xvfb, xdotool, xclip and ffmpeg"]
fn the_board_is_saved_when_a_signal_and_the_end_of_the_display_come_together() {
    play_and_log_off(Desktop::new(), true);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ffmpeg, Weston and wl-clipboard"]
fn it_plays_on_wayland_through_either_driver() {
    for hidden in [NO_OPENGL, NO_VULKAN] {
        let mut desktop = Desktop::with_wayland();
        desktop.variables.push(hidden);
        play_and_log_off(desktop, hidden == NO_VULKAN);
    }
}

fn failure_on(desktop: &Desktop) -> String {
    let output = desktop.command(env!("CARGO_BIN_EXE_lifelapse")).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_driver_the_game_says_so() {
    let mut desktop = Desktop::new();
    desktop.variables.extend([NO_VULKAN, NO_OPENGL]);
    assert!(failure_on(&desktop).starts_with("error: no usable graphics driver"));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_driver_that_cannot_draw_on_the_display_is_passed_over() {
    let mut desktop = Desktop::with_screen("640x480x8");
    desktop.variables.push(NO_OPENGL);
    let log = failure_on(&desktop);
    assert!(
        log.contains("That failed") && log.contains("none of the graphics drivers can draw"),
        "{log}"
    );
}
